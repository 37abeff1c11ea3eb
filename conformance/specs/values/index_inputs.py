"""Values for an input that is an index, also by way of other steps.

The pattern is made for the op that consumes it, then carried back through each step to the input.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from conformance.core import dtypes
from conformance.core.program import Step
from conformance.core.tensor import Array, Tensor
from conformance.ops import registry, vmap
from conformance.ops.indexing import IndexSpace
from conformance.ops.movement import Movement
from conformance.ops.neighbours.base import Neighbour
from conformance.ops.neighbours.producers import ShapeOf
from conformance.specs.values.data_patterns import INTEGER_BITS, exact_range
from conformance.specs.values.index_patterns import IndexConstraints, index_values

_EXACT_ARITHMETIC = (-(2**INTEGER_BITS), 2**INTEGER_BITS)  # the oracle calls anything larger undefined


@dataclass(frozen=True)
class Use:
    """A step that takes a value, and the name by which it takes it."""

    step: Step
    arg: str
    is_entangled: bool  # another of the step's args comes from the same input, so it isn't known beforehand


@dataclass(frozen=True)
class IndexPath:
    """The steps by which an input comes to be the indices of a gather or select, the `consumer`."""

    through: tuple[Use, ...]
    consumer: Step
    position: int  # among the consumer's args


def index_paths(steps: Sequence[Step], name: str) -> list[IndexPath]:
    """Returns one path to each step that takes the input's values as indices. Data has none."""
    paths = []
    reached: dict[str, tuple[Use, ...]] = {name: ()}
    derived = {name}
    for step in steps:
        op = registry.OPS[step.op]
        if derived.intersection(step.args) and not isinstance(op, ShapeOf):
            derived.add(step.out)
        for position, arg in enumerate(step.args):
            if arg not in reached:
                continue
            if isinstance(op, Movement) and position in op.index_args(len(step.args)):
                paths.append(IndexPath(reached[arg], step, position))
            elif position in op.data_args(len(step.args)) and _passes_values(step):
                use = Use(step, arg, bool(derived.intersection(step.args) - {arg}))
                reached.setdefault(step.out, (*reached[arg], use))
    return paths


def _passes_values(step: Step) -> bool:
    op = neighbour_of(step)
    return op is None or op.passes_values(step.attrs)


def neighbour_of(step: Step) -> Neighbour[Any] | None:
    """Returns the step's op, unless it is a gather or select."""
    op = registry.OPS[step.op]
    return op if isinstance(op, Neighbour) else None


def index_spaces_of(step: Step, types: Mapping[str, Tensor]) -> dict[int, IndexSpace]:
    """Returns what is in range for each index arg of a gather or select, by its position."""
    op = vmap.op_of(step)
    assert isinstance(op, Movement)
    return op.index_spaces([types[arg] for arg in step.args], step.attrs)


def index_input(name: str, pattern: str, paths: Sequence[IndexPath], types: Mapping[str, Tensor]) -> Array:
    """Returns values for the input `name` that arrive at the end of its first path as `pattern`."""
    own, through = types[name], paths[0].through
    space = _shared_space(paths, types)
    ranges = [exact_range(types[value].dtype) for value in (name, *(use.step.out for use in through))]
    if not all(registry.OPS[use.step.op].copies for use in through):
        ranges.append(_EXACT_ARITHMETIC)
    held = max(low for low, _ in ranges), min(high for _, high in ranges)
    if all(_can_invert(use, types) for use in through):
        arrives = through[-1].step.out if through else name
        windows = tuple(max(1, size) for size in space.windows) or tuple(1 for _ in space.extents)
        constraints = IndexConstraints(space, held, windows)
        values = index_values(pattern, types[arrives].shape, constraints, name)
        for use in reversed(through):
            values = np.asarray(np.clip(_inverted(use, values, types), *held), values.dtype)
    else:
        # No telling which component an element ends up in, so it must suit them all.
        space = replace(space, extents=(min(space.extents, default=1),), vector_axis=None)
        values = index_values(pattern, own.shape, IndexConstraints(space, held, (1,)), name)
    return values.astype(dtypes.to_numpy(own.dtype))


def _can_invert(use: Use, types: Mapping[str, Tensor]) -> bool:
    op = neighbour_of(use.step)
    if op is None or use.is_entangled:
        return False
    return op.can_invert(types[use.arg].shape, types[use.step.out].shape)


def _inverted(use: Use, result: Array, types: Mapping[str, Tensor]) -> Array:
    """Returns the arg for which the step gives `result`."""
    step, op = use.step, neighbour_of(use.step)
    assert op is not None
    unknown = [position for position, arg in enumerate(step.args) if arg == use.arg]
    return op.invert(result, [types[arg] for arg in step.args], unknown, step.attrs)


def _shared_space(paths: Sequence[IndexPath], types: Mapping[str, Tensor]) -> IndexSpace:
    """Returns the indices that are in range for every step that indexes with the input."""
    space = index_spaces_of(paths[0].consumer, types)[paths[0].position]
    for path in paths[1:]:
        other = index_spaces_of(path.consumer, types)[path.position]
        alike = (path.through, other.vector_axis) == (paths[0].through, space.vector_axis)
        bounds = other.extents if alike else (min(other.extents, default=1),) * len(space.extents)
        space = replace(
            space,
            extents=tuple(map(min, space.extents, bounds)),
            sorted=space.sorted or other.sorted,
            unique=space.unique or other.unique,
        )
    return space
