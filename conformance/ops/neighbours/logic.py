"""The comparisons, And, Or and Not, which make a select's condition."""

from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar

import numpy as np

from conformance.core.expectation import Breach
from conformance.core.graph import Value
from conformance.core.tensor import Array, Shape, Tensor
from conformance.ops.base import Attributes
from conformance.ops.drawing import Dice, DrawnCall
from conformance.ops.lowering.builder import Builder
from conformance.ops.neighbours.base import Neighbour, demand_elementwise
from conformance.ops.neighbours.exactness import NUMBERS, comparable


class Predicate(Neighbour[Attributes]):
    """An elementwise neighbour that gives bool."""

    params: ClassVar[tuple[str, ...]] = ("A", "B")
    Attrs = Attributes
    portable: ClassVar[str]
    function: ClassVar[Callable[..., Array]]
    allowed: ClassVar[tuple[str, ...]] = NUMBERS
    draw_weight = 1

    def data_args(self, count: int) -> Sequence[int]:
        return ()

    def verify(self, args: Sequence[Tensor], attrs: Attributes) -> Iterator[Breach]:
        demand_elementwise(self, args, self.allowed)
        return iter(())

    def result_type(self, args: Sequence[Tensor], attrs: Attributes) -> tuple[str, Shape]:
        return "bool", np.broadcast_shapes(*(arg.shape for arg in args))

    def evaluate(self, args: Sequence[Tensor], attrs: Attributes) -> Array:
        return np.asarray(type(self).function(*map(comparable, args)))

    def lower(self, g: Builder, args: Sequence[Value], attrs: Attributes) -> Value:
        return g.node(self.portable, args, "bool", g.dims.broadcast(*(arg.shape for arg in args)))

    def draw_after(self, dice: Dice, arg: Tensor) -> DrawnCall | None:
        shape = dice.narrowed(arg.shape)
        if not arg.size or arg.dtype not in self.allowed:
            return None
        # Its own elements, so that the result is mixed and some are equal.
        other = Tensor.of(arg.values.ravel()[dice.integers(shape, arg.size)])
        return DrawnCall(*[arg, other][:: dice.pick((1, -1))])

    def draw_before(self, dice: Dice, result: Tensor) -> DrawnCall | None:
        if result.dtype != "bool":
            return None
        dtype = dice.pick([dtype for dtype in ("float32", "int32", "int64", "bool") if dtype in self.allowed])
        return self.draw_after(dice, dice.tensor(dtype, result.shape))


class Equal(Predicate):
    name, portable, function = "onnx.Equal", "equal", np.equal
    allowed = ("bool", *NUMBERS)


class Less(Predicate):
    name, portable, function = "onnx.Less", "less", np.less


class LessOrEqual(Predicate):
    name, portable, function = "onnx.LessOrEqual", "less_equal", np.less_equal


class Greater(Predicate):
    name, portable, function = "onnx.Greater", "greater", np.greater


class GreaterOrEqual(Predicate):
    name, portable, function = "onnx.GreaterOrEqual", "greater_equal", np.greater_equal


class And(Predicate):
    name, portable, function, allowed = "onnx.And", "and", np.logical_and, ("bool",)
    draw_weight = 3


class Or(Predicate):
    name, portable, function, allowed = "onnx.Or", "or", np.logical_or, ("bool",)
    draw_weight = 3


class Not(Predicate):
    name, params, portable, function, allowed = "onnx.Not", ("X",), "not", np.logical_not, ("bool",)
    draw_weight = 5

    def data_args(self, count: int) -> Sequence[int]:
        return (0,)

    def can_invert(self, arg_shape: Shape, result_shape: Shape) -> bool:
        return True

    def invert(
        self, result: Array, args: Sequence[Tensor], unknown: Sequence[int], attrs: Attributes
    ) -> Array:
        return np.asarray(result == 0).astype(np.int64)

    def draw_after(self, dice: Dice, arg: Tensor) -> DrawnCall | None:
        return DrawnCall(arg)

    def draw_before(self, dice: Dice, result: Tensor) -> DrawnCall | None:
        return DrawnCall(Tensor.of(~result.values)) if result.dtype == "bool" else None
