"""The graph of a JAX function. Importing this module imports JAX."""

import inspect
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import PurePath
from typing import Any

import jax
import numpy as np
from jax.extend import core, source_info_util

from conformance.core import dtypes
from conformance.core.literals import to_literal
from conformance.core.tensor import Array
from conformance.models.graph import Depth, Model, ModelGraph, ModelNode, ModelValue, Role, RunFailed
from conformance.models.jax.calls import MODES, RecordedCall, recording
from conformance.models.jax.graph import TARGETS, GraphBuilder, common_keys, fed_arrays
from conformance.ops.kinds.window_layout import DimensionNumbers
from conformance.ops.registry import FAMILY

_CALLS = ("jit", "pjit", "closed_call", "core_call", "custom_jvp_call", "custom_vjp_call", "remat2")
# What indexing does to a constant on its way to the gather. At `Depth.SITES` nothing else is ever run.
_FOLDED = {
    *("add", "sub", "mul", "div", "rem", "neg", "sign", "max", "min", "clamp", "and", "or", "not"),
    *("lt", "le", "gt", "ge", "eq", "ne", "select_n", "convert_element_type", "copy", "iota"),
    *("broadcast_in_dim", "reshape", "squeeze", "transpose", "concatenate", "slice", "rev"),
}
_COPIES = ("copy", "device_put", "stop_gradient", "name", "convert_element_type")  # if the dtype stays
_CALLBACKS = ("pure_callback", "ffi_call")
_OTHER_INDEXING = ("dynamic_update_slice", "select_and_gather_add", "get", "swap", "addupdate")
_POSITION_SLOTS = {"argmax": 0, "argmin": 0, "iota": 0, "top_k": 1, "approx_top_k": 1}
_NARROW = ("int8", "uint8", "int16", "uint16")
_TRANSFORMED = "It is the call as written, without the vmap or grad around it."


@dataclass(frozen=True)
class _Equation:
    eqn: Any
    args: tuple[str, ...]
    outs: tuple[str, ...]


@dataclass
class Trace:
    """A function's graph at one set of sizes, and what it takes to run it."""

    graph: ModelGraph
    input_types: Sequence[Any] = ()
    stored: dict[str, Any] = field(default_factory=dict)  # the literals and constants
    equations: list[_Equation] = field(default_factory=list)  # of the top region, with calls inlined


@dataclass(frozen=True)
class _Scope:
    path: str
    region: str = ""
    place: str = ""  # of the call into jax.numpy that leads here


def traced_model(function: Callable[..., Any], args: Sequence[Any], name: str, depth: Depth) -> Model:
    """Traces the function in this process, with the sizes of `args`."""
    trace = trace_of(function, args, name, depth)
    retrace = partial(_retraced, function, jax.tree.structure(tuple(args)), name, depth)
    return Model(trace.graph, TARGETS, partial(run_traced, trace, retrace))


def trace_of(function: Callable[..., Any], args: Sequence[Any], name: str, depth: Depth) -> Trace:
    with ExitStack() as stack:
        calls = {} if depth is Depth.SITES else stack.enter_context(recording())
        # A new function each time, or JAX would answer from an earlier trace with stale constants.
        body = jax.make_jaxpr(lambda *xs: function(*xs))(*args)
    walk = _Walk(depth, calls)
    for key, aval in zip(_input_names(function, args), body.in_avals, strict=True):
        walk.builder.input(key, _type(aval))
    graph = walk.builder.graph
    results = walk.body(body, graph.inputs, _Scope(name))
    graph.outputs += results
    return replace(walk.trace, graph=walk.builder.finished(), input_types=body.in_avals)


def _retraced(function: Callable[..., Any], tree: Any, name: str, depth: Depth, types: list[Any]) -> Trace:
    return trace_of(function, tree.unflatten(types), name, depth)


