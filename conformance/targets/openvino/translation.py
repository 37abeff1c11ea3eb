"""Translates a graph into source that builds a model from OpenVINO's own opset."""

from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import groupby
from typing import Any

from conformance.core import dtypes
from conformance.core.errors import NotApplicable
from conformance.core.graph import SIZE, Graph, Node, Symbol, Value
from conformance.core.tensor import Array
from conformance.targets.source import Code, Translation, assignment, call, dtypes_in, lines, shape_entries

ELEMENT_TYPES = {
    "bool": "boolean",
    "int4": "i4",
    "int8": "i8",
    "int16": "i16",
    "int32": "i32",
    "int64": "i64",
    "uint4": "u4",
    "uint8": "u8",
    "uint16": "u16",
    "uint32": "u32",
    "uint64": "u64",
    "float8_e4m3fn": "f8e4m3",
    "float8_e5m2": "f8e5m2",
    "float16": "f16",
    "bfloat16": "bf16",
    "float32": "f32",
    "float64": "f64",
    "string": "string",
}


def element_type(dtype: str) -> Code:
    return Code(f"ov.Type.{ELEMENT_TYPES.get(dtype, dtype)}")


def tensor(array: str, dtype: str) -> Code:
    """Returns an expression for the named array as one of OpenVINO's tensors."""
    if dtype == dtypes.STRING:
        return call("string_tensor", Code(array))
    return call("packed_tensor" if dtype in dtypes.FOUR_BIT else "tensor", Code(array), element_type(dtype))


def array_name(value: Value) -> str:
    """Returns the name of an input's or a constant's array. Its node has the value's own name."""
    return f"{value.name}_values"


def partial_shape(value: Value) -> Code:
    return call("ov.PartialShape", [-1 if isinstance(dim, Symbol) else dim for dim in value.shape])


def model_source(graph: Graph) -> str:
    """Returns the statements that build `model`."""
    for dtype in dtypes_in(graph):
        if dtype != SIZE and dtype not in ELEMENT_TYPES:
            raise NotApplicable(f"OpenVINO's opset has no {dtype}")
    made: dict[str, Code | Value] = {}
    for value in graph.inputs:
        shape = call("ov.PartialShape.dynamic") if value.name in graph.unknown_ranks else partial_shape(value)
        made[value.name] = call("ops.parameter", shape, element_type(value.dtype))
    for value in graph.constants:
        made[value.name] = call("op.Constant", tensor(array_name(value), value.dtype), shared_memory=False)
    made |= {node.result.name: _translate(node, graph.constants) for node in graph.nodes}
    results = [call("ops.result", value) for value in graph.outputs]
    made["model"] = call("ov.Model", results, list(graph.inputs), "program")
    return lines(*(assignment(name, expression) for name, expression in made.items()))


def _translate(node: Node, constants: Mapping[Value, Array]) -> Code | Value:
    if node.op == "quantize":
        return _quantize(node, constants)
    if node.op in _SAME_ARGUMENTS:
        return call(_SAME_ARGUMENTS[node.op], *node.args)
    return (_NATIVE if node.native else _PORTABLE)[node.op](node, *node.args)


def _scalar(value: int) -> Code:
    return call("ops.constant", value, element_type("int64"))


def _vector(values: Sequence[int]) -> Code:
    if not values:  # ops.constant can't be trusted with an empty list
        return call("op.Constant", element_type("int64"), call("ov.Shape", [0]), [])
    return call("ops.constant", list(values), element_type("int64"))


def _given(node: Node, *names: str) -> dict[str, Any]:
    return {name: node.attrs[name] for name in names if node.attrs.get(name) is not None}


def _native_gather(node: Node, data: Value, indices: Value) -> Code:
    version, axis = node.attrs.get("version") or 8, _scalar(node.attrs.get("axis") or 0)
    if version != 1:
        return call(f"opset{version}.gather", data, indices, axis, **_given(node, "batch_dims"))
    if node.attrs.get("batch_dims"):
        raise NotApplicable("version 1 of OpenVINO's Gather has nowhere to put batch_dims")
    return call("opset1.gather", data, indices, axis)


def _dimensions(x: Value, start: int, end: int) -> Code:
    """Returns part of a shape. A size is a vector of one element, ready to be joined to others."""
    return call("ops.slice", call("ops.shape_of", x), _vector([start]), _vector([end]), _vector([1]))


