"""Writes a spec file without losing anything."""

import os
import tempfile
from pathlib import Path

from conformance.core.errors import UsageError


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
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=out.parent, prefix=".conformance-") as folder:
            whole = Path(folder, "spec")
            whole.write_text(text, encoding="utf-8", newline="")
            if not force:
                out.touch(exist_ok=False)  # it may have appeared while the model was read
            whole.replace(out)
    except OSError as error:
        raise UsageError(f"can't write {out}: {error.strerror}") from None
