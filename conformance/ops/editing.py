"""Small edits of a program, from which ops and the shrinker make simpler ones."""

from collections.abc import Container
from dataclasses import replace
from itertools import count
from typing import Any

from conformance.core.program import Input, Program, Step, own_symbol


def fresh_name(stem: str, taken: Container[str]) -> str:
    return next(name for number in count(1) if (name := f"{stem}{number}") not in taken)


def with_step(program: Program, old: Step, new: Step) -> Program:
    return replace(program, steps=tuple(new if step is old else step for step in program.steps))


def with_attrs(program: Program, step: Step, **changes: Any) -> Program:
    return with_step(program, step, replace(step, attrs=step.attrs.model_copy(update=changes)))


def without_axis(item: Input, axis: int, position: int = 0) -> Input:
    """Returns the input's slice at one position of an axis."""
    kept = {other - (other > axis): (other, name) for other, name in item.dynamic.items() if other != axis}
    dynamic = {
        new: own_symbol(item.name, new) if name == own_symbol(item.name, old) else name
        for new, (old, name) in kept.items()
    }
    return replace(item.with_values(item.tensor.values.take([position], axis).squeeze(axis)), dynamic=dynamic)
