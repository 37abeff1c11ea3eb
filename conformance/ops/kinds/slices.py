"""Gathers in which each index takes a whole slice along one axis, as in `numpy.take`."""

from collections.abc import Iterator, Sequence

import numpy as np

from conformance.core.expectation import FILL
from conformance.core.graph import Value
from conformance.core.tensor import Array, Shape, Tensor
from conformance.ops.base import A
from conformance.ops.indexing import IndexPolicy
from conformance.ops.kinds.along_axis import AlongAxis
from conformance.ops.lowering import indices as index
from conformance.ops.lowering.builder import Builder
from conformance.ops.movement import coordinates, flat_position, unless_filled


class SliceGather(AlongAxis[A]):
    """output[p, i, q] = data[p, indices[b, i], q], where the batch position b is a prefix of p."""

    def batch_dims(self, attrs: A, index_rank: int) -> int:
        return 0

    def result_type(self, args: Sequence[Tensor], attrs: A) -> tuple[str, Shape]:
        data, indices = args
        shape, axis = self.shape_and_axis(data, attrs)
        batch_dims = self.batch_dims(attrs, indices.rank)
        return data.dtype, shape[:axis] + indices.shape[batch_dims:] + shape[axis + 1 :]

    def plain_sources(self, args: Sequence[Tensor], attrs: A, policy: IndexPolicy) -> Iterator[int]:
        shape, axis = self.shape_and_axis(args[0], attrs)
        indices = args[1].values
        batch_dims = self.batch_dims(attrs, indices.ndim)
        end = axis + indices.ndim - batch_dims
        for out in np.ndindex(self.result_type(args, attrs)[1]):
            p, i, q = out[:axis], out[axis:end], out[end:]
            position = policy.resolve(int(indices[p[:batch_dims] + i]), shape[axis])
            yield FILL if position is None else flat_position((*p, position, *q), shape)

    def fast_sources(self, args: Sequence[Tensor], attrs: A, policy: IndexPolicy) -> Array:
        shape, axis = self.shape_and_axis(args[0], attrs)
        positions, filled = policy.resolve_all(args[1].values, shape[axis])
        batch_dims = self.batch_dims(attrs, positions.ndim)
        end = axis + positions.ndim - batch_dims
        out = coordinates(self.result_type(args, attrs)[1])
        at = (*out[:batch_dims], *out[axis:end])
        return unless_filled(filled[at], flat_position((*out[:axis], positions[at], *out[end:]), shape))

    def lower_along(self, g: Builder, data: Value, positions: Value, axis: int, attrs: A) -> Value:
        batch_dims = self.batch_dims(attrs, positions.rank)
        if not batch_dims:
            return g.gather(data, positions, axis)
        batch = list(range(batch_dims))
        for d in batch:
            g.dims.tie(data.shape[d], positions.shape[d])
        table = g.transpose(data, [*batch, axis, *(d for d in range(batch_dims, data.rank) if d != axis)])
        columns = [*index.batch_columns(g, positions.shape, batch), g.unsqueeze(positions, [positions.rank])]
        gathered = g.gather_nd(table, index.join_columns(g, columns, positions.shape))
        # The data's axes between the batch and `axis` belong before the indices' own.
        split = positions.rank + axis - batch_dims
        middle = [*range(positions.rank, split), *range(batch_dims, positions.rank)]
        return g.transpose(gathered, [*batch, *middle, *range(split, gathered.rank)])