def _shape(node: Node, x: Value) -> Code:
    axes = range(x.rank)[node.attrs["start"] : node.attrs["end"]]
    if len(axes) == x.rank:
        return call("ops.shape_of", x)
    return _dimensions(x, axes.start, axes.stop)


def _sizes(node: Node, *sizes: Value) -> Any:
    parts: list[Any] = []
    for known, run in groupby(shape_entries(node, sizes), lambda entry: not isinstance(entry, Value)):
        entries: list[Any] = list(run)
        parts += [_vector(entries)] if known else entries
    if not parts:
        return _vector([])
    return parts[0] if len(parts) == 1 else call("ops.concat", parts, 0)


def _size_product(node: Node, *sizes: Value) -> Code | Value:
    factors: list[Code | Value] = [*sizes, _vector([node.attrs["factor"]])]
    return reduce(lambda product, factor: call("ops.multiply", product, factor), factors)


def _iota(node: Node, *sizes: Value) -> Code:
    limit = call("ops.squeeze", *sizes, _vector([0])) if sizes else _scalar(node.attrs["shape"][0])
    return call("opset1.range", _scalar(0), limit, _scalar(1))


def _along(function: str, attribute: str) -> Translation:
    def translate(node: Node, x: Value) -> Code | Value:
        # To OpenVINO, an empty list of axes means all of them.
        return call(function, x, _vector(node.attrs[attribute])) if node.attrs[attribute] else x

    return translate


def _reduction(function: str) -> Translation:
    return lambda node, x: call(function, x, _vector(node.attrs["axes"]), bool(node.attrs["keepdims"]))


def _slice(node: Node, x: Value, starts: Value, ends: Value, *rest: Value) -> Code:
    steps = rest[1] if len(rest) > 1 else _vector([1 for _ in node.attrs["ranges"]])
    return call("ops.slice", x, starts, ends, steps, *rest[:1])


def _pad(node: Node, x: Value, pads: Value, *value: Value) -> Code:
    halves = [
        call("ops.slice", pads, _vector([start]), _vector([start + x.rank]), _vector([1]))
        for start in (0, x.rank)
    ]
    return call("ops.pad", x, *halves, node.attrs["mode"], *value)


def _top_k(node: Node, x: Value, k: Value) -> Code:
    count, mode = call("ops.squeeze", k, _vector([0])), "max" if node.attrs["largest"] else "min"
    both = call("ops.topk", x, count, node.attrs["axis"], mode, "value", index_element_type="i64")
    return call(f"{both}.output", int(node.attrs["output"] == "indices"))


