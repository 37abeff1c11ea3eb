"""The edits that keep a program's steps, and change what the author of a pass may have taken for granted."""

from typing import Any

import numpy as np

from conformance.core import dtypes
from conformance.core.program import Input
from conformance.core.tensor import Shape
from conformance.ops.drawing import ANY_INTEGER, EVERYDAY_DTYPES, Dice
from conformance.ops.registry import FAMILY, OPS
from conformance.tools.fuzz.editor import Editor, check_size, draw_indices
from conformance.tools.fuzz.growth import Edit

_LONGEST_SHAPE = 6


def other_attribute(editor: Editor) -> None:
    """Changes one attribute of a step."""
    step, dice = editor.pick(editor.steps), editor.dice
    op, attrs = OPS[step.op], step.attrs.model_dump(by_alias=True)
    key = editor.pick(list(attrs))
    if key in op.axis_attrs or key == "axis":
        rank = editor.args(step)[0].rank
        attrs[key] = dice.between(-rank, rank)
    elif step.op in FAMILY:
        attrs[key] = FAMILY[step.op].draw(dice).attrs.get(key, attrs[key])
    else:
        attrs[key] = _nearby(dice, attrs[key])
    editor.change_step(step, attrs=op.Attrs(**attrs))


def _nearby(dice: Dice, value: Any) -> Any:
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return dice.pick((value - 1, value + 1, -value, 0, -1))
    if isinstance(value, tuple) and len(value) == 1:
        return (_nearby(dice, value[0]),)
    return tuple(value[at] for at in dice.order(len(value))) if isinstance(value, tuple) else value


def other_indices(editor: Editor) -> None:
    """Draws new values for an input of indices, or for a condition."""
    step, op = editor.pick(editor.movements())
    spaces = op.index_spaces(editor.args(step), step.attrs)
    at = editor.pick([at for at in spaces if step.args[at] in editor.inputs])
    old = editor.tensors[step.args[at]]
    negative = op.policy(step.attrs).negative == "wrap" and old.dtype in dtypes.SIGNED
    editor.set_values(step.args[at], draw_indices(editor.dice, old.shape, spaces[at], negative=negative))


def other_number(editor: Editor) -> None:
    """Changes one element of an input, or makes all of them alike."""
    item, dice = editor.pick([item for item in _numeric_inputs(editor) if item.tensor.size]), editor.dice
    values = item.tensor.values.copy()
    at = dice.between(0, values.size - 1)
    with np.errstate(all="ignore"):
        old = values.reshape(-1)[at : at + 1]
        new = np.array([_nearby(dice, int(np.nan_to_num(old.astype(float)).clip(-(2**62), 2**62)[0]))])
        values.reshape(-1)[slice(None) if dice.one_in(3) else slice(at, at + 1)] = new.astype(values.dtype)
    editor.set_values(item.name, values)


def _numeric_inputs(editor: Editor) -> list[Input]:
    numbers = ("bool", *dtypes.INTEGERS, *dtypes.FLOATS)
    return [item for item in editor.inputs.values() if item.tensor.dtype in numbers]


def other_dtype(editor: Editor) -> None:
    """Gives an input another dtype, and with it the like inputs of the data, or those of the indices."""
    flowing, data = editor.flowing(), {item.name for item in editor.data_inputs()}
    inputs = [item for item in _numeric_inputs(editor) if item.name in flowing]
    chosen = editor.pick(inputs)
    dtype = editor.dice.weighted(EVERYDAY_DTYPES if chosen.name in data else ANY_INTEGER)
    for item in inputs:
        if item.tensor.dtype == chosen.tensor.dtype and (item.name in data) == (chosen.name in data):
            values = editor.dice.tensor(dtype, item.tensor.shape) if item.name in data else item.tensor
            editor.set_values(item.name, values.values, dtype)


