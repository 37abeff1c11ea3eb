"""Translates a graph into calls of JAX."""

from typing import Any

from conformance.core.errors import NotApplicable
from conformance.core.graph import Dim, Graph, Node, Symbol, Value, size_of
from conformance.targets.base import Job
from conformance.targets.calls import Expression, Translation, call, item, job_of_calls, ref, shape_entries
from conformance.targets.tensors import input_symbols


def jax_job(graph: Graph, *, symbolic: bool) -> Job:
    """Without `symbolic`, unknown dimensions take this case's sizes."""
    # A reshape to a shape that is a value can only be traced at the sizes that it turns out to have.
    dims = _Dims(graph, symbolic and all(node.op != "reshape_by" for node in graph.nodes))
    return job_of_calls(graph, _translate, dims.spell, constraints=dims.constraints())


class _Dims:
    """The inputs' dimensions as `jax.export` wants them: one symbol for all that must be equal."""

    def __init__(self, graph: Graph, symbolic: bool) -> None:
        self._graph = graph
        self._names = input_symbols(graph) if symbolic else {}
        if any(isinstance(self.spell(symbol), str) and size_of(symbol) == 0 for symbol in self._names):
            raise NotApplicable("a symbolic dimension of JAX can't be 0")

    def _resolve(self, dim: Dim) -> Dim:
        while isinstance(dim, Symbol) and self._graph.equals.get(dim, dim) != dim:
            dim = self._graph.equals[dim]
        return dim

    def spell(self, dim: Dim) -> int | str:
        dim = self._resolve(dim)
        return self._names.get(dim, size_of(dim))

    def constraints(self) -> list[str]:
        least = {(self.spell(symbol), size) for symbol, size in self._graph.minimums.items()}
        return sorted(f"{name} >= {size}" for name, size in least if isinstance(name, str) and size > 1)


def _translate(node: Node) -> Expression:
    if node.op == "stablehlo.gather":
        return _stablehlo_gather(node)
    if node.native:
        return _native(node)
    if node.op in _SAME_ARGUMENTS:
        return call(_SAME_ARGUMENTS[node.op], *node.args)
    return _PORTABLE[node.op](node, *node.args)


def _native(node: Node) -> Expression:
    """The op's name is its function's, and its attributes are that function's keywords."""
    keywords = {key: _tuples(value) for key, value in node.attrs.items() if value is not None}
    in_axes = keywords.pop("vmap", None)
    if "dimension_numbers" in keywords:
        keywords["dimension_numbers"] = _dimension_numbers(**keywords["dimension_numbers"])
    if node.op == "jax.numpy.take_along_axis":
        keywords["axis"] = node.attrs["axis"]  # None flattens, and isn't the default
    function = node.op.replace("jax.numpy.", "jnp.").replace("jax.lax.", "lax.")
    if in_axes is None:
        return call(function, *node.args, **keywords)
    mapped = call("jax.vmap", call("functools.partial", ref(function), **keywords), in_axes=in_axes)
    return call(mapped, *node.args)


