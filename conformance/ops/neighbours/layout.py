"""Transpose, Reshape, Unsqueeze, Squeeze and Concat, which copy elements unchanged."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from conformance.core.expectation import Breach
from conformance.core.graph import Value
from conformance.core.tensor import Array, Shape, Tensor
from conformance.ops.base import A, Attributes
from conformance.ops.lowering.builder import Builder
from conformance.ops.neighbours.base import Neighbour, constant_list, demand, normalised_axes, read_list


class Rearrangement(Neighbour[A]):
    """A neighbour that copies elements. By default they keep their order, as in a reshape."""

    copies = True

    def data_args(self, count: int) -> Sequence[int]:
        return (0,)

    def verify(self, args: Sequence[Tensor], attrs: A) -> Iterator[Breach]:
        self.result_type(args, attrs)
        return iter(())

    def evaluate(self, args: Sequence[Tensor], attrs: A) -> Array:
        return args[0].values.reshape(self.result_type(args, attrs)[1])

    def can_invert(self, arg_shape: Shape, result_shape: Shape) -> bool:
        return math.prod(arg_shape) == math.prod(result_shape)

    def invert(self, result: Array, args: Sequence[Tensor], unknown: Sequence[int], attrs: A) -> Array:
        numbered = Tensor.of(np.arange(result.size).reshape(args[0].shape))
        sources = self.evaluate([numbered, *args[1:]], attrs)
        return result.ravel()[np.argsort(sources.ravel())].reshape(args[0].shape)


class TransposeAttrs(Attributes):
    perm: tuple[int, ...] | None = None

    def order(self, rank: int) -> tuple[int, ...]:
        return tuple(reversed(range(rank))) if self.perm is None else self.perm


class Transpose(Rearrangement[TransposeAttrs]):
    name = "onnx.Transpose"
    params = ("data",)
    Attrs = TransposeAttrs

    def result_type(self, args: Sequence[Tensor], attrs: TransposeAttrs) -> tuple[str, Shape]:
        order = attrs.order(args[0].rank)
        demand(args[0].rank > 0, self, "needs an axis", args)
        demand(
            sorted(order) == list(range(args[0].rank)), self, "needs a perm that lists each axis once", args
        )
        return args[0].dtype, tuple(args[0].shape[axis] for axis in order)

    def evaluate(self, args: Sequence[Tensor], attrs: TransposeAttrs) -> Array:
        return args[0].values.transpose(attrs.order(args[0].rank))

    def lower(self, g: Builder, args: Sequence[Value], attrs: TransposeAttrs) -> Value:
        order = attrs.order(args[0].rank)
        return g.node("transpose", args, args[0].dtype, [args[0].shape[axis] for axis in order], perm=order)


class ReshapeAttrs(Attributes):
    allowzero: bool = False


class Reshape(Rearrangement[ReshapeAttrs]):
    name = "onnx.Reshape"
    params = ("data", "shape")
    Attrs = ReshapeAttrs

    def static_axes(self, args: Sequence[Tensor], attrs: ReshapeAttrs) -> Iterator[tuple[int, int]]:
        yield 1, 0

    def result_type(self, args: Sequence[Tensor], attrs: ReshapeAttrs) -> tuple[str, Shape]:
        data, written = args[0], read_list(self, args[1])
        copied = [d for d, size in enumerate(written) if size == 0 and not attrs.allowzero]
        need = f"can't make the shape {written}"
        demand(all(d < data.rank for d in copied) and written.count(-1) <= 1, self, need, [data])
        shape = [data.shape[d] if d in copied else size for d, size in enumerate(written)]
        if -1 in shape and (known := -math.prod(shape)) > 0:
            shape[shape.index(-1)] = data.size // known
        demand(min(shape, default=0) >= 0 and math.prod(shape) == data.size, self, need, [data])
        return data.dtype, tuple(shape)

    def lower(self, g: Builder, args: Sequence[Value], attrs: ReshapeAttrs) -> Value:
        data, written = args[0], g.values_of(args[1])
        for dim in data.shape:
            g.dims.pin(dim)  # a tracing target gets this case's shape
        shape = [
            size
            if written is not None and written[d] > 0
            else g.dims.derive(size, data.shape, always_dynamic=written is None)
            for d, size in enumerate(g.result_sizes)
        ]
        return g.node("reshape_by", args, data.dtype, shape, allowzero=attrs.allowzero)


class AxesAttrs(Attributes):
    axes: tuple[int, ...] = ()  # or the second input


class Unsqueeze(Rearrangement[AxesAttrs]):
    name = "onnx.Unsqueeze"
    params = ("data", "axes")
    optional = 1
    Attrs = AxesAttrs

    def result_type(self, args: Sequence[Tensor], attrs: AxesAttrs) -> tuple[str, Shape]:
        written = read_list(self, args[1]) if len(args) > 1 else attrs.axes
        demand(bool(written), self, "needs axes", args)
        shape = list(args[0].shape)
        for axis in sorted(normalised_axes(self, written, args[0].rank + len(written))):
            shape.insert(axis, 1)
        return args[0].dtype, tuple(shape)

    def lower(self, g: Builder, args: Sequence[Value], attrs: AxesAttrs) -> Value:
        written = constant_list(self, g, args[1]) if len(args) > 1 else attrs.axes
        return g.unsqueeze(args[0], normalised_axes(self, written, args[0].rank + len(written)))


class Squeeze(Rearrangement[AxesAttrs]):
    name = "onnx.Squeeze"
    params = ("data", "axes")
    optional = 1
    Attrs = AxesAttrs

    def result_type(self, args: Sequence[Tensor], attrs: AxesAttrs) -> tuple[str, Shape]:
        data = args[0]
        axes = normalised_axes(self, read_list(self, args[1]) if len(args) > 1 else attrs.axes, data.rank)
        demand({data.shape[axis] for axis in axes} == {1}, self, "needs axes, each of size 1", args)
        return data.dtype, tuple(size for axis, size in enumerate(data.shape) if axis not in axes)

    def lower(self, g: Builder, args: Sequence[Value], attrs: AxesAttrs) -> Value:
        written = constant_list(self, g, args[1]) if len(args) > 1 else attrs.axes
        axes = normalised_axes(self, written, args[0].rank)
        for axis in axes:
            g.dims.pin(args[0].shape[axis])
        return g.squeeze(args[0], axes)


class ConcatAttrs(Attributes):
    axis: int


class Concat(Rearrangement[ConcatAttrs]):
    name = "onnx.Concat"
    params = ("inputs",)
    variadic = True
    axis_attrs = ("axis",)
    Attrs = ConcatAttrs

    def data_args(self, count: int) -> Sequence[int]:
        return range(count)

    def can_invert(self, arg_shape: Shape, result_shape: Shape) -> bool:
        return False

    def result_type(self, args: Sequence[Tensor], attrs: ConcatAttrs) -> tuple[str, Shape]:
        (axis,) = normalised_axes(self, [attrs.axis], args[0].rank)
        kinds = {(arg.dtype, arg.rank, arg.shape[:axis], arg.shape[axis + 1 :]) for arg in args}
        demand(
            len(args) > 1 and len(kinds) == 1, self, "needs two inputs or more that differ only on axis", args
        )
        length = sum(arg.shape[axis] for arg in args)
        return args[0].dtype, (*args[0].shape[:axis], length, *args[0].shape[axis + 1 :])

    def evaluate(self, args: Sequence[Tensor], attrs: ConcatAttrs) -> Array:
        return np.concatenate([arg.values for arg in args], attrs.axis)

    def lower(self, g: Builder, args: Sequence[Value], attrs: ConcatAttrs) -> Value:
        return g.concat(args, attrs.axis % args[0].rank)
