"""Contexts that compute an op's data or indices. Each function rewrites one input."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from conformance.core import dtypes
from conformance.core.tensor import Array
from conformance.specs.contexts.drafts import Draft, need, rearranged, varying_axes, with_literal
from conformance.specs.inputs import Declared

_STORED_AS = {"float32": "float16", "float64": "float32", "int64": "int32"}
_GATHER_OF = {"onnx": "onnx.Gather", "openvino": "openvino.Gather"}
_SELECT_OF = {"onnx": "onnx.Where", "openvino": "openvino.Select"}
_LONGEST_SHAPE = 6


def _undone(item: Declared, dtype: str, undo: Callable[[Array], Array] = np.asarray) -> Declared:
    """The input in `dtype`. Literal values become those from which the new steps restore them."""
    if item.literal is None:
        return replace(item, dtype=dtype)
    need(item.dtype not in dtypes.COMPLEX, "real values")
    with np.errstate(all="ignore"):
        wanted = undo(item.literal.astype(np.float64))
        stored = np.asarray(wanted).astype(dtypes.to_numpy(dtype))
        need((stored.astype(np.float64) == wanted).all(), f"values that {dtype} holds")
    return with_literal(item, stored)


def add(draft: Draft, item: Declared) -> None:
    draft.feed(
        _undone(item, item.dtype, lambda values: values - 2),
        lambda: draft.step("onnx.Add", item.name, draft.literal("offset", item.dtype, 2)),
    )


def neg(draft: Draft, item: Declared) -> None:
    draft.feed(
        _undone(item, item.dtype, lambda values: 0 - values), lambda: draft.step("onnx.Neg", item.name)
    )


def relu(draft: Draft, item: Declared) -> None:
    draft.feed(item, lambda: draft.step("onnx.Relu", item.name))


def cast_data(draft: Draft, item: Declared) -> None:
    stored = _STORED_AS.get(item.dtype, "int32" if item.dtype in ("int8", "bool") else "int8")
    draft.feed(_undone(item, stored), lambda: draft.step("onnx.Cast", item.name, to=item.dtype))


def cast_indices(draft: Draft, item: Declared) -> None:
    stored = "int64" if item.dtype == "int32" else "int32"
    draft.feed(_undone(item, stored), lambda: draft.step("onnx.Cast", item.name, to=item.dtype))


def dequantise(draft: Draft, item: Declared, *, axis: int, zero_point: bool) -> None:
    """A compressed table: 8-bit values, with a scale for each position along `axis`."""
    need(item.dtype in dtypes.FLOATS and item.shape and item.literal is None, "generated floats with an axis")
    axis %= len(item.shape)
    count = 1 if axis in varying_axes(item) else item.shape[axis]
    places = np.arange(count).reshape([count if d == axis else 1 for d in range(len(item.shape))])

    def make() -> str:
        value = draft.step("onnx.Cast", item.name, to=item.dtype)
        if zero_point:
            value = draft.step("onnx.Sub", value, draft.literal("zero_point", item.dtype, 3 + places % 7))
        return draft.step("onnx.Mul", value, draft.literal("scale", item.dtype, (1 + places % 5) / 4))

    draft.feed(replace(item, dtype="uint8" if zero_point else "int8", pattern="iota"), make)


def transpose(draft: Draft, item: Declared) -> None:
    """From rank 3 it is not its own inverse, so a mix-up shows."""
    rank = len(item.shape)
    need(rank > 1, "two axes or more")
    order = [*range(1, rank), 0]
    draft.feed(
        rearranged(item, order, lambda values: values.transpose(order)),
        lambda: draft.step("onnx.Transpose", item.name, perm=(rank - 1, *range(rank - 1))),
    )


def reshape(draft: Draft, item: Declared) -> None:
    need(not varying_axes(item) and all(item.shape), "a static shape that isn't empty")
    flat = (1, -1) if len(item.shape) == 1 else (-1,)
    draft.feed(
        rearranged(item, [], lambda values: values.reshape(flat)),
        lambda: draft.step("onnx.Reshape", item.name, draft.literal("shape", "int64", item.shape)),
    )


def unsqueeze(draft: Draft, item: Declared) -> None:
    axes = [axis for axis, size in enumerate(item.shape) if size == 1 and axis not in varying_axes(item)]
    need(axes, "a static axis of size 1")
    kept = [axis for axis in range(len(item.shape)) if axis != axes[-1]]
    draft.feed(
        rearranged(item, kept, lambda values: values.squeeze(axes[-1])),
        lambda: draft.step("onnx.Unsqueeze", item.name, axes=(axes[-1],)),
    )


def concat(draft: Draft, item: Declared, *, first: bool) -> None:
    """Two unequal parts, along the first or the last axis."""
    axes = [axis for axis, size in enumerate(item.shape) if size > 1 and axis not in varying_axes(item)]
    need(axes, "a static axis of size 2 or more")
    axis, every = axes[0 if first else -1], range(len(item.shape))
    head = rearranged(item, every, lambda values: np.split(values, [1], axis)[0])
    tail = rearranged(item, every, lambda values: np.split(values, [1], axis)[1])
    draft.feed(head, lambda: draft.step("onnx.Concat", item.name, draft.add(tail, "rest"), axis=axis))


def _own_opset(draft: Draft) -> dict[str, int]:
    attrs = draft.subject.call.attrs
    return {"opset": attrs.opset} if hasattr(attrs, "opset") else {}


def gather(draft: Draft, item: Declared) -> None:
    """The rows in another order, by the dialect's own gather."""
    need(item.shape and item.shape[0] and 0 not in varying_axes(item), "a static first axis that isn't empty")
    op, attrs = _GATHER_OF.get(draft.subject.call.op.dialect, "jax.numpy.take"), _own_opset(draft)
    constant = draft.indices().constant

    def make() -> str:
        order = draft.literal("order", "int32", np.roll(np.arange(item.shape[0]), 1), constant=constant)
        return draft.step(op, item.name, order, axis=0, **attrs)

    draft.feed(item, make)


