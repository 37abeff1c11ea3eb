"""Gathers in which each index takes one element, as in `numpy.take_along_axis`."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from conformance.core.expectation import FILL, Breach, Rule
from conformance.core.tensor import Array, Shape, Tensor
from conformance.ops.base import A, require
from conformance.ops.indexing import IndexPolicy
from conformance.ops.kinds.along_axis import AlongAxis
from conformance.ops.movement import coordinates, flat_position, unless_filled, verify_axis

SAME_RANK = Rule("same-rank", "the data and the indices have the same rank")


class ElementGather(AlongAxis[A]):
    """output[i, j, k] = data[i, indices[i, j, k], k] for axis 1. An axis of size 1 is read at 0."""

    def result_type(self, args: Sequence[Tensor], attrs: A) -> tuple[str, Shape]:
        return args[0].dtype, args[1].shape

    def plain_sources(self, args: Sequence[Tensor], attrs: A, policy: IndexPolicy) -> Iterator[int]:
        shape, axis = self.shape_and_axis(args[0], attrs)
        indices = args[1].values
        for out in np.ndindex(self.result_type(args, attrs)[1]):
            source = _read_at(out, shape)
            source[axis] = policy.resolve(int(indices[tuple(_read_at(out, indices.shape))]), shape[axis])
            yield FILL if source[axis] is None else flat_position(source, shape)

    def fast_sources(self, args: Sequence[Tensor], attrs: A, policy: IndexPolicy) -> Array:
        shape, axis = self.shape_and_axis(args[0], attrs)
        source = _read_at(coordinates(self.result_type(args, attrs)[1]), shape)
        source[axis], filled = policy.resolve_all(args[1].values, shape[axis])
        return unless_filled(filled, flat_position(source, shape))

    def verify_shapes(self, args: Sequence[Tensor], attrs: A, other_axes: Rule) -> Iterator[Breach]:
        data, indices = args
        axis = self.axis(attrs)
        shape = (data.size,) if axis is None else data.shape
        how = f"they are {data} and {indices}"
        yield from require(len(shape) == indices.rank, SAME_RANK, how)
        yield from (wrong_axis := list(verify_axis(axis or 0, len(shape))))
        if len(shape) == indices.rank and not wrong_axis:
            others = [d for d in range(len(shape)) if d != (axis or 0) % len(shape)]
            yield from require(
                all(self.axes_fit(shape[d], indices.shape[d]) for d in others), other_axes, how
            )

    def axes_fit(self, data_size: int, index_size: int) -> bool:
        return data_size == index_size


def _read_at(out: Sequence[Any], shape: Shape) -> list[Any]:
    return [0 if size == 1 else coordinate for coordinate, size in zip(out, shape, strict=True)]
