"""A user's feed, and what a model holds at each cut when it runs on that feed."""

import zipfile
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np

from conformance.core import dtypes
from conformance.core.errors import UsageError
from conformance.core.graph import Dim, Symbol
from conformance.core.tensor import Array, format_index
from conformance.models.cuts.wiring import Cut
from conformance.models.graph import Model, ModelGraph, ModelValue, RunFailed
from conformance.models.naming import printable

_LONGEST_REASON = 300


def read_feed(path: Path) -> dict[str, Array]:
    try:
        loaded = np.load(path)
        if isinstance(loaded, np.ndarray):
            raise UsageError(f"{path} holds one array without a name. Write it with numpy.savez.")
        with loaded:
            return {name: _in_our_dtypes(loaded[name]) for name in loaded.files}
    except OSError as error:
        raise UsageError(f"can't read {path}: {error.strerror or error}") from None
    except (ValueError, EOFError, zipfile.BadZipFile):
        raise UsageError(f"{path} isn't a file of plain arrays, as numpy.savez writes it") from None


def _in_our_dtypes(array: Array) -> Array:
    return array.astype(dtypes.to_numpy(dtypes.STRING)) if array.dtype.kind in "UO" else array


def matched(feed: Mapping[str, Array], graph: ModelGraph) -> dict[str, Array]:
    """Returns the feed by the model's names and in its dtypes. Raises UsageError if it doesn't suit it."""
    if list(feed) == [f"arr_{position}" for position in range(len(graph.inputs))]:
        feed = dict(zip(graph.inputs, feed.values(), strict=True))
    if feed.keys() != set(graph.inputs):
        has, wants = (", ".join(map(printable, names)) or "none" for names in (feed, graph.inputs))
        raise UsageError(f"the feed has the arrays {has}, and the model takes {wants}")
    return {name: _as_input(printable(name), feed[name], graph.values[name]) for name in graph.inputs}


def _as_input(name: str, array: Array, wanted: ModelValue) -> Array:
    if wanted.shape is not None:
        static = (
            (dim, size) for dim, size in zip(wanted.shape, array.shape, strict=False) if isinstance(dim, int)
        )
        if len(wanted.shape) != array.ndim or any(dim != size for dim, size in static):
            shape = format_index(tuple(dim if isinstance(dim, int) else "?" for dim in wanted.shape))
            raise UsageError(
                f"the feed's {name} has the shape {format_index(array.shape)}, and the model takes {shape}"
            )
    if wanted.dtype not in dtypes.KNOWN or array.dtype == (kind := dtypes.to_numpy(wanted.dtype)):
        return array
    if array.dtype.kind == "V" and array.itemsize == kind.itemsize:  # how NumPy saves bfloat16
        return array.view(kind)
    # Python's numbers are saved as int64 and float64, whatever the model takes.
    if array.dtype.kind in "biuf" and wanted.dtype != dtypes.STRING:
        with np.errstate(all="ignore"):
            converted = array.astype(kind)
        if wanted.dtype in dtypes.INEXACT or np.array_equal(converted.astype(array.dtype), array):
            return converted
    raise UsageError(
        f"the feed's {name} holds {array.dtype} values that don't fit the model's {wanted.dtype}"
    )


def with_feed(model: Model, feed: Mapping[str, Array], cuts: Collection[Cut]) -> tuple[ModelGraph, list[str]]:
    """Returns the graph with what the cuts read on the feed, and a sentence if the model didn't run."""
    graph, seen, problems = model.graph, dict(feed), []
    read = {arg for cut in cuts for node in cut.nodes for arg in node.args}
    at_the_edges = {key for cut in cuts for key in cut.inputs}
    # A fault within a cut may stop the first run. What comes before it is still worth knowing.
    for keys in dict.fromkeys(map(frozenset, (read, at_the_edges))):
        wanted = {key for key in keys if key not in feed and not graph.values[key].constant}
        try:
            seen |= model.run(feed, wanted) if wanted else {}
            break
        except RunFailed as failure:
            reason = printable(" ".join(str(failure).split()))[:_LONGEST_REASON]
            problems = [f"The model failed on the feed, so some values are generated. {reason}"]
    symbols: dict[tuple[object, int], Symbol] = {}
    values = {
        key: _as_seen(key, graph.values[key], _in_our_dtypes(array), symbols) for key, array in seen.items()
    }
    return replace(graph, values=graph.values | values), problems


def _as_seen(
    key: str, value: ModelValue, array: Array, symbols: dict[tuple[object, int], Symbol]
) -> ModelValue:
    """Returns the value with its real type. An axis stays dynamic unless the model is known to fix it."""
    stated = value.shape if value.shape is not None and len(value.shape) == array.ndim else None
    shape: list[Dim] = []
    for axis, size in enumerate(array.shape):
        dim = stated[axis] if stated else None
        own = Symbol(dim.name if isinstance(dim, Symbol) else f"n{len(symbols)}", size)
        shape.append(size if dim == size else symbols.setdefault((dim or (key, axis), size), own))
    follows_from_sizes = value.values is not None
    return replace(
        value,
        dtype=dtypes.name_of(array.dtype),
        shape=tuple(shape),
        problem="",
        values=array if follows_from_sizes else None,
        fed=None if follows_from_sizes else array,
    )
