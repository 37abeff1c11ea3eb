"""What gathers and selects share: each output element is one source element, or the fill."""

import math
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

import numpy as np

from conformance.core import dtypes
from conformance.core.expectation import FILL, Breach, Rule
from conformance.core.tensor import Array, Shape, Tensor
from conformance.ops.base import A, Op, require
from conformance.ops.indexing import IndexPolicy, IndexSpace

INDEX_TYPE = Rule("index-type", "the indices are integers")
AXIS_RANGE = Rule("axis-range", "axis is in [-r, r-1] for data of rank r")

_MOST_ELEMENTS_FOR_PLAIN_LOOP = 32


class Movement(Op[A]):
    """A *source* is a position in the data args, flattened and joined in order, or FILL."""

    copies = True
    index_arg: int = 1
    # The shapes of a small valid program, and the attributes that must change to suit them.
    twin_shapes: ClassVar[tuple[Shape, ...]]
    twin_attrs: ClassVar[dict[str, Any]] = {}

    @abstractmethod
    def policy(self, attrs: A) -> IndexPolicy: ...

    @abstractmethod
    def index_space(self, args: Sequence[Tensor], attrs: A) -> IndexSpace: ...

    @abstractmethod
    def plain_sources(self, args: Sequence[Tensor], attrs: A, policy: IndexPolicy) -> Iterator[int]:
        """The reference semantics: each output element's source, in row-major order."""

    @abstractmethod
    def fast_sources(self, args: Sequence[Tensor], attrs: A, policy: IndexPolicy) -> Array:
        """The same, vectorised. It need only broadcast to the result's shape."""

    def fill(self, dtype: str, attrs: A) -> Array:
        """The element that stands in for an index out of range, under a policy that fills."""
        return np.zeros((), dtypes.to_numpy(dtype))

    def used_fill(self, dtype: str, attrs: A) -> Array | None:
        return self.fill(dtype, attrs) if self.policy(attrs).outside == "fill" else None

    def check_values(self, args: Sequence[Tensor], attrs: A) -> None:
        """Raises Refused or NoAnswer unless the contract gives an answer for these values."""
        self.policy(attrs).check(args[self.index_arg].values, self.index_space(args, attrs))

    def native_attrs(self, attrs: A) -> dict[str, Any]:
        return attrs.model_dump()

    def guess_result_type(self, args: Sequence[Tensor], attrs: A) -> tuple[str, Shape]:
        """For an invalid program, where a target needs a result type to try it."""
        return args[self.data_args(len(args))[0]].dtype, ()

    def data_args(self, count: int) -> Sequence[int]:
        return [position for position in range(count) if position != self.index_arg]

    def can_refuse_values(self, attrs: A) -> bool:
        return self.policy(attrs).outside == "refuse"

    def sources(self, args: Sequence[Tensor], attrs: A, policy: IndexPolicy) -> Array:
        """Each output element's source. Another policy than the op's own asks "what if?"."""
        _, shape = self.result_type(args, attrs)
        if math.prod(shape) <= _MOST_ELEMENTS_FOR_PLAIN_LOOP and policy == self.policy(attrs):
            return np.fromiter(self.plain_sources(args, attrs, policy), np.int64).reshape(shape)
        return np.broadcast_to(self.fast_sources(args, attrs, policy), shape)

    def trace(self, args: Sequence[Tensor], attrs: A) -> tuple[Array, Array]:
        """The answer and its sources."""
        self.check_values(args, attrs)
        sources = self.sources(args, attrs, self.policy(attrs))
        data = [args[position].values for position in self.data_args(len(args))]
        return pick(data, sources, self.used_fill(dtypes.name_of(data[0].dtype), attrs)), sources

    def evaluate(self, args: Sequence[Tensor], attrs: A) -> Array:
        return self.trace(args, attrs)[0]


def pick(data: Sequence[Array], sources: Array, fill: Array | None) -> Array:
    """The elements at `sources`, bit for bit."""
    flat = data[0].ravel() if len(data) == 1 else np.concatenate([part.ravel() for part in data])
    result = np.empty(sources.shape, flat.dtype)
    if flat.size:
        flat.take(sources, out=result, mode="clip")
    if fill is not None:
        result[sources == FILL] = fill
    return result


def flat_position(index: Sequence[Any], shape: Sequence[int]) -> Any:
    """The row-major position of an index, whose entries are integers or arrays of them."""
    position = 0
    for coordinate, size in zip(index, shape, strict=True):
        position = position * size + coordinate
    return position


def unless_filled(filled: Array | np.bool_, positions: Any) -> Array:
    """`positions`, with FILL where `filled`. They can be large, so they are copied only if need be."""
    return np.where(filled, FILL, positions) if filled.any() else np.asarray(positions)


def coordinates(shape: Shape) -> list[Array]:
    """For each axis, its coordinates, shaped to broadcast against the others'."""
    return list(np.indices(shape, np.int64, sparse=True))


def broadcasts(*shapes: Shape) -> bool:
    rank = max(map(len, shapes))
    padded = [(1,) * (rank - len(shape)) + shape for shape in shapes]
    return all(len(set(sizes) - {1}) <= 1 for sizes in zip(*padded, strict=True))


def verify_index_type(indices: Tensor) -> Iterator[Breach]:
    return require(indices.dtype in dtypes.INTEGERS, INDEX_TYPE, f"they are {indices.dtype}")


def verify_axis(axis: int, rank: int) -> Iterator[Breach]:
    return require(-rank <= axis < rank, AXIS_RANGE, f"axis is {axis} and the rank is {rank}")
