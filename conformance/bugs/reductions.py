"""The shrinker's passes. Each yields programs that are strictly simpler, valid or not, the boldest first.

They edit inputs and steps. What an edit means for an op's attributes, they ask the op.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from conformance.core import dtypes
from conformance.core.program import Input, Program, Step
from conformance.core.tensor import Array, Tensor
from conformance.ops.base import InvalidValues, NoAnswer, Unmodelled
from conformance.ops.editing import with_attrs, with_step, without_axis
from conformance.ops.indexing import to_int64
from conformance.ops.movement import Movement
from conformance.ops.oracle import infer, infer_until_invalid
from conformance.ops.registry import FAMILY
from conformance.ops.vmap import op_of

_FAR = 1 << 20  # an index beyond this is about the limits of a type, not about its axis
_MOST_ELEMENTS_ONE_BY_ONE = 8


def fewer_steps(program: Program) -> Iterator[Program]:
    """Yields the program cut short, then with a step's result given as an input, then without vmap."""
    last = len(program.steps) - 1
    shorter = [program.up_to(position) for position in range(last)]
    shorter += [
        given
        for position in reversed(range(last))
        for constant in (False, True)
        if (given := _with_result_given(program, position, constant=constant))
    ]
    yield from (found for found in shorter if any(step.op in FAMILY for step in found.steps))
    yield from without_vmap(program)


def alone(program: Program) -> Program | None:
    """Returns the last step, with the values that it gets as its inputs."""
    for position in reversed(range(len(program.steps) - 1)):
        if position < len(program.steps) - 1:
            if not (shorter := _with_result_given(program, position, constant=False)):
                return None
            program = shorter
    return program


def _with_result_given(program: Program, position: int, *, constant: bool) -> Program | None:
    step = program.steps[position]
    with suppress(KeyError, NoAnswer, InvalidValues):
        given = Input(step.out, Tensor.of(infer_until_invalid(program)[0][step.out].values), constant)
        steps = tuple(other for other in program.steps if other is not step)
        return Program((*program.inputs, given), steps).up_to(len(steps) - 1)
    return None


def without_vmap(program: Program) -> Iterator[Program]:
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


def fewer_args(program: Program) -> Iterator[Program]:
    for step, op in _movements(program):
        yield from op.fewer_args(program, step)


def shorter_axes(program: Program) -> Iterator[Program]:
    """Yields the program with a part of each group of axes, then with attributes that take less."""
    groups = [group for group in _axis_groups(program) if group.size > 1]
    # Every axis gets the bold cuts before any gets the timid ones.
    for bold in (True, False):
        for size, axes in groups:
            for kept in _cuts(size, bold=bold):
                cut = _refitted(_cut(program, axes, kept))
                with suppress(Unmodelled):
                    yield _aimed_again(program, cut)
                yield cut
    if op := _lone_op(program):
        for changes in op.smaller_attrs(program.steps[0].attrs):
            yield _aimed_again(program, with_attrs(program, program.steps[0], **changes))


def filled_axes(program: Program) -> Iterator[Program]:
    """Yields the program with axes of 1 in place of 0, so that only a fault keeps a tensor empty."""
    for group in (group for size, group in _axis_groups(program) if not size):
        filled = program
        for item in program.inputs:
            shape = tuple(1 if (item.name, axis) in group else n for axis, n in enumerate(item.tensor.shape))
            if shape != item.tensor.shape:
                filled = filled.with_input(item.with_values(np.zeros(shape, item.tensor.values.dtype)))
        yield filled


def first_axes(program: Program) -> Iterator[Program]:
    """Yields a lone gather with its axis first and no other change, which tells whether that axis matters."""
    step = program.steps[0]
    data, axis = program.input(step.args[0]), vars(step.attrs).get("axis")
    is_plain = _lone_op(program) and not vars(step.attrs).get("batch_dims")
    if is_plain and data and not data.dynamic and axis and -data.tensor.rank <= axis < data.tensor.rank:
        moved = data.with_values(np.moveaxis(data.tensor.values, axis, 0).copy())
        yield with_attrs(program.with_input(moved), step, axis=0)


