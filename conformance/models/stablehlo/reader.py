"""The graph of a parsed StableHLO module. Importing this module imports JAX."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePath
from typing import Any

import numpy as np
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo

from conformance.core import dtypes
from conformance.core.errors import UsageError
from conformance.core.tensor import Array
from conformance.models.graph import Depth, ModelNode, ModelValue, Role
from conformance.models.jax.graph import GraphBuilder
from conformance.ops.kinds.window_layout import DimensionNumbers
from conformance.ops.spellings import parse_dtype

_GATHERS = ("stablehlo.gather", "stablehlo.dynamic_gather")
_GATHER_OR_SELECT = re.compile(r".*\.((dynamic_)?gather|(torch_index_|broadcast_)?select)(_v\d+)?")
_OTHER_INDEXING = re.compile(r".*\.((select_and_)?scatter|dynamic_update_slice|(real_)?dynamic_slice)")
_CALLEE_KEYS = {"func.call": "callee", "stablehlo.composite": "decomposition"}
_RETURNS = ("func.return", "stablehlo.return")
_IMPURE = ("stablehlo.custom_call", "stablehlo.rng", "stablehlo.infeed", "stablehlo.recv")
_EXPORT_WRAPPER = "_wrapped_jax_export_main"
_COMPARISONS = {"EQ": "equal", "NE": "not_equal", "LT": "less", "LE": "less_equal", "GT": "greater"}
_RENAMED = {
    **{name: name for name in ("add", "and", "or", "not", "clamp", "reshape")},
    **{"subtract": "sub", "multiply": "mul", "negate": "neg", "minimum": "min", "maximum": "max"},
    "convert": "convert_element_type",
}


@dataclass(frozen=True)
class EntryOp:
    """An op of the entry function, or of a function that it calls."""

    op: Any
    keys: dict[Any, str]  # of the values that it can see, in this call


def role_of(kind: str) -> Role:
    if _GATHER_OR_SELECT.fullmatch(kind):
        return Role.UNDER_TEST
    return Role.UNCHECKED if _OTHER_INDEXING.fullmatch(kind) else Role.OTHER


class ModuleWalk:
    """Collects the nodes of modules. The entry function is the first one's `main`, or its first function."""

    def __init__(self, depth: Depth, elided: Callable[[Any], bytes]) -> None:
        self.builder = GraphBuilder(depth)
        self.entry: Any = None
        self.entry_ops: list[EntryOp] = []
        self._elided = elided  # gives the bytes of a constant that wasn't parsed
        self._functions: dict[str, Any] = {}
        self._visited: set[str] = set()
        self._calling: list[str] = []

    def module(self, module: Any) -> None:
        ops = [view.operation for block in module.regions[0] for view in block]
        self._functions = {op.attributes["sym_name"].value: op for op in ops if op.name == "func.func"}
        self._visited = set()
        for name in sorted(self._functions, key=lambda name: name != "main"):
            if name not in self._visited and len(self._functions[name].regions[0].blocks):
                self._root(name)
        for op in ops:
            if op.name == "builtin.module":
                self.module(op)
            elif op.name.startswith("vhlo."):
                raise UsageError("the module is in VHLO, the serialised form; print it as StableHLO")

    def _root(self, name: str) -> None:
        """Adds a function that nothing has called. All but the entry function are regions of their own."""
        graph = self.builder.graph
        if self.entry is None:
            self.entry = self._functions[name]
            for position, argument in enumerate(self.entry.regions[0].blocks[0].arguments):
                self.builder.input(f"arg{position}", type_of(argument.type))
            results = self._call(name, graph.inputs, _Scope(name))
        else:
            results = self._call(name, [], _Scope(name, self.builder.unique(name)))
        graph.outputs += results

    def _call(self, name: str, args: Sequence[str], scope: "_Scope") -> list[str]:
        self._visited.add(name)
        self._calling.append(name)
        first, *others = self._functions[name].regions[0]
        keys = dict(zip(first.arguments, args, strict=False))
        results = self._block(first, keys, scope)
        for block in others:
            self._region(block, keys, scope)
        self._calling.pop()
        return [] if others else results

    def _region(self, block: Any, keys: dict[Any, str], scope: "_Scope") -> None:
        results = self._block(block, keys, replace(scope, region=self.builder.unique(scope.path)))
        self.builder.graph.outputs += results

    def _block(self, block: Any, keys: dict[Any, str], scope: "_Scope") -> list[str]:
        """Adds a block's nodes, and returns its results."""
        for op in (view.operation for view in block):
            for operand in op.operands:
                if operand not in keys:
                    keys[operand] = self.builder.value(f"{scope.path}:argument", type_of(operand.type))
            args = tuple(keys[operand] for operand in op.operands)
            if op.name in _RETURNS:
                return list(args)
            name, place = f"{scope.path}/{op.name.partition('.')[2]}", _place(op) or scope.place
            callee = op.attributes[_CALLEE_KEYS[op.name]].value if op.name in _CALLEE_KEYS else ""
            if self._can_enter(callee):
                path = scope.path if callee == _EXPORT_WRAPPER else f"{scope.path}/{callee.lstrip('_')}"
                results = self._call(callee, args, _Scope(path, scope.region, place))
                keys.update(zip(op.results, results, strict=False))
                continue
            for inner in (inner for region in op.regions for inner in region):
                self._region(inner, keys, replace(scope, path=name))
            outs = tuple(self.builder.value(name, type_of(result.type)) for result in op.results)
            keys.update(zip(op.results, outs, strict=True))
            if not scope.region:
                self.entry_ops.append(EntryOp(op, keys))
            self._add(op, ModelNode(name, op.name, args, outs, region=scope.region, place=place))
        return []

    def _can_enter(self, name: str) -> bool:
        has_body = name in self._functions and len(self._functions[name].regions[0].blocks) > 0
        return has_body and name not in self._calling

    def _add(self, op: Any, node: ModelNode) -> None:
        builder, values, role = self.builder, self.builder.graph.values, role_of(op.name)
        if op.name == "stablehlo.constant":
            builder.set_constant(node.outs[0], partial(self._stored, op, values[node.outs[0]]))
            return
        if op.name in _FOLDS:
            builder.follow_constants(node.args, node.outs, partial(_folded, op, values[node.outs[0]]))
        for out in _positions(node, [values[arg] for arg in node.args]):
            builder.set_position(out)
        if op.name == "stablehlo.dynamic_slice":
            builder.add_clamping_slice(node, list(op.attributes["slice_sizes"]))
        elif role is Role.UNDER_TEST:
            builder.graph.nodes.append(_under_test(op, replace(node, role=role), values))
        elif role is Role.UNCHECKED:
            builder.graph.nodes.append(replace(node, role=role))
        elif op.name == "stablehlo.reduce" and (kind := self._reduction(op, node)):
            axes = list(op.attributes["dimensions"])
            builder.add_neighbour(replace(node, args=node.args[:1]), kind, {"axes": axes})
        else:
            builder.add_neighbour(node, *_primitive(op))
        is_pure = op.name.startswith(("stablehlo.", "chlo.")) and op.name not in _IMPURE and not op.regions
        is_new = not any(values[out].constant for out in node.outs)
        if builder.depth is not Depth.SITES and is_pure and node.args and is_new:
            builder.follow_constants(node.args, node.outs, None)

    def _reduction(self, op: Any, node: ModelNode) -> str:
        """Returns JAX's name for a reduce that is a plain sum or maximum, or else nothing."""
        block = op.regions[0].blocks[0]
        body = [view.operation for view in block]
        start = self.builder.small_values(node.args[-1])
        if len(node.outs) != 1 or len(body) != 2 or start is None:
            return ""
        if set(body[0].operands) != set(block.arguments) or list(body[1].operands) != list(body[0].results):
            return ""
        dtype = start.dtype.name
        lowest = dtypes.integer_limits(dtype)[0] if dtype in dtypes.INTEGERS else -np.inf
        kinds = {("stablehlo.add", 0): "reduce_sum", ("stablehlo.maximum", lowest): "reduce_max"}
        keeps_dtype = self.builder.graph.values[node.outs[0]].dtype == dtype
        return kinds.get((body[0].name, start.item()), "") if keeps_dtype else ""

    def _stored(self, op: Any, result: ModelValue) -> Array:
        attribute, dtype = op.attributes["value"], dtypes.to_numpy(str(result.dtype))
        shape: Any = result.shape
        if not isinstance(attribute, ir.DenseElementsAttr):
            return np.frombuffer(self._elided(attribute), dtype).reshape(shape)
        if result.dtype in ("bfloat16", *dtypes.FLOAT8):  # which Python's buffers lack
            flat = _printed_floats(str(attribute), dtype)
            return flat.reshape(shape) if flat.size > 1 else np.full(shape, flat[0], dtype)
        return np.broadcast_to(np.array(ir.DenseElementsAttr(attribute)), shape).astype(dtype)


