"""A model in, a spec of its gathers and selects out. docs/import.md describes the result."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from conformance.core.errors import UsageError
from conformance.models import sources
from conformance.models.saving import check_destination, save
from conformance.models.spec import Imported, spec_of

__all__ = ["Imported", "check_destination", "import_file", "import_function", "import_named", "save"]


def import_named(
    source: str, *, inputs: Sequence[str], sizes: Mapping[str, int], full_size: bool
) -> Imported:
    """`source` is a file or `module:function`."""
    if sources.is_function(source):
        return spec_of(sources.read_function(source, inputs, sizes), Path(source).name, full_size=full_size)
    if inputs:
        raise UsageError(f"--input is for a JAX function, named as module:function, which {source} is not")
    return import_file(Path(source), sizes=sizes, full_size=full_size)


def import_file(path: Path, *, sizes: Mapping[str, int], full_size: bool) -> Imported:
    return spec_of(sources.read_file(path, sizes), path.name, full_size=full_size)


def import_function(function: Callable[..., Any], args: Sequence[Any], *, full_size: bool) -> Imported:
    """Traces in this process, under the caller's JAX settings."""
    from conformance.models.jaxprs import sites_of

    name = getattr(getattr(function, "func", function), "__name__", type(function).__name__).strip("<>")
    return spec_of(sites_of(function, args, name), name, full_size=full_size)
