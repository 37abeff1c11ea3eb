"""Checks that the neighbouring ops share."""

from collections.abc import Iterable, Sequence
from typing import Any

from conformance.core.graph import Value
from conformance.core.tensor import Tensor
from conformance.ops.base import Op, Unmodelled
from conformance.ops.lowering.builder import Builder

_MOST_AXES = 32


def demand(holds: bool, op: Op[Any], need: str, args: Sequence[Tensor]) -> None:
    if not holds:
        raise Unmodelled(f"{op.name} {need}; it got {', '.join(map(str, args))}")


def read_list(op: Op[Any], tensor: Tensor) -> list[int]:
    """A shape or a list of axes that is given as an input."""
    fits = tensor.dtype == "int64" and tensor.rank == 1 and tensor.size <= _MOST_AXES
    demand(fits, op, "needs a short int64 vector as its second input", [tensor])
    return list(tensor.values.tolist())


def constant_list(op: Op[Any], g: Builder, value: Value) -> list[int]:
    values = g.values_of(value)
    if values is None:
        raise Unmodelled(f"{op.name} needs its axes as an attribute or a constant input")
    return list(values.tolist())


def normalised_axes(op: Op[Any], axes: Iterable[int], rank: int) -> tuple[int, ...]:
    written = list(axes)
    if not all(-rank <= axis < rank for axis in written) or len({axis % rank for axis in written}) < len(
        written
    ):
        raise Unmodelled(f"{op.name} needs distinct axes in [{-rank}, {rank - 1}]; it got {written}")
    return tuple(axis % rank for axis in written)
