"""The index arithmetic that the gathers' lowerings share. The runtime does it, on its inputs."""

from collections.abc import Sequence

import numpy as np

from conformance.core import dtypes
from conformance.core.graph import Dim, Value
from conformance.core.tensor import Array
from conformance.ops.indexing import IndexPolicy
from conformance.ops.lowering.builder import Builder


def widen(g: Builder, indices: Value, extents: Value) -> Value:
    """Casts to int64. A uint64 is capped first, since 2^64-1 would turn into -1."""
    if indices.dtype == "uint64":
        indices = g.binary("min", indices, g.cast(extents, "uint64"))
    return g.cast(indices, "int64")


def is_less(g: Builder, a: Value, b: Value) -> Value:
    """Returns 1 or 0. Arithmetic on this stands in for Where, which runtimes lack for some dtypes."""
    return g.cast(g.binary("less", a, b), "int64")


def clamp(g: Builder, indices: Value, last: Value) -> Value:
    return g.binary("max", g.binary("min", indices, last), g.integers(0))


def wrap_negatives(g: Builder, indices: Value, extents: Value) -> Value:
    return g.binary("add", indices, g.binary("mul", is_less(g, indices, g.integers(0)), extents))


def resolve(g: Builder, indices: Value, dim: Dim, policy: IndexPolicy, *, window: int = 1) -> Value:
    """Returns positions on one axis. The fill's position is `dim`, where `append_fill` puts it.

    A policy that clamps leaves room for `window` elements.
    """
    extent = g.size(dim)
    if policy.outside == "modulo":
        wide = "uint64" if indices.dtype == "uint64" else "int64"
        divisor = g.cast(g.binary("max", extent, g.integers(1)), wide)
        return g.cast(g.binary("mod", g.cast(indices, wide), divisor), "int64")
    positions = widen(g, indices, extent)
    signed = indices.dtype in dtypes.SIGNED
    if signed and policy.negative == "wrap":
        positions = wrap_negatives(g, positions, extent)
    if policy.outside == "clamp":
        return clamp(g, positions, g.size(dim, plus=-window))
    if policy.outside != "fill":
        return positions
    capped = g.binary("min", positions, extent)
    if not signed:
        return capped
    return g.binary("max", capped, g.binary("mul", is_less(g, positions, g.integers(0)), extent))


def append_fill(g: Builder, data: Value, axis: int, fill: Array | None) -> Value:
    """Returns `data` with one more slice on `axis` that holds the fill, if there is one."""
    if fill is None:
        return data
    shape = (*data.shape[:axis], 1, *data.shape[axis + 1 :])
    sizes = [dim for dim in shape if isinstance(dim, int) and dim > 0]
    if len(sizes) == len(shape):
        return g.concat([data, g.constant(np.full(sizes, fill))], axis)
    return g.concat([data, repeat(g, g.constant(fill.reshape(1)), 0, shape)], axis)


def repeat(g: Builder, data: Value, axis: int, shape: Sequence[Dim]) -> Value:
    """Stretches an axis of size 1 into `shape`. Runtimes have Gather for more dtypes than Expand."""
    return g.gather(data, g.zeros(shape), axis)


def batch_columns(g: Builder, batch_shape: Sequence[Dim], axes: Sequence[int]) -> list[Value]:
    """Returns, for each axis, a column that holds each index vector's own position on it."""
    return [g.iota(batch_shape[axis], axis=axis, rank=len(batch_shape) + 1) for axis in axes]


def zero_columns(g: Builder, count: int) -> Value:
    return g.integers(np.zeros(count))


def join_columns(g: Builder, columns: Sequence[Value], batch_shape: Sequence[Dim]) -> Value:
    """Returns index vectors for GatherND, one for each position in `batch_shape`."""
    full = [g.broadcast(column, (*batch_shape, column.shape[-1])) for column in columns]
    return g.concat(full, len(batch_shape))
