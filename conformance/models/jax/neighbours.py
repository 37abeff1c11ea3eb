"""JAX's primitives as steps of specs' neighbours. StableHLO's ops are spelled through the same table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from conformance.core import dtypes
from conformance.core.tensor import Array
from conformance.models.graph import ModelValue

Sizes = tuple[Any, ...]  # None for a dynamic axis

_NUMBERS = (*dtypes.INTEGERS, *dtypes.FLOATS)
_ON_NUMBERS = {
    **{"add": "Add", "add_any": "Add", "sub": "Sub", "mul": "Mul", "neg": "Neg", "min": "Min", "max": "Max"},
    **{"lt": "Less", "le": "LessOrEqual", "gt": "Greater", "ge": "GreaterOrEqual"},
}
_ON_BOOLEANS = {"and": "And", "or": "Or", "not": "Not"}
_BEFORE_THE_START = -(2**63)


class PreviousResult:
    """Stands for the result of the step before."""


PREVIOUS = PreviousResult()


@dataclass(frozen=True)
class NeighbourStep:
    op: str
    args: tuple[str | Array | PreviousResult, ...]  # an array is a constant that only the step needs
    attrs: dict[str, Any] = field(default_factory=dict)
    out: int | ModelValue = 0  # which of the primitive's results it gives, or the type of a value between


@dataclass(frozen=True)
class Primitive:
    """One use of a primitive, with JAX's names for it and for its params."""

    kind: str
    params: Mapping[str, Any]
    args: Sequence[str]
    arg_types: Sequence[ModelValue]
    result: ModelValue  # the first

    @property
    def dtype(self) -> str | None:
        return self.arg_types[0].dtype

    @property
    def shape(self) -> Sizes:
        return self.arg_types[0].shape or ()

    @property
    def result_shape(self) -> Sizes:
        return self.result.shape or ()

    def step(self, name: str, **attrs: Any) -> list[NeighbourStep]:
        return [NeighbourStep(f"onnx.{name}", tuple(self.args), attrs)]


class _DynamicSize(Exception):
    """A step would need a size that isn't known."""


def neighbour_steps(primitive: Primitive) -> list[NeighbourStep]:
    """Returns the steps that mean the same as the primitive, or none if specs can't spell it."""
    types = (*primitive.arg_types, primitive.result)
    if any(item.dtype not in dtypes.KNOWN or item.shape is None for item in types):
        return []
    if primitive.kind in _ON_NUMBERS:
        name = _ON_NUMBERS[primitive.kind]
        fits = primitive.dtype in _NUMBERS and primitive.result.dtype in (primitive.dtype, "bool")
        return primitive.step(name) if fits else []
    if primitive.kind in _ON_BOOLEANS:
        return primitive.step(_ON_BOOLEANS[primitive.kind]) if primitive.dtype == "bool" else []
    try:
        return _SPELLINGS[primitive.kind](primitive) if primitive.kind in _SPELLINGS else []
    except _DynamicSize:
        return []


def _integers(numbers: Sequence[Any]) -> list[int]:
    if not all(isinstance(number, int | np.integer) for number in numbers):
        raise _DynamicSize
    return list(map(int, numbers))


def _chained(steps: list[NeighbourStep]) -> list[NeighbourStep]:
    """Returns the steps, with the last giving the primitive's result."""
    return [*steps[:-1], replace(steps[-1], out=0)]


def _equality(p: Primitive) -> list[NeighbourStep]:
    if p.dtype not in ("bool", *_NUMBERS):
        return []
    if p.kind == "eq":
        return p.step("Equal")
    return [NeighbourStep("onnx.Equal", tuple(p.args), out=p.result), NeighbourStep("onnx.Not", (PREVIOUS,))]


def _clamp(p: Primitive) -> list[NeighbourStep]:
    low, x, high = p.args
    steps = [NeighbourStep("onnx.Max", (x, low), out=p.result), NeighbourStep("onnx.Min", (PREVIOUS, high))]
    return steps if p.dtype in _NUMBERS else []


def _cast(p: Primitive) -> list[NeighbourStep]:
    is_real = {p.dtype, p.result.dtype} <= {"bool", *_NUMBERS}
    return p.step("Cast", to=p.result.dtype) if is_real else []


def _reduction(p: Primitive) -> list[NeighbourStep]:
    name, axes = "ReduceSum" if p.kind == "reduce_sum" else "ReduceMax", _integers(p.params["axes"])
    return p.step(name, axes=axes, keepdims=False) if axes and p.dtype in _NUMBERS else []


def _reshape(p: Primitive) -> list[NeighbourStep]:
    if p.params.get("dimensions") is not None:
        return []
    sizes = list(p.result_shape)
    if sizes.count(None) == 1 and 0 not in sizes:
        sizes[sizes.index(None)] = -1
    attrs = {"allowzero": True} if 0 in sizes else {}
    return [NeighbourStep("onnx.Reshape", (p.args[0], np.array(_integers(sizes), np.int64)), attrs)]