def run_traced(
    trace: Trace, retrace: Callable[[list[Any]], Trace], feed: Mapping[str, Array], wanted: Collection[str]
) -> dict[str, Array]:
    """Evaluates the top region one equation at a time, after tracing again if the feed has other sizes."""
    arrays = fed_arrays(trace.graph, feed)
    try:
        types = []
        for key, array, aval in zip(trace.graph.inputs, arrays, trace.input_types, strict=True):
            given = jax.typeof(array)
            if (given.dtype, given.ndim) != (aval.dtype, aval.ndim):
                raise RunFailed(f"{key} must be {aval.dtype} of rank {aval.ndim}, and is {given.str_short()}")
            types.append(jax.ShapeDtypeStruct(given.shape, aval.dtype, weak_type=aval.weak_type))
        fits = [item.shape for item in types] == [aval.shape for aval in trace.input_types]
        sized = trace if fits else retrace(types)
        keys = common_keys(trace.graph, sized.graph).intersection(wanted)
        keys = {key for key in keys if sized.graph.values[key].dtype in dtypes.KNOWN}
        known = _evaluated(sized, arrays, keys)
        return {key: np.asarray(known[key], sized.graph.values[key].dtype) for key in keys & known.keys()}
    except RunFailed:
        raise
    except Exception as error:  # the user's code may raise anything
        raise RunFailed(f"JAX says: {type(error).__name__}: {error}") from None


def _evaluated(trace: Trace, arrays: Sequence[Array], wanted: set[str]) -> dict[str, Any]:
    known = trace.stored | dict(zip(trace.graph.inputs, map(jax.numpy.asarray, arrays), strict=True))
    end = max((at + 1 for at, item in enumerate(trace.equations) if wanted & set(item.outs)), default=0)
    last_use = {key: at for at, item in enumerate(trace.equations[:end]) for key in (*item.outs, *item.args)}
    for at, item in enumerate(trace.equations[:end]):
        known.update(zip(item.outs, _bound(item.eqn, *(known[arg] for arg in item.args)), strict=True))
        for key in {*item.args, *item.outs} - wanted:
            if last_use[key] == at:
                del known[key]
    return known


def _bound(eqn: Any, *args: Any) -> Sequence[Any]:
    with eqn.ctx.manager:
        result = eqn.primitive.bind(*args, **eqn.primitive.get_bind_params(eqn.params))
    return list(result) if eqn.primitive.multiple_results else [result]


def _input_names(function: Callable[..., Any], args: Sequence[Any]) -> Iterator[str]:
    """Yields a name for each leaf of the args: its parameter's, and the way into it."""
    try:
        params = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        params = []
    names = [item.name for item in params if item.kind in (item.POSITIONAL_ONLY, item.POSITIONAL_OR_KEYWORD)]
    for at, arg in enumerate(args):
        for path, _ in jax.tree.leaves_with_path(arg):
            yield (names[at] if at < len(names) else f"arr_{at}") + jax.tree_util.keystr(path)


