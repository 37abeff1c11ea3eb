"""The base class of the neighbours, and the checks that they share."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator

from conformance.core.graph import Value
from conformance.core.tensor import Array, Shape, Tensor
from conformance.ops.base import A, Op, Unmodelled
from conformance.ops.drawing import Dice, DrawnCall, tensor_of
from conformance.ops.lowering.builder import Builder
from conformance.ops.movement import broadcasts
from conformance.ops.spellings import parse_dtype

_MOST_AXES = 32
_ONNX_TYPE_CODES = {
    **dict(enumerate(("float32", "uint8", "int8", "uint16", "int16", "int32", "int64"), start=1)),
    **dict(enumerate(("bool", "float16", "float64", "uint32", "uint64"), start=9)),
    16: "bfloat16",
    21: "uint4",
    22: "int4",
}


def _parse_onnx_type(to: Any) -> str:
    return parse_dtype(_ONNX_TYPE_CODES.get(to, to) if isinstance(to, int) else to)


OnnxType = Annotated[str, BeforeValidator(_parse_onnx_type)]  # a dtype's name, or ONNX's number for it


class Neighbour(Op[A]):
    """An op that stands beside a gather or select, and tells how to generate values that pass through it.

    Indices are generated for the gather that takes them, then carried back to the input with `invert`. Data
    is kept small enough for arithmetic to be exact, going by `terms` and `multiplies`.
    """

    combines: ClassVar[bool] = False  # each element of the result comes from an element of every arg
    multiplies: ClassVar[bool] = False  # the result grows as the product of the args
    draw_weight: ClassVar[int] = 2  # how often the fuzzer tries it. One that fits few tensors needs more.

    def terms(self, args: Sequence[Tensor], result: Tensor) -> int:
        """Returns how many elements are added up into one element of the result."""
        return 1

    def passes_values(self, attrs: A) -> bool:
        """Returns whether the result is made of its data's values, and not of their positions."""
        return True

    def bounds_args(self, count: int) -> Sequence[int]:
        """Returns the args whose values a tracing target gets compiled in, even if they come at run time."""
        return ()

    def can_invert(self, arg_shape: Shape, result_shape: Shape) -> bool:
        """Returns whether `invert` works for such an arg: each of its elements decides one of the result."""
        return False

    def invert(self, result: Array, args: Sequence[Tensor], unknown: Sequence[int], attrs: A) -> Array:
        """Returns the integers for which the op gives `result`, or comes nearest to it.

        `unknown` holds the positions of the arg that is sought, which may be passed twice. Only the other
        args' values may be read. The caller clips what is returned to the dtype.
        """
        raise NotImplementedError

    def draw_after(self, dice: Dice, arg: Tensor) -> DrawnCall | None:
        """Draws a call that takes `arg`, for the fuzzer, which drops it unless the oracle has an answer.

        The default suits an elementwise op without attributes.
        """
        count = len(self.params) - self.optional
        others = [dice.tensor(arg.dtype, dice.narrowed(arg.shape)) for _ in range(count - 1)]
        return DrawnCall(*others, arg) if dice.one_in(3) else DrawnCall(arg, *others)

    def draw_before(self, dice: Dice, result: Tensor) -> DrawnCall | None:
        """Draws a call whose result has the type of `result`, and its values as far as the op can.

        The default suits an op that keeps its arg's type.
        """
        if (call := self.draw_after(dice, result)) is None:
            return None
        args, attrs = list(call.args), self.Attrs(**call.attrs)
        if any(self.verify(args, attrs)) or self.result_type(args, attrs) != (result.dtype, result.shape):
            return None
        if self.can_invert(result.shape, result.shape):
            at = args.index(result)
            values = self.invert(result.values, args, [at], attrs)
            args[at] = tensor_of(values, result.dtype)
        return DrawnCall(*args, **call.attrs)


def demand(holds: bool, op: Op[Any], need: str, args: Sequence[Tensor]) -> None:
    """Raises Unmodelled unless `holds`, saying what the op needs and what it got."""
    if not holds:
        raise Unmodelled(f"{op.name} {need}; it got {', '.join(map(str, args))}")


def demand_elementwise(op: Op[Any], args: Sequence[Tensor], allowed: Sequence[str]) -> None:
    """Raises Unmodelled unless the operands have one of the allowed dtypes, and broadcast."""
    demand(len({arg.dtype for arg in args}) == 1, op, "needs operands of one dtype", args)
    demand(args[0].dtype in allowed, op, f"takes {', '.join(allowed)}", args)
    demand(broadcasts(*(arg.shape for arg in args)), op, "needs shapes that broadcast", args)


def read_list(
    op: Op[Any], tensor: Tensor, name: str = "second input", allowed: Sequence[str] = ("int64",)
) -> list[int]:
    """Returns a shape, or a list of axes or bounds, that is given as an input."""
    fits = tensor.dtype in allowed and tensor.rank == 1 and tensor.size <= 2 * _MOST_AXES
    demand(fits, op, f"needs a short {' or '.join(allowed)} vector as its {name}", [tensor])
    return list(tensor.values.tolist())


def constant_list(op: Op[Any], g: Builder, value: Value) -> list[int]:
    """Returns the axes that an input holds, for a lowering. The input must be a constant."""
    values = g.values_of(value)
    if values is None:
        raise Unmodelled(f"{op.name} needs its axes as an attribute or a constant input")
    return list(values.tolist())


def normalised_axes(op: Op[Any], axes: Iterable[int], rank: int) -> tuple[int, ...]:
    """Returns the axes counted from the front. They must be distinct and in range."""
    written = list(axes)
    in_range = all(-rank <= axis < rank for axis in written)
    if not in_range or len({axis % rank for axis in written}) < len(written):
        raise Unmodelled(f"{op.name} needs distinct axes in [{-rank}, {rank - 1}]; it got {written}")
    return tuple(axis % rank for axis in written)
