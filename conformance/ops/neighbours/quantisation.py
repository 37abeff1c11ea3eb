"""QuantizeLinear and DequantizeLinear, defined only where nothing is rounded or saturated.

So an optimiser may drop a pair of them, move them or work on the stored integers, and change no value.
"""

import math
from collections.abc import Iterator, Sequence
from typing import ClassVar, TypeVar

import numpy as np
from pydantic import Field

from conformance.core import dtypes
from conformance.core.expectation import Breach
from conformance.core.graph import Value
from conformance.core.tensor import Array, Shape, Tensor
from conformance.ops.base import Attributes, NoAnswer
from conformance.ops.drawing import Dice, DrawnCall, tensor_of
from conformance.ops.lowering.builder import Builder
from conformance.ops.neighbours.base import Neighbour, OnnxType, demand, normalised_axes
from conformance.ops.neighbours.exactness import EXACT, exactly, plain_numbers

_STORED = ("int4", "uint4", "int8", "uint8", "int16", "uint16")
_SCALES = ("float16", "bfloat16", "float32")
_ZERO_POINTS = (2, 1, 3)


class DequantizeAttrs(Attributes):
    axis: int = 1
    block_size: int = Field(0, ge=0)


class QuantizeAttrs(DequantizeAttrs):
    output_dtype: OnnxType | None = None


Q = TypeVar("Q", bound=DequantizeAttrs)


