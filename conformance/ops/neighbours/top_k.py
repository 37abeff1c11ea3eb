"""TopK, whose indices steer a gather in routing and in beam search."""

from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np

from conformance.core.expectation import Breach, Rule
from conformance.core.graph import Value
from conformance.core.tensor import Array, Shape, Tensor
from conformance.ops.base import Attributes, NoAnswer
from conformance.ops.drawing import Dice, DrawnCall, int64
from conformance.ops.lowering.builder import Builder
from conformance.ops.neighbours.base import Neighbour, demand, normalised_axes, read_list
from conformance.ops.neighbours.exactness import NUMBERS, comparable

ONE_ORDER = Rule("one-order", "runtimes agree on TopK only where its elements have one order")


class TopKAttrs(Attributes):
    axis: int = -1
    largest: bool = True
    sorted: bool = True
    k: int | None = None  # or the second input
    output: Literal["values", "indices"] = "values"  # a step has one result


class TopK(Neighbour[TopKAttrs]):
    name = "onnx.TopK"
    params = ("X", "K")
    optional = 1
    axis_attrs = ("axis",)
    Attrs = TopKAttrs

    def data_args(self, count: int) -> Sequence[int]:
        return (0,)

    def passes_values(self, attrs: TopKAttrs) -> bool:
        return attrs.output == "values"

    def static_axes(self, args: Sequence[Tensor], attrs: TopKAttrs) -> Iterator[tuple[int, int]]:
        if len(args) > 1:
            yield 1, 0

    def count(self, args: Sequence[Tensor], attrs: TopKAttrs) -> int:
        written = [n for arg in args[1:] for n in read_list(self, arg)]
        written += [] if attrs.k is None else [attrs.k]
        demand(len(written) == 1, self, "needs one k, as an input or an attribute", args)
        return written[0]

    def verify(self, args: Sequence[Tensor], attrs: TopKAttrs) -> Iterator[Breach]:
        (axis,) = normalised_axes(self, [attrs.axis], args[0].rank)
        demand(args[0].dtype in NUMBERS, self, f"takes {', '.join(NUMBERS)}", args)
        demand(attrs.sorted, self, "has an order only if it is `sorted`", args)
        fits = 1 <= self.count(args, attrs) <= args[0].shape[axis]
        demand(fits, self, "needs a k from 1 to the axis's length", args)
        return iter(())

    def result_type(self, args: Sequence[Tensor], attrs: TopKAttrs) -> tuple[str, Shape]:
        shape = list(args[0].shape)
        shape[attrs.axis] = self.count(args, attrs)
        return "int64" if attrs.output == "indices" else args[0].dtype, tuple(shape)

    def evaluate(self, args: Sequence[Tensor], attrs: TopKAttrs) -> Array:
        k, numbers = self.count(args, attrs), np.moveaxis(comparable(args[0]), attrs.axis, -1)
        if not np.isfinite(numbers).all() or np.signbit(numbers[numbers == 0]).any():
            raise NoAnswer(ONE_ORDER, "an element is NaN, infinite or -0.0")
        order = np.argsort(-numbers if attrs.largest else numbers)
        leaders = np.take_along_axis(numbers, order[..., : k + 1], -1)
        if attrs.output == "indices" and (np.diff(leaders) == 0).any():
            raise NoAnswer(ONE_ORDER, "equal elements compete for a place")
        indices = np.moveaxis(order[..., :k], -1, attrs.axis).astype(np.int64, order="C")
        return (
            indices if attrs.output == "indices" else np.take_along_axis(args[0].values, indices, attrs.axis)
        )

    def lower(self, g: Builder, args: Sequence[Value], attrs: TopKAttrs) -> Value:
        x, axis, count = args[0], attrs.axis % args[0].rank, self.count(g.case_args, attrs)
        k = args[1] if len(args) > 1 else g.integers([count])
        g.dims.at_least(x.shape[axis], count)
        shape = list(x.shape)
        shape[axis] = g.dims.derive(count, (), always_dynamic=g.values_of(k) is None)
        dtype = self.result_type(g.case_args, attrs)[0]
        return g.node("top_k", [x, k], dtype, shape, axis=axis, largest=attrs.largest, output=attrs.output)

    def draw_after(self, dice: Dice, arg: Tensor) -> DrawnCall | None:
        if not arg.rank or not arg.size:
            return None
        axis = dice.between(-arg.rank, arg.rank - 1)
        k, output = dice.between(1, arg.shape[axis]), dice.pick(("values", "indices"))
        return DrawnCall(arg, int64([k]), axis=axis, largest=dice.one_in(2), output=output)

    def draw_before(self, dice: Dice, result: Tensor) -> DrawnCall | None:
        if not result.rank or not result.size:
            return None
        axis, shape = dice.between(-result.rank, result.rank - 1), list(result.shape)
        k, gives_indices = shape[axis], result.dtype == "int64"
        shape[axis] += dice.between(0, 2)
        scores = dice.tensor("float32" if gives_indices else result.dtype, shape)
        output = "indices" if gives_indices else "values"
        return DrawnCall(scores, int64([k]), axis=axis, largest=dice.one_in(2), output=output)
