"""What a program does with each input: index with it, move it, or compute with it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from conformance.core.program import Step
from conformance.ops import registry, vmap
from conformance.ops.movement import Movement

BINARY = ("onnx.Add", "onnx.Sub", "onnx.Mul")

Use = tuple[Step, int]  # a step, and the position among its args


@dataclass(frozen=True)
class IndexRoute:
    """How an input comes to be an index."""

    through: tuple[Use, ...]
    consumer: Step


def index_routes(steps: Sequence[Step], name: str) -> list[IndexRoute]:
    """One route to each step that takes the input's values as indices."""
    routes = []
    reached: dict[str, tuple[Use, ...]] = {name: ()}
    for step, position in _uses(steps, reached):
        through = reached[step.args[position]]
        if position == _index_arg(step):
            routes.append(IndexRoute(through, step))
        elif _passes_values(step, position):
            reached.setdefault(step.out, (*through, (step, position)))
    return routes


def arithmetic_on(steps: Sequence[Step], names: Sequence[str]) -> list[Step]:
    """The steps that compute with the values of these inputs."""
    reached: dict[str, tuple[Use, ...]] = dict.fromkeys(names, ())
    for step, position in _uses(steps, reached):
        if _passes_values(step, position):
            reached[step.out] = ()
    return [step for step in steps if not registry.OPS[step.op].copies and step.out in reached]


def movement_of(step: Step) -> Movement[Any]:
    op = vmap.op_of(step)
    assert isinstance(op, Movement)
    return op


def _uses(steps: Sequence[Step], reached: dict[str, tuple[Use, ...]]) -> Iterator[Use]:
    return ((step, position) for step in steps for position, arg in enumerate(step.args) if arg in reached)


def _index_arg(step: Step) -> int | None:
    op = registry.OPS[step.op]
    return op.index_arg if isinstance(op, Movement) else None


def _passes_values(step: Step, position: int) -> bool:
    return position in registry.OPS[step.op].data_args(len(step.args))
