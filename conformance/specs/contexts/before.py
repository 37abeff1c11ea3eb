"""Contexts that compute an op's data or indices. Each function rewrites one input."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from conformance.core import dtypes
from conformance.core.tensor import Array
from conformance.ops.registry import plain_op
from conformance.specs.contexts.editor import ProgramEditor, need, rearranged, varying_axes, with_literal
from conformance.specs.inputs import InputSpec

_STORED_AS = {"float32": "float16", "float64": "float32", "int64": "int32"}
_LONGEST_SHAPE = 6


def _stored_as(item: InputSpec, dtype: str, undo: Callable[[Array], Array] = np.asarray) -> InputSpec:
    """Returns the input in `dtype`. Literal values become those that the new steps restore them from."""
    if item.literal is None:
        return replace(item, dtype=dtype)
    need(item.dtype not in dtypes.COMPLEX, "real values")
    with np.errstate(all="ignore"):
        wanted = undo(item.literal.astype(np.float64))
        stored = np.asarray(wanted).astype(dtypes.to_numpy(dtype))
        need((stored.astype(np.float64) == wanted).all(), f"values that {dtype} holds")
    return with_literal(item, stored)


def add(editor: ProgramEditor, item: InputSpec) -> None:
    editor.compute_input(
        _stored_as(item, item.dtype, lambda values: values - 2),
        lambda: editor.step("onnx.Add", item.name, editor.literal("offset", item.dtype, 2)),
    )


def neg(editor: ProgramEditor, item: InputSpec) -> None:
    editor.compute_input(
        _stored_as(item, item.dtype, lambda values: 0 - values), lambda: editor.step("onnx.Neg", item.name)
    )


def relu(editor: ProgramEditor, item: InputSpec) -> None:
    editor.compute_input(item, lambda: editor.step("onnx.Relu", item.name))


def cast_data(editor: ProgramEditor, item: InputSpec) -> None:
    stored = _STORED_AS.get(item.dtype, "int32" if item.dtype in ("int8", "bool") else "int8")
    editor.compute_input(_stored_as(item, stored), lambda: editor.step("onnx.Cast", item.name, to=item.dtype))


def cast_indices(editor: ProgramEditor, item: InputSpec) -> None:
    stored = "int64" if item.dtype == "int32" else "int32"
    editor.compute_input(_stored_as(item, stored), lambda: editor.step("onnx.Cast", item.name, to=item.dtype))


def dequantise(editor: ProgramEditor, item: InputSpec, *, axis: int, zero_point: bool) -> None:
    """Makes the input a compressed table: 8-bit values, with a scale for each position along `axis`."""
    need(item.dtype in dtypes.FLOATS and item.shape and item.literal is None, "generated floats with an axis")
    axis %= len(item.shape)
    count = 1 if axis in varying_axes(item) else item.shape[axis]
    places = np.arange(count).reshape([count if d == axis else 1 for d in range(len(item.shape))])

    def make() -> str:
        value = editor.step("onnx.Cast", item.name, to=item.dtype)
        if zero_point:
            value = editor.step("onnx.Sub", value, editor.literal("zero_point", item.dtype, 3 + places % 7))
        return editor.step("onnx.Mul", value, editor.literal("scale", item.dtype, (1 + places % 5) / 4))

    editor.compute_input(replace(item, dtype="uint8" if zero_point else "int8", pattern="iota"), make)


def transpose(editor: ProgramEditor, item: InputSpec) -> None:
    """Rotates the axes. From rank 3 that is not its own inverse, so a mix-up shows."""
    rank = len(item.shape)
    need(rank > 1, "two axes or more")
    order = [*range(1, rank), 0]
    editor.compute_input(
        rearranged(item, order, lambda values: values.transpose(order)),
        lambda: editor.step("onnx.Transpose", item.name, perm=(rank - 1, *range(rank - 1))),
    )


def reshape(editor: ProgramEditor, item: InputSpec) -> None:
    need(not varying_axes(item) and all(item.shape), "a static shape that isn't empty")
    flat = (1, -1) if len(item.shape) == 1 else (-1,)
    editor.compute_input(
        rearranged(item, [], lambda values: values.reshape(flat)),
        lambda: editor.step("onnx.Reshape", item.name, editor.literal("shape", "int64", item.shape)),
    )


def unsqueeze(editor: ProgramEditor, item: InputSpec) -> None:
    axes = [axis for axis, size in enumerate(item.shape) if size == 1 and axis not in varying_axes(item)]
    need(axes, "a static axis of size 1")
    kept = [axis for axis in range(len(item.shape)) if axis != axes[-1]]
    editor.compute_input(
        rearranged(item, kept, lambda values: values.squeeze(axes[-1])),
        lambda: editor.step("onnx.Unsqueeze", item.name, axes=(axes[-1],)),
    )


def concat(editor: ProgramEditor, item: InputSpec, *, first: bool) -> None:
    """Joins the input from two unequal parts, along the first or the last axis."""
    axes = [axis for axis, size in enumerate(item.shape) if size > 1 and axis not in varying_axes(item)]
    need(axes, "a static axis of size 2 or more")
    axis, every = axes[0 if first else -1], range(len(item.shape))
    head = rearranged(item, every, lambda values: np.split(values, [1], axis)[0])
    tail = rearranged(item, every, lambda values: np.split(values, [1], axis)[1])
    editor.compute_input(
        head, lambda: editor.step("onnx.Concat", item.name, editor.add(tail, "rest"), axis=axis)
    )


def _own_op(editor: ProgramEditor, kernel: str) -> str:
    """Returns the name of a portable gather or select in the main step's dialect, or else in JAX's."""
    op = plain_op(kernel, editor.main_step.call.op.dialect) or plain_op(kernel, "jax")
    assert op is not None
    return op.name


def _own_opset(editor: ProgramEditor) -> dict[str, int]:
    attrs = editor.main_step.call.attrs
    return {"opset": attrs.opset} if hasattr(attrs, "opset") else {}


def gather(editor: ProgramEditor, item: InputSpec) -> None:
    """Puts the rows in another order, by the dialect's own gather."""
    need(item.shape and item.shape[0] and 0 not in varying_axes(item), "a static first axis that isn't empty")
    op, attrs = _own_op(editor, "gather"), _own_opset(editor)
    constant = editor.has_constant_indices()

    def make() -> str:
        order = editor.literal("order", "int32", np.roll(np.arange(item.shape[0]), 1), constant=constant)
        return editor.step(op, item.name, order, axis=0, **attrs)

    editor.compute_input(item, make)


