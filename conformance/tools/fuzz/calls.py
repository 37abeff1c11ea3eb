"""For each op, random shapes and attributes that its contract allows."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from conformance.specs.matrix import layouts
from conformance.tools.fuzz.dice import Dice

_INDEX_DTYPES = {"int32": 8, "int64": 8} | dict.fromkeys(
    ("int8", "int16", "uint8", "uint16", "uint32", "uint64"), 1
)
_WIDE_INDEX_DTYPES = ("int32", "int64")
_LONG_AXES = (200, 300, 2051, 33_001, 66_001)  # past what 8 and 16 bits can count
_SIZINGS: dict[layouts.Sizing, int] = {"unequal": 8, "equal": 3, "whole": 3, "ones": 4, "zeros": 1}
_VECTOR_PLACES: tuple[layouts.VectorPlace, ...] = ("first", "middle", "last", "implicit")


@dataclass(frozen=True)
class Call:
    """The indices of a select are its condition."""

    data_shapes: list[list[int]]
    index_shape: list[int]
    index_dtype: str
    extent: int  # indices from 0 up to here are in range in every component
    attrs: dict[str, Any] = field(default_factory=dict)


def _written_axis(dice: Dice, axis: int, rank: int) -> int:
    return axis - rank * dice.one_in(3)


def _shape_and_axis(dice: Dice) -> tuple[list[int], int]:
    shape = dice.shape(1)
    axis = dice.between(0, len(shape) - 1)
    if dice.one_in(16):
        shape[axis] = dice.pick(_LONG_AXES)
    return shape, axis


def _opset(dice: Dice, *older: int) -> dict[str, int]:
    return {"opset": dice.pick((*older, 21))} if dice.one_in(4) else {}


def _mode(dice: Dice, *others: str) -> dict[str, Any]:
    mode = dice.weighted({"clip": 3, "fill": 3} | dict.fromkeys(others, 1))
    fills = mode == "fill" and dice.one_in(2)
    return {"mode": mode} | ({"fill_value": dice.pick((0, 1, 7))} if fills else {})


def _windows(dice: Dice, place: layouts.VectorPlace | None) -> Call:
    fitted: list[layouts.FittedLayout] = []
    while not fitted:
        layout = layouts.random_layout(dice.between(0, 2**32), (1, 2, 2, 3, 3, 4, 5), (0, 1, 1, 2, 2, 3))
        fitted = layouts.fitted_layouts(layout, dice.weighted(_SIZINGS), place)
    one = dice.pick(fitted)
    operand, slices = list(one.operand), one.attrs["slice_sizes"]
    if dice.one_in(2):
        axis = dice.pick(layout.index_map)
        operand[axis] = dice.pick(_LONG_AXES) if dice.one_in(8) else dice.size(slices[axis])
    extent = min(operand[axis] - slices[axis] + 1 for axis in layout.index_map)
    hints = {"indices_are_sorted": True} if dice.one_in(8) else {}
    return Call([operand], list(one.indices), dice.weighted(_INDEX_DTYPES), extent, one.attrs | hints)


def _lax_gather(dice: Dice) -> Call:
    call = _windows(dice, None)
    call.attrs.update(_mode(dice, "promise_in_bounds"), **{"unique_indices": True} if dice.one_in(8) else {})
    return call


def _slices(dice: Dice, index_dtype: str, attrs: dict[str, Any]) -> Call:
    shape, axis = _shape_and_axis(dice)
    written = {"axis": _written_axis(dice, axis, len(shape))}
    return Call([shape], dice.shape(0, 2), index_dtype, shape[axis], written | attrs)


def _take(dice: Dice) -> Call:
    index_dtype, mode = dice.weighted(_INDEX_DTYPES), _mode(dice, "wrap")
    if dice.one_in(8):
        shape = dice.shape()
        return Call([shape], dice.shape(0, 2), index_dtype, math.prod(shape), mode)
    return _slices(dice, index_dtype, mode)


def _openvino_gather(dice: Dice) -> Call:
    version = dice.weighted({8: 8, 7: 1, 1: 1})
    shape, axis = _shape_and_axis(dice)
    batch = dice.between(0, axis) if version > 1 else 0
    indices = shape[:batch] + dice.shape(0, 2)
    from_end = batch - len(indices)
    negative = -len(shape) <= from_end < 0 and version > 1 and dice.one_in(4)
    attrs = {
        "axis": _written_axis(dice, axis, len(shape)),
        "batch_dims": from_end if negative else batch,
        "version": version,
    }
    return Call([shape], indices, dice.weighted(_INDEX_DTYPES), shape[axis], attrs)


def _elements(dice: Dice, index_dtype: str, attrs: dict[str, Any]) -> Call:
    shape, axis = _shape_and_axis(dice)
    indices = [dice.size() if d == axis else size for d, size in enumerate(shape)]
    written = {"axis": _written_axis(dice, axis, len(shape))}
    return Call([shape], indices, index_dtype, shape[axis], written | attrs)


def _other_axes(call: Call) -> list[int]:
    rank = len(call.index_shape)
    return [axis for axis in range(rank) if axis != call.attrs["axis"] % rank]


def _take_along_axis(dice: Dice) -> Call:
    index_dtype, mode = dice.weighted(_INDEX_DTYPES), _mode(dice, "promise_in_bounds")
    if dice.one_in(12):
        shape = dice.shape()
        return Call([shape], [dice.size()], index_dtype, math.prod(shape), {"axis": None} | mode)
    call = _elements(dice, index_dtype, mode)
    for axis in _other_axes(call):
        if dice.one_in(3):
            dice.pick((call.data_shapes[0], call.index_shape))[axis] = 1
    return call


def _onnx_gather_elements(dice: Dice) -> Call:
    call = _elements(dice, dice.pick(_WIDE_INDEX_DTYPES), _opset(dice, 11, 13))
    for axis in _other_axes(call):
        if dice.one_in(4):
            call.data_shapes[0][axis] += dice.between(1, 3)
    return call


def _tuples(dice: Dice, index_dtype: str, attrs: dict[str, Any]) -> Call:
    batch = [dice.size() for _ in range(dice.weighted({0: 3, 1: 2, 2: 1}))]
    indexed = [dice.size(1) for _ in range(dice.between(1, 3))]
    data, indices = batch + indexed + dice.shape(0, 1), [*batch, *dice.shape(0, 2), len(indexed)]
    return Call([data], indices, index_dtype, min(indexed), {"batch_dims": len(batch)} | attrs)


def _narrowed(dice: Dice, shape: list[int]) -> list[int]:
    """A shape that broadcasts to `shape`."""
    if dice.one_in(2):
        return list(shape)
    return [1 if dice.one_in(3) else size for size in shape[dice.between(0, len(shape)) :]]


def _branches(dice: Dice, index_dtype: str, attrs: dict[str, Any]) -> Call:
    shape = dice.shape(0, 4)
    return Call([_narrowed(dice, shape) for _ in range(2)], _narrowed(dice, shape), index_dtype, 2, attrs)


def _openvino_select(dice: Dice) -> Call:
    shape = dice.shape(0, 4)
    if dice.one_in(8):
        return Call([shape, shape], shape, "bool", 2, {"auto_broadcast": "none"})
    branches = [shape, _narrowed(dice, shape)][:: dice.pick((1, -1))]
    return Call(branches, _narrowed(dice, shape), "bool", 2)


def _select_n(dice: Dice) -> Call:
    shape, count = dice.shape(), dice.weighted({1: 1, 2: 8, 3: 4, 4: 2, 5: 2, 9: 1})
    index_dtype = "bool" if count <= 2 and not dice.one_in(3) else dice.weighted(_INDEX_DTYPES)
    return Call([shape] * count, [] if dice.one_in(4) else shape, index_dtype, count)


CALLS: dict[str, Callable[[Dice], Call]] = {
    "jax.lax.gather": _lax_gather,
    "jax.lax.select_n": _select_n,
    "jax.numpy.take": _take,
    "jax.numpy.take_along_axis": _take_along_axis,
    "jax.numpy.where": lambda dice: _branches(dice, dice.weighted({"bool": 6, "int32": 1, "uint8": 1}), {}),
    "stablehlo.gather": lambda dice: _windows(dice, dice.pick(_VECTOR_PLACES)),
    "onnx.Gather": lambda dice: _slices(dice, dice.pick(_WIDE_INDEX_DTYPES), _opset(dice, 9, 11, 13)),
    "onnx.GatherElements": _onnx_gather_elements,
    "onnx.GatherND": lambda dice: _tuples(dice, "int64", _opset(dice, 12, 13)),
    "onnx.Where": lambda dice: _branches(dice, "bool", _opset(dice, 9, 16)),
    "openvino.Gather": _openvino_gather,
    "openvino.GatherElements": lambda dice: _elements(dice, dice.pick(_WIDE_INDEX_DTYPES), {}),
    "openvino.GatherND": lambda dice: _tuples(
        dice, dice.weighted(_INDEX_DTYPES), {"version": dice.weighted({8: 4, 5: 1})}
    ),
    "openvino.Select": _openvino_select,
}
