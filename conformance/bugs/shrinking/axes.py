"""Shorter axes, and fewer of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Any

import numpy as np

from conformance.bugs.shrinking import windows
from conformance.bugs.shrinking.editing import aimed_again, with_attrs, without_axis
from conformance.core.program import Program
from conformance.ops.base import Unmodelled

Axis = tuple[str, int]  # an input's name, and one of its axes


def shorter_axes(program: Program) -> Iterator[Program]:
    groups = [(size, group) for size, group in _axis_groups(program) if size > 1]
    # Every axis gets the bold cuts before any gets the timid ones.
    for bold in (True, False):
        for size, group in groups:
            for kept in _cuts(size, bold=bold):
                cut = _fit_windows(_cut(program, group, kept))
                with suppress(Unmodelled):
                    yield aimed_again(program, cut)
                yield cut
    yield from windows.narrower_windows(program)


def filled_axes(program: Program) -> Iterator[Program]:
    """With 1 in place of 0, so that a tensor stays empty only if the fault needs that."""
    for group in (group for size, group in _axis_groups(program) if not size):
        filled = program
        for item in program.inputs:
            shape = tuple(1 if (item.name, axis) in group else n for axis, n in enumerate(item.tensor.shape))
            if shape != item.tensor.shape:
                filled = filled.with_input(item.with_values(np.zeros(shape, item.tensor.values.dtype)))
        yield filled


def fewer_axes(program: Program) -> Iterator[Program]:
    if windows.is_window_gather(program):
        yield from windows.fewer_axes(program)
        return
    for size, group in _axis_groups(program):
        if size != 1 or len(dict(group)) < len(group):
            continue
        fewer = program
        for name, axis in group:
            if item := program.input(name):
                fewer = fewer.with_input(without_axis(item, axis))
        yield from _with_axes_renumbered(fewer)


def _axis_groups(program: Program) -> list[tuple[int, Sequence[Axis]]]:
    """Axes of one size that may have to change together, the longest first."""
    groups: dict[tuple[Any, ...], list[Axis]] = defaultdict(list)
    for item in program.inputs:
        for axis, size in enumerate(item.tensor.shape):
            ties = [("front", axis), ("back", axis - item.tensor.rank), ("any", 0), (item.name, axis, "only")]
            for tie in ties:
                groups[size, *tie].append((item.name, axis))
    distinct = dict.fromkeys((key[0], tuple(group)) for key, group in groups.items())
    return sorted(distinct, key=lambda entry: (-entry[0], -len(entry[1])))


def _cuts(size: int, *, bold: bool) -> list[slice]:
    if bold:
        ends = [(0, 1), (size - 1, size), (0, 2), (0, size // 2), (size // 2, size)]
    else:
        ends = [(0, size - (size >> shift)) for shift in range(2, size.bit_length())] + [
            (0, size - 1),
            (1, size),
        ]
    return [slice(start, end) for start, end in dict.fromkeys(ends) if end - start < size]


def _cut(program: Program, group: Sequence[Axis], kept: slice) -> Program:
    for item in program.inputs:
        at = [kept if (item.name, axis) in group else slice(None) for axis in range(item.tensor.rank)]
        if kept in at:
            program = program.with_input(item.with_values(item.tensor.values[tuple(at)].copy()))
    return program


def _fit_windows(program: Program) -> Program:
    for step in program.steps:
        operand, sizes = program.input(step.args[0]), getattr(step.attrs, "slice_sizes", ())
        if sizes and operand and step.vmap is None and len(sizes) == operand.tensor.rank:
            fitted = tuple(
                min(size, dim or size) for size, dim in zip(sizes, operand.tensor.shape, strict=True)
            )
            program = with_attrs(program, step, slice_sizes=fitted)
    return program


def _with_axes_renumbered(program: Program) -> Iterator[Program]:
    """The oracle will tell which numbering is valid."""
    step = next((step for step in program.steps if hasattr(step.attrs, "axis")), program.steps[-1])
    options = {
        key: (value, value - 1 if value > 0 else value + 1)
        for key in ("axis", "batch_dims")
        if (value := getattr(step.attrs, key, None))
    }
    for values in product(*options.values()):
        yield with_attrs(program, step, **dict(zip(options, values, strict=True)))
