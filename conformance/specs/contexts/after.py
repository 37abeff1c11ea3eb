"""Contexts that use an op's result, repeat the op or map it."""

from dataclasses import replace
from functools import partial

import numpy as np

from conformance.core.tensor import Array, Tensor
from conformance.ops import registry
from conformance.specs.contexts.editor import ProgramEditor, call_of, need, rearranged, varying_axes

_PLAIN_FILL = 9
_MAPPED_SIZE = 2


def _prepare_for_arithmetic(editor: ProgramEditor) -> Tensor:
    """Gives the op a plain fill value, and returns the result's type.

    JAX's default fill, NaN or a dtype's limit, would make arithmetic undefined.
    """
    result, call = editor.types()[editor.result], editor.main_step.call
    fills = registry.FAMILY[call.op.name].policy(call.attrs).outside == "fill"
    if fills and getattr(call.attrs, "fill_value", 0) is None and result.dtype != "bool":
        attrs = call.attrs.model_copy(update={"fill_value": _PLAIN_FILL})
        editor.change_main_step(call_of(call.op.name, attrs, call.vmap))
    return result


def _is_static(editor: ProgramEditor) -> bool:
    return not any(map(varying_axes, editor.inputs.values()))


def add(editor: ProgramEditor) -> None:
    editor.step("onnx.Add", editor.result, editor.literal("offset", _prepare_for_arithmetic(editor).dtype, 3))


def residual(editor: ProgramEditor) -> None:
    result = _prepare_for_arithmetic(editor)
    shape = result.shape if _is_static(editor) else ()
    editor.step("onnx.Add", editor.generated("residual", result.dtype, shape), editor.result)


def mul(editor: ProgramEditor) -> None:
    result = _prepare_for_arithmetic(editor)
    scales = 2 + np.arange(result.shape[-1]) % 3 if result.rank and _is_static(editor) else 2
    editor.step("onnx.Mul", editor.result, editor.literal("scale", result.dtype, scales))


def unary(editor: ProgramEditor, op: str) -> None:
    _prepare_for_arithmetic(editor)
    editor.step(op, editor.result)


def cast(editor: ProgramEditor) -> None:
    editor.step(
        "onnx.Cast",
        editor.result,
        to="int32" if _prepare_for_arithmetic(editor).dtype == "float32" else "float32",
    )


def reduce(editor: ProgramEditor, op: str, axis: int) -> None:
    need(_prepare_for_arithmetic(editor).rank, "a result with an axis")
    editor.step(op, editor.result, axes=(axis,), keepdims=False)


def transpose(editor: ProgramEditor) -> None:
    """Adds the inverse of `before.transpose`, so that an optimiser may cancel the two."""
    rank = editor.types()[editor.result].rank
    need(rank > 1, "a result with two axes or more")
    editor.step("onnx.Transpose", editor.result, perm=(*range(1, rank), 0))


def reshape(editor: ProgramEditor) -> None:
    result = editor.types()[editor.result]
    need(result.size, "a result that isn't empty")
    editor.step(
        "onnx.Reshape", editor.result, editor.literal("shape", "int64", [1, -1] if result.rank == 1 else [-1])
    )


def unsqueeze(editor: ProgramEditor) -> None:
    editor.step("onnx.Unsqueeze", editor.result, axes=(0,))


def squeeze(editor: ProgramEditor) -> None:
    shape = editor.types()[editor.result].shape
    need(1 in shape and _is_static(editor), "a static result with an axis of size 1")
    editor.step("onnx.Squeeze", editor.result, axes=(shape.index(1),))


def _args_with_other_indices(editor: ProgramEditor) -> list[str]:
    """Returns the main step's args, with a new generated input for each index arg."""
    args = list(editor.main_step.args)
    for position, item in editor.indices().items():
        need(item.name == args[position], "indices that are an input")
        args[position] = editor.add(replace(item, literal=None, literal_node=None), "other_indices")
    return args


def twice(editor: ProgramEditor, *, same_indices: bool) -> None:
    """Applies the op again, to its own result."""
    main_step = editor.main_step
    args = list(main_step.args) if same_indices else _args_with_other_indices(editor)
    args[main_step.call.op.data_args(len(args))[0]] = editor.result
    editor.call(main_step.call, args)


def siblings(editor: ProgramEditor, *, joined: bool) -> None:
    """Applies the op again to the same data with other indices, and joins or subtracts the two."""
    need(editor.main_step.out == editor.result, "the gather or select to be the last step")
    result = editor.types()[editor.result] if joined else _prepare_for_arithmetic(editor)
    first, args = editor.result, _args_with_other_indices(editor)
    both = [first, editor.call(editor.main_step.call, args)]
    if joined:
        both = both if result.rank else [editor.step("onnx.Unsqueeze", one, axes=(0,)) for one in both]
        editor.step("onnx.Concat", *both, axis=0)
    else:
        editor.step("onnx.Sub", *both)


def vmap(editor: ProgramEditor, *, data_axis: int | None, index_axis: int | None) -> None:
    """Maps the op over a new axis of its data, its indices or both."""
    main_step = editor.main_step
    need(len(editor.steps) == 1 and main_step.call.vmap is None, "a single step that isn't mapped already")
    need(len(set(main_step.args)) == len(main_step.args), "args that differ")
    in_axes = []
    for position, name in enumerate(main_step.args):
        item, axis = editor.inputs[name], index_axis if position in editor.index_args else data_axis
        if axis is not None:
            axis %= len(item.shape) + 1
            old = [*range(axis), None, *range(axis, len(item.shape))]
            editor.inputs[name] = rearranged(item, old, partial(_stacked, axis=axis))
        in_axes.append(axis)
    editor.change_main_step(call_of(main_step.call.op.name, main_step.call.attrs, tuple(in_axes)))


def _stacked(values: Array, axis: int) -> Array:
    return np.stack([values] * _MAPPED_SIZE, axis)
