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
        result = np.asarray(_KERNELS[node.op](node, *(values[arg.name] for arg in node.args)))
        dtype = dtypes.name_of(result.dtype)
        if node.result.dtype != SIZE and (dtype, result.shape) != (node.result.dtype, node.result.sizes):
            raise BrokenGraph(f"{node.op} gave {dtype}{list(result.shape)} in place of {node.result}")
        values[node.result.name] = result
    return values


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
}
