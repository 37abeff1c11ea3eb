"""Elementwise arithmetic, Cast and reductions, defined only where every runtime must be exact."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar

import numpy as np

from conformance.core import dtypes
from conformance.core.expectation import Breach
from conformance.core.graph import Value
from conformance.core.tensor import Array, Shape, Tensor
from conformance.ops.base import Attributes, NoAnswer
from conformance.ops.drawing import EVERYDAY_DTYPES, Dice, DrawnCall, tensor_of
from conformance.ops.lowering.builder import Builder
from conformance.ops.neighbours.base import (
    Neighbour,
    OnnxType,
    constant_list,
    demand,
    demand_elementwise,
    normalised_axes,
    read_list,
)
from conformance.ops.neighbours.exactness import EXACT, NUMBERS, exactly, plain_numbers


def _python_integers(values: Array) -> Array:
    """Returns the values, flattened, as Python's integers, which can't overflow."""
    flat = values.ravel()
    if flat.dtype.kind in "iu":
        return flat.astype(object)
    return np.array(list(map(int, np.nan_to_num(flat.astype(float)).tolist())), object)


class Elementwise(Neighbour[Attributes]):
    Attrs = Attributes
    portable: ClassVar[str]
    function: ClassVar[Callable[..., Array]]
    allowed: ClassVar[tuple[str, ...]] = NUMBERS

    def verify(self, args: Sequence[Tensor], attrs: Attributes) -> Iterator[Breach]:
        demand_elementwise(self, args, self.allowed)
        return iter(())

    def result_type(self, args: Sequence[Tensor], attrs: Attributes) -> tuple[str, Shape]:
        return args[0].dtype, np.broadcast_shapes(*(arg.shape for arg in args))

    def evaluate(self, args: Sequence[Tensor], attrs: Attributes) -> Array:
        return exactly(type(self).function(*map(plain_numbers, args)), args[0].dtype)

    def lower(self, g: Builder, args: Sequence[Value], attrs: Attributes) -> Value:
        return g.node(self.portable, args, args[0].dtype, g.dims.broadcast(*(arg.shape for arg in args)))

    def can_invert(self, arg_shape: Shape, result_shape: Shape) -> bool:
        return arg_shape == result_shape


class Binary(Elementwise):
    params = ("A", "B")
    combines = True

    def terms(self, args: Sequence[Tensor], result: Tensor) -> int:
        return 1 if self.multiplies else 2

    def invert(
        self, result: Array, args: Sequence[Tensor], unknown: Sequence[int], attrs: Attributes
    ) -> Array:
        wanted = _python_integers(result)
        if len(unknown) == 2:
            return self.solve_both(wanted).reshape(result.shape)
        other = _python_integers(np.broadcast_to(args[1 - unknown[0]].values, result.shape))
        return self.solve(wanted, other, unknown[0]).reshape(result.shape)

    @abstractmethod
    def solve(self, result: Array, other: Array, position: int) -> Array:
        """Returns the operand at `position` that gives `result` with the `other` one."""

    def solve_both(self, result: Array) -> Array:
        """Returns an `x` for `op(x, x)`. By default it only keeps the result from growing."""
        return np.asarray(np.minimum(result, 1))


class Add(Binary):
    name, portable, function = "onnx.Add", "add", np.add

    def solve(self, result: Array, other: Array, position: int) -> Array:
        return np.asarray(result - other)

    def solve_both(self, result: Array) -> Array:
        return result // 2


class Sub(Binary):
    name, portable, function = "onnx.Sub", "sub", np.subtract

    def solve(self, result: Array, other: Array, position: int) -> Array:
        return np.asarray(other - result if position else other + result)


class Mul(Binary):
    name, portable, function = "onnx.Mul", "mul", np.multiply
    multiplies = True

    def solve(self, result: Array, other: Array, position: int) -> Array:
        return np.asarray(result // np.where(other == 0, 1, other))

    def draw_after(self, dice: Dice, arg: Tensor) -> DrawnCall | None:
        factors = np.take((2, 1, 3, 4), dice.integers(dice.narrowed(arg.shape), 4))
        return DrawnCall(*[arg, tensor_of(factors, arg.dtype)][:: dice.pick((1, 1, -1))])


class Extremum(Binary):
    draw_weight = 0

    def terms(self, args: Sequence[Tensor], result: Tensor) -> int:
        return 1

    def solve(self, result: Array, other: Array, position: int) -> Array:
        return result

    def solve_both(self, result: Array) -> Array:
        return result


class Min(Extremum):
    name, portable, function = "onnx.Min", "min", np.minimum


class Max(Extremum):
    name, portable, function = "onnx.Max", "max", np.maximum


class Mod(Binary):
    """The remainder with the divisor's sign, which is ONNX's `fmod=0`."""

    name, portable = "onnx.Mod", "mod"
    allowed = (*dtypes.SIGNED, *dtypes.UNSIGNED)
    draw_weight = 0

    def evaluate(self, args: Sequence[Tensor], attrs: Attributes) -> Array:
        dividend, divisor = map(plain_numbers, args)
        if not divisor.all():
            raise NoAnswer(EXACT, "a divisor is zero")
        remainder = np.mod(dividend, divisor)
        exactly(dividend - remainder, "int64")  # a runtime may compute this multiple in float32
        return exactly(remainder, args[0].dtype)

    def setting(self, position: int, arg: Tensor) -> Array | None:
        is_divisor = position == 1 and arg.dtype in self.allowed
        return np.full(arg.shape, 3, dtypes.to_numpy(arg.dtype)) if is_divisor else None

    def terms(self, args: Sequence[Tensor], result: Tensor) -> int:
        return 1

    def solve(self, result: Array, other: Array, position: int) -> Array:
        # The least divisor that can leave this remainder.
        return np.where(result < 0, result - 1, result + 1) if position else result

    def solve_both(self, result: Array) -> Array:
        return np.ones_like(result)


class Neg(Elementwise):
    name, params, portable, function = "onnx.Neg", ("X",), "neg", np.negative
    allowed = tuple(dtype for dtype in NUMBERS if dtype not in dtypes.UNSIGNED)

    def invert(
        self, result: Array, args: Sequence[Tensor], unknown: Sequence[int], attrs: Attributes
    ) -> Array:
        return (-_python_integers(result)).reshape(result.shape)


class Relu(Elementwise):
    name, params, portable, function = "onnx.Relu", ("X",), "relu", lambda x: np.maximum(x, 0)
    allowed = Neg.allowed

    def invert(
        self, result: Array, args: Sequence[Tensor], unknown: Sequence[int], attrs: Attributes
    ) -> Array:
        return result


class CastAttrs(Attributes):
    to: OnnxType


class Cast(Neighbour[CastAttrs]):
    name = "onnx.Cast"
    params = ("input",)
    Attrs = CastAttrs

    def verify(self, args: Sequence[Tensor], attrs: CastAttrs) -> Iterator[Breach]:
        allowed = {args[0].dtype, attrs.to} <= {"bool", *NUMBERS, *dtypes.FOUR_BIT}
        demand(allowed, self, f"can't cast to {attrs.to}: complex, float8 and string aren't covered", args)
        return iter(())

    def result_type(self, args: Sequence[Tensor], attrs: CastAttrs) -> tuple[str, Shape]:
        return attrs.to, args[0].shape

    def evaluate(self, args: Sequence[Tensor], attrs: CastAttrs) -> Array:
        numbers = plain_numbers(args[0])
        return np.asarray(numbers != 0) if attrs.to == "bool" else exactly(numbers, attrs.to)

    def lower(self, g: Builder, args: Sequence[Value], attrs: CastAttrs) -> Value:
        return g.node("cast", args, attrs.to, args[0].shape)

    def can_invert(self, arg_shape: Shape, result_shape: Shape) -> bool:
        return True

    def invert(
        self, result: Array, args: Sequence[Tensor], unknown: Sequence[int], attrs: CastAttrs
    ) -> Array:
        return result

    def draw_after(self, dice: Dice, arg: Tensor) -> DrawnCall | None:
        return DrawnCall(arg, to=dice.pick((*EVERYDAY_DTYPES, "float32", "int32", "int64")))

    def draw_before(self, dice: Dice, result: Tensor) -> DrawnCall | None:
        stored = dice.pick((*EVERYDAY_DTYPES, "int32", "int64"))
        return (
            DrawnCall(tensor_of(result.values, stored), to=result.dtype)
            if result.dtype in ("bool", *NUMBERS)
            else None
        )


class ReduceAttrs(Attributes):
    axes: tuple[int, ...] = ()  # or the second input; none means all
    keepdims: bool = True


class Reduce(Neighbour[ReduceAttrs]):
    params = ("data", "axes")
    optional = 1
    Attrs = ReduceAttrs
    portable: ClassVar[str]

    def data_args(self, count: int) -> Sequence[int]:
        return (0,)

    def axes(self, args: Sequence[Tensor], attrs: ReduceAttrs) -> tuple[int, ...]:
        written = read_list(self, args[1]) if len(args) > 1 else attrs.axes
        return normalised_axes(self, written or range(args[0].rank), args[0].rank)

    def verify(self, args: Sequence[Tensor], attrs: ReduceAttrs) -> Iterator[Breach]:
        wide = [dtype for dtype in NUMBERS if dtype in dtypes.FLOATS or dtype[-2:] in ("32", "64")]
        demand(args[0].dtype in wide, self, f"takes {', '.join(wide)}", args)
        demand(bool(self.axes(args, attrs)), self, "needs an axis to reduce", args)
        return iter(())

    def result_type(self, args: Sequence[Tensor], attrs: ReduceAttrs) -> tuple[str, Shape]:
        axes, sizes = self.axes(args, attrs), enumerate(args[0].shape)
        return args[0].dtype, tuple(
            1 if d in axes else n for d, n in sizes if attrs.keepdims or d not in axes
        )

    def lower(self, g: Builder, args: Sequence[Value], attrs: ReduceAttrs) -> Value:
        written = constant_list(self, g, args[1]) if len(args) > 1 else attrs.axes
        axes = normalised_axes(self, written or range(args[0].rank), args[0].rank)
        return g.reduce(self.portable, args[0], axes, keepdims=attrs.keepdims)

    def draw_after(self, dice: Dice, arg: Tensor) -> DrawnCall | None:
        axes = [dice.axis(axis, arg.rank) for axis in dice.order(arg.rank)[: dice.pick((1, 1, 2))]]
        return DrawnCall(arg, axes=axes, keepdims=dice.one_in(2))

    def draw_before(self, dice: Dice, result: Tensor) -> DrawnCall | None:
        axis = dice.between(0, result.rank)
        keepdims = result.shape[axis : axis + 1] == (1,)
        values = result.values if keepdims else np.expand_dims(result.values, axis)
        if dice.one_in(2):
            values = np.concatenate([np.zeros_like(values), values], axis)
        return DrawnCall(Tensor.of(values), axes=[dice.axis(axis, values.ndim)], keepdims=keepdims)


class ReduceSum(Reduce):
    name, portable = "onnx.ReduceSum", "reduce_sum"

    def terms(self, args: Sequence[Tensor], result: Tensor) -> int:
        return max(1, args[0].size // max(1, result.size))

    def evaluate(self, args: Sequence[Tensor], attrs: ReduceAttrs) -> Array:
        numbers, axes, dtype = plain_numbers(args[0]), self.axes(args, attrs), args[0].dtype
        # A runtime may add in any order, so every partial sum must be exact: all terms are multiples
        # of one power of two, and few enough of those for the dtype's precision.
        precision = min(dtypes.float_info(dtype).nmant + 1, 24) if dtype in dtypes.FLOATS else 24
        largest = np.abs(numbers).sum(axis=axes).max(initial=1)
        unit = 2.0 ** (np.ceil(np.log2(largest)) - precision)
        if (numbers % unit).any():
            raise NoAnswer(EXACT, "a partial sum could be rounded")
        exactly(np.ceil(largest / unit) * unit, dtype)
        return exactly(numbers.sum(axis=axes, keepdims=attrs.keepdims), dtype)


class ReduceMax(Reduce):
    name, portable = "onnx.ReduceMax", "reduce_max"

    def evaluate(self, args: Sequence[Tensor], attrs: ReduceAttrs) -> Array:
        axes = self.axes(args, attrs)
        if any(args[0].shape[axis] == 0 for axis in axes):
            raise NoAnswer(EXACT, "there is no largest of no elements")
        return exactly(plain_numbers(args[0]).max(axis=axes, keepdims=attrs.keepdims), args[0].dtype)
