"""Translates a graph into calls that build a model from OpenVINO's own opset."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import groupby

from conformance.core.errors import NotApplicable
from conformance.core.graph import SIZE, Graph, Node, Symbol, Value
from conformance.targets.base import Job
from conformance.targets.calls import Expression, Translation, call, job_of_calls, ref, shape_entries
from conformance.targets.workers.openvino_types import ELEMENT_TYPES


def openvino_job(graph: Graph) -> Job:
    for value in (*graph.inputs, *graph.constants, *(node.result for node in graph.nodes)):
        if value.dtype != SIZE and value.dtype not in ELEMENT_TYPES:
            raise NotApplicable(f"OpenVINO's opset has no {value.dtype}")
    return job_of_calls(graph, _translate, lambda dim: -1 if isinstance(dim, Symbol) else dim)


def _translate(node: Node) -> Expression:
    if node.op in _SAME_ARGUMENTS:
        return call(_SAME_ARGUMENTS[node.op], *node.args)
    return (_NATIVE if node.native else _PORTABLE)[node.op](node, *node.args)


def _scalar(value: int) -> Expression:
    return call("ops.constant", value, ref("ov.Type.i64"))


def _vector(values: Sequence[int]) -> Expression:
    if not values:  # ops.constant can't be trusted with an empty list
        return call("Constant", ref("ov.Type.i64"), call("ov.Shape", [0]), [])
    return call("ops.constant", list(values), ref("ov.Type.i64"))


def _given(node: Node, *names: str) -> dict[str, Expression]:
    return {name: node.attrs[name] for name in names if node.attrs.get(name) is not None}


def _native_gather(node: Node, data: Value, indices: Value) -> Expression:
    version, axis = node.attrs.get("version") or 8, _scalar(node.attrs.get("axis") or 0)
    if version != 1:
        return call(f"opset{version}.gather", data, indices, axis, **_given(node, "batch_dims"))
    if node.attrs.get("batch_dims"):
        raise NotApplicable("version 1 of OpenVINO's Gather has nowhere to put batch_dims")
    return call("opset1.gather", data, indices, axis)


def _dimensions(x: Value, start: int, end: int) -> Expression:
    """A size is a vector of one element, ready to be joined into a shape."""
    return call("ops.slice", call("ops.shape_of", x), _vector([start]), _vector([end]), _vector([1]))


def _shape(node: Node, x: Value) -> Expression:
    axes = range(x.rank)[node.attrs["start"] : node.attrs["end"]]
    if len(axes) == x.rank:
        return call("ops.shape_of", x)
    return _dimensions(x, axes.start, axes.stop)


def _sizes(node: Node, *sizes: Value) -> Expression:
    parts: list[Expression] = []
    for known, run in groupby(shape_entries(node, sizes), lambda entry: not isinstance(entry, Value)):
        entries: list[Expression] = list(run)
        parts += [_vector(entries)] if known else entries
    if not parts:
        return _vector([])
    return parts[0] if len(parts) == 1 else call("ops.concat", parts, 0)


def _size_product(node: Node, *sizes: Value) -> Expression:
    factors = [*sizes, _vector([node.attrs["factor"]])]
    return reduce(lambda product, factor: call("ops.multiply", product, factor), factors)


def _iota(node: Node, *sizes: Value) -> Expression:
    limit = call("ops.squeeze", *sizes, _vector([0])) if sizes else _scalar(node.attrs["shape"][0])
    return call("opset1.range", _scalar(0), limit, _scalar(1))


def _along(function: str, attribute: str) -> Callable[[Node, Value], Expression]:
    def translate(node: Node, x: Value) -> Expression:
        # To OpenVINO, an empty list of axes means all of them.
        return call(function, x, _vector(node.attrs[attribute])) if node.attrs[attribute] else x

    return translate


def _reduction(function: str) -> Callable[[Node, Value], Expression]:
    return lambda node, x: call(function, x, _vector(node.attrs["axes"]), bool(node.attrs["keepdims"]))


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
    "cast": lambda node, x: call("ops.convert", x, ref(f"ov.Type.{ELEMENT_TYPES[node.result.dtype]}")),
    "reduce_sum": _reduction("ops.reduce_sum"),
    "reduce_max": _reduction("ops.reduce_max"),
    "gather": lambda node, *args: call("ops.gather", *args, _scalar(node.attrs["axis"])),
    "gather_elements": lambda node, *args: call("ops.gather_elements", *args, node.attrs["axis"]),
    "shape": _shape,
    "reshape_by": lambda node, *args: call("ops.reshape", *args, special_zero=not node.attrs["allowzero"]),
}
