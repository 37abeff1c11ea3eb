"""GatherND: each index tuple addresses the data's leading axes, after the batch's."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

import numpy as np

from conformance.core import dtypes
from conformance.core.expectation import FILL, Breach, Rule
from conformance.core.graph import Value
from conformance.core.tensor import Array, Shape, Tensor
from conformance.ops.base import A, require
from conformance.ops.indexing import IndexPolicy, IndexSpace
from conformance.ops.lowering import indices as index
from conformance.ops.lowering.builder import Builder
from conformance.ops.movement import Movement, coordinates, flat_position, unless_filled

MIN_RANK = Rule("min-rank", "the data and the indices have rank 1 or more")
BATCH_RANGE = Rule("batch-dims-range", "batch_dims is at least 0 and less than both ranks")
BATCH_SIZES = Rule("batch-sizes", "the data and the indices agree on the sizes of the batch dims")
TUPLE_LENGTH = Rule("tuple-length", "an index tuple is no longer than the data's rank after the batch dims")
TUPLE_RULES = (MIN_RANK, BATCH_RANGE, BATCH_SIZES, TUPLE_LENGTH)


class TupleGather(Movement[A]):
    """output[p, q] = data[p[:batch_dims], indices[p], q]"""

    params = ("data", "indices")
    twin_shapes = ((3,), (2, 1))
    twin_attrs: ClassVar[dict[str, Any]] = {"batch_dims": 0}

    @abstractmethod
    def batch_dims(self, attrs: A) -> int: ...

    def batch_sizes_fit(self, data_size: int, index_size: int) -> bool:
        return data_size == index_size

    def verify_shapes(self, args: Sequence[Tensor], attrs: A) -> Iterator[Breach]:
        data, indices = args
        b = self.batch_dims(attrs)
        how = f"they are {data} and {indices}, with batch_dims {b}"
        if not data.rank or not indices.rank:
            yield Breach(MIN_RANK, how)
        elif not 0 <= b < min(data.rank, indices.rank):
            yield Breach(BATCH_RANGE, how)
        else:
            yield from require(
                all(map(self.batch_sizes_fit, data.shape[:b], indices.shape)), BATCH_SIZES, how
            )
            yield from require(indices.shape[-1] <= data.rank - b, TUPLE_LENGTH, how)

    def static_axes(self, args: Sequence[Tensor], attrs: A) -> Iterator[tuple[int, int]]:
        if args[1].rank:
            yield 1, args[1].rank - 1

    def result_type(self, args: Sequence[Tensor], attrs: A) -> tuple[str, Shape]:
        return args[0].dtype, self._gathered_shape(args, attrs)

    def index_space(self, args: Sequence[Tensor], attrs: A) -> IndexSpace:
        data, indices = args
        b = self.batch_dims(attrs)
        return IndexSpace(data.shape[b : b + indices.shape[-1]], indices.rank - 1)

    def plain_sources(self, args: Sequence[Tensor], attrs: A, policy: IndexPolicy) -> Iterator[int]:
        indices, extents = args[1].values, self.index_space(args, attrs).extents
        for out in np.ndindex(self._gathered_shape(args, attrs)):
            p, q = out[: indices.ndim - 1], out[indices.ndim - 1 :]
            point = [policy.resolve(int(i), extent) for i, extent in zip(indices[p], extents, strict=True)]
            source = (*p[: self.batch_dims(attrs)], *point, *q)
            yield FILL if None in point else flat_position(source, args[0].shape)

    def fast_sources(self, args: Sequence[Tensor], attrs: A, policy: IndexPolicy) -> Array:
        extents = np.array(self.index_space(args, attrs).extents, np.int64)
        points, filled = policy.resolve_all(args[1].values, extents)
        shape = self._gathered_shape(args, attrs)
        out = coordinates(shape)
        p, q = tuple(out[: points.ndim - 1]), out[points.ndim - 1 :]
        source = (*p[: self.batch_dims(attrs)], *(points[..., k][p] for k in range(len(extents))), *q)
        sources = unless_filled(filled[p].any(axis=-1), flat_position(source, args[0].shape))
        return np.broadcast_to(sources, shape).reshape(self.result_type(args, attrs)[1])

    def lower(self, g: Builder, args: Sequence[Value], attrs: A) -> Value:
        data, indices = args
        b, length, batch_shape = self.batch_dims(attrs), indices.sizes[-1], indices.shape[:-1]
        for d in range(b):
            g.dims.tie(data.shape[d], indices.shape[d])
        columns = index.batch_columns(g, batch_shape, range(b))
        if length:
            points = g.cast(indices, "int64")
            if indices.dtype in dtypes.SIGNED and self.policy(attrs).negative == "wrap":
                points = index.wrap_negatives(g, points, g.sizes(data.shape[b : b + length]))
            columns.append(points)
        if not columns:  # GatherND needs an axis to address
            data, columns = g.unsqueeze(data, [0]), [index.zero_columns(g, 1)]
        return g.gather_nd(data, index.join_columns(g, columns, batch_shape))

    def _gathered_shape(self, args: Sequence[Tensor], attrs: A) -> Shape:
        data, indices = args
        return indices.shape[:-1] + data.shape[self.batch_dims(attrs) + indices.shape[-1] :]
