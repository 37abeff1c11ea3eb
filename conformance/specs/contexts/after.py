"""Contexts that use an op's result, repeat the op or map it."""

from dataclasses import replace
from functools import partial

import numpy as np

from conformance.core.tensor import Array, Tensor
from conformance.ops import registry
from conformance.specs.contexts.drafts import Draft, call_of, need, rearranged, varying_axes

_PLAIN_FILL = 9
_MAPPED_SIZE = 2


def _for_arithmetic(draft: Draft) -> Tensor:
    """The result's type. JAX's default fill, NaN or a dtype's limit, would make arithmetic undefined."""
    result, call = draft.types()[draft.result], draft.subject.call
    fills = registry.FAMILY[call.op.name].policy(call.attrs).outside == "fill"
    if fills and getattr(call.attrs, "fill_value", 0) is None and result.dtype != "bool":
        attrs = call.attrs.model_copy(update={"fill_value": _PLAIN_FILL})
        draft.change_subject(call_of(call.op.name, attrs, call.vmap))
    return result


def _is_static(draft: Draft) -> bool:
    return not any(map(varying_axes, draft.inputs.values()))


def add(draft: Draft) -> None:
    draft.step("onnx.Add", draft.result, draft.literal("offset", _for_arithmetic(draft).dtype, 3))


def residual(draft: Draft) -> None:
    result = _for_arithmetic(draft)
    shape = result.shape if _is_static(draft) else ()
    draft.step("onnx.Add", draft.generated("residual", result.dtype, shape), draft.result)


def mul(draft: Draft) -> None:
    result = _for_arithmetic(draft)
    scales = 2 + np.arange(result.shape[-1]) % 3 if result.rank and _is_static(draft) else 2
    draft.step("onnx.Mul", draft.result, draft.literal("scale", result.dtype, scales))


def unary(draft: Draft, op: str) -> None:
    _for_arithmetic(draft)
    draft.step(op, draft.result)


def cast(draft: Draft) -> None:
    draft.step(
        "onnx.Cast", draft.result, to="int32" if _for_arithmetic(draft).dtype == "float32" else "float32"
    )


def reduce(draft: Draft, op: str, axis: int) -> None:
    need(_for_arithmetic(draft).rank, "a result with an axis")
    draft.step(op, draft.result, axes=(axis,), keepdims=False)


def transpose(draft: Draft) -> None:
    """The inverse of the one before the op, so that an optimiser may cancel the two."""
    rank = draft.types()[draft.result].rank
    need(rank > 1, "a result with two axes or more")
    draft.step("onnx.Transpose", draft.result, perm=(*range(1, rank), 0))


def reshape(draft: Draft) -> None:
    result = draft.types()[draft.result]
    need(result.size, "a result that isn't empty")
    draft.step(
        "onnx.Reshape", draft.result, draft.literal("shape", "int64", [1, -1] if result.rank == 1 else [-1])
    )


def unsqueeze(draft: Draft) -> None:
    draft.step("onnx.Unsqueeze", draft.result, axes=(0,))


def squeeze(draft: Draft) -> None:
    shape = draft.types()[draft.result].shape
    need(1 in shape and _is_static(draft), "a static result with an axis of size 1")
    draft.step("onnx.Squeeze", draft.result, axes=(shape.index(1),))


def _other_indices(draft: Draft) -> str:
    indices = draft.indices()
    need(indices.name == draft.subject.args[draft.index_arg], "indices that are an input")
    return draft.add(replace(indices, literal=None, literal_node=None), "other_indices")


def twice(draft: Draft, *, same_indices: bool) -> None:
    """The op again, on its own result."""
    subject, args = draft.subject, list(draft.subject.args)
    args[1 - draft.index_arg] = draft.result
    if not same_indices:
        args[draft.index_arg] = _other_indices(draft)
    draft.call(subject.call, args)


def siblings(draft: Draft, *, joined: bool) -> None:
    """The op again, on the same data with other indices."""
    need(draft.subject.out == draft.result, "the gather or select to be the last step")
    result = draft.types()[draft.result] if joined else _for_arithmetic(draft)
    first, args = draft.result, list(draft.subject.args)
    args[draft.index_arg] = _other_indices(draft)
    both = [first, draft.call(draft.subject.call, args)]
    if joined:
        both = both if result.rank else [draft.step("onnx.Unsqueeze", one, axes=(0,)) for one in both]
        draft.step("onnx.Concat", *both, axis=0)
    else:
        draft.step("onnx.Sub", *both)


def vmap(draft: Draft, *, data_axis: int | None, index_axis: int | None) -> None:
    subject = draft.subject
    need(len(draft.steps) == 1 and subject.call.vmap is None, "a single step that isn't mapped already")
    need(len(set(subject.args)) == len(subject.args), "args that differ")
    in_axes = []
    for position, name in enumerate(subject.args):
        item, axis = draft.inputs[name], index_axis if position == draft.index_arg else data_axis
        if axis is not None:
            axis %= len(item.shape) + 1
            old = [*range(axis), None, *range(axis, len(item.shape))]
            draft.inputs[name] = rearranged(item, old, partial(_stacked, axis=axis))
        in_axes.append(axis)
    draft.change_subject(call_of(subject.call.op.name, subject.call.attrs, tuple(in_axes)))


def _stacked(values: Array, axis: int) -> Array:
    return np.stack([values] * _MAPPED_SIZE, axis)