def fewer_axes(program: Program) -> Iterator[Program]:
    """Yields the programs of lower rank that the op knows of, or else drops each group of axes of size 1."""
    op = _lone_op(program)
    inputs = [item for item in map(program.input, program.steps[0].args) if item]
    if op and (own := op.fewer_axes(inputs, program)) is not None:
        yield from own
        return
    for size, axes in _axis_groups(program):
        if size == 1 and len(dict(axes)) == len(axes):
            fewer = program
            for name, axis in axes:
                if item := program.input(name):
                    fewer = fewer.with_input(without_axis(item, axis))
            yield from _with_axes_renumbered(fewer)


class _AxisGroup(NamedTuple):
    """Axes of one size that may have to change together."""

    size: int
    axes: tuple[tuple[str, int], ...]  # each an input's name, and one of its axes


def _axis_groups(program: Program) -> list[_AxisGroup]:
    """Returns each plausible group of the inputs' axes, the longest first."""
    groups: dict[tuple[Any, ...], list[tuple[str, int]]] = defaultdict(list)
    for item in program.inputs:
        for axis, size in enumerate(item.tensor.shape):
            ties = [("front", axis), ("back", axis - item.tensor.rank), ("any", 0), (item.name, axis, "only")]
            for tie in ties:
                groups[size, *tie].append((item.name, axis))
    distinct = dict.fromkeys(_AxisGroup(key[0], tuple(axes)) for key, axes in groups.items())
    return sorted(distinct, key=lambda group: (-group.size, -len(group.axes)))


