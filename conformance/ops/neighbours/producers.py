"""Shape and Range, which make data or indices that optimisers like to see through."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from conformance.core.expectation import Breach
from conformance.core.graph import Value
from conformance.core.tensor import Array, Shape, Tensor
from conformance.ops.base import Attributes
from conformance.ops.drawing import Dice, DrawnCall, tensor_of
from conformance.ops.lowering.builder import Builder
from conformance.ops.neighbours.base import Neighbour, demand

_LONGEST_RANGE = 2**24
_MOST_DRAWN_AXES = 5
_MOST_DRAWN_ELEMENTS = 512


class ShapeAttrs(Attributes):
    start: int = 0
    end: int | None = None

    def axes(self, rank: int) -> range:
        return range(rank)[self.start : self.end]


class ShapeOf(Neighbour[ShapeAttrs]):
    name = "onnx.Shape"
    params = ("data",)
    Attrs = ShapeAttrs

    def data_args(self, count: int) -> Sequence[int]:
        return ()

    def verify(self, args: Sequence[Tensor], attrs: ShapeAttrs) -> Iterator[Breach]:
        return iter(())

    def result_type(self, args: Sequence[Tensor], attrs: ShapeAttrs) -> tuple[str, Shape]:
        return "int64", (len(attrs.axes(args[0].rank)),)

    def evaluate(self, args: Sequence[Tensor], attrs: ShapeAttrs) -> Array:
        return np.array(args[0].shape[attrs.start : attrs.end], np.int64)

    def lower(self, g: Builder, args: Sequence[Value], attrs: ShapeAttrs) -> Value:
        axes = attrs.axes(args[0].rank)
        return g.node("shape", args, "int64", (len(axes),), start=axes.start, end=axes.start + len(axes))

    def draw_after(self, dice: Dice, arg: Tensor) -> DrawnCall | None:
        if dice.one_in(3):
            return DrawnCall(
                arg, start=dice.between(-arg.rank, arg.rank), end=dice.pick((None, -1, arg.rank))
            )
        return DrawnCall(arg) if arg.rank else None

    def draw_before(self, dice: Dice, result: Tensor) -> DrawnCall | None:
        sizes = result.values.tolist() if (result.dtype, result.rank) == ("int64", 1) else []
        fits = (
            0 < len(sizes) <= _MOST_DRAWN_AXES and min(sizes) > 0 and math.prod(sizes) <= _MOST_DRAWN_ELEMENTS
        )
        return DrawnCall(dice.tensor("float32", sizes)) if fits else None


class Range(Neighbour[Attributes]):
    name = "onnx.Range"
    params = ("start", "limit", "delta")
    Attrs = Attributes

    def data_args(self, count: int) -> Sequence[int]:
        return ()

    def verify(self, args: Sequence[Tensor], attrs: Attributes) -> Iterator[Breach]:
        scalars = {(arg.dtype, arg.shape) for arg in args} in ({("int32", ())}, {("int64", ())})
        demand(scalars, self, "takes three int32 scalars or three int64 scalars", args)
        start, limit, delta = (int(arg.values) for arg in args)
        small = max(abs(start), abs(limit), abs(delta)) <= _LONGEST_RANGE
        demand(delta != 0 and small, self, "needs a delta other than 0, and values within 2^24", args)
        return iter(())

    def result_type(self, args: Sequence[Tensor], attrs: Attributes) -> tuple[str, Shape]:
        return args[0].dtype, (len(range(*(int(arg.values) for arg in args))),)

    def evaluate(self, args: Sequence[Tensor], attrs: Attributes) -> Array:
        start, limit, delta = (int(arg.values) for arg in args)
        return np.arange(start, limit, delta, dtype=args[0].dtype)

    def lower(self, g: Builder, args: Sequence[Value], attrs: Attributes) -> Value:
        at_run_time = any(g.values_of(arg) is None for arg in args)
        length = g.dims.derive(g.result_sizes[0], (), always_dynamic=at_run_time)
        return g.node("range", args, args[0].dtype, (length,))

    def draw_after(self, dice: Dice, arg: Tensor) -> DrawnCall | None:
        if arg.rank or arg.dtype not in ("int32", "int64"):
            return None
        return DrawnCall(
            tensor_of(dice.pick((0, 0, 1, -2)), arg.dtype),
            arg,
            tensor_of(dice.pick((1, 1, 2, -1)), arg.dtype),
        )

    def draw_before(self, dice: Dice, result: Tensor) -> DrawnCall | None:
        if result.rank != 1 or not result.size or result.dtype not in ("int32", "int64"):
            return None
        first, *others = result.values.tolist()
        delta = (others[0] - first if others else 0) or dice.pick((1, 1, 2, -1))
        bounds = (first, first + delta * result.size, delta)
        return DrawnCall(*(tensor_of(bound, result.dtype) for bound in bounds))
