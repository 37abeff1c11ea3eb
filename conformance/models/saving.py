"""Writes a spec file without losing anything."""

import os
from pathlib import Path

from conformance.core.errors import UsageError
from conformance.store.folder import write_file


def check_destination(out: Path, source: str, *, force: bool) -> None:
    if out.is_dir():
        raise UsageError(f"{out} is a folder. Name a file, such as {out / 'model.yaml'}.")
    module = source.rpartition(":")[0]
    models = (source, module, f"{module.replace('.', '/')}.py")
    if out.exists() and any(os.path.exists(model) and out.samefile(model) for model in models):  # noqa: PTH110
        raise UsageError(f"{out} is the model itself. Name another file.")
    if os.path.lexists(out) and not force:
        raise UsageError(f"{out} exists. Name another file, or add --force to replace it.")


def save(text: str, out: Path, *, force: bool) -> None:
    write_file(out, text, replace=force)