class _Walk:
    """Collects the nodes of a jaxpr and of those inside it."""

    def __init__(self, depth: Depth, calls: Mapping[str, RecordedCall]) -> None:
        self.builder = GraphBuilder(depth)
        self.trace = Trace(self.builder.graph)
        self._calls = calls
        self._added_alone: set[str] = set()

    def body(self, body: Any, args: Sequence[str], scope: _Scope) -> list[str]:
        """Adds a jaxpr whose leading args are `args`, and returns its results."""
        jaxpr = getattr(body, "jaxpr", body)
        keys: dict[Any, str] = dict(zip(jaxpr.invars, args, strict=False))
        for var, value in zip(jaxpr.constvars, getattr(body, "consts", ()), strict=False):
            keys[var] = self._stored(f"{scope.path}:constant", value, var.aval)

        def key_of(var: Any, reader: str) -> str:
            if isinstance(var, core.Literal):
                return self._stored(f"{reader}:literal", var.val, var.aval)
            if var not in keys:
                keys[var] = self.builder.value(f"{scope.path}:argument", _type(var.aval))
            return keys[var]

        for eqn in jaxpr.eqns:
            call = self._calls.get(eqn.params["name"]) if eqn.primitive.name == "jit" else None
            path = "/".join(filter(None, (scope.path, str(eqn.source_info.name_stack))))
            name = f"{path}/{call.label if call else _label(eqn)}"
            place = scope.place or _place(eqn)
            node = ModelNode(name, eqn.primitive.name, (), (), region=scope.region, place=place)
            node = replace(node, args=tuple(key_of(var, node.label) for var in eqn.invars))
            if call is None:
                outs = self._equation(eqn, node, scope)
            else:
                outs = self._recorded(call, eqn, node, replace(scope, path=path))
            keys.update(zip(eqn.outvars, outs, strict=True))
        return [key_of(var, scope.path) for var in jaxpr.outvars]

    def _stored(self, stem: str, value: Any, aval: Any) -> str:
        key = self.builder.value(stem, _type(aval))
        self.trace.stored[key] = value
        if not isinstance(value, jax.core.Tracer):
            self.builder.set_constant(key, lambda: value)
        return key

    def _with_results(self, eqn: Any, node: ModelNode) -> ModelNode:
        outs = tuple(self.builder.value(node.label, _type(var.aval)) for var in eqn.outvars)
        if not node.region:
            self.trace.equations.append(_Equation(eqn, node.args, outs))
        return replace(node, outs=outs)

    def _equation(self, eqn: Any, node: ModelNode, scope: _Scope) -> Sequence[str]:
        """Adds an equation's nodes, and returns its results."""
        builder, kind, has_context = self.builder, node.kind, self.builder.depth is not Depth.SITES
        bodies = list(_bodies(eqn, node.args))
        # jax.numpy's own functions are traced once, so their lines are those of the first caller.
        inner = _Scope(node.name, scope.region, node.place if _is_library_call(eqn) else scope.place)
        if kind in _CALLS and len(bodies) == 1:
            return self.body(*bodies[0], inner)
        if has_context and kind in _COPIES and _dtypes(eqn.invars) == _dtypes(eqn.outvars):
            return node.args
        for body, given in bodies:
            results = self.body(body, given, replace(inner, region=builder.unique(node.name)))
            builder.graph.outputs += results
        node = self._with_results(eqn, node)
        is_pure = bool(node.args) and not (bodies or eqn.effects or kind in _CALLBACKS)
        if kind in _FOLDED or (has_context and is_pure):
            builder.follow_constants(node.args, node.outs, partial(_bound, eqn))
        if kind in _POSITION_SLOTS:
            builder.set_position(node.outs[_POSITION_SLOTS[kind]])
        for arg, out in zip(node.args, node.outs, strict=True) if kind == "sort" else ():
            if builder.graph.values[arg].is_position:
                builder.set_position(out)
        if kind == "gather":
            builder.graph.nodes.append(_gather(node, eqn.params))
        elif kind == "select_n":
            builder.graph.nodes.append(replace(node, role=Role.UNDER_TEST, op="jax.lax.select_n"))
        elif kind == "dynamic_slice":
            builder.add_clamping_slice(node, list(map(_static, eqn.params["slice_sizes"])))
        elif kind.startswith(("scatter", "select_and_scatter")) or kind in _OTHER_INDEXING:
            builder.graph.nodes.append(replace(node, role=Role.UNCHECKED))
        else:
            builder.add_neighbour(node, kind, eqn.params)
        return node.outs

    def _recorded(self, call: RecordedCall, eqn: Any, node: ModelNode, scope: _Scope) -> Sequence[str]:
        """Adds a call as the user wrote it, or its primitives if vmap or grad has rewritten it."""
        builder, notes = self.builder, (call.fault,) if call.fault else ()
        node = replace(node, kind=call.op, role=Role.UNDER_TEST, op=call.op, attrs=call.attrs, notes=notes)
        if eqn.params["jaxpr"] is call.body:
            node = self._with_results(eqn, node)
            builder.follow_constants(node.args, node.outs, partial(_bound, eqn))
            builder.graph.nodes.append(replace(node, args=node.args[: call.arg_count]))
            return node.outs
        types = list(map(_type, call.body.in_avals[: call.arg_count]))
        is_narrow = any(types[at].dtype in _NARROW for at in FAMILY[call.op].index_args(len(types)))
        # The primitives would hide what JAX's Python does wrong here, so the call is also tested alone.
        if (call.fault or is_narrow) and eqn.params["name"] not in self._added_alone:
            self._added_alone.add(eqn.params["name"])
            args = tuple(builder.value(f"{node.label}:argument", item) for item in types)
            outs = (builder.value(f"{node.label}:alone", _type(call.body.out_avals[0])),)
            region = builder.unique(node.name)
            alone = replace(node, args=args, outs=outs, region=region, notes=(*notes, _TRANSFORMED))
            builder.graph.nodes.append(alone)
            builder.graph.outputs += outs
        return self.body(eqn.params["jaxpr"], node.args, replace(scope, place=node.place))