class Quantisation(Neighbour[Q]):
    """A neighbour with a scale and perhaps a zero point: for the tensor, along an axis or for each block."""

    optional = 1
    axis_attrs = ("axis",)
    draw_weight = 4
    portable: ClassVar[str]
    # What a generated scale holds. Integers stay integers on their way through both ops.
    generated_scales: ClassVar[tuple[float, ...]]

    def data_args(self, count: int) -> Sequence[int]:
        return (0,)

    def setting(self, position: int, arg: Tensor) -> Array | None:
        if position == 0:
            return None
        series = self.generated_scales if position == 1 else _ZERO_POINTS
        places = np.indices(arg.shape).sum(axis=0)  # so that it changes along every axis
        return np.asarray(np.take(series, places, mode="wrap")).astype(dtypes.to_numpy(arg.dtype))

    def axis(self, args: Sequence[Tensor], attrs: Q) -> int | None:
        """Returns the axis along which the scale changes, or None if there is one scale."""
        if args[1].shape in ((), (1,)) and not attrs.block_size:
            return None
        return normalised_axes(self, [attrs.axis], args[0].rank)[0]

    def verify(self, args: Sequence[Tensor], attrs: Q) -> Iterator[Breach]:
        x, scale = args[:2]
        demand(scale.dtype in _SCALES, self, f"takes a scale of {', '.join(_SCALES)}", args)
        demand(args[-1].shape == scale.shape, self, "needs a zero point of the scale's shape", args)
        demand(x.rank > 0 or not scale.rank, self, "needs a scalar scale for a scalar", args)
        if (axis := self.axis(args, attrs)) is not None:
            blocks = -(-x.shape[axis] // (attrs.block_size or 1))
            shape = (*x.shape[:axis], blocks, *x.shape[axis + 1 :]) if attrs.block_size else (blocks,)
            demand(scale.shape == shape, self, f"needs a scalar scale, or one of shape {list(shape)}", args)
        return iter(())

    def scale_and_zero_point(self, args: Sequence[Tensor], attrs: Q) -> tuple[Array, Array]:
        """Returns both as float64, in a shape that broadcasts to the data's."""
        scale = plain_numbers(args[1])
        if (scale <= 0).any():
            raise NoAnswer(EXACT, "a scale isn't positive")
        both = np.stack([scale, plain_numbers(args[2]) if len(args) > 2 else np.zeros_like(scale)])
        shape, axis = args[0].shape, self.axis(args, attrs)
        if axis is None:
            both = both.reshape(2)
        elif attrs.block_size:
            both = both.take(np.arange(shape[axis]) // attrs.block_size, axis + 1)
        else:
            both = both.reshape(2, *(size if other == axis else 1 for other, size in enumerate(shape)))
        return both[0], both[1]

    def lower(self, g: Builder, args: Sequence[Value], attrs: Q) -> Value:
        x, axis = args[0], self.axis(g.case_args, attrs)
        for setting in args[1:]:
            if attrs.block_size and axis is not None:
                g.tie_other_axes(x, setting, axis)
                g.dims.pin(x.shape[axis])
                g.dims.pin(setting.shape[axis])
            elif setting.rank:
                g.dims.tie(1 if axis is None else x.shape[axis], setting.shape[0])
        dtype = self.result_type(g.case_args, attrs)[0]
        return g.node(self.portable, args, dtype, x.shape, axis=axis, block_size=attrs.block_size)

    def draw_call(self, dice: Dice, x: Tensor, scale_dtype: str, stored: str) -> DrawnCall:
        """Draws a scale and a zero point. Half are the same, since passes look for a matching pair."""
        if dice.one_in(2):
            return DrawnCall(x, tensor_of(0.5, scale_dtype), tensor_of(2, stored))
        shape: Shape = dice.pick(((), (), (1,)[: x.rank]))
        attrs = {}
        if x.rank and not dice.one_in(3):
            axis, block = dice.between(0, x.rank - 1), dice.pick((0, 0, 0, 2, 4))
            if x.rank == 1 and x.size <= block:
                block = 0  # a scale of shape [1] would also read as one for the whole tensor
            blocks = -(-x.shape[axis] // (block or 1))
            shape = (*x.shape[:axis], blocks, *x.shape[axis + 1 :]) if block else (blocks,)
            attrs = {"axis": dice.axis(axis, x.rank), "block_size": block}
        scale = tensor_of(np.take(self.generated_scales, dice.integers(shape, 3)), scale_dtype)
        if stored == "uint8" and dice.one_in(2):
            return DrawnCall(x, scale, **attrs)
        return DrawnCall(x, scale, tensor_of(dice.integers(shape, 4), stored), **attrs)


class DequantizeLinear(Quantisation[DequantizeAttrs]):
    name, portable = "onnx.DequantizeLinear", "dequantize"
    params = ("x", "x_scale", "x_zero_point")
    Attrs = DequantizeAttrs
    generated_scales = (2, 1, 4)

    def terms(self, args: Sequence[Tensor], result: Tensor) -> int:
        return math.ceil(max([1, *_sizes(args[1])]))

    def verify(self, args: Sequence[Tensor], attrs: DequantizeAttrs) -> Iterator[Breach]:
        stored = args[0].dtype
        allowed = stored in _STORED or (stored == "int32" and len(args) == 2)
        demand(allowed, self, f"takes {', '.join(_STORED)}, or int32 without a zero point", args)
        demand(len(args) == 2 or args[2].dtype == stored, self, "needs a zero point of x's dtype", args)
        return super().verify(args, attrs)

    def result_type(self, args: Sequence[Tensor], attrs: DequantizeAttrs) -> tuple[str, Shape]:
        return args[1].dtype, args[0].shape

    def evaluate(self, args: Sequence[Tensor], attrs: DequantizeAttrs) -> Array:
        x, dtype = plain_numbers(args[0]), args[1].dtype
        scale, zero_point = self.scale_and_zero_point(args, attrs)
        # A runtime may subtract or multiply first, and in the result's dtype.
        for part in (x, zero_point, x - zero_point, x * scale, zero_point * scale):
            exactly(part, dtype)
        return exactly((x - zero_point) * scale, dtype)

    def draw_after(self, dice: Dice, arg: Tensor) -> DrawnCall | None:
        return self.draw_call(dice, arg, "float32", arg.dtype) if arg.dtype in _STORED else None

    def draw_before(self, dice: Dice, result: Tensor) -> DrawnCall | None:
        if result.dtype not in _SCALES:
            return None
        x = dice.tensor(dice.pick(("int8", "uint8")), result.shape)
        call = self.draw_call(dice, x, result.dtype, x.dtype)
        return DrawnCall(*call.args[: 2 if dice.one_in(5) else 3], **call.attrs)


class QuantizeLinear(Quantisation[QuantizeAttrs]):
    name, portable = "onnx.QuantizeLinear", "quantize"
    params = ("x", "y_scale", "y_zero_point")
    Attrs = QuantizeAttrs
    generated_scales = (0.5, 1, 0.25)

    def terms(self, args: Sequence[Tensor], result: Tensor) -> int:
        growth = math.ceil(1 / min([1, *_sizes(args[1])]))
        return growth if len(args) == 2 else 2 * growth  # the other half is the zero point's

    def verify(self, args: Sequence[Tensor], attrs: QuantizeAttrs) -> Iterator[Breach]:
        stored = self.result_type(args, attrs)[0]
        demand(args[0].dtype == args[1].dtype, self, "needs a scale of x's dtype", args)
        demand(stored in _STORED, self, f"gives {', '.join(_STORED)}", args)
        demand(attrs.output_dtype in (None, stored), self, "needs a zero point of its `output_dtype`", args)
        return super().verify(args, attrs)

    def result_type(self, args: Sequence[Tensor], attrs: QuantizeAttrs) -> tuple[str, Shape]:
        return args[2].dtype if len(args) > 2 else attrs.output_dtype or "uint8", args[0].shape

    def evaluate(self, args: Sequence[Tensor], attrs: QuantizeAttrs) -> Array:
        scale, zero_point = self.scale_and_zero_point(args, attrs)
        steps = plain_numbers(args[0]) / scale
        exactly(steps, args[0].dtype)
        return exactly(steps + zero_point, self.result_type(args, attrs)[0])

    def draw_after(self, dice: Dice, arg: Tensor) -> DrawnCall | None:
        if arg.dtype not in _SCALES:
            return None
        stored = "int8" if (arg.values < 0).any() or dice.one_in(2) else "uint8"
        return self.draw_call(dice, arg, arg.dtype, stored)

    def draw_before(self, dice: Dice, result: Tensor) -> DrawnCall | None:
        if result.dtype not in ("int8", "uint8"):
            return None
        x = tensor_of(dice.integers(result.shape, 20) + 1, "float32")
        return self.draw_call(dice, x, "float32", result.dtype)


def _sizes(scale: Tensor) -> list[float]:
    """Returns the distinct scales that are positive and finite. With any other there is no answer anyway."""
    numbers = scale.values.astype(np.float64)
    return list(np.unique(numbers[np.isfinite(numbers) & (numbers > 0)]).tolist())
