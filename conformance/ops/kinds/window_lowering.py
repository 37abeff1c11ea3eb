"""A window gather as one GatherND. docs/lowerings.md works through an example."""

from collections.abc import Sequence

import numpy as np

from conformance.core.graph import Value
from conformance.core.tensor import Array
from conformance.ops.indexing import IndexPolicy
from conformance.ops.kinds.window_layout import Layout
from conformance.ops.lowering import indices as index
from conformance.ops.lowering.builder import Builder


def lower_windows(
    g: Builder, operand: Value, start_indices: Value, layout: Layout, policy: IndexPolicy, fill: Array | None
) -> Value:
    vectors = _vector_axis_last(g, start_indices, layout.index_vector_dim)
    batch_shape = vectors.shape[:-1]
    for dim, size in zip(operand.shape, layout.slice_sizes, strict=True):
        g.dims.at_least(dim, size)
    for d, axis in zip(layout.operand_batching_dims, layout.paired_batch_axes, strict=True):
        g.dims.tie(operand.shape[d], batch_shape[axis])

    # Reorder the operand. GatherND addresses the leading axes and copies the trailing ones whole.
    steered = [*layout.start_index_map, *layout.operand_batching_dims]
    whole = [d for d in layout.window_dims if d not in steered and operand.shape[d] == layout.slice_sizes[d]]
    if any(layout.slice_sizes[d] == 0 for d in layout.collapsed_slice_dims):
        whole = []  # such a start points at nothing, so the empty window must leave no points to look up
    from_zero = [d for d in range(operand.rank) if d not in steered and d not in whole]
    addressed = steered + from_zero
    table = g.transpose(operand, addressed + whole)

    columns = index.batch_columns(g, batch_shape, layout.paired_batch_axes)
    outside = None
    if layout.start_index_map:
        starts, outside = _starts(g, operand, vectors, layout, policy)
        columns.insert(0, starts)
    if not addressed:
        table = g.unsqueeze(table, [0])  # GatherND needs an axis to address
    if from_zero or not addressed:
        columns.append(index.zero_columns(g, len(from_zero) or 1))
    points = index.join_columns(g, columns, batch_shape)

    # Expand each window into the points inside it.
    expanded = [d for d in layout.window_dims if d in addressed]
    window_axes = range(len(batch_shape), len(batch_shape) + len(expanded))
    points = g.unsqueeze(points, window_axes)
    for position, d in enumerate(expanded):
        if layout.slice_sizes[d] != 1:
            offsets = np.outer(np.arange(layout.slice_sizes[d]), np.equal(addressed, d))
            later_axes = tuple(range(1, len(expanded) - position))
            points = g.binary("add", points, g.integers(np.expand_dims(offsets, later_axes)))

    if outside is not None:
        fill_row = g.sizes([table.shape[0], *(0 for _ in addressed[1:])])
        points = g.binary("max", points, g.binary("mul", g.unsqueeze(outside, window_axes), fill_row))
        table = index.append_fill(g, table, 0, fill)

    return g.transpose(g.gather_nd(table, points), _result_order(layout, len(batch_shape), expanded + whole))


def _vector_axis_last(g: Builder, indices: Value, vector_axis: int) -> Value:
    if vector_axis == indices.rank:
        return g.unsqueeze(indices, [vector_axis])
    return g.transpose(indices, [*(d for d in range(indices.rank) if d != vector_axis), vector_axis])


def _starts(
    g: Builder, operand: Value, vectors: Value, layout: Layout, policy: IndexPolicy
) -> tuple[Value, Value | None]:
    """Returns each window's start and, where the policy fills, whether the window leaves the operand."""
    if policy.outside == "undefined":
        return g.cast(vectors, "int64"), None
    dims = [operand.shape[d] for d in layout.start_index_map]
    last = g.sizes(dims, plus=[-layout.slice_sizes[d] for d in layout.start_index_map])
    extents = g.sizes(dims, plus=[1 - layout.slice_sizes[d] for d in layout.start_index_map])
    starts = index.widen(g, vectors, extents)
    clamped = index.clamp(g, starts, last)
    if policy.outside == "clamp":
        return clamped, None
    outside = g.binary("add", index.is_less(g, starts, clamped), index.is_less(g, clamped, starts))
    if len(dims) > 1:
        outside = g.reduce("reduce_max", outside, [outside.rank - 1], keepdims=True)
    return clamped, outside


def _result_order(layout: Layout, batch_rank: int, gathered_dims: Sequence[int]) -> list[int]:
    """Returns the transpose to the result from GatherND's batch axes and then `gathered_dims`."""
    order = list(range(batch_rank))
    for offset_dim, d in zip(layout.offset_dims, layout.window_dims, strict=True):
        order.insert(offset_dim, batch_rank + gathered_dims.index(d))
    return order
