"""Plainer inputs, attributes and values, so that whatever is left unusual matters."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from conformance.bugs.shrinking.editing import index_extents, index_inputs, with_attrs
from conformance.core import dtypes
from conformance.core.program import Input, Program
from conformance.ops.indexing import to_int64
from conformance.ops.registry import FAMILY
from conformance.ops.vmap import op_of

_MOST_ELEMENTS_ONE_BY_ONE = 8


def plainer_inputs(program: Program) -> Iterator[Program]:
    for item in program.inputs:
        if item.constant or item.dynamic:
            yield program.with_input(replace(item, constant=False, dynamic={}))
    for item in index_inputs(program):
        values = item.tensor.values
        if item.tensor.dtype in dtypes.INTEGERS and item.tensor.dtype not in ("int32", "int64"):
            yield program.with_input(item.with_values(values.astype(np.int64)))
    if any(item.tensor.dtype != "float32" for item in _data_inputs(program)):
        yield _counted(program, "float32")


def plainer_attributes(program: Program) -> Iterator[Program]:
    for step in program.steps:
        if step.op not in FAMILY:
            continue
        for key, field in type(step.attrs).model_fields.items():
            if not field.is_required() and getattr(step.attrs, key) != field.default:
                # Without an axis, a take flattens, which is no plainer.
                plain = 0 if key == "axis" else field.default
                if getattr(step.attrs, key) != plain:
                    yield with_attrs(program, step, **{key: plain})


def plainer_values(program: Program) -> Iterator[Program]:
    yield _counted(program)
    extents = index_extents(program)
    for item in index_inputs(program):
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


def _data_inputs(program: Program) -> list[Input]:
    names = {
        step.args[position]
        for step in program.steps
        if step.op in FAMILY
        for position in op_of(step).data_args(len(step.args))
    }
    return [item for item in program.inputs if item.name in names]


def _counted(program: Program, dtype: str | None = None) -> Program:
    """With 1, 2, 3, ... as the data."""
    start = 1
    for item in _data_inputs(program):
        numbers = np.arange(start, start + item.tensor.size).reshape(item.tensor.shape)
        start += item.tensor.size
        with np.errstate(all="ignore"):
            values = numbers.astype(dtypes.to_numpy(dtype or item.tensor.dtype))
        program = program.with_input(item.with_values(values))
    return program
