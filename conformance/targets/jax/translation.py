"""Translates a graph into the source of a JAX function."""

from collections.abc import Callable, Sequence
from textwrap import indent
from typing import Any

from conformance.core import dtypes
from conformance.core.errors import NotApplicable
from conformance.core.graph import Dim, Graph, Node, Symbol, Value, size_of
from conformance.ops.jax import subscripts
from conformance.targets.source import (
    Block,
    Code,
    Job,
    Translation,
    assignment,
    call,
    dtype_source,
    dtypes_in,
    imports,
    input_symbols,
    lines,
    literal,
    names_of,
    shape_entries,
    stating,
)

_STABLEHLO_GATHER = '''\
def lower_gather(context, *operands, slice_sizes, indices_are_sorted, shape, dtype, **dims):
    """Emits exactly this stablehlo.gather. Only StableHLO's verifier checks it."""
    sizes = [size if isinstance(size, int) else ir.ShapedType.get_dynamic_size() for size in shape]
    result = ir.RankedTensorType.get(sizes, mlir.dtype_to_ir_type(np.dtype(dtype)))
    attributes = {
        "dimension_numbers": stablehlo.GatherDimensionNumbers.get(**dims),
        "slice_sizes": ir.DenseI64ArrayAttr.get(slice_sizes),
        "indices_are_sorted": ir.BoolAttr.get(indices_are_sorted),
    }
    return list(ir.Operation.create("stablehlo.gather", [result], list(operands), attributes).results)

gather_p = Primitive("stablehlo_gather")
gather_p.def_impl(lambda *operands, **params: jax.jit(lambda *xs: gather_p.bind(*xs, **params))(*operands))
gather_p.def_abstract_eval(lambda *_, shape, dtype, **params: jax.core.ShapedArray(shape, np.dtype(dtype)))
mlir.register_lowering(gather_p, lower_gather)'''

LIBRARY = {
    **imports("jax", "math", "ml_dtypes"),
    "np": "import numpy as np",
    "jnp": "import jax.numpy as jnp",
    "lax": "from jax import lax",
    "export": "from jax import export",
    "Primitive": "from jax.extend.core import Primitive",
    "mlir": "from jax.interpreters import mlir",
    "ir": "from jaxlib.mlir import ir",
    "stablehlo": "from jaxlib.mlir.dialects import stablehlo",
    "gather_p": _STABLEHLO_GATHER,
}

# A native op is a call of the function of its name, with its args in order and its attributes as keywords.
# An op whose function takes its args in another way has a line here, which arranges them.
_ARGUMENTS: dict[str, Callable[..., tuple[Any, ...]]] = {
    "jax.lax.dynamic_slice": lambda operand, *starts: (operand, list(starts)),
}


