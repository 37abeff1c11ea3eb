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
from conformance.ops.kinds.windows import WindowGather
from conformance.ops.movement import Movement
from conformance.ops.neighbours.base import Neighbour
from conformance.specs.values.data_patterns import INTEGER_BITS, exact_range
from conformance.specs.values.index_patterns import IndexConstraints, index_values

_EXACT_ARITHMETIC = (-(2**INTEGER_BITS), 2**INTEGER_BITS)  # the oracle calls anything larger undefined


@dataclass(frozen=True)
class Use:
    """A step that takes a value, and the name by which it takes it."""

    step: Step
    arg: str


@dataclass(frozen=True)
class IndexPath:
    """The steps by which an input comes to be the indices of a gather or select, the `consumer`."""

    through: tuple[Use, ...]
    consumer: Step


def index_paths(steps: Sequence[Step], name: str) -> list[IndexPath]:
    """Returns one path to each step that takes the input's values as indices. Data has none."""
    paths = []
    reached: dict[str, tuple[Use, ...]] = {name: ()}
    for step in steps:
        op = registry.OPS[step.op]
        for position, arg in enumerate(step.args):
            if arg not in reached:
                continue
            if isinstance(op, Movement) and position == op.index_arg:
                paths.append(IndexPath(reached[arg], step))
            elif position in op.data_args(len(step.args)):
                reached.setdefault(step.out, (*reached[arg], Use(step, arg)))
    return paths


def neighbour_of(step: Step) -> Neighbour[Any] | None:
    """Returns the step's op, unless it is a gather or select."""
    op = registry.OPS[step.op]
    return op if isinstance(op, Neighbour) else None


def index_space_of(step: Step, types: Mapping[str, Tensor]) -> IndexSpace:
    """Returns the indices that are in range for a gather or select."""
    op = vmap.op_of(step)
    assert isinstance(op, Movement)
    return op.index_space([types[arg] for arg in step.args], step.attrs)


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
        constraints = IndexConstraints(space, held, _windows(paths[0].consumer, space, types))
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
    return op is not None and op.can_invert(types[use.arg].shape, types[use.step.out].shape)


def _inverted(use: Use, result: Array, types: Mapping[str, Tensor]) -> Array:
    """Returns the arg for which the step gives `result`."""
    step, op = use.step, neighbour_of(use.step)
    assert op is not None
    unknown = [position for position, arg in enumerate(step.args) if arg == use.arg]
    return op.invert(result, [types[arg] for arg in step.args], unknown, step.attrs)


def _windows(step: Step, space: IndexSpace, types: Mapping[str, Tensor]) -> tuple[int, ...]:
    """Returns the window's size along each axis that the step indexes."""
    op = registry.OPS[step.op]
    if not isinstance(op, WindowGather):
        return (1,) * len(space.extents)
    layout = op.layout(step.attrs, types[step.args[op.index_arg]].rank)
    return tuple(max(1, layout.slice_sizes[axis]) for axis in layout.start_index_map)


def _shared_space(paths: Sequence[IndexPath], types: Mapping[str, Tensor]) -> IndexSpace:
    """Returns the indices that are in range for every step that indexes with the input."""
    space = index_space_of(paths[0].consumer, types)
    for path in paths[1:]:
        other = index_space_of(path.consumer, types)
        alike = (path.through, other.vector_axis) == (paths[0].through, space.vector_axis)
        bounds = other.extents if alike else (min(other.extents, default=1),) * len(space.extents)
        space = replace(
            space,
            extents=tuple(map(min, space.extents, bounds)),
            sorted=space.sorted or other.sorted,
            unique=space.unique or other.unique,
        )
    return space
