"""Fewer steps, no vmap, and fewer cases to select from."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from conformance.bugs.shrinking.editing import with_step, without_axis
from conformance.core.program import Input, Program
from conformance.core.tensor import Tensor
from conformance.ops.base import NoAnswer, Refused
from conformance.ops.oracle import infer_until_invalid
from conformance.ops.registry import FAMILY


def fewer_steps(program: Program) -> Iterator[Program]:
    last = len(program.steps) - 1
    shorter = [program.up_to(position) for position in range(last)]
    shorter += [
        given
        for position in reversed(range(last))
        for constant in (False, True)
        if (given := _with_result_given(program, position, constant=constant))
    ]
    yield from (found for found in shorter if any(step.op in FAMILY for step in found.steps))
    yield from _without_vmap(program)


def alone(program: Program) -> Program | None:
    """The last step, with the values that it gets as its inputs."""
    for position in reversed(range(len(program.steps) - 1)):
        if position < len(program.steps) - 1:
            if not (shorter := _with_result_given(program, position, constant=False)):
                return None
            program = shorter
    return program


def _with_result_given(program: Program, position: int, *, constant: bool) -> Program | None:
    step = program.steps[position]
    with suppress(KeyError, NoAnswer, Refused):
        given = Input(step.out, Tensor.of(infer_until_invalid(program)[0][step.out].values), constant)
        steps = tuple(other for other in program.steps if other is not step)
        return Program((*program.inputs, given), steps).up_to(len(steps) - 1)
    return None


def _without_vmap(program: Program) -> Iterator[Program]:
    step = program.steps[0]
    if len(program.steps) > 1 or step.vmap is None or len(set(step.args)) < len(step.args):
        return
    axes = dict(zip(step.args, step.vmap, strict=True))
    for position in (0, -1):
        inputs = tuple(
            item
            if (axis := axes[item.name]) is None
            else without_axis(item, axis % item.tensor.rank, position)
            for item in program.inputs
        )
        yield Program(inputs, (replace(step, vmap=None),))


def fewer_cases(program: Program) -> Iterator[Program]:
    for step in program.steps:
        which, count = program.input(step.args[0]), len(step.args) - 1
        if step.op not in FAMILY or not FAMILY[step.op].variadic or which is None or count <= 2:
            continue
        for kept in dict.fromkeys((2, max(2, count // 2), count - 1)):
            fewer = replace(step, args=step.args[: kept + 1], vmap=step.vmap and step.vmap[: kept + 1])
            choices = which.tensor.values
            choices = np.where(choices >= kept, np.array(kept - 1).astype(choices.dtype), choices)
            changed = with_step(program, step, fewer).with_input(which.with_values(choices))
            yield changed.up_to(len(changed.steps) - 1)