def select(draft: Draft, item: Declared) -> None:
    """Mixed with a second tensor, by the dialect's own select."""
    op, attrs = _SELECT_OF.get(draft.subject.call.op.dialect, "jax.numpy.where"), _own_opset(draft)
    like = replace(item, pattern=None, literal=None, literal_node=None)
    mask = replace(like, dtype="bool", constant=draft.indices().constant)
    draft.feed(
        item, lambda: draft.step(op, draft.add(mask, "mask"), item.name, draft.add(like, "other"), **attrs)
    )


def counted(draft: Draft, item: Declared, start: int, delta: int) -> None:
    """A Range in the input's place. Unless the input was constant, its start comes at run time."""
    size = math.prod(item.shape)
    need(size and not varying_axes(item) and item.literal is None, "generated values of a static shape")
    dtype = "int32" if item.dtype == "int32" else "int64"

    def make() -> str:
        limit, step = (
            draft.literal("limit", dtype, start + size * delta),
            draft.literal("delta", dtype, delta),
        )
        value = draft.step("onnx.Range", item.name, limit, step)
        if len(item.shape) != 1:
            value = draft.step("onnx.Reshape", value, draft.literal("shape", "int64", item.shape))
        return value if item.dtype == dtype else draft.step("onnx.Cast", value, to=item.dtype)

    draft.feed(with_literal(item, np.array(start, dtype)), make)


def shape_of(draft: Draft, item: Declared) -> None:
    """A Shape in the input's place: of a static tensor if the input was constant, else of a dynamic one."""
    fits = len(item.shape) == 1 and 1 <= item.shape[0] <= _LONGEST_SHAPE and not varying_axes(item)
    need(fits and item.literal is None, f"a generated, static vector of up to {_LONGEST_SHAPE}")
    sizes = (3, 2, 5, 1, 4, 6)[: item.shape[0]]
    dynamic = () if item.constant else tuple(range(0, len(sizes), 2))

    def make() -> str:
        value = draft.step("onnx.Shape", item.name)
        return value if item.dtype == "int64" else draft.step("onnx.Cast", value, to=item.dtype)

    draft.feed(
        replace(item, dtype="float32", shape=sizes, pattern=None, constant=False, dynamic_axes=dynamic), make
    )
