"""Builds a graph of portable ops, keeping track of which dimensions are dynamic."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from conformance.core import dtypes
from conformance.core.graph import SIZE, Dim, Graph, Node, Symbol, Value, size_of
from conformance.core.tensor import Array, Shape, Tensor
from conformance.ops.lowering.dimensions import Dimensions


class Builder:
    """Collects nodes. The layout methods leave out one that would change nothing; `node` never does."""

    def __init__(self) -> None:
        self.dims = Dimensions()
        # This case's shape of the step being lowered, for ops whose shape depends on values.
        self.result_sizes: Shape = ()
        self.case_args: Sequence[Tensor] = ()  # and the args that the step has in this case
        self.further_outputs: list[Value] = []
        self._inputs: list[Value] = []
        self._constants: dict[Value, Array] = {}
        self._nodes: list[Node] = []
        # For each symbol, its size as a value, or else the axis from which that can be read.
        self._sizes: dict[Symbol, Value | tuple[Value, int]] = {}

    def input(self, name: str, dtype: str, shape: Sequence[Dim]) -> Value:
        self._inputs.append(self._remember(Value(name, dtype, tuple(shape))))
        return self._inputs[-1]

    def constant(self, array: Array, name: str | None = None) -> Value:
        value = Value(name or f"c{len(self._constants)}", dtypes.name_of(array.dtype), array.shape)
        self._constants[value] = array
        return value

    def integers(self, values: Any) -> Value:
        array = np.asarray(values, np.int64)
        # Some readers mistake an empty constant for a scalar, which would hide the gather under test.
        return self.constant(array) if array.size else self.zeros(array.shape)

    def zeros(self, shape: Sequence[Dim]) -> Value:
        return self.broadcast(self.integers(0), shape)

    def values_of(self, value: Value) -> Array | None:
        return self._constants.get(value)

    def node(
        self, op: str, args: Sequence[Value], dtype: str, shape: Sequence[Dim], /, **attrs: Any
    ) -> Value:
        result = self._remember(Value(f"v{len(self._nodes)}", dtype, tuple(shape)))
        self._nodes.append(Node(op, tuple(args), attrs, result))
        return result

    def type_of(self, build: Callable[[], Value]) -> Value:
        """Returns what `build` gives, and keeps its demands on the dimensions but not its nodes."""
        node_count, sizes = len(self._nodes), dict(self._sizes)
        result = build()
        del self._nodes[node_count:]
        self._sizes = sizes
        return result

    def finish(self, result: Value) -> Graph:
        inputs = tuple(self._inputs)  # each is fed, even if no node reads it
        whole = Graph(inputs, self._constants, tuple(self._nodes), self.dims.equals(), self.dims.minimums())
        return replace(whole.returning([result, *self.further_outputs]), inputs=inputs)

    def sizes(self, shape: Sequence[Dim], plus: Sequence[int] | None = None) -> Value:
        """Returns `shape + plus` as an int64 vector."""
        offsets = plus or [0 for _ in shape]
        if all(isinstance(dim, int) for dim in shape):
            return self.integers([size_of(dim) + offset for dim, offset in zip(shape, offsets, strict=True)])
        vector = self._shaped("sizes", (), "int64", shape, result_shape=(len(shape),))
        return self.binary("add", vector, self.integers(offsets)) if any(offsets) else vector

    def size(self, dim: Dim, plus: int = 0) -> Value:
        """Returns `dim + plus` as an int64 scalar."""
        if isinstance(dim, int):
            return self.integers(dim + plus)
        return self.squeeze(self.sizes([dim], [plus]), [0])

    def product(self, shape: Sequence[Dim]) -> Dim:
        symbols = [dim for dim in shape if isinstance(dim, Symbol)]
        if len(shape) == 1:
            return shape[0]
        result = self.dims.derive(math.prod(map(size_of, shape)), symbols)
        if isinstance(result, Symbol):
            factor = math.prod(dim for dim in shape if isinstance(dim, int))
            parts = [self._size(symbol) for symbol in symbols]
            self._sizes[result] = self.node("size_product", parts, SIZE, (), factor=factor)
        return result

    def iota(self, dim: Dim, *, axis: int = 0, rank: int = 1) -> Value:
        """Returns 0, 1, ... along one axis; the other axes have size 1."""
        others = [other for other in range(rank) if other != axis]
        if isinstance(dim, int):
            return self.integers(np.expand_dims(np.arange(dim), others))
        return self.unsqueeze(self._shaped("iota", (), "int64", (dim,)), others)

    def reshape(self, x: Value, shape: Sequence[Dim]) -> Value:
        return x if x.shape == tuple(shape) else self._shaped("reshape", (x,), x.dtype, shape)

    def broadcast(self, x: Value, shape: Sequence[Dim]) -> Value:
        self.dims.broadcast(shape, x.shape)
        return x if x.shape == tuple(shape) else self._shaped("broadcast", (x,), x.dtype, shape)

    def unsqueeze(self, x: Value, axes: Sequence[int]) -> Value:
        dims = iter(x.shape)
        shape = [1 if axis in axes else next(dims) for axis in range(x.rank + len(axes))]
        return self.node("unsqueeze", [x], x.dtype, shape, axes=tuple(sorted(axes))) if axes else x

    def squeeze(self, x: Value, axes: Sequence[int]) -> Value:
        shape = [dim for axis, dim in enumerate(x.shape) if axis not in axes]
        return self.node("squeeze", [x], x.dtype, shape, axes=tuple(sorted(axes))) if axes else x

    def transpose(self, x: Value, perm: Sequence[int]) -> Value:
        if list(perm) == sorted(perm):
            return x
        return self.node("transpose", [x], x.dtype, [x.shape[axis] for axis in perm], perm=tuple(perm))

    def concat(self, parts: Sequence[Value], axis: int) -> Value:
        first = parts[0]
        if len(parts) == 1:
            return first
        for part in parts[1:]:
            self.tie_other_axes(first, part, axis)
        lengths = [part.shape[axis] for part in parts]
        length = self.dims.derive(sum(map(size_of, lengths)), lengths)
        shape = (*first.shape[:axis], length, *first.shape[axis + 1 :])
        return self.node("concat", parts, first.dtype, shape, axis=axis)

    def stack(self, parts: Sequence[Value]) -> Value:
        return self.concat([self.unsqueeze(part, [0]) for part in parts], 0)

    def cast(self, x: Value, dtype: str) -> Value:
        return x if x.dtype == dtype else self.node("cast", [x], dtype, x.shape)

    def binary(self, op: str, a: Value, b: Value) -> Value:
        dtype = "bool" if op == "less" else a.dtype
        return self.node(op, [a, b], dtype, self.dims.broadcast(a.shape, b.shape))

    def reduce(self, op: str, x: Value, axes: Sequence[int], *, keepdims: bool) -> Value:
        shape = [
            1 if axis in axes else dim for axis, dim in enumerate(x.shape) if keepdims or axis not in axes
        ]
        return self.node(op, [x], x.dtype, shape, axes=tuple(sorted(axes)), keepdims=keepdims)

    def gather(self, data: Value, indices: Value, axis: int) -> Value:
        shape = data.shape[:axis] + indices.shape + data.shape[axis + 1 :]
        return self.node("gather", [data, indices], data.dtype, shape, axis=axis)

    def gather_elements(self, data: Value, indices: Value, axis: int) -> Value:
        self.tie_other_axes(data, indices, axis)
        return self.node("gather_elements", [data, indices], data.dtype, indices.shape, axis=axis)

    def gather_nd(self, data: Value, indices: Value) -> Value:
        shape = indices.shape[:-1] + data.shape[indices.sizes[-1] :]
        return self.node("gather_nd", [data, indices], data.dtype, shape)

    def tie_other_axes(self, first: Value, second: Value, axis: int) -> None:
        for other, pair in enumerate(zip(first.shape, second.shape, strict=True)):
            if other != axis:
                self.dims.tie(*pair)

    def _shaped(
        self,
        op: str,
        args: Sequence[Value],
        dtype: str,
        shape: Sequence[Dim],
        result_shape: Sequence[Dim] | None = None,
    ) -> Value:
        sizes = [self._size(dim) for dim in shape if isinstance(dim, Symbol)]
        known = tuple(dim if isinstance(dim, int) else None for dim in shape)
        return self.node(op, [*args, *sizes], dtype, result_shape or shape, shape=known)

    def _size(self, symbol: Symbol) -> Value:
        size = self._sizes[symbol]
        if isinstance(size, tuple):
            size = self._sizes[symbol] = self.node("size", [size[0]], SIZE, (), axis=size[1])
        return size

    def _remember(self, value: Value) -> Value:
        for axis, dim in enumerate(value.shape):
            if isinstance(dim, Symbol):
                self._sizes.setdefault(dim, (value, axis))
        return value
