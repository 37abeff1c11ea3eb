"""From a program to the graph that a target gets: native ops where it has them, portable ones elsewhere."""

import keyword
import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from conformance.core.graph import Dim, Graph, Symbol, Value, size_of
from conformance.core.program import Input, Program, Step
from conformance.core.result import Route
from conformance.core.tensor import Array, Tensor
from conformance.ops.base import Op
from conformance.ops.lowering.builder import Builder
from conformance.ops.movement import Movement
from conformance.ops.oracle import infer_until_invalid
from conformance.ops.registry import FAMILY, OPS
from conformance.ops.vmap import Mapped, op_of


def is_native(step: Step, dialects: Collection[str]) -> bool:
    return step.op in FAMILY and OPS[step.op].dialect in dialects


def route(program: Program, dialects: Collection[str]) -> Route:
    """Returns NATIVE if every gather and select in the program is the target's own."""
    under_test = [step for step in program.steps if step.op in FAMILY]
    native = all(is_native(step, dialects) and (step.vmap is None or "jax" in step.op) for step in under_test)
    return Route.NATIVE if native else Route.LOWERED


def feeds(program: Program) -> list[Array]:
    """Returns the values for `Graph.inputs`."""
    return [item.tensor.values for item in program.inputs if not item.constant]


def lower(program: Program, dialects: Collection[str] = ()) -> Graph:
    """Returns the graph for a target of these dialects. It ends at an invalid step, which must be native."""
    tensors, refusal = infer_until_invalid(program)
    steps = program.steps[: refusal.step + 1] if refusal else program.steps
    static = [
        list(op_of(step).static_axes([tensors[name] for name in step.args], step.attrs)) for step in steps
    ]
    g = Builder()
    fixed = {(step.args[arg], axis) for step, axes in zip(steps, static, strict=True) for arg, axis in axes}
    values = _declare(g, program.inputs, fixed)
    for step, axes in zip(steps, static, strict=True):
        args = [values[name] for name in step.args]
        for arg, axis in axes:
            args[arg] = _make_static(g, args[arg], axis)
        if step.out in tensors:
            g.result_sizes, g.case_args = tensors[step.out].shape, [tensors[name] for name in step.args]
            values[step.out] = _apply(g, op_of(step), step, args, dialects, tensors[step.out])
        else:
            values[step.out] = _invalid(g, step, args, [tensors[name] for name in step.args])
    hidden = frozenset(values[item.name].name for item in program.inputs if item.hides_rank)
    return replace(g.finish(values[steps[-1].out]), unknown_ranks=hidden)


def _declare(g: Builder, inputs: Sequence[Input], fixed: set[tuple[str, int]]) -> dict[str, Value]:
    symbols: dict[tuple[str, int], Symbol] = {}
    values = {}
    for position, item in enumerate(inputs):
        name = safe_name(item.name, position)
        if item.constant:
            values[item.name] = g.constant(item.tensor.values, name)
            continue
        shape: list[Dim] = list(item.tensor.shape)
        for axis, label in sorted(item.dynamic.items()):
            if (item.name, axis) not in fixed:
                size = item.tensor.shape[axis]
                shape[axis] = symbols.setdefault((label, size), Symbol(f"d{len(symbols)}", size))
        values[item.name] = g.input(name, item.tensor.dtype, shape)
    return values


def safe_name(name: str, position: int) -> str:
    """Returns an input's name in the graph. A spec's own names never reach a model or a script."""
    if not keyword.iskeyword(name) and any(name in op.params for op in FAMILY.values()):
        return name
    case = re.fullmatch(r"cases\[([0-9]+)\]", name)
    return f"case{case[1]}" if case else f"input{position}"


def _make_static(g: Builder, value: Value, axis: int) -> Value:
    g.dims.pin(value.shape[axis])
    return g.reshape(value, (*value.shape[:axis], size_of(value.shape[axis]), *value.shape[axis + 1 :]))


def _apply(
    g: Builder,
    op: Op[Any],
    step: Step,
    args: Sequence[Value],
    dialects: Collection[str],
    known: Tensor | None,
) -> Value:
    if not isinstance(op, Movement) or not is_native(step, dialects):
        return op.lower(g, args, step.attrs)
    if isinstance(op, Mapped) and op.inner.dialect != "jax":
        return op.unroll(g, args, lambda sliced: _apply(g, op.inner, step, sliced, dialects, None))
    # Only the lowering knows how symbols carry over to the result.
    is_static = all(arg.shape == arg.sizes for arg in args)
    result = known if known and is_static else g.type_of(lambda: op.lower(g, args, step.attrs))
    return g.node(step.op, args, result.dtype, result.shape, **op.native_attrs(step.attrs))


def _invalid(g: Builder, step: Step, args: Sequence[Value], tensors: Sequence[Tensor]) -> Value:
    op = FAMILY[step.op]
    for arg in args:
        for dim in arg.shape:
            g.dims.pin(dim)  # so that a tracing target refuses for the rule, not for want of a proof
    return g.node(step.op, args, *op.guess_result_type(tensors, step.attrs), **op.native_attrs(step.attrs))
