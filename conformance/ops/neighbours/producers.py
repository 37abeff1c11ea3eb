"""Shape and Range, which make data or indices that optimisers like to see through."""

from collections.abc import Iterator, Sequence

import numpy as np

from conformance.core.expectation import Breach
from conformance.core.graph import Value
from conformance.core.tensor import Array, Shape, Tensor
from conformance.ops.base import Attributes
from conformance.ops.lowering.builder import Builder
from conformance.ops.neighbours.base import Neighbour, demand

_LONGEST_RANGE = 2**24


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
