"""Portable ops as steps of a program, for those that no neighbour covers at every value.

No spec can name them. They arise where a lowering is unfolded, so that its nodes can be reduced one by one.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from conformance.core import dtypes
from conformance.core.expectation import Breach, Rule
from conformance.core.graph import Node, Value
from conformance.core.tensor import Array, Shape, Tensor
from conformance.ops.base import Attributes, NoAnswer, Op
from conformance.ops.lowering.builder import Builder
from conformance.ops.lowering.interpreter import BrokenGraph, evaluate

_DEFINED = Rule("portable-contract", "a portable op gets only what every runtime agrees on")
_ARITHMETIC = ("add", "sub", "mul", "min", "max", "mod", "less", "cast")
_GATHERS = ("gather", "gather_elements", "gather_nd")


class PortableAttrs(Attributes):
    axis: int | None = None
    shape: tuple[int, ...] | None = None
    to: str | None = None


class Portable(Op[PortableAttrs]):
    params = ("inputs",)
    variadic = True
    Attrs = PortableAttrs

    def __init__(self, op: str) -> None:
        self.op = op

    @property
    def copies(self) -> bool:  # type: ignore[override]
        return self.op in ("identity", "broadcast")

    def data_args(self, count: int) -> Sequence[int]:
        return range(count) if self.op in _ARITHMETIC else (0,)

    def verify(self, args: Sequence[Tensor], attrs: PortableAttrs) -> Iterator[Breach]:
        return iter(())

    def result_type(self, args: Sequence[Tensor], attrs: PortableAttrs) -> tuple[str, Shape]:
        result = Tensor.of(self.evaluate(args, attrs))
        return result.dtype, result.shape

    def evaluate(self, args: Sequence[Tensor], attrs: PortableAttrs) -> Array:
        arrays = [arg.values for arg in args]
        if self.op == "identity":
            return arrays[0]
        node = Node(self.op, (), attrs.model_dump(), Value("", attrs.to or "", ()))
        try:
            with np.errstate(all="raise"):
                result = evaluate(node, arrays)
            if self.op in _ARITHMETIC:
                _check_exact(node, arrays, result)
        except (BrokenGraph, ValueError, IndexError, ArithmeticError) as error:
            raise NoAnswer(_DEFINED, str(error)) from None
        return result

    def lower(self, g: Builder, args: Sequence[Value], attrs: PortableAttrs) -> Value:
        match self.op:
            case "identity":
                return g.node("unsqueeze", args, args[0].dtype, args[0].shape, axes=())
            case "broadcast":
                g.dims.broadcast(g.result_sizes, args[0].shape)
                return g.node(self.op, args, args[0].dtype, g.result_sizes, shape=g.result_sizes)
            case "cast":
                return g.node(self.op, args, attrs.to or args[0].dtype, args[0].shape)
            case "gather":
                return g.gather(args[0], args[1], attrs.axis or 0)
            case "gather_elements":
                return g.gather_elements(args[0], args[1], attrs.axis or 0)
            case "gather_nd":
                return g.gather_nd(args[0], args[1])
        return g.binary(self.op, args[0], args[1])


def _check_exact(node: Node, arrays: Sequence[Array], result: Array) -> None:
    """Raises ArithmeticError unless the operands are integers, and the result hasn't overflowed."""
    if any(dtypes.name_of(array.dtype) not in ("bool", *dtypes.INTEGERS) for array in (*arrays, result)):
        raise ArithmeticError("index arithmetic takes integers")
    if node.op in ("add", "sub", "mul"):
        unbounded = evaluate(node, [array.astype(object) for array in arrays])
        if unbounded.tolist() != result.tolist():
            raise ArithmeticError("it overflows")


def step_name(op: str) -> str:
    return f"portable.{op}"


PORTABLE = {step_name(op): Portable(op) for op in (*_ARITHMETIC, *_GATHERS, "identity", "broadcast")}