class JaxFunction:
    """A graph as `function`, with its inputs' `types`. Unless `symbolic`, all sizes are this case's."""

    def __init__(self, graph: Graph, *, symbolic: bool) -> None:
        if dtypes.STRING in dtypes_in(graph):
            raise NotApplicable("JAX has no strings")
        if graph.unknown_ranks:
            raise NotApplicable("JAX has no inputs of unknown rank")
        self.graph = graph
        # A reshape to a shape that is a value can only be traced at the sizes that it turns out to have.
        symbolic = symbolic and all(node.op != "reshape_by" for node in graph.nodes)
        self._names = input_symbols(graph) if symbolic else {}
        self._unknown = [symbol for symbol in self._names if isinstance(self._spell(symbol), Code)]
        if any(size_of(symbol) == 0 for symbol in self._unknown):
            raise NotApplicable("a symbolic dimension of JAX can't be 0")

    def job(self, compiling: Sequence[Block], running: Sequence[Block], gives_bits: bool = False) -> Job:
        """Returns a job with these blocks, in which the function finds its constants."""
        constants = {value.name: array for value, array in self.graph.constants.items()}
        return Job(tuple(compiling), tuple(running), names_of(self.graph.inputs), constants, gives_bits)

    def definition(self) -> Block:
        """Returns the block that defines `function`."""
        body = [assignment(node.result.name, _translate(node)) for node in self.graph.nodes]
        header = f"def {call('function', *self.graph.inputs)}:"
        return Block(
            None, lines(header, indent(lines(*body, f"return {self.graph.result.name}"), "    ")) + "\n"
        )

    def types(self) -> Block:
        """Returns the block that defines `types`."""
        types = [
            call("jax.ShapeDtypeStruct", tuple(map(self._spell, value.shape)), dtype_source(value.dtype))
            for value in self.graph.inputs
        ]
        if not self._unknown:
            return Block(None, assignment("types", types))
        names = ", ".join(dict.fromkeys(str(self._spell(symbol)) for symbol in self._unknown))
        least = {(self._spell(symbol), size) for symbol, size in self.graph.minimums.items()}
        limits = sorted(f"{name} >= {size}" for name, size in least if isinstance(name, Code) and size > 1)
        symbols = assignment(f"[{names}]", call("export.symbolic_shape", names, constraints=tuple(limits)))
        return Block(None, lines(symbols, assignment("types", types)))

    def eagerly(self) -> Job:
        """Returns the job that calls the function without jit. Its shapes mustn't be symbolic."""
        arrays = [call("jax.device_put", value) for value in self.graph.inputs]
        run = Block("run", f"result = np.asarray({call('function', *arrays)})")
        return self.job([self.definition()], [run])

    def under_jit(self) -> Job:
        """Returns the job that has JAX compile the function and run it."""
        inputs = self.graph.inputs
        run = Block("run", f"result = np.asarray({call('compiled', *inputs)})")
        if not self._unknown:
            compiling = [
                Block("trace", "traced = jax.jit(function).trace(*types)"),
                stating("traced.out_info.shape"),
                Block("compile", "compiled = traced.lower().compile()"),
            ]
            return self.job([self.definition(), self.types(), *compiling], [run])
        exporting = [
            Block("trace", "exported = export.export(jax.jit(function))(*types)"),
            stating("exported.out_avals[0].shape"),
            Block(None, "jitted = jax.jit(exported.call)"),
        ]
        for_these_sizes = Block("compile", f"compiled = {call('jitted.lower', *inputs)}.compile()")
        return self.job([self.definition(), self.types(), *exporting], [for_these_sizes, run])

    def _spell(self, dim: Dim) -> int | Code:
        """Returns a dimension as `jax.export` wants it: one symbol for all that must be equal."""
        while isinstance(dim, Symbol) and self.graph.equals.get(dim, dim) != dim:
            dim = self.graph.equals[dim]
        return Code(self._names[dim]) if dim in self._names else size_of(dim)


def _translate(node: Node) -> Code | Value:
    if node.op == "stablehlo.gather":
        return _stablehlo_gather(node)
    if node.native:
        return _native(node)
    if node.op in _SAME_ARGUMENTS:
        return call(_SAME_ARGUMENTS[node.op], *node.args)
    return _PORTABLE[node.op](node, *node.args)


def _native(node: Node) -> Code:
    keywords = {key: _tuples(value) for key, value in node.attrs.items() if value is not None}
    in_axes = keywords.pop("vmap", None)
    if "dimension_numbers" in keywords:
        keywords["dimension_numbers"] = _dimension_numbers(**keywords["dimension_numbers"])
    if node.op == "jax.numpy.take_along_axis":
        keywords["axis"] = node.attrs["axis"]  # None flattens, and isn't the default
    if in_axes is None:
        return _native_call(node.op, node.args, keywords)
    names = [f"arg{position}" for position in range(len(node.args))]
    unmapped = _native_call(node.op, list(map(Code, names)), keywords)
    return call(call("jax.vmap", Code(f"lambda {', '.join(names)}: {unmapped}"), in_axes=in_axes), *node.args)


def _native_call(op: str, args: Sequence[Value | Code], keywords: dict[str, Any]) -> Code:
    if op == "jax.numpy.index":
        return _subscript(*args, **keywords)
    arrange: Callable[..., tuple[Any, ...]] = _ARGUMENTS.get(op, lambda *args: args)
    return call(op.replace("jax.numpy.", "jnp.").replace("jax.lax.", "lax."), *arrange(*args), **keywords)


