"""A model in, a spec of its gathers and selects out. docs/import.md describes the result."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from conformance.core.errors import UsageError
from conformance.models.cuts.entries import entries_in_context
from conformance.models.graph import Depth, Model
from conformance.models.reading import name_of, read_callable, read_file, read_named
from conformance.models.spec_file import Imported, entries_alone, spec_file_of

__all__ = ["Imported", "check_destination", "import_file", "import_function", "import_named"]


def import_named(
    source: str, *, inputs: Sequence[str], sizes: Mapping[str, int], full_size: bool, context: bool
) -> Imported:
    """Imports the model that `source` names: a file, or `module:function`."""
    return _imported(partial(read_named, source, inputs, sizes), Path(source).name, full_size, context)


def import_file(path: Path, *, sizes: Mapping[str, int], full_size: bool, context: bool) -> Imported:
    return _imported(partial(read_file, path, sizes), path.name, full_size, context)


def import_function(
    function: Callable[..., Any], args: Sequence[Any], *, full_size: bool, context: bool
) -> Imported:
    """Imports a JAX function by tracing it in this process, under the caller's JAX settings."""
    return _imported(partial(read_callable, function, args), name_of(function), full_size, context)


def _imported(read: Callable[[Depth], Model], name: str, full_size: bool, context: bool) -> Imported:
    graph = read(Depth.CONTEXT if context else Depth.SITES).graph
    entries = (entries_in_context if context else entries_alone)(graph, name, full_size=full_size)
    return spec_file_of(entries, name, graph.unchecked())


def check_destination(out: Path, source: str, *, force: bool, example: str = "model.yaml") -> None:
    if out.is_dir():
        raise UsageError(f"{out} is a folder. Name a file, such as {out / example}.")
    module = source.rpartition(":")[0]
    models = (source, module, f"{module.replace('.', '/')}.py")
    if out.exists() and any(os.path.exists(model) and out.samefile(model) for model in models):  # noqa: PTH110
        raise UsageError(f"{out} is the model itself. Name another file.")
    if os.path.lexists(out) and not force:
        raise UsageError(f"{out} exists. Name another file, or add --force to replace it.")