@dataclass(frozen=True)
class _Scope:
    path: str
    region: str = ""
    place: str = ""  # of the call, since the ops in jax.numpy's own functions have none


def _printed_floats(text: str, dtype: Any) -> Array:
    """Returns the elements of `dense<...>`, which has their bytes, or each as a decimal or as its bits."""
    elements = text.removeprefix("dense<").partition(">")[0]
    if elements.startswith('"'):
        return np.frombuffer(bytes.fromhex(elements.strip('"').removeprefix("0x")), dtype)
    bits = f"uint{8 * np.dtype(dtype).itemsize}"
    words = re.findall(r"[\w.+-]+", elements)
    return np.array([np.array(int(w, 16), bits).view(dtype) if "x" in w else float(w) for w in words], dtype)


def _positions(node: ModelNode, args: Sequence[ModelValue]) -> Sequence[str]:
    """Returns those of a node's results that hold sizes or positions."""
    if node.kind in ("stablehlo.iota", "stablehlo.dynamic_iota", "stablehlo.get_dimension_size"):
        return node.outs
    if node.kind in ("chlo.top_k", "mhlo.topk"):
        return node.outs[1:]
    # argsort and argmax carry an iota beside their data.
    if node.kind in ("stablehlo.sort", "stablehlo.reduce") and len(node.outs) > 1:
        return [out for arg, out in zip(args, node.outs, strict=False) if arg.is_position]
    return ()