def _cuts(size: int, *, bold: bool) -> list[slice]:
    if bold:
        ends = [(0, 1), (size - 1, size), (0, 2), (0, size // 2), (size // 2, size)]
    else:
        ends = [(0, size - (size >> shift)) for shift in range(2, size.bit_length())] + [
            (0, size - 1),
            (1, size),
        ]
    return [slice(start, end) for start, end in dict.fromkeys(ends) if end - start < size]


def _cut(program: Program, group: Sequence[tuple[str, int]], kept: slice) -> Program:
    for item in program.inputs:
        at = [kept if (item.name, axis) in group else slice(None) for axis in range(item.tensor.rank)]
        if kept in at:
            program = program.with_input(item.with_values(item.tensor.values[tuple(at)].copy()))
    return program


def _refitted(program: Program) -> Program:
    for step, op in _movements(program):
        data = program.input(step.args[op.data_args(len(step.args))[0]])
        if data and step.vmap is None:
            program = with_step(
                program, step, replace(step, attrs=op.refitted(data.tensor.shape, step.attrs))
            )
            for position, shape in op.derived_shapes(data.tensor, step.attrs).items():
                item = program.input(step.args[position]) if position < len(step.args) else None
                if item and item.tensor.rank == len(shape):
                    program = program.with_input(
                        item.with_values(item.tensor.values[tuple(map(slice, shape))].copy())
                    )
    return program


def _with_axes_renumbered(program: Program) -> Iterator[Program]:
    """Yields each numbering that a dropped axis may call for. The oracle will tell which is valid."""
    step = next((step for step in program.steps if op_of(step).axis_attrs), program.steps[-1])
    options = {
        key: (value, value - 1 if value > 0 else value + 1)
        for key in op_of(step).axis_attrs
        if (value := getattr(step.attrs, key))
    }
    for values in product(*options.values()):
        yield with_attrs(program, step, **dict(zip(options, values, strict=True)))


def plainer_inputs(program: Program) -> Iterator[Program]:
    """Yields the program with a static run-time input, with int64 indices, or with float32 data."""
    for item in program.inputs:
        if item.hides_rank:
            yield program.with_input(replace(item, unknown_rank=False))
        elif item.constant or item.dynamic:
            yield program.with_input(replace(item, constant=False, dynamic={}, unknown_rank=False))
    for item in _index_inputs(program):
        values = item.tensor.values
        if item.tensor.dtype in dtypes.INTEGERS and item.tensor.dtype not in ("int32", "int64"):
            yield program.with_input(item.with_values(values.astype(np.int64)))
    if any(item.tensor.dtype != "float32" for item in _data_inputs(program)):
        yield _counted(program, "float32")


def plainer_attributes(program: Program) -> Iterator[Program]:
    for step, op in _movements(program):
        for changes in op.plainer_attrs(step.attrs):
            yield with_attrs(program, step, **changes)


def plainer_values(program: Program) -> Iterator[Program]:
    """Yields the program with counted data, and with indices that are nearer to 0."""
    yield _counted(program)
    extents = _index_extents(program)
    for item in _index_inputs(program):
        values = item.tensor.values
        if item.name in extents:  # no further out of range than it must be
            nearer = np.clip(to_int64(values), -extents[item.name] - 1, extents[item.name])
            yield program.with_input(item.with_values(np.asarray(nearer).astype(values.dtype)))
        if values.any():
            yield program.with_input(item.with_values(np.zeros_like(values)))
        for position in np.flatnonzero(values) if values.size <= _MOST_ELEMENTS_ONE_BY_ONE else ():
            changed = values.copy()
            changed.flat[position] = 0
            yield program.with_input(item.with_values(changed))


def _counted(program: Program, dtype: str | None = None) -> Program:
    """Returns the program with 1, 2, 3, ... as the data."""
    start = 1
    for item in _data_inputs(program):
        numbers = np.arange(start, start + item.tensor.size).reshape(item.tensor.shape)
        start += item.tensor.size
        with np.errstate(all="ignore"):
            values = numbers.astype(dtypes.to_numpy(dtype or item.tensor.dtype))
        program = program.with_input(item.with_values(values))
    return program


def _aimed_again(old: Program, new: Program) -> Program:
    """Returns `new` with each index in range, negative or out of range as it was before its axis shrank."""
    before, after = _index_extents(old), _index_extents(new)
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


def _index_extents(program: Program) -> dict[str, Array]:
    """Returns, for each input of integer indices, the lengths of the axes that they point into."""
    tensors, _ = infer_until_invalid(program)
    found = {}
    for step in program.steps:
        if isinstance(op := op_of(step), Movement) and step.out in tensors:
            for position, space in op.index_spaces([tensors[arg] for arg in step.args], step.attrs).items():
                item = program.input(step.args[position])
                if item and item.tensor.dtype in dtypes.INTEGERS:
                    found[item.name] = space.extents_for(item.tensor.values)
    return found


def _index_inputs(program: Program) -> list[Input]:
    """Returns the inputs that directly steer a gather or select."""
    names = (step.args[at] for step, op in _movements(program) for at in op.index_args(len(step.args)))
    return [item for item in map(program.input, names) if item]


def _data_inputs(program: Program) -> list[Input]:
    names = {step.args[at] for step, op in _movements(program) for at in op.data_args(len(step.args))}
    return [item for item in program.inputs if item.name in names]


def _movements(program: Program) -> list[tuple[Step, Movement[Any]]]:
    """Returns each step that is a gather or select, with its op."""
    return [(step, FAMILY[step.op]) for step in program.steps if step.op in FAMILY]


def _lone_op(program: Program) -> Movement[Any] | None:
    """Returns the op, if the program is one unmapped gather or select on distinct inputs of valid types."""
    step = program.steps[0]
    is_lone = len(program.steps) == 1 and step.vmap is None and len(program.inputs) == len(step.args)
    return FAMILY.get(step.op) if is_lone and isinstance(infer(program), dict) else None


PASSES: tuple[Callable[[Program], Iterator[Program]], ...] = (
    fewer_steps,
    fewer_args,
    shorter_axes,
    filled_axes,
    fewer_axes,
    plainer_inputs,
    plainer_attributes,
    plainer_values,
)