def _tuples(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


def _dimension_numbers(**dims: Any) -> Expression:
    given = {key: tuple(axes or ()) for key, axes in dims.items() if axes or "batching" not in key}
    return call("lax.GatherDimensionNumbers", **given)


def _stablehlo_gather(node: Node) -> Expression:
    if node.attrs.get("vmap") is not None:
        raise NotApplicable("JAX has no rule that maps stablehlo.gather")
    # A gather makes no new dimension, so each unknown one can be read off an argument.
    lengths = {dim: _length(arg, axis) for arg in node.args for axis, dim in enumerate(arg.shape)}
    return call(
        "stablehlo_gather",
        *node.args,
        **{key: _tuples(value) for key, value in node.attrs["dimension_numbers"].items()},
        slice_sizes=tuple(node.attrs["slice_sizes"]),
        indices_are_sorted=bool(node.attrs.get("indices_are_sorted")),
        shape=tuple(lengths[dim] if isinstance(dim, Symbol) else dim for dim in node.result.shape),
        dtype=node.result.dtype,
    )


def _length(value: Value, axis: int) -> Expression:
    return item(ref(f"{value.name}.shape"), axis)


def _lax_gather(data: Value, indices: Any, whole: list[int], **dims: Any) -> Expression:
    """Takes all of each axis in `whole`, and one element of the others."""
    empty = [axis for axis in dims.get("operand_batching_dims", ()) if size_of(data.shape[axis]) == 0]
    sizes = tuple(_length(data, axis) if axis in whole + empty else 1 for axis in range(data.rank))
    # StableHLO forbids a slice of 1 from an empty axis, even where there is no index to read it.
    widths = [(0, int(size == 1 and dim == 0)) for size, dim in zip(sizes, data.sizes, strict=True)]
    operand = call("jnp.pad", data, widths) if (0, 1) in widths else data
    return call("lax.gather", operand, indices, _dimension_numbers(**dims), sizes, mode="promise_in_bounds")


def _gather(node: Node, data: Value, indices: Value) -> Expression:
    axis = node.attrs["axis"]
    return _lax_gather(
        data,
        call("lax.expand_dims", indices, (indices.rank,)),
        [other for other in range(data.rank) if other != axis],
        offset_dims=[*range(axis), *range(axis + indices.rank, node.result.rank)],
        collapsed_slice_dims=[axis],
        start_index_map=[axis],
    )


def _gather_elements(node: Node, data: Value, indices: Value) -> Expression:
    axis = node.attrs["axis"]
    others = [other for other in range(data.rank) if other != axis]
    return _lax_gather(
        data,
        call("lax.expand_dims", indices, (indices.rank,)),
        [],
        offset_dims=[],
        collapsed_slice_dims=[axis],
        start_index_map=[axis],
        operand_batching_dims=others,
        start_indices_batching_dims=others,
    )


def _gather_nd(node: Node, data: Value, indices: Value) -> Expression:
    depth = size_of(indices.shape[-1])
    return _lax_gather(
        data,
        indices,
        list(range(depth, data.rank)),
        offset_dims=range(indices.rank - 1, node.result.rank),
        collapsed_slice_dims=range(depth),
        start_index_map=range(depth),
    )


def _where(node: Node, condition: Value, x: Value, y: Value) -> Expression:
    # jnp.where would wrap the select in a jit, which converters may not look into.
    shape = call("jnp.broadcast_shapes", ref(f"{x.name}.shape"), ref(f"{y.name}.shape"))
    return call("lax.select", *(call("jnp.broadcast_to", arg, shape) for arg in (condition, x, y)))


def _shape(node: Node, x: Value) -> Expression:
    axes = range(x.rank)[node.attrs["start"] : node.attrs["end"]]
    return call("jnp.array", [_length(x, axis) for axis in axes], "int64")


def _range(node: Node, start: Value, limit: Value, delta: Value) -> Expression:
    steps = call("lax.iota", node.result.dtype, *node.result.sizes)
    return call("jnp.add", start, call("jnp.multiply", steps, delta))


def _reduction(node: Node) -> dict[str, Any]:
    return {"axis": tuple(node.attrs["axes"]), "keepdims": bool(node.attrs["keepdims"])}


_SAME_ARGUMENTS = {
    "add": "jnp.add",
    "sub": "jnp.subtract",
    "mul": "jnp.multiply",
    "min": "jnp.minimum",
    "max": "jnp.maximum",
    "mod": "jnp.mod",
    "less": "jnp.less",
    "neg": "jnp.negative",
}

_PORTABLE: dict[str, Translation] = {
    "size": lambda node, x: _length(x, node.attrs["axis"]),
    "size_product": lambda node, *sizes: call("math.prod", [*sizes, node.attrs["factor"]]),
    "sizes": lambda node, *sizes: call("jnp.array", shape_entries(node, sizes), "int64"),
    "iota": lambda node, *sizes: call("lax.iota", "int64", *shape_entries(node, sizes)),
    "reshape": lambda node, x, *sizes: call("lax.reshape", x, tuple(shape_entries(node, sizes))),
    "broadcast": lambda node, x, *sizes: call("jnp.broadcast_to", x, tuple(shape_entries(node, sizes))),
    "unsqueeze": lambda node, x: call("lax.expand_dims", x, tuple(node.attrs["axes"])),
    "squeeze": lambda node, x: call("lax.squeeze", x, tuple(node.attrs["axes"])),
    "transpose": lambda node, x: call("lax.transpose", x, tuple(node.attrs["perm"])),
    "concat": lambda node, *xs: call("lax.concatenate", list(xs), node.attrs["axis"]),
    "cast": lambda node, x: call("lax.convert_element_type", x, node.result.dtype),
    "relu": lambda node, x: call("jnp.maximum", x, call("jnp.zeros", (), x.dtype)),
    "reduce_sum": lambda node, x: call("jnp.sum", x, dtype=x.dtype, **_reduction(node)),
    "reduce_max": lambda node, x: call("jnp.max", x, **_reduction(node)),
    "gather": _gather,
    "gather_elements": _gather_elements,
    "gather_nd": _gather_nd,
    "where": _where,
    "shape": _shape,
    "range": _range,
    "reshape_by": lambda node, x, shape: call("lax.reshape", x, node.result.sizes),
}