def _under_test(op: Any, node: ModelNode, values: dict[str, ModelValue]) -> ModelNode:
    if op.name == "stablehlo.select":
        condition, on_true, on_false = node.args
        return replace(node, op="jax.lax.select_n", args=(condition, on_false, on_true))
    if op.name not in _GATHERS:
        return replace(node, problem=f"specs have no op {op.name}")
    written = stablehlo.GatherDimensionNumbers(op.attributes["dimension_numbers"])
    numbers = {key: getattr(written, key) for key in (*DimensionNumbers.model_fields, "index_vector_dim")}
    operand, result = values[node.args[0]], values[node.outs[0]]
    if op.name == "stablehlo.gather":
        slices = list(op.attributes["slice_sizes"])
    elif operand.shape is None or result.shape is None:
        return replace(node, problem=operand.problem or result.problem)
    else:  # the result's type shows the window
        dropped = numbers["collapsed_slice_dims"] + numbers["operand_batching_dims"]
        window = iter([result.shape[axis] for axis in numbers["offset_dims"]])
        slices = [1 if axis in dropped else next(window) for axis in range(len(operand.shape))]
    is_sorted = "indices_are_sorted" in op.attributes and op.attributes["indices_are_sorted"].value
    attrs = {"dimension_numbers": numbers, "slice_sizes": slices, "indices_are_sorted": is_sorted}
    return replace(node, op="stablehlo.gather", args=node.args[:2], attrs=attrs)