def select(editor: ProgramEditor, item: InputSpec) -> None:
    """Mixes the input with a second tensor, by the dialect's own select."""
    op, attrs = _own_op(editor, "where"), _own_opset(editor)
    like = replace(item, pattern=None, literal=None, literal_node=None)
    mask = replace(like, dtype="bool", constant=editor.has_constant_indices())
    editor.compute_input(
        item, lambda: editor.step(op, editor.add(mask, "mask"), item.name, editor.add(like, "other"), **attrs)
    )


def range_of(editor: ProgramEditor, item: InputSpec, start: int, delta: int) -> None:
    """Puts a Range in the input's place. Unless the input was constant, its start comes at run time."""
    size = math.prod(item.shape)
    need(size and not varying_axes(item) and item.literal is None, "generated values of a static shape")
    dtype = "int32" if item.dtype == "int32" else "int64"

    def make() -> str:
        limit, step = (
            editor.literal("limit", dtype, start + size * delta),
            editor.literal("delta", dtype, delta),
        )
        value = editor.step("onnx.Range", item.name, limit, step)
        if len(item.shape) != 1:
            value = editor.step("onnx.Reshape", value, editor.literal("shape", "int64", item.shape))
        return value if item.dtype == dtype else editor.step("onnx.Cast", value, to=item.dtype)

    editor.compute_input(with_literal(item, np.array(start, dtype)), make)


def shape_of(editor: ProgramEditor, item: InputSpec) -> None:
    """Puts a Shape in the input's place: of a static tensor if it was constant, else of a dynamic one."""
    fits = len(item.shape) == 1 and 1 <= item.shape[0] <= _LONGEST_SHAPE and not varying_axes(item)
    need(fits and item.literal is None, f"a generated, static vector of up to {_LONGEST_SHAPE}")
    sizes = (3, 2, 5, 1, 4, 6)[: item.shape[0]]
    dynamic = () if item.constant else tuple(range(0, len(sizes), 2))

    def make() -> str:
        value = editor.step("onnx.Shape", item.name)
        return value if item.dtype == "int64" else editor.step("onnx.Cast", value, to=item.dtype)

    editor.compute_input(
        replace(item, dtype="float32", shape=sizes, pattern=None, constant=False, dynamic_axes=dynamic), make
    )