def _type(aval: Any) -> ModelValue:
    if not isinstance(aval, jax.core.ShapedArray):
        return ModelValue(problem="it is invalid: an input is not a tensor")
    return ModelValue(str(aval.dtype), tuple(map(_static, aval.shape)))


def _dtypes(variables: Sequence[Any]) -> list[str | None]:
    return [_type(var.aval).dtype for var in variables]


def _gather(node: ModelNode, params: dict[str, Any]) -> ModelNode:
    mode, numbers, fill = params["mode"].name, params["dimension_numbers"], params["fill_value"]
    if mode not in MODES:
        return replace(node, role=Role.UNDER_TEST, problem=f"specs have no mode {mode.lower()}")
    has_fill = fill is not None and MODES[mode] == "fill"
    attrs = {
        "dimension_numbers": {k: list(map(int, getattr(numbers, k))) for k in DimensionNumbers.model_fields},
        "slice_sizes": list(map(_static, params["slice_sizes"])),
        "mode": MODES[mode],
        "fill_value": to_literal(np.asarray(fill)) if has_fill else None,
        "indices_are_sorted": bool(params["indices_are_sorted"]),
        "unique_indices": bool(params["unique_indices"]),
    }
    return replace(node, role=Role.UNDER_TEST, op="jax.lax.gather", attrs=attrs)


def _bodies(eqn: Any, inputs: Sequence[str]) -> Iterator[tuple[Any, Sequence[str]]]:
    """Yields each inner jaxpr, with those of its leading args that stay the same throughout."""
    kind, params = eqn.primitive.name, eqn.params
    cond_count = params.get("cond_nconsts", 0)
    for key, param in params.items():
        if kind in _CALLS or kind == "cond":
            given = inputs[1:] if kind == "cond" else inputs
        elif key == "body_jaxpr":
            given = inputs[cond_count : cond_count + params.get("body_nconsts", 0)]
        else:
            given = inputs[: params.get("num_consts", cond_count) if kind in ("scan", "while") else 0]
        for item in param if isinstance(param, tuple | list) else [param]:
            if isinstance(item, core.Jaxpr | core.ClosedJaxpr):
                yield item, given


def _label(eqn: Any) -> str:
    name = eqn.params.get("name") if eqn.primitive.name in _CALLS else None
    return str(name or eqn.primitive.name).lstrip("_")


def _is_library_call(eqn: Any) -> bool:
    info = getattr(getattr(eqn.params.get("jaxpr"), "jaxpr", None), "debug_info", None)
    return PurePath(getattr(info, "func_filename", None) or "").is_relative_to(PurePath(jax.__file__).parent)


def _place(eqn: Any) -> str:
    """Returns the file and line of the user's code that made the equation, if there is one."""
    file, _, rest = str(source_info_util.summarize(eqn.source_info)).rpartition(" (")[0].partition(".py:")
    ours = f"{file}.py" == __file__  # the function is JAX's own, so the nearest other frame is the tracing
    return f"{PurePath(file).name}.py:{rest.partition(':')[0]}" if rest and not ours else ""


def _static(size: Any) -> int | None:
    return int(size) if isinstance(size, int | np.integer) else None