def _spread(node: Node, setting: Value) -> Code | Value:
    """Returns a scale or a zero point in a shape that broadcasts to the data's."""
    x, axis, block = node.args[0], node.attrs["axis"], node.attrs["block_size"]
    if axis is None:
        return call("ops.squeeze", setting, _vector([0])) if setting.rank else setting
    if block:
        return call(
            "ops.gather", setting, _vector([at // block for at in range(x.sizes[axis])]), _scalar(axis)
        )
    others = [other for other in range(x.rank) if other != axis]
    return call("ops.unsqueeze", setting, _vector(others)) if others else setting


def _dequantize(node: Node, x: Value, *settings: Value) -> Code:
    """Returns Convert, Subtract and Multiply, as in compressed weights. Whole blocks get an axis."""
    axis, block, kind = node.attrs["axis"], node.attrs["block_size"], element_type(node.result.dtype)
    grouped = block and x.shape == x.sizes and x.sizes[axis] % block == 0
    stored: Code | Value = x
    if grouped:
        shape = (*x.sizes[:axis], x.sizes[axis] // block, block, *x.sizes[axis + 1 :])
        stored = call("ops.reshape", x, _vector(shape), special_zero=False)
    scale, *zero_point = (
        call("ops.unsqueeze", each, _vector([axis + 1])) if grouped else _spread(node, each)
        for each in settings
    )
    values = call("ops.convert", stored, kind)
    if zero_point:
        values = call("ops.subtract", values, call("ops.convert", *zero_point, kind))
    values = call("ops.multiply", values, scale)
    return call("ops.reshape", values, _vector(x.sizes), special_zero=False) if grouped else values


def _as_float32(value: Code | Value, dtype: str) -> Code | Value:
    return value if dtype == "float32" else call("ops.convert", value, element_type("float32"))


def _float32_constant(values: Any) -> Code:
    return call("ops.constant", values, element_type("float32"))


def _value_of_level(node: Node, level: float, constants: Mapping[Value, Array]) -> Code:
    """Returns the number that a stored integer stands for.

    OpenVINO runs its low-precision passes only on a model in which that is a Constant.
    """
    x, scale, *zero_point = node.args
    known = all(setting in constants for setting in node.args[1:])
    if not known or node.attrs["block_size"] or 0 in scale.sizes:
        steps = _float32_constant(level)
        for zero in zero_point:
            steps = call("ops.subtract", steps, _as_float32(_spread(node, zero), zero.dtype))
        return call("ops.multiply", steps, _as_float32(_spread(node, scale), scale.dtype))
    offset = sum(constants[zero].astype("float32") for zero in zero_point)
    values = constants[scale].astype("float32") * (level - offset)
    axis = node.attrs["axis"]
    shape = [] if axis is None else [values.size if other == axis else 1 for other in range(x.rank)]
    return _float32_constant(values.reshape(shape).tolist())


def _quantize(node: Node, constants: Mapping[Value, Array]) -> Code:
    """Returns FakeQuantize and Convert, as in a quantised model. 16-bit floats can't hold every level."""
    x, (low, high) = node.args[0], dtypes.integer_limits(node.result.dtype)
    levels = float(low), float(high)
    bounds = [_value_of_level(node, level, constants) for level in levels]
    rounded = call(
        "ops.fake_quantize", _as_float32(x, x.dtype), *bounds, *map(_float32_constant, levels), high - low + 1
    )
    return call("ops.convert", rounded, element_type(node.result.dtype))


_NATIVE: dict[str, Translation] = {
    "openvino.Gather": _native_gather,
    "openvino.GatherElements": lambda node, *args: call(
        "opset6.gather_elements", *args, **_given(node, "axis")
    ),
    "openvino.GatherND": lambda node, *args: call(
        f"opset{node.attrs.get('version') or 8}.gather_nd", *args, **_given(node, "batch_dims")
    ),
    "openvino.Select": lambda node, *args: call("opset1.select", *args, **_given(node, "auto_broadcast")),
}

_SAME_ARGUMENTS = {
    "add": "ops.add",
    "sub": "ops.subtract",
    "mul": "ops.multiply",
    "min": "ops.minimum",
    "max": "ops.maximum",
    "mod": "ops.floor_mod",
    "less": "ops.less",
    "equal": "ops.equal",
    "less_equal": "ops.less_equal",
    "greater": "ops.greater",
    "greater_equal": "ops.greater_equal",
    "and": "ops.logical_and",
    "or": "ops.logical_or",
    "not": "ops.logical_not",
    "neg": "ops.negative",
    "relu": "ops.relu",
    "gather_nd": "ops.gather_nd",
    "where": "ops.select",
    "range": "opset1.range",
}

_PORTABLE: dict[str, Translation] = {
    "size": lambda node, x: _dimensions(x, node.attrs["axis"], node.attrs["axis"] + 1),
    "size_product": _size_product,
    "sizes": _sizes,
    "iota": _iota,
    "reshape": lambda node, x, *sizes: call("ops.reshape", x, _sizes(node, *sizes), special_zero=False),
    "broadcast": lambda node, x, *sizes: call("ops.broadcast", x, _sizes(node, *sizes)),
    "unsqueeze": _along("ops.unsqueeze", "axes"),
    "squeeze": _along("ops.squeeze", "axes"),
    "transpose": _along("ops.transpose", "perm"),
    "concat": lambda node, *xs: call("ops.concat", list(xs), node.attrs["axis"]),
    "cast": lambda node, x: call("ops.convert", x, element_type(node.result.dtype)),
    "reduce_sum": _reduction("ops.reduce_sum"),
    "reduce_max": _reduction("ops.reduce_max"),
    "gather": lambda node, *args: call("ops.gather", *args, _scalar(node.attrs["axis"])),
    "gather_elements": lambda node, *args: call("ops.gather_elements", *args, node.attrs["axis"]),
    "shape": _shape,
    "reshape_by": lambda node, *args: call("ops.reshape", *args, special_zero=not node.attrs["allowzero"]),
    "expand": lambda node, *args: call("ops.broadcast", *args, broadcast_spec="BIDIRECTIONAL"),
    "slice": _slice,
    "pad": _pad,
    "top_k": _top_k,
    "dequantize": _dequantize,
}