def _subscript(x: Any, *indices: Any, subscript: str, wrap_negative_indices: bool, **keywords: Any) -> Code:
    # JAX takes no bare list for an index, and a constant would be NumPy's array and get NumPy's subscript.
    inside = subscripts.between_brackets(
        subscripts.parse(subscript), [*map(literal, indices)], "np.array({})"
    )
    array = call("jnp.asarray", x)
    if not wrap_negative_indices:
        keywords["wrap_negative_indices"] = False
    return call(f"{array}.at[{inside}].get", **keywords) if keywords else Code(f"{array}[{inside}]")


def _tuples(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


def _dimension_numbers(**dims: Any) -> Code:
    given = {key: tuple(axes or ()) for key, axes in dims.items() if axes or "batching" not in key}
    return call("lax.GatherDimensionNumbers", **given)


def _stablehlo_gather(node: Node) -> Code:
    if node.attrs.get("vmap") is not None:
        raise NotApplicable("JAX has no rule that maps stablehlo.gather")
    # A gather makes no new dimension, so each unknown one can be read off an argument.
    lengths = {dim: _length(arg, axis) for arg in node.args for axis, dim in enumerate(arg.shape)}
    dims = node.attrs["dimension_numbers"]
    return call(
        "gather_p.bind",
        *node.args,
        **{key: () if value is None else _tuples(value) for key, value in dims.items()},
        slice_sizes=tuple(node.attrs["slice_sizes"]),
        indices_are_sorted=bool(node.attrs.get("indices_are_sorted")),
        shape=tuple(lengths[dim] if isinstance(dim, Symbol) else dim for dim in node.result.shape),
        dtype=node.result.dtype,
    )


def _length(value: Value, axis: int) -> Code:
    return Code(f"{value.name}.shape[{axis}]")


def _lax_gather(data: Value, indices: Any, whole: list[int], **dims: Any) -> Code:
    """Returns a gather that takes all of each axis in `whole`, and one element of the others."""
    empty = [axis for axis in dims.get("operand_batching_dims", ()) if size_of(data.shape[axis]) == 0]
    sizes = tuple(_length(data, axis) if axis in whole + empty else 1 for axis in range(data.rank))
    # StableHLO forbids a slice of 1 from an empty axis, even where there is no index to read it.
    widths = [(0, int(size == 1 and dim == 0)) for size, dim in zip(sizes, data.sizes, strict=True)]
    operand = call("jnp.pad", data, widths) if (0, 1) in widths else data
    return call("lax.gather", operand, indices, _dimension_numbers(**dims), sizes, mode="promise_in_bounds")


def _gather(node: Node, data: Value, indices: Value) -> Code:
    axis = node.attrs["axis"]
    return _lax_gather(
        data,
        call("lax.expand_dims", indices, (indices.rank,)),
        [other for other in range(data.rank) if other != axis],
        offset_dims=[*range(axis), *range(axis + indices.rank, node.result.rank)],
        collapsed_slice_dims=[axis],
        start_index_map=[axis],
    )


def _gather_elements(node: Node, data: Value, indices: Value) -> Code:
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


def _gather_nd(node: Node, data: Value, indices: Value) -> Code:
    depth = size_of(indices.shape[-1])
    return _lax_gather(
        data,
        indices,
        list(range(depth, data.rank)),
        offset_dims=range(indices.rank - 1, node.result.rank),
        collapsed_slice_dims=range(depth),
        start_index_map=range(depth),
    )


def _where(node: Node, condition: Value, x: Value, y: Value) -> Code:
    # jnp.where would wrap the select in a jit, which converters may not look into.
    shape = call("jnp.broadcast_shapes", Code(f"{x.name}.shape"), Code(f"{y.name}.shape"))
    return call("lax.select", *(call("jnp.broadcast_to", arg, shape) for arg in (condition, x, y)))


def _shape(node: Node, x: Value) -> Code:
    axes = range(x.rank)[node.attrs["start"] : node.attrs["end"]]
    return call("jnp.array", [_length(x, axis) for axis in axes], "int64")


def _range(node: Node, start: Value, limit: Value, delta: Value) -> Code:
    steps = call("lax.iota", node.result.dtype, *node.result.sizes)
    return call("jnp.add", start, call("jnp.multiply", steps, delta))


def _expand(node: Node, x: Value, shape: Value) -> Code:
    lengths = {dim: _length(x, axis) for axis, dim in enumerate(x.shape) if isinstance(dim, Symbol)}
    sizes = tuple(lengths.get(dim, dim.size) if isinstance(dim, Symbol) else dim for dim in node.result.shape)
    return call("jnp.broadcast_to", x, sizes)


def _slice(node: Node, x: Value, *bounds: Value) -> Code:
    ranges: dict[int, range] = node.attrs["ranges"]
    parts = [
        (min(kept, default=0), max(kept, default=-1) + 1, abs(kept.step))
        if (kept := ranges.get(axis)) is not None
        else (0, _length(x, axis), 1)
        for axis in range(x.rank)
    ]
    starts, limits, strides = zip(*parts, strict=True)
    sliced = call("lax.slice", x, starts, limits, strides if max(strides) > 1 else None)
    backwards = tuple(sorted(axis for axis, kept in ranges.items() if kept.step < 0))
    return call("lax.rev", sliced, backwards) if backwards else sliced


def _pad(node: Node, x: Value, pads: Value, *value: Value) -> Code:
    if node.attrs["mode"] != "constant":
        return call("jnp.pad", x, node.attrs["widths"], mode=node.attrs["mode"])
    fill = value[0] if value else call("jnp.zeros", (), x.dtype)
    return call("lax.pad", x, fill, [(*pair, 0) for pair in node.attrs["widths"]])


def _top_k(node: Node, x: Value, k: Value) -> Code:
    axis, gives_indices = node.attrs["axis"], node.attrs["output"] == "indices"
    count, is_last = node.result.sizes[axis], axis == x.rank - 1
    if node.attrs["largest"]:
        both = call("lax.top_k", x if is_last else call("jnp.swapaxes", x, axis, -1), count)
        found = Code(f"{both}[{int(gives_indices)}]")
        found = found if is_last else call("jnp.swapaxes", found, axis, -1)
    else:
        ordered = call("jnp.argsort" if gives_indices else "jnp.sort", x, axis=axis)
        found = call("lax.slice_in_dim", ordered, 0, count, axis=axis)
    return call("lax.convert_element_type", found, "int64") if gives_indices else found


def _spread(node: Node, setting: Value) -> Code | Value:
    """Returns a scale or a zero point as floats, in a shape that broadcasts to the data's."""
    x, axis, block = node.args[0], node.attrs["axis"], node.attrs["block_size"]
    floats = _converted(setting, _working_dtype(node))
    if axis is None:
        return call("lax.squeeze", floats, (0,)) if setting.rank else floats
    if block:
        return call("lax.slice_in_dim", call("jnp.repeat", floats, block, axis), 0, x.sizes[axis], axis=axis)
    return call("lax.expand_dims", floats, tuple(other for other in range(x.rank) if other != axis))


def _converted(x: Value, dtype: str) -> Code | Value:
    return x if x.dtype == dtype else call("lax.convert_element_type", x, dtype)


def _working_dtype(node: Node) -> str:
    """Returns the float in which to quantise or dequantise. A 16-bit one can't hold every level."""
    return "float32" if node.op == "quantize" else node.result.dtype


def _quantize(node: Node, x: Value, scale: Value, *zero_point: Value) -> Code:
    levels = call("jnp.round", call("jnp.divide", _converted(x, _working_dtype(node)), _spread(node, scale)))
    if zero_point:
        levels = call("jnp.add", levels, _spread(node, *zero_point))
    clipped = call("jnp.clip", levels, *dtypes.integer_limits(node.result.dtype))
    return call("lax.convert_element_type", clipped, node.result.dtype)


def _dequantize(node: Node, x: Value, scale: Value, *zero_point: Value) -> Code:
    values = _converted(x, _working_dtype(node))
    if zero_point:
        values = call("jnp.subtract", values, _spread(node, *zero_point))
    return call("jnp.multiply", values, _spread(node, scale))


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
    "equal": "jnp.equal",
    "less_equal": "jnp.less_equal",
    "greater": "jnp.greater",
    "greater_equal": "jnp.greater_equal",
    "and": "jnp.logical_and",
    "or": "jnp.logical_or",
    "not": "jnp.logical_not",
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
    "expand": _expand,
    "slice": _slice,
    "pad": _pad,
    "top_k": _top_k,
    "quantize": _quantize,
    "dequantize": _dequantize,
}
