"""A program in words and plain data, for people and for stored records."""

from typing import Any

from conformance.core.literals import to_literal
from conformance.core.program import Input, Program, Step
from conformance.core.tensor import format_index
from conformance.ops.neighbours.outputs import with_further_outputs
from conformance.ops.registry import FAMILY


def step_under_test(program: Program) -> Step:
    """Returns the last gather or select. One that only a further output needs comes second to any other."""
    steps = (*program.steps, *with_further_outputs(program, ()).steps)
    return next((step for step in reversed(steps) if step.op in FAMILY), steps[-1])


def attrs_record(step: Step) -> dict[str, Any]:
    record: dict[str, Any] = to_literal(step.attrs.model_dump(exclude_none=True))
    return record


def call_text(program: Program) -> str:
    """Returns each input's type, then each step as a call."""
    return "\n".join([*map(input_text, program.inputs), *map(_step_text, program.steps)])


def input_text(item: Input) -> str:
    sizes = tuple(
        f"?{size}" if axis in item.dynamic and not item.constant else size
        for axis, size in enumerate(item.tensor.shape)
    )
    text = f"{item.name}: {'constant ' if item.constant else ''}{item.tensor.dtype}{format_index(sizes)}"
    return f"{text} of unknown rank" if item.hides_rank else text


def _step_text(step: Step) -> str:
    attrs = to_literal(step.attrs.model_dump(exclude_defaults=True))
    function = step.op if step.vmap is None else f"vmap({step.op}, in_axes={list(step.vmap)})"
    return f"{step.out} = {function}({', '.join([*step.args, *keywords(attrs)])})"


def keywords(attrs: dict[str, Any]) -> list[str]:
    return [
        f"{key}=({', '.join(keywords(value))})" if isinstance(value, dict) else f"{key}={value}"
        for key, value in attrs.items()
    ]
