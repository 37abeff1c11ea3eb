"""What gathers along one axis share."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

from conformance.core.graph import Value
from conformance.core.tensor import Shape, Tensor
from conformance.ops.base import A
from conformance.ops.indexing import IndexSpace
from conformance.ops.lowering import indices as index
from conformance.ops.lowering.builder import Builder
from conformance.ops.movement import Movement


class AlongAxis(Movement[A]):
    params: ClassVar[tuple[str, ...]] = ("data", "indices")
    twin_shapes = ((3,), (2,))
    twin_attrs: ClassVar[dict[str, Any]] = {"axis": 0}

    @abstractmethod
    def axis(self, attrs: A) -> int | None:
        """As written: negative counts from the end, and None flattens the data."""

    @abstractmethod
    def lower_along(self, g: Builder, data: Value, positions: Value, axis: int, attrs: A) -> Value:
        """The gather itself, once every index is a position in range."""

    def shape_and_axis(self, data: Tensor, attrs: A) -> tuple[Shape, int]:
        axis = self.axis(attrs)
        return ((data.size,), 0) if axis is None else (data.shape, axis % data.rank)

    def index_space(self, args: Sequence[Tensor], attrs: A) -> IndexSpace:
        shape, axis = self.shape_and_axis(args[0], attrs)
        return IndexSpace((shape[axis],))

    def lower(self, g: Builder, args: Sequence[Value], attrs: A) -> Value:
        data, indices = args
        if self.axis(attrs) is None:
            data = g.reshape(data, [g.product(data.shape)])
        axis = (self.axis(attrs) or 0) % data.rank
        positions = index.resolve(g, indices, data.shape[axis], self.policy(attrs))
        table = index.append_fill(g, data, axis, self.used_fill(data.dtype, attrs))
        return self.lower_along(g, table, positions, axis, attrs)
