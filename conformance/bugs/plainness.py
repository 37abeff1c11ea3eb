"""Edits that make a program's inputs and constants plainer, and leave its ops alone."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

import numpy as np

from conformance.bugs.needs import (
    as_static,
    documented_constants,
    index_inputs,
    operands,
    scales,
    settings,
    with_index_dtype,
)
from conformance.core import dtypes
from conformance.core.program import Input, Program
from conformance.core.tensor import Array, is_string
from conformance.ops.editing import with_attrs
from conformance.ops.oracle import infer_until_invalid
from conformance.ops.registry import FAMILY

# Data gives way to the first of these that will do.
_PLAIN_DTYPES = ("float32", "int8", "uint8", "int32")


def static_shapes(program: Program) -> Iterator[Program]:
    if not all(item.is_static for item in program.inputs):
        yield as_static(program)
    if any(item.hides_rank for item in program.inputs):
        yield replace(program, inputs=tuple(replace(item, unknown_rank=False) for item in program.inputs))


def usual_constants(program: Program) -> Iterator[Program]:
    """Yields the program with operands that come at run time, and with settings that don't."""
    names = settings(program) | documented_constants(program)
    constants = [
        replace(item, constant=False, dynamic={})
        for item in program.inputs
        if item.constant and item.name not in names
    ]
    fed = [
        replace(item, constant=True) for item in program.inputs if item.name in names and not item.constant
    ]
    for changed in (constants, fed):
        if len(changed) > 1:
            yield reduce(Program.with_input, changed, program)
        yield from map(program.with_input, changed)


def single_scales(program: Program) -> Iterator[Program]:
    """Yields the program with one scale and zero point for each whole tensor."""
    if several := [item for item in scales(program) if item.tensor.size > 1]:
        for item in several:
            program = program.with_input(replace(item.with_values(item.tensor.values.flat[0]), dynamic={}))
        for step in program.steps:
            if step.op not in FAMILY and vars(step.attrs).get("block_size"):
                program = with_attrs(program, step, block_size=0)
        yield program


def positive_axes(program: Program) -> Iterator[Program]:
    """Yields the program with a gather's axis counted from the front."""
    tensors, _ = infer_until_invalid(program)
    for step in program.steps:
        axis = vars(step.attrs).get("axis") or 0
        if step.op in FAMILY and step.out in tensors and axis < 0:
            yield with_attrs(program, step, axis=axis + tensors[step.args[0]].rank)


def plainer_dtypes(program: Program) -> Iterator[Program]:
    """Yields the program with int64 indices, or with one dtype of its data replaced throughout."""
    steering = index_inputs(program)
    if used := {item.tensor.dtype for item in steering} - {"int64"}:
        yield with_index_dtype(program, "int64")
        if used - {"int32"}:
            yield with_index_dtype(program, "int32")
    data = [item for item in operands(program) if item not in steering]
    for old in dict.fromkeys(item.tensor.dtype for item in data):
        plainer = _PLAIN_DTYPES[: _PLAIN_DTYPES.index(old)] if old in _PLAIN_DTYPES else _PLAIN_DTYPES
        is_quantised = len(program.steps) > 1 and old in (*dtypes.FOUR_BIT, "uint8", "int16", "uint16")
        for new in plainer if is_quantised else plainer[:1]:
            # A scale or a zero point must follow, and a shape mustn't.
            inputs = [
                item
                for item in (data if old in ("int32", "int64") else program.inputs)
                if item not in steering
            ]
            yield retyped(program, [item for item in inputs if item.tensor.dtype == old], new)


def retyped(program: Program, inputs: list[Input], dtype: str) -> Program:
    """Returns the program with these inputs, and any casts to their dtype, in another dtype."""
    old = inputs[0].tensor.dtype
    for item in inputs:
        program = program.with_input(item.with_values(_converted(item.tensor.values, dtype)))
    for step in program.steps:
        for key in ("to", "output_dtype"):
            if getattr(step.attrs, key, None) == old and old not in ("int32", "int64", "bool"):
                program = with_attrs(program, step, **{key: dtype})
    return program


def _converted(values: Array, dtype: str) -> Array:
    """Returns the same numbers in the dtype, or 1, 2, 3, ... if it can't hold them."""
    kind = dtypes.to_numpy(dtype)
    if not is_string(values) and values.dtype.kind != "c":
        with np.errstate(all="ignore"):
            same = values.astype(np.float64).astype(kind)
            if np.array_equal(same.astype(np.float64), values.astype(np.float64), equal_nan=True):
                return np.asarray(same)
    return np.asarray(np.arange(values.size).reshape(values.shape) % 61 + 1).astype(kind)
