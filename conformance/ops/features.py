"""The properties by which cases are told apart, in reports and in a finding's condition."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from conformance.core import dtypes
from conformance.core.program import Program, Step
from conformance.core.tensor import Array, Tensor
from conformance.ops.base import NoAnswer, Refused
from conformance.ops.describe import step_under_test
from conformance.ops.indexing import to_int64
from conformance.ops.kinds.elements import ElementGather
from conformance.ops.kinds.windows import WindowGather
from conformance.ops.movement import Movement
from conformance.ops.oracle import infer_until_invalid
from conformance.ops.vmap import op_of

_LARGE = 4096  # elements


def features(program: Program) -> dict[str, str]:
    """docs/run-folder.md lists the keys and their values. A key is absent where it has no meaning."""
    step = step_under_test(program)
    tensors, _ = infer_until_invalid(program)
    others = [other.op.rpartition(".")[2] for other in program.steps if other is not step]
    found = {
        "shapes": "dynamic"
        if any(item.dynamic and not item.constant for item in program.inputs)
        else "static",
        "context": "+".join(dict.fromkeys(others + ["vmap"] * (step.vmap is not None))) or "alone",
        "size": "large" if max(tensor.size for tensor in tensors.values()) > _LARGE else "small",
    }
    for key in ("mode", "opset", "version"):
        if hasattr(step.attrs, key):
            found[key] = str(getattr(step.attrs, key) or "default")
    op = op_of(step)
    if not isinstance(op, Movement) or not all(name in tensors for name in step.args):
        return found
    args = [tensors[name] for name in step.args]
    data = [args[position] for position in op.data_args(len(args))]
    found |= {
        "dtype": data[0].dtype,
        "index_dtype": args[op.index_arg].dtype,
        "index_rank": str(args[op.index_arg].rank),
        "constants": _constants(program, step, op),
    }
    if step.out in tensors:
        result = tensors[step.out]
        any_empty = any(not arg.size for arg in args)
        found["empty"] = "result" if not result.size else "input" if any_empty else "no"
        found["scalar_result"] = _yes_no(not result.rank)
        found |= _layout(op, args, step) | _values(op, args, step.attrs)
    return found


def _yes_no(flag: object) -> str:
    return "yes" if flag else "no"


def _constants(program: Program, step: Step, op: Movement[Any]) -> str:
    known = {item.name for item in program.inputs if item.constant}
    for earlier in program.steps:
        if known.issuperset(earlier.args):
            known.add(earlier.out)
    constant = [name in known for name in step.args]
    data = [constant[position] for position in op.data_args(len(constant))]
    if constant[op.index_arg]:
        return "all" if all(data) else "indices"
    return "data" if any(data) else "none"


def _layout(op: Movement[Any], args: Sequence[Tensor], step: Step) -> dict[str, str]:
    attrs = step.attrs
    if isinstance(op, WindowGather):
        layout = op.layout(attrs, args[1].rank)
        windowed = [d for d in layout.window_dims if d in layout.start_index_map]
        first_offset = args[1].rank - (layout.index_vector_dim < args[1].rank)
        return {
            "windows": _yes_no(any(layout.slice_sizes[d] > 1 for d in windowed)),
            "permuted_map": _yes_no(list(layout.start_index_map) != sorted(layout.start_index_map)),
            "batching": _yes_no(layout.operand_batching_dims),
            "offsets_first": _yes_no(any(d < first_offset for d in layout.offset_dims)),
            "unindexed_collapsed": _yes_no(set(layout.collapsed_slice_dims) - set(layout.start_index_map)),
        }
    found = {}
    if hasattr(attrs, "batch_dims"):
        found["batching"] = _yes_no(attrs.batch_dims)
    if getattr(attrs, "axis", None) is not None:
        found["negative_axis"] = _yes_no(attrs.axis < 0)
        if isinstance(op, ElementGather):
            others = {tuple(np.delete(arg.shape, attrs.axis)) for arg in args}
            found["unequal_axes"] = _yes_no(len(others) > 1)
    if op.index_arg == 0:
        found["broadcast"] = _yes_no(len({arg.shape for arg in args}) > 1)
    return found


def _values(op: Movement[Any], args: Sequence[Tensor], attrs: Any) -> dict[str, str]:
    try:
        indices = args[op.index_arg].values
        data = [args[position].values for position in op.data_args(len(args))]
    except (NoAnswer, Refused):  # an earlier step has no result
        return {}
    space = op.index_space(args, attrs)
    largest = dtypes.integer_limits(args[op.index_arg].dtype)[1]
    return {
        "index_values": _index_values(to_int64(indices), space.extents_for(indices)),
        "narrow_index": _yes_no(indices.dtype != bool and max(space.extents, default=0) > largest),
        "data_values": "extreme" if any(map(_is_extreme, data)) else "ordinary",
    }


def _index_values(indices: Array, extents: Array) -> str:
    if ((indices >= 2**31) | (indices < -(2**31))).any():
        return "beyond 32 bits"
    if ((indices >= extents) | (indices < -extents)).any():
        return "out of range"
    return "negative" if (indices < 0).any() else "in range"


def _is_extreme(values: Array) -> bool:
    """Whether some value is one that float32 arithmetic wouldn't leave alone."""
    sample = values.ravel()[:_LARGE]
    with np.errstate(all="ignore"):
        numbers = np.abs(sample) if sample.dtype.kind == "c" else sample.astype(np.float64)
        magnitudes = np.abs(numbers)
        ordinary = (magnitudes <= 2**24) & ((magnitudes >= 2**-14) | ((numbers == 0) & ~np.signbit(numbers)))
    return not ordinary.all()