def _spread(
    source: str | PreviousResult, shape: Sizes, axes: Sequence[int], result: ModelValue
) -> list[NeighbourStep]:
    """Returns the steps, if any, that put a value's axes at `axes` of the result and repeat the others."""
    wanted, steps = result.shape or (), []
    sizes = dict(zip(axes, shape, strict=True))
    padded = tuple(sizes.get(axis, 1) for axis in range(len(wanted)))
    if added := [axis for axis in range(len(wanted)) if axis not in sizes]:
        between = ModelValue(result.dtype, padded)
        steps.append(NeighbourStep("onnx.Unsqueeze", (source,), {"axes": added}, between))
    if padded != wanted:
        # A 1 leaves an axis as it is, so that the axis may be dynamic.
        repeats = _integers([1 if have == want else want for have, want in zip(padded, wanted, strict=True)])
        steps.append(NeighbourStep("onnx.Expand", (PREVIOUS if steps else source,), {"shape": repeats}))
    return steps


def _broadcast(p: Primitive) -> list[NeighbourStep]:
    axes = _integers(p.params["broadcast_dimensions"])
    if axes == sorted(axes):
        steps = _spread(p.args[0], p.shape, axes, p.result)
        return _chained(steps) if steps else p.step("Expand", shape=[1 for _ in axes])
    order = np.argsort(axes).tolist()
    shape = tuple(p.shape[axis] for axis in order)
    turn = NeighbourStep("onnx.Transpose", (p.args[0],), {"perm": order}, ModelValue(p.dtype, shape))
    return _chained([turn, *_spread(PREVIOUS, shape, sorted(axes), p.result)])


def _iota(p: Primitive) -> list[NeighbourStep]:
    axis, dtype = p.params["dimension"], p.result.dtype
    if dtype not in _NUMBERS:
        return []
    (length,), counted = _integers([p.result_shape[axis]]), "int64" if dtype == "int64" else "int32"
    bounds = tuple(np.array(bound, counted) for bound in (0, length, 1))
    steps = [NeighbourStep("onnx.Range", bounds, out=ModelValue(counted, (length,), is_position=True))]
    if dtype != counted:
        steps.append(NeighbourStep("onnx.Cast", (PREVIOUS,), {"to": dtype}, ModelValue(dtype, (length,))))
    return _chained([*steps, *_spread(PREVIOUS, (length,), [axis], p.result)])


def _slice(p: Primitive) -> list[NeighbourStep]:
    starts, ends = p.params["start_indices"], p.params["limit_indices"]
    strides = p.params["strides"] or [1 for _ in starts]
    # Whole axes are left out, so that they may be dynamic.
    axes = [d for d, size in enumerate(p.shape) if (starts[d], ends[d], strides[d]) != (0, size, 1)]
    bounds = {"starts": starts, "ends": ends, "steps": strides}
    attrs = {key: _integers([numbers[d] for d in axes]) for key, numbers in bounds.items()}
    return p.step("Slice", axes=axes, **attrs) if axes else []


def _reverse(p: Primitive) -> list[NeighbourStep]:
    axes = _integers(p.params["dimensions"])
    last, ends = [-1 for _ in axes], [_BEFORE_THE_START for _ in axes]
    return p.step("Slice", axes=axes, starts=last, ends=ends, steps=last) if axes else []


def _split(p: Primitive) -> list[NeighbourStep]:
    ends = np.cumsum(_integers(p.params["sizes"])).tolist()
    bounds = (
        {"starts": [start], "ends": [end], "axes": [int(p.params["axis"])]}
        for start, end in zip([0, *ends], ends, strict=False)
    )
    return [NeighbourStep("onnx.Slice", tuple(p.args), attrs, out) for out, attrs in enumerate(bounds)]


def _pad(p: Primitive) -> list[NeighbourStep]:
    config = [_integers(axis) for axis in p.params["padding_config"]]
    if not config or any(interior for _, _, interior in config):
        return []
    pads = np.array([*(axis[0] for axis in config), *(axis[1] for axis in config)], np.int64)
    return [NeighbourStep("onnx.Pad", (p.args[0], pads, p.args[1]))]


def _top_k(p: Primitive) -> list[NeighbourStep]:
    if p.dtype not in _NUMBERS:
        return []
    attrs = {"k": _integers([p.params["k"]])[0], "axis": int(p.params.get("axis", -1))}
    positions = ModelValue("int64", p.result_shape, is_position=True)
    return [
        NeighbourStep("onnx.TopK", (p.args[0],), attrs | {"output": "values"}),
        NeighbourStep("onnx.TopK", (p.args[0],), attrs | {"output": "indices"}, positions),
        NeighbourStep("onnx.Cast", (PREVIOUS,), {"to": "int32"}, 1),
    ]


_SPELLINGS: dict[str, Callable[[Primitive], list[NeighbourStep]]] = {
    "eq": _equality,
    "ne": _equality,
    "clamp": _clamp,
    "convert_element_type": _cast,
    "reduce_sum": _reduction,
    "reduce_max": _reduction,
    "transpose": lambda p: p.step("Transpose", perm=_integers(p.params["permutation"])),
    "squeeze": lambda p: p.step("Squeeze", axes=_integers(p.params["dimensions"])),
    "concatenate": lambda p: p.step("Concat", axis=int(p.params["dimension"])),
    "reshape": _reshape,
    "broadcast_in_dim": _broadcast,
    "iota": _iota,
    "slice": _slice,
    "rev": _reverse,
    "split": _split,
    "pad": _pad,
    "top_k": _top_k,
}