def other_size(editor: Editor) -> None:
    """Resizes one axis of an input, or every axis of that size."""
    flowing, dice = editor.flowing(), editor.dice
    axes = [(name, axis) for name in editor.inputs for axis in range(editor.tensors[name].rank)]
    name, axis = editor.pick([each for each in axes if each[0] in flowing])
    old, new = editor.tensors[name].shape[axis], dice.pick((1, 1, 2, dice.size(), dice.size()))
    if dice.one_in(2):
        resize(editor, [(name, axis)], 0 if dice.one_in(16) else new)
        return
    resize(editor, [(n, d) for n, d in axes if n in flowing and editor.tensors[n].shape[d] == old], new)
    for item in editor.inputs.values():
        is_shape = item.tensor.dtype == "int64" and item.tensor.size <= _LONGEST_SHAPE
        if is_shape and item.name not in flowing:
            editor.set_values(item.name, np.where(item.tensor.values == old, new, item.tensor.values))


def resize(editor: Editor, axes: list[tuple[str, int]], size: int) -> None:
    """Gives these axes of inputs a new size."""
    for name, axis in axes:
        old = editor.inputs[name].tensor.shape
        _reshape(editor, name, (*old[:axis], size, *old[axis + 1 :]))


def _reshape(editor: Editor, name: str, shape: Shape) -> None:
    check_size(shape)
    old = editor.inputs[name].tensor
    is_data = any(item.name == name for item in editor.data_inputs())
    editor.set_values(
        name, editor.dice.tensor(old.dtype, shape).values if is_data else np.resize(old.values, shape)
    )


def other_rank(editor: Editor) -> None:
    """Gives an input one axis more, or one fewer."""
    item, dice = editor.inputs[editor.pick([n for n in editor.flowing() if n in editor.inputs])], editor.dice
    shape = list(item.tensor.shape)
    if shape and dice.one_in(2):
        del shape[dice.between(0, len(shape) - 1)]
    else:
        shape.insert(dice.between(0, len(shape)), dice.pick((1, 1, 2, 3)))
    _reshape(editor, item.name, tuple(shape))
    editor.change_input(item.name, dynamic={})
    if item.dynamic:
        editor.make_dynamic(item.name)


def other_constants(editor: Editor) -> None:
    """Makes a run-time input a constant, or the reverse."""
    flowing = [name for name in editor.flowing() if name in editor.inputs]
    item = editor.inputs[editor.pick(list(editor.inputs) if editor.dice.one_in(4) else flowing)]
    editor.change_input(item.name, constant=not item.constant)


def other_dynamic_axes(editor: Editor) -> None:
    """Makes some axes of a run-time input dynamic, or every axis of one size, under one name."""
    free = [item for item in editor.inputs.values() if not item.constant and item.tensor.rank]
    chosen = editor.pick(free)
    if not editor.dice.one_in(3):
        editor.make_dynamic(chosen.name)
        return
    size = editor.pick(chosen.tensor.shape)
    for item in free:
        named = {axis: f"n{size}" for axis, found in enumerate(item.tensor.shape) if found == size}
        editor.change_input(item.name, dynamic=item.dynamic | named)


def other_run_time_size(editor: Editor) -> None:
    """Resizes the dynamic axes of one size, which leaves the compiled program the same."""
    sizes = {
        (item.name, axis): item.tensor.shape[axis] for item in editor.inputs.values() for axis in item.dynamic
    }
    old = editor.pick(list(sizes.values()))
    resize(editor, [axis for axis, size in sizes.items() if size == old], editor.dice.size(1))


def exact_data(editor: Editor) -> None:
    """Replaces data that arithmetic would round with small integers."""
    for item in editor.data_inputs():
        if item.tensor.dtype in (*dtypes.INTEGERS, *dtypes.FLOATS):
            with np.errstate(all="ignore"):
                numbers = item.tensor.values.astype(np.float64)
                is_exact = ((np.abs(numbers) <= 1024) & (numbers % (1 / 16) == 0)).all()
            if not is_exact:
                editor.set_values(item.name, editor.dice.tensor(item.tensor.dtype, item.tensor.shape).values)


VARIATIONS: dict[Edit, int] = {
    other_attribute: 4,
    other_indices: 5,
    other_number: 4,
    other_dtype: 3,
    other_size: 5,
    other_rank: 3,
    other_constants: 5,
    other_dynamic_axes: 4,
}
