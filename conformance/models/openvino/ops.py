"""OpenVINO's layers in the ops of specs: the inverse of `targets/openvino/translation.py`."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from conformance.core import dtypes
from conformance.core.graph import size_of
from conformance.models.graph import ModelNode, ModelValue, Role
from conformance.models.openvino.layers import Layer
from conformance.models.openvino.steps import NoSteps, Steps, foreign_node, need
from conformance.ops.registry import FAMILY

_OTHER_INDEXING = {
    *("GatherTree", "GridSample", "OneHot", "ReverseSequence", "SegmentMax", "SparseFillEmptyRows"),
    *("EmbeddingBagOffsets", "EmbeddingBagOffsetsSum", "EmbeddingBagPacked", "EmbeddingBagPackedSum"),
    "EmbeddingSegmentsSum",
}
_ELEMENTWISE = {
    "Add": "Add",
    "Subtract": "Sub",
    "Multiply": "Mul",
    "Minimum": "Min",
    "Maximum": "Max",
    "Negative": "Neg",
    "Relu": "Relu",
    "Equal": "Equal",
    "Less": "Less",
    "LessEqual": "LessOrEqual",
    "Greater": "Greater",
    "GreaterEqual": "GreaterOrEqual",
    "LogicalAnd": "And",
    "LogicalOr": "Or",
    "LogicalNot": "Not",
}
_FIRST, _LAST = dtypes.integer_limits("int64")


def model_nodes(layer: Layer, values: dict[str, ModelValue]) -> list[ModelNode]:
    """Returns the nodes that stand for a layer, and adds to `values` those that only their steps have."""
    node = foreign_node(layer)
    if "Scatter" in layer.kind or layer.kind in _OTHER_INDEXING:
        return [replace(node, role=Role.UNCHECKED)]
    if "Gather" in layer.kind or layer.kind == "Select":
        return [_under_test(layer, replace(node, role=Role.UNDER_TEST), values)]
    if layer.kind not in _NEIGHBOURS:
        return [node]
    steps = Steps(layer, values)
    try:
        _NEIGHBOURS[layer.kind](steps, *layer.args)
    except NoSteps:
        return [node]
    return steps.finish()


def _under_test(layer: Layer, node: ModelNode, values: dict[str, ModelValue]) -> ModelNode:
    op = f"openvino.{layer.kind}"
    if op not in FAMILY:
        return replace(node, problem=f"specs have no op {op}")
    attrs = dict(layer.node.get_attributes())
    attrs.pop("auto_broadcast.auto_broadcast_axis", None)  # specs cover pdpd only where it has no effect
    if layer.kind in ("Gather", "GatherND"):
        attrs["version"] = int(layer.node.get_type_info().version_id.removeprefix("opset"))
    if layer.kind != "Gather":
        return replace(node, op=op, attrs=attrs)
    if (axis := values[layer.args[2]].values) is None:
        return replace(node, problem="its axis is computed at run time")
    notes = () if values[layer.args[2]].constant else ("The model computes its axis from shapes.",)
    return replace(node, op=op, args=layer.args[:2], attrs={"axis": int(axis.item())} | attrs, notes=notes)


def _elementwise(op: str, steps: Steps, *args: str, out: str | None = None) -> str:
    need(steps.attrs.get("auto_broadcast") != "pdpd")
    return steps.step(op, *args, out=out)


def _floor_mod(steps: Steps, *args: str) -> None:
    need(steps.dtype(steps.out) in dtypes.INTEGERS)
    _elementwise("Mod", steps, *args)


def _not_equal(steps: Steps, *args: str) -> None:
    steps.step("Not", _elementwise("Equal", steps, *args, out=steps.between(steps.out, values=None)))


def _clamp(steps: Steps, x: str) -> None:
    """Spells a Clamp of integers, with which models keep indices in range."""
    need((dtype := steps.dtype(x)) in dtypes.INTEGERS)
    least, most = dtypes.integer_limits(dtype)
    low, high = (min(max(steps.attrs[name], least), most) for name in ("min", "max"))
    raised = steps.step("Max", x, steps.constant(math.ceil(low), dtype), out=steps.between(x, values=None))
    steps.step("Min", raised, steps.constant(math.floor(high), dtype))


def _convert(steps: Steps, x: str, *like: str) -> None:
    need({steps.dtype(x), steps.dtype(steps.out)}.isdisjoint((*dtypes.FLOAT8, dtypes.STRING)))
    steps.step("Cast", x, to=steps.dtype(steps.out))


def _reshape(steps: Steps, x: str, shape: str) -> None:
    need(steps.shape(shape))
    steps.step("Reshape", x, steps.vector(shape), allowzero=not steps.attrs["special_zero"])


def _transpose(steps: Steps, x: str, order: str) -> None:
    need(rank := len(steps.shape(x)))
    steps.step("Transpose", x, perm=steps.integers(order) or list(reversed(range(rank))))


def _squeeze(steps: Steps, x: str, *given: str) -> None:
    shape = steps.shape(x)
    ones = [axis for axis, dim in enumerate(shape) if dim is not None and size_of(dim) == 1]
    written = [axis % len(shape) for key in given for axis in steps.integers(key) if shape]
    # OpenVINO leaves an axis that it can't squeeze, and no axes means all that it can.
    axes = (
        [axis for axis in dict.fromkeys(written) if axis in ones or shape[axis] is None] if written else ones
    )
    need(axes and len(shape) - len(axes) == len(steps.shape(steps.out)))
    steps.step("Squeeze", x, axes=axes)


def _unsqueeze(steps: Steps, x: str, axes: str) -> None:
    need(len(steps.shape(x)) + len(steps.integers(axes)) == len(steps.shape(steps.out)))
    steps.step("Unsqueeze", x, axes=steps.integers(axes))


def _concat(steps: Steps, *args: str) -> None:
    need(len(args) > 1)
    steps.step("Concat", *args, axis=steps.attrs["axis"])


def _slice(steps: Steps, x: str, starts: str, ends: str, strides: str, *axes: str) -> None:
    bounds = [starts, ends, *axes]
    if not steps.is_known(strides) or set(steps.integers(strides)) != {1}:
        every_axis = range(steps.length(starts))
        bounds += [strides] if axes else [steps.constant(every_axis), strides]
    dtype = "int32" if steps.dtype(starts) == steps.dtype(ends) == "int32" else "int64"
    steps.step("Slice", x, *(steps.vector(bound, dtype) for bound in bounds))


def _strided_slice(steps: Steps, x: str, begin: str, end: str, *given: str) -> None:
    """Spells a StridedSlice that has no ellipsis and adds no axis."""
    count = steps.length(begin)

    def flagged(mask: str) -> list[int]:
        return [axis for axis, flag in enumerate(steps.attrs[f"{mask}_mask"][:count]) if flag]

    need(0 < count <= len(steps.shape(x)) and not flagged("ellipsis") and not flagged("new_axis"))
    dropped = flagged("shrink_axis")
    strides = steps.integers(given[0]) if given else [1 for _ in range(count)]
    if dropped or flagged("begin"):
        starts = steps.integers(begin)
        for axis in flagged("begin"):
            need(axis not in dropped or starts[axis] == 0)
            starts[axis] = 0 if strides[axis] > 0 or axis in dropped else -1
        begin = steps.constant(starts)
    if dropped or flagged("end"):
        ends = steps.integers(end)
        for axis in flagged("end"):
            ends[axis] = _LAST if strides[axis] > 0 else _FIRST
        for axis in dropped:
            ends[axis], strides[axis] = steps.integers(begin)[axis] + 1 or _LAST, 1
        end = steps.constant(ends)
    bounds = [steps.vector(begin), steps.vector(end)]
    if set(strides) != {1}:
        bounds += [steps.constant(range(count)), steps.constant(strides)]
    if not dropped:
        steps.step("Slice", x, *bounds)
        return
    shape = list(steps.shape(steps.out))
    for axis in dropped:
        shape.insert(axis, 1)
    sliced = steps.step("Slice", x, *bounds, out=steps.between(steps.out, shape=tuple(shape), values=None))
    steps.step("Squeeze", sliced, axes=dropped)


def _broadcast(steps: Steps, x: str, shape: str, *mapping: str) -> None:
    need(steps.attrs["mode"] != "pdpd" and steps.length(shape))
    if steps.attrs["mode"] not in ("numpy", "bidirectional"):  # `mapping` says where each of x's axes goes
        places = dict(zip(steps.integers(mapping[0]), steps.shape(x), strict=False))
        axes = range(steps.length(shape))
        if added := [axis for axis in axes if axis not in places]:
            wider = steps.between(x, shape=tuple(places.get(axis, 1) for axis in axes), values=None)
            x = steps.step("Unsqueeze", x, out=wider, axes=added)
    steps.step("Expand", x, steps.vector(shape))


def _pad(steps: Steps, x: str, before: str, after: str, *value: str) -> None:
    mode = steps.attrs["pad_mode"]
    need(mode in ("constant", "edge", "reflect") and steps.shape(x))
    if steps.is_known(before) and steps.is_known(after):
        pads = steps.constant(steps.integers(before) + steps.integers(after))
    else:
        halves = [steps.vector(before), steps.vector(after)]
        pads = steps.between(halves[0], shape=(2 * steps.length(before),), constant=False, values=None)
        steps.step("Concat", *halves, out=pads, axis=0)
    steps.step("Pad", x, pads, *(value if mode == "constant" else ()), mode=mode)


def _giving_int64(steps: Steps, op: str, *args: str, out: str, **attrs: object) -> None:
    """Adds a step that gives int64, and a Cast if the layer gives another dtype."""
    if (dtype := steps.dtype(out)) == "int64":
        steps.step(op, *args, out=out, **attrs)
    else:
        wide = steps.step(op, *args, out=steps.between(out, dtype="int64"), **attrs)
        steps.step("Cast", wide, out=out, to=dtype)


def _range(steps: Steps, *args: str) -> None:
    need((dtype := steps.dtype(steps.out)) in ("int32", "int64"))
    for arg in args:
        need(not steps.shape(arg) and (steps.dtype(arg) in dtypes.INTEGERS or steps.array(arg) % 1 == 0))
    steps.step("Range", *(steps.cast(arg, dtype) for arg in args))


def _top_k(steps: Steps, x: str, k: str) -> None:
    need(steps.attrs["sort"] == "value")
    attrs = {"axis": steps.attrs["axis"], "largest": steps.attrs["mode"] == "max"}
    count = steps.vector(k)
    steps.step("TopK", x, count, **attrs, output="values")
    _giving_int64(steps, "TopK", x, count, out=steps.layer.outs[1], **attrs, output="indices")


def _reduction(op: str, steps: Steps, x: str, axes: str) -> None:
    need(steps.integers(axes))  # to OpenVINO no axes means none, and to specs all
    steps.step(op, x, axes=steps.integers(axes), keepdims=steps.attrs["keep_dims"])


_NEIGHBOURS: dict[str, Callable[..., object]] = {
    **{kind: partial(_elementwise, op) for kind, op in _ELEMENTWISE.items()},
    **{kind: partial(_reduction, kind) for kind in ("ReduceSum", "ReduceMax")},
    "FloorMod": _floor_mod,
    "NotEqual": _not_equal,
    "LogicalXor": _not_equal,
    "Clamp": _clamp,
    "Convert": _convert,
    "ConvertLike": _convert,
    "Reshape": _reshape,
    "Transpose": _transpose,
    "Squeeze": _squeeze,
    "Unsqueeze": _unsqueeze,
    "Concat": _concat,
    "Slice": _slice,
    "StridedSlice": _strided_slice,
    "Broadcast": _broadcast,
    "Pad": _pad,
    "ShapeOf": lambda steps, x: _giving_int64(steps, "Shape", x, out=steps.out),
    "Range": _range,
    "TopK": _top_k,
}
