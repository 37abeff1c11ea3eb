"""Selects that take each element from one of two branches, with broadcasting."""

from collections.abc import Iterator, Sequence

import numpy as np

from conformance.core.expectation import Breach, Rule
from conformance.core.graph import Value
from conformance.core.tensor import Array, Shape, Tensor
from conformance.ops.base import A, require
from conformance.ops.indexing import IndexPolicy, IndexSpace
from conformance.ops.lowering.builder import Builder
from conformance.ops.movement import Movement, broadcasts, flat_position

CONDITION_TYPE = Rule("condition-type", "the condition is bool")
SAME_TYPE = Rule("same-type", "the two branches have the same dtype")
BROADCAST = Rule("broadcast", "the condition and both branches broadcast together")


class BranchSelect(Movement[A]):
    index_arg = 0
    twin_shapes = ((2,), (2,), (2,))

    def policy(self, attrs: A) -> IndexPolicy:
        return IndexPolicy("outside", "clamp")  # every condition is true or false

    def index_space(self, args: Sequence[Tensor], attrs: A) -> IndexSpace:
        return IndexSpace((2,))

    def result_type(self, args: Sequence[Tensor], attrs: A) -> tuple[str, Shape]:
        return args[1].dtype, np.broadcast_shapes(*(arg.shape for arg in args))

    def plain_sources(self, args: Sequence[Tensor], attrs: A, policy: IndexPolicy) -> Iterator[int]:
        condition, x, y = args
        truths = condition.values.ravel().tolist()
        for out in np.ndindex(self.result_type(args, attrs)[1]):
            if truths[_broadcast_position(out, condition.shape)]:
                yield _broadcast_position(out, x.shape)
            else:
                yield x.size + _broadcast_position(out, y.shape)

    def fast_sources(self, args: Sequence[Tensor], attrs: A, policy: IndexPolicy) -> Array:
        condition, x, y = args
        from_x, from_y = np.arange(x.size).reshape(x.shape), np.arange(y.size).reshape(y.shape) + x.size
        return np.where(condition.values.astype(bool), from_x, from_y)

    def lower(self, g: Builder, args: Sequence[Value], attrs: A) -> Value:
        condition, x, y = args
        shape = g.dims.broadcast(x.shape, y.shape, condition.shape)
        if g.dims.broadcast(x.shape, y.shape) != shape:
            x = g.broadcast(x, shape)  # OpenVINO's Select won't let the condition widen the result
        return g.node("where", [g.cast(condition, "bool"), x, y], x.dtype, shape)


def _broadcast_position(out: Shape, shape: Shape) -> int:
    trailing = out[len(out) - len(shape) :]
    return int(flat_position([i if size > 1 else 0 for i, size in zip(trailing, shape, strict=True)], shape))


def verify_branch_types(args: Sequence[Tensor]) -> Iterator[Breach]:
    condition, x, y = args
    yield from require(condition.dtype == "bool", CONDITION_TYPE, f"it is {condition.dtype}")
    yield from require(x.dtype == y.dtype, SAME_TYPE, f"they are {x.dtype} and {y.dtype}")


def verify_broadcast(args: Sequence[Tensor]) -> Iterator[Breach]:
    return require(broadcasts(*(arg.shape for arg in args)), BROADCAST, describe_args(args))


def describe_args(args: Sequence[Tensor]) -> str:
    return f"they are {', '.join(map(str, args))}"