def _primitive(op: Any) -> tuple[str, dict[str, Any]]:
    """Returns the name and params of JAX's primitive that means the same, or no name."""
    dialect, _, name = op.name.partition(".")
    attributes = op.attributes
    if op.name in ("chlo.top_k", "mhlo.topk"):
        is_largest = "largest" not in attributes or attributes["largest"].value
        return "top_k" if is_largest else "", {"k": attributes["k"].value}
    match name if dialect == "stablehlo" else "":
        case "compare":
            order = attributes["compare_type"] if "compare_type" in attributes else None  # noqa: SIM401
            is_total = order is not None and stablehlo.ComparisonTypeAttr(order).value == "TOTALORDER"
            direction = stablehlo.ComparisonDirectionAttr(attributes["comparison_direction"]).value
            return "" if is_total else direction.lower(), {}
        case "broadcast_in_dim":
            return name, {"broadcast_dimensions": list(attributes["broadcast_dimensions"])}
        case "transpose":
            return name, {"permutation": list(attributes["permutation"])}
        case "concatenate":
            return name, {"dimension": attributes["dimension"].value}
        case "iota":
            return name, {"dimension": attributes["iota_dimension"].value}
        case "reverse":
            return "rev", {"dimensions": list(attributes["dimensions"])}
        case "slice":
            return name, {key: list(attributes[key]) for key in ("start_indices", "limit_indices", "strides")}
        case "pad":
            keys = ("edge_padding_low", "edge_padding_high", "interior_padding")
            return name, {"padding_config": list(zip(*(attributes[key] for key in keys), strict=True))}
        case other:
            return _RENAMED.get(other, ""), {}


def type_of(kind: Any) -> ModelValue:
    if not isinstance(kind, ir.RankedTensorType):
        return ModelValue(problem=f"the rank of {kind} is unknown")
    name = str(kind.element_type)
    shape = tuple(size if size >= 0 else None for size in kind.shape)
    try:
        # To OpenVINO, whose spellings we also read, f8E4M3 means MLIR's f8E4M3FN.
        return ModelValue(name if name == "f8E4M3" else parse_dtype(name), shape)
    except ValueError:
        return ModelValue(name, shape)


def _folded(op: Any, result: ModelValue, *arrays: Array) -> list[Array]:
    """Follows constant indices through what indexing does to them on their way to a gather."""
    sizes: Any = result.shape
    with np.errstate(all="ignore"):
        folded = np.broadcast_to(_FOLDS[op.name](op.attributes, sizes, *arrays), sizes)
        return [folded.astype(dtypes.to_numpy(str(result.dtype)))]


def _place(op: Any) -> str:
    """Returns the op's line in the source if the module has debug information, or else in the module."""
    match = re.search(r'"([^"]*)":(\d+)', str(op.location))
    if match is None:
        return ""
    return f"line {match[2]}" if match[1] == "-" else f"{PurePath(match[1]).name}:{match[2]}"


def _broadcast(attributes: Any, shape: list[int], x: Array) -> Array:
    axes = list(attributes["broadcast_dimensions"])
    sizes = dict(zip(axes, x.shape, strict=True))
    return x.transpose(np.argsort(axes)).reshape([sizes.get(axis, 1) for axis in range(len(shape))])


def _compare(attributes: Any, shape: list[int], a: Array, b: Array) -> Any:
    direction = stablehlo.ComparisonDirectionAttr(attributes["comparison_direction"]).value
    return getattr(np, _COMPARISONS.get(direction, "greater_equal"))(a, b)


def _elementwise(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda attributes, shape, *arrays: function(*arrays)


_FOLDS: dict[str, Callable[..., Any]] = {
    "stablehlo.iota": lambda attributes, shape: np.indices(shape)[attributes["iota_dimension"].value],
    "stablehlo.broadcast_in_dim": _broadcast,
    "stablehlo.reshape": lambda attributes, shape, x: x.reshape(shape),
    "stablehlo.transpose": lambda attributes, shape, x: x.transpose(list(attributes["permutation"])),
    "stablehlo.concatenate": lambda attributes, shape, *xs: np.concatenate(xs, attributes["dimension"].value),
    "stablehlo.compare": _compare,
    "stablehlo.convert": _elementwise(np.asarray),
    "stablehlo.select": _elementwise(np.where),
    "stablehlo.add": _elementwise(np.add),
    "stablehlo.subtract": _elementwise(np.subtract),
    "stablehlo.multiply": _elementwise(np.multiply),
    "stablehlo.maximum": _elementwise(np.maximum),
    "stablehlo.minimum": _elementwise(np.minimum),
    "stablehlo.and": _elementwise(np.bitwise_and),
    "stablehlo.or": _elementwise(np.bitwise_or),
}
