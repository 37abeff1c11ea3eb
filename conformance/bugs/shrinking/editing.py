"""Small edits of a program, which the passes share."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from conformance.core import dtypes
from conformance.core.program import Input, Program, Step, own_symbol
from conformance.core.tensor import Array
from conformance.ops.indexing import to_int64
from conformance.ops.movement import Movement
from conformance.ops.oracle import infer_until_invalid
from conformance.ops.vmap import op_of

_FAR = 1 << 20  # an index beyond this is about the limits of a type, not about its axis


def with_step(program: Program, old: Step, new: Step) -> Program:
    return replace(program, steps=tuple(new if step is old else step for step in program.steps))


def with_attrs(program: Program, step: Step, **changes: Any) -> Program:
    return with_step(program, step, replace(step, attrs=step.attrs.model_copy(update=changes)))


def without_axis(item: Input, axis: int, position: int = 0) -> Input:
    kept = {other - (other > axis): (other, name) for other, name in item.dynamic.items() if other != axis}
    dynamic = {
        new: own_symbol(item.name, new) if name == own_symbol(item.name, old) else name
        for new, (old, name) in kept.items()
    }
    return replace(item.with_values(np.asarray(item.tensor.values.take(position, axis))), dynamic=dynamic)


def index_inputs(program: Program) -> Iterator[Input]:
    """The inputs that a gather or select is directly steered by."""
    for step in program.steps:
        op = op_of(step)
        if isinstance(op, Movement) and (item := program.input(step.args[op.index_arg])):
            yield item


def aimed_again(old: Program, new: Program) -> Program:
    """`new` with each index as far in range, negative or out of range as it was before its axis shrank."""
    before, after = index_extents(old), index_extents(new)
    for name in before.keys() & after.keys():
        item = new.input(name)
        if item is None or before[name].shape != after[name].shape or not after[name].all():
            continue
        indices, was, now = item.tensor.values, before[name], after[name]
        wide = to_int64(indices)
        near = np.clip(wide, -_FAR, _FAR)
        moved = np.select(
            [near >= was, near >= 0, near >= -was],
            [near - was + now, near % now, near % now - now],
            near + was - now,
        )
        values = np.where(np.abs(near) < _FAR, np.asarray(moved).astype(indices.dtype), indices)
        new = new.with_input(item.with_values(values))
    return new


def index_extents(program: Program) -> dict[str, Array]:
    """For each input of integer indices, the lengths of the axes that they point into."""
    tensors, _ = infer_until_invalid(program)
    found = {}
    for step in program.steps:
        op = op_of(step)
        if isinstance(op, Movement) and step.out in tensors:
            item = program.input(step.args[op.index_arg])
            if item and item.tensor.dtype in dtypes.INTEGERS:
                space = op.index_space([tensors[name] for name in step.args], step.attrs)
                found[item.name] = space.extents_for(item.tensor.values)
    return found
