"""Transpose, Reshape, Unsqueeze, Squeeze and Concat, which copy elements unchanged."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from conformance.core.expectation import Breach
from conformance.core.graph import Value
from conformance.core.tensor import Array, Shape, Tensor
from conformance.ops.base import A, Attributes
from conformance.ops.drawing import Dice, DrawnCall, int64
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

    def draw_after(self, dice: Dice, arg: Tensor) -> DrawnCall | None:
        return DrawnCall(arg, perm=dice.order(arg.rank)) if arg.rank > 1 else None

    def draw_before(self, dice: Dice, result: Tensor) -> DrawnCall | None:
        perm = dice.order(result.rank)
        stored = Tensor.of(result.values.transpose(np.argsort(perm).tolist()).copy())
        return DrawnCall(stored, perm=perm) if result.rank > 1 else None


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

    def draw_after(self, dice: Dice, arg: Tensor) -> DrawnCall | None:
        return self._draw_call(dice, arg, _draw_regrouped(dice, arg.shape))

    def draw_before(self, dice: Dice, result: Tensor) -> DrawnCall | None:
        stored = result.values.reshape(_draw_regrouped(dice, result.shape))
        return self._draw_call(dice, Tensor.of(stored), list(result.shape))

    def _draw_call(self, dice: Dice, data: Tensor, shape: list[int]) -> DrawnCall:
        """Spells the shape, in which 0 may copy a size and -1 stand for the rest."""
        if not data.size:
            return DrawnCall(data, int64(shape), allowzero=True)
        written = [0 if data.shape[d : d + 1] == (n,) and dice.one_in(2) else n for d, n in enumerate(shape)]
        if written and dice.one_in(2):
            written[dice.between(0, len(written) - 1)] = -1
        return DrawnCall(data, int64(written))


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

    def draw_after(self, dice: Dice, arg: Tensor) -> DrawnCall | None:
        rank = arg.rank + dice.pick((1, 1, 1, 2))
        return DrawnCall(arg, axes=[dice.axis(axis, rank) for axis in dice.order(rank)[arg.rank :]])

    def draw_before(self, dice: Dice, result: Tensor) -> DrawnCall | None:
        axes = _draw_unit_axes(dice, result.shape)
        return DrawnCall(Tensor.of(result.values.squeeze(tuple(axes))), axes=axes) if axes else None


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

    def draw_after(self, dice: Dice, arg: Tensor) -> DrawnCall | None:
        axes = _draw_unit_axes(dice, arg.shape)
        return DrawnCall(arg, axes=axes) if axes else None

    def draw_before(self, dice: Dice, result: Tensor) -> DrawnCall | None:
        axis = dice.axis(dice.between(0, result.rank), result.rank + 1)
        return DrawnCall(Tensor.of(np.expand_dims(result.values, axis)), axes=[axis])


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

    def draw_after(self, dice: Dice, arg: Tensor) -> DrawnCall | None:
        if not arg.rank:
            return None
        axis, shape = dice.between(0, arg.rank - 1), list(arg.shape)
        shape[axis] = dice.between(1, 3)
        parts = [arg, arg if dice.one_in(5) else dice.tensor(arg.dtype, shape)]
        return DrawnCall(*parts[:: dice.pick((1, -1))], axis=dice.axis(axis, arg.rank))

    def draw_before(self, dice: Dice, result: Tensor) -> DrawnCall | None:
        axes = [axis for axis, size in enumerate(result.shape) if size > 1]
        if not axes:
            return None
        axis = dice.pick(axes)
        cuts = sorted(cut + 1 for cut in dice.order(result.shape[axis] - 1)[: dice.between(1, 3)])
        parts = [Tensor.of(part.copy()) for part in np.split(result.values, cuts, axis)]
        return DrawnCall(*parts, axis=dice.axis(axis, result.rank))


def _draw_regrouped(dice: Dice, shape: Shape) -> list[int]:
    """Draws another shape of the same size, by joining, splitting or adding axes."""
    sizes = list(shape)
    for _ in range(dice.between(1, 2)):
        at = dice.between(0, len(sizes))
        if at < len(sizes) and dice.one_in(2):
            sizes[at : at + 2] = [math.prod(sizes[at : at + 2])]
        elif at < len(sizes) and (factors := [n for n in (2, 3, 4) if sizes[at] % n == 0]):
            factor = dice.pick(factors)
            sizes[at : at + 1] = [factor, sizes[at] // factor]
        else:
            sizes.insert(at, 1)
    return dice.pick((sizes, sizes, sizes, [n for n in shape if n != 1], [math.prod(shape)]))


def _draw_unit_axes(dice: Dice, shape: Shape) -> list[int]:
    """Draws one or two of the axes of size 1, if there are any."""
    axes = [dice.axis(axis, len(shape)) for axis in dice.order(len(shape)) if shape[axis] == 1]
    return axes[: dice.between(1, 2)]
