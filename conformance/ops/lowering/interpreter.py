"""Runs a graph of portable ops in NumPy, strictly, so that a bad lowering is caught as ours."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from conformance.core import dtypes
from conformance.core.graph import SIZE, Graph, Node
from conformance.core.tensor import Array


class BrokenGraph(Exception):
    """A portable node was given what its contract forbids."""


def interpret(graph: Graph, feeds: Sequence[Array]) -> Array:
    return interpret_all(graph, feeds)[graph.result.name]


def interpret_all(graph: Graph, feeds: Sequence[Array]) -> dict[str, Array]:
    """Returns every value of the graph, by name."""
    values = {value.name: array for value, array in graph.constants.items()}
    values |= {value.name: array for value, array in zip(graph.inputs, feeds, strict=True)}
    for node in graph.nodes:
        result = evaluate(node, [values[arg.name] for arg in node.args])
        dtype = dtypes.name_of(result.dtype)
        if node.result.dtype != SIZE and (dtype, result.shape) != (node.result.dtype, node.result.sizes):
            raise BrokenGraph(f"{node.op} gave {dtype}{list(result.shape)} in place of {node.result}")
        values[node.result.name] = result
    return values


def evaluate(node: Node, args: Sequence[Array]) -> Array:
    return np.asarray(_KERNELS[node.op](node, *args))


def _shape(node: Node, sizes: Sequence[Array]) -> list[int]:
    remaining = iter(sizes)
    return [int(next(remaining)) if size is None else size for size in node.attrs["shape"]]


def _in_range(indices: Array, extents: Any) -> Array:
    if indices.dtype != np.int64 or ((indices < 0) | (indices >= np.array(extents, np.int64))).any():
        raise BrokenGraph("an index is out of range, or not int64")
    return indices


def _gather(node: Node, data: Array, indices: Array) -> Array:
    axis = node.attrs["axis"]
    at: tuple[Any, ...] = (*[slice(None)] * axis, _in_range(indices, data.shape[axis]), ...)
    return np.asarray(data[at])


def _gather_elements(node: Node, data: Array, indices: Array) -> Array:
    axis = node.attrs["axis"]
    if np.delete(data.shape, axis).tolist() != np.delete(indices.shape, axis).tolist():
        raise BrokenGraph("gather_elements got unequal axes")
    return np.take_along_axis(data, _in_range(indices, data.shape[axis]), axis)


def _gather_nd(node: Node, data: Array, indices: Array) -> Array:
    if not indices.shape[-1]:
        raise BrokenGraph("gather_nd got empty index tuples")
    return data[(*np.moveaxis(_in_range(indices, data.shape[: indices.shape[-1]]), -1, 0), ...)]


def _where(node: Node, condition: Array, x: Array, y: Array) -> Array:
    return np.where(np.broadcast_to(condition, np.broadcast_shapes(x.shape, y.shape)), x, y)


def _binary(function: Callable[[Array, Array], Array]) -> Callable[..., Array]:
    def kernel(node: Node, a: Array, b: Array) -> Array:
        if a.dtype != b.dtype:
            raise BrokenGraph(f"{node.op} got {a.dtype} and {b.dtype}")
        return function(a, b)

    return kernel


def _reduce(function: np.ufunc) -> Callable[..., Any]:
    return lambda node, x: function.reduce(x, node.attrs["axes"], x.dtype, keepdims=node.attrs["keepdims"])


def _slice(node: Node, x: Array, *bounds: Array) -> Array:
    for axis, kept in node.attrs["ranges"].items():
        x = x.take(np.array(kept, np.int64), axis)
    return x


def _pad(node: Node, x: Array, pads: Array, *value: Array) -> Array:
    for axis, (before, after) in enumerate(node.attrs["widths"]):
        size = x.shape[axis]
        at = np.arange(-before, size + after)
        if node.attrs["mode"] == "constant":
            fill = np.full((*x.shape[:axis], 1, *x.shape[axis + 1 :]), value[0] if value else 0, x.dtype)
            x, at = np.concatenate([x, fill], axis), np.where((at < 0) | (at >= size), size, at)
        elif node.attrs["mode"] == "reflect":
            at = size - 1 - np.abs(size - 1 - np.abs(at))
        x = x.take(at, axis, mode="clip")
    return x


def _top_k(node: Node, x: Array, k: Array) -> Array:
    axis, numbers = node.attrs["axis"], x.astype(np.float64)
    order = np.argsort(-numbers if node.attrs["largest"] else numbers, axis).take(range(k.item()), axis)
    return order if node.attrs["output"] == "indices" else np.take_along_axis(x, order, axis)


def _scale_and_zero_point(node: Node, x: Array, *settings: Array) -> list[Any]:
    """Returns both as float64, in shapes that broadcast to x's."""
    axis, block = node.attrs["axis"], node.attrs["block_size"]
    if axis is None:
        spread = [each.reshape(()) for each in settings]
    elif block:
        spread = [each.take(np.arange(x.shape[axis]) // block, axis) for each in settings]
    else:
        spread = [each.reshape(each.size, *(1 for _ in x.shape[axis + 1 :])) for each in settings]
    return [*(each.astype(np.float64) for each in spread), 0][:2]


def _quantize(node: Node, x: Array, *settings: Array) -> Array:
    scale, zero_point = _scale_and_zero_point(node, x, *settings)
    levels = np.rint(x.astype(np.float64) / scale) + zero_point
    return np.asarray(levels).astype(dtypes.to_numpy(node.result.dtype))


def _dequantize(node: Node, x: Array, *settings: Array) -> Array:
    scale, zero_point = _scale_and_zero_point(node, x, *settings)
    return np.asarray((x.astype(np.float64) - zero_point) * scale).astype(settings[0].dtype)


_KERNELS: dict[str, Any] = {
    "size": lambda node, x: x.shape[node.attrs["axis"]],
    "size_product": lambda node, *sizes: node.attrs["factor"] * math.prod(map(int, sizes)),
    "sizes": lambda node, *sizes: np.array(_shape(node, sizes), np.int64),
    "iota": lambda node, *sizes: np.arange(_shape(node, sizes)[0], dtype=np.int64),
    "reshape": lambda node, x, *sizes: x.reshape(_shape(node, sizes)),
    "broadcast": lambda node, x, *sizes: np.broadcast_to(x, _shape(node, sizes)),
    "unsqueeze": lambda node, x: np.expand_dims(x, node.attrs["axes"]),
    "squeeze": lambda node, x: x.squeeze(node.attrs["axes"]),
    "transpose": lambda node, x: x.transpose(node.attrs["perm"]),
    "concat": lambda node, *parts: np.concatenate(parts, node.attrs["axis"]),
    "cast": lambda node, x: x.astype(dtypes.to_numpy(node.result.dtype)),
    "add": _binary(np.add),
    "sub": _binary(np.subtract),
    "mul": _binary(np.multiply),
    "min": _binary(np.minimum),
    "max": _binary(np.maximum),
    "mod": _binary(np.mod),
    "less": _binary(np.less),
    "equal": _binary(np.equal),
    "less_equal": _binary(np.less_equal),
    "greater": _binary(np.greater),
    "greater_equal": _binary(np.greater_equal),
    "and": _binary(np.logical_and),
    "or": _binary(np.logical_or),
    "not": lambda node, x: np.logical_not(x),
    "neg": lambda node, x: np.negative(x),
    "relu": lambda node, x: np.maximum(x, np.zeros((), x.dtype)),
    "reduce_sum": _reduce(np.add),
    "reduce_max": _reduce(np.maximum),
    "gather": _gather,
    "gather_elements": _gather_elements,
    "gather_nd": _gather_nd,
    "where": _where,
    "shape": lambda node, x: np.array(x.shape[node.attrs["start"] : node.attrs["end"]], np.int64),
    "range": lambda node, start, limit, delta: np.arange(start, limit, delta, dtype=start.dtype),
    "reshape_by": lambda node, x, shape: x.reshape(node.result.sizes),
    "expand": lambda node, x, shape: np.broadcast_to(x, np.broadcast_shapes(x.shape, tuple(shape))),
    "slice": _slice,
    "pad": _pad,
    "top_k": _top_k,
    "quantize": _quantize,
    "dequantize": _dequantize,
}
