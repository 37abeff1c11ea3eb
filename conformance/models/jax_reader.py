"""The gathers and selects of a JAX function. Importing this module imports JAX."""

import functools
import importlib
import math
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path, PurePath
from typing import Any

import jax
import numpy as np
from jax.extend import core, source_info_util

from conformance.core import dtypes
from conformance.core.errors import UsageError
from conformance.core.literals import to_literal
from conformance.core.tensor import Array
from conformance.models.dynamic_sizes import DynamicSizes
from conformance.models.graph import MOST_KEPT_VALUES
from conformance.models.sites import (
    ModelSite,
    ModelSites,
    Operand,
    Skipped,
    Unusable,
    checked_dtype,
    flat_values,
)
from conformance.ops.kinds.window_layout import DimensionNumbers
from conformance.ops.registry import FAMILY

InputType = tuple[str, Sequence[int | str]]

_WIDE = ("int64", "uint64", "float64", "complex128")
_OPS = {"gather": "jax.lax.gather", "select_n": "jax.lax.select_n"}
_MODES = {"CLIP": "clip", "FILL_OR_DROP": "fill", "PROMISE_IN_BOUNDS": "promise_in_bounds"}
_CALLS = ("jit", "pjit", "closed_call", "core_call", "custom_jvp_call", "custom_vjp_call", "remat2")
# What indexing does to a constant on its way to the gather. Nothing else is ever run.
_FOLDED = {
    *("add", "sub", "mul", "div", "rem", "neg", "sign", "max", "min", "clamp", "and", "or", "not"),
    *("lt", "le", "gt", "ge", "eq", "ne", "select_n", "convert_element_type", "copy", "iota"),
    *("broadcast_in_dim", "reshape", "squeeze", "transpose", "concatenate", "slice", "rev"),
}


@dataclass(frozen=True)
class _Constant:
    read: Callable[[], Array | None]


_Known = _Constant | None


def sites_in_function(function: Callable[..., Any], args: Sequence[Any], name: str) -> ModelSites:
    """Traces the function and returns its gathers and selects, with the sizes of `args`."""
    found = ModelSites()
    # A new function each time, or JAX would answer from an earlier trace with stale constants.
    _walk(jax.make_jaxpr(lambda *xs: function(*xs))(*args), [], name, "", found)
    return found


def _walk(body: Any, args: Sequence[_Known], path: str, place: str, found: ModelSites) -> list[_Known]:
    """Adds a jaxpr's sites to `found`, and returns what is known of its results."""
    jaxpr = getattr(body, "jaxpr", body)
    known: dict[Any, _Known] = dict(zip(jaxpr.invars, args, strict=False))
    for var, value in zip(jaxpr.constvars, getattr(body, "consts", ()), strict=False):
        known[var] = None if isinstance(value, jax.core.Tracer) else _literal(value, var.aval)

    def look_up(var: Any) -> _Known:
        return _literal(var.val, var.aval) if isinstance(var, core.Literal) else known.get(var)

    for eqn in jaxpr.eqns:
        inputs, kind = [look_up(var) for var in eqn.invars], eqn.primitive.name
        name = "/".join(filter(None, (path, str(eqn.source_info.name_stack), _label(eqn))))
        if kind in _OPS:
            try:
                found.sites.append(_site(eqn, inputs, name, place or _place(eqn)))
            except Unusable as reason:
                found.skipped.append(Skipped(name, str(reason)))
        if kind in _FOLDED and all(inputs):
            known[eqn.outvars[0]] = _folded(eqn, [item for item in inputs if item])
        for inner, given in _bodies(eqn, inputs):
            # jax.numpy's own functions are traced once, so their lines are those of the first caller.
            inner_place = place or (_place(eqn) if _is_library_call(eqn) else "")
            results = _walk(inner, given, name, inner_place, found)
            if kind in _CALLS:
                known.update(zip(eqn.outvars, results, strict=False))
    return [look_up(var) for var in jaxpr.outvars]


def _bodies(eqn: Any, inputs: list[_Known]) -> Iterator[tuple[Any, list[_Known]]]:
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


def _could_be_indices(aval: Any) -> bool:
    shape = getattr(aval, "shape", None)
    if shape is None or not all(isinstance(size, int) for size in shape):
        return False
    return str(aval.dtype) in ("bool", *dtypes.INTEGERS) and math.prod(shape) <= MOST_KEPT_VALUES


def _literal(value: Any, aval: Any) -> _Constant:
    return _Constant(lambda: np.asarray(value, aval.dtype) if _could_be_indices(aval) else None)


def _folded(eqn: Any, inputs: list[_Constant]) -> _Constant:
    """Returns the result of an equation on constants, which is worked out only if it is read."""

    def read() -> Array | None:
        if not _could_be_indices(eqn.outvars[0].aval):
            return None
        try:
            arrays = [item.read() for item in inputs]
            if any(array is None for array in arrays):
                return None
            return np.asarray(eqn.primitive.bind(*arrays, **eqn.params))
        except Exception:  # such as under the caller's own trace; the case then says that it generates them
            return None

    return _Constant(cache(read))


def _site(eqn: Any, inputs: list[_Known], name: str, place: str) -> ModelSite:
    op = _OPS[eqn.primitive.name]
    index_args = FAMILY[op].index_args(len(inputs))
    operands = tuple(
        Operand(
            checked_dtype(str(var.aval.dtype)),
            tuple(map(_static, var.aval.shape)),
            constant is not None,
            flat_values(constant.read()) if constant and position in index_args else None,
        )
        for position, (var, constant) in enumerate(zip(eqn.invars, inputs, strict=True))
    )
    return ModelSite(name, op, _gather_attrs(eqn.params) if op == _OPS["gather"] else {}, operands, place)


def _static(size: Any) -> int | None:
    return int(size) if isinstance(size, int | np.integer) else None


def _gather_attrs(params: dict[str, Any]) -> dict[str, Any]:
    mode, numbers, fill = params["mode"].name, params["dimension_numbers"], params["fill_value"]
    if mode not in _MODES:
        raise Unusable(f"specs have no mode {mode.lower()}")
    has_fill = fill is not None and _MODES[mode] == "fill"
    return {
        "dimension_numbers": {k: list(map(int, getattr(numbers, k))) for k in DimensionNumbers.model_fields},
        "slice_sizes": list(map(_static, params["slice_sizes"])),
        "mode": _MODES[mode],
        "fill_value": to_literal(np.asarray(fill)) if has_fill else None,
        "indices_are_sorted": bool(params["indices_are_sorted"]),
        "unique_indices": bool(params["unique_indices"]),
    }


def sites_in_named_function(
    reference: str, inputs: Sequence[InputType], sizes: Mapping[str, int]
) -> ModelSites:
    """Imports `module:function` and traces it in both trials, to find its dynamic axes.

    It changes `sys.path` and JAX's settings, so it is for the JAX process.
    """
    dynamic = DynamicSizes(sizes)
    shapes = [[(d, d) if isinstance(d, int) else dynamic.pair(d) for d in shape] for _, shape in inputs]
    dynamic.check_chosen()
    function = _function(reference)
    if any(dtype in _WIDE for dtype, _ in inputs):
        jax.config.update("jax_enable_x64", True)

    def trace(trial: int) -> ModelSites:
        args = [
            jax.ShapeDtypeStruct([dim[trial] for dim in shape], dtypes.to_numpy(dtype))
            for (dtype, _), shape in zip(inputs, shapes, strict=True)
        ]
        try:
            return sites_in_function(function, args, reference.rpartition(":")[2])
        except (Exception, SystemExit) as error:
            chosen = ", ".join(f"{name}={pair[trial]}" for name, pair in dynamic.named.items())
            at = f" at {chosen} (--size sets these)" if chosen else ""
            given = f"with the {len(args)} inputs given by --input{at}"
            raise UsageError(f"can't trace {reference} {given}: {_error_text(error)}") from None

    first = trace(0)
    if not dynamic.named:
        return first
    try:
        others = trace(1).sites
    except UsageError:
        others = []
    if list(map(_without_sizes, others)) != list(map(_without_sizes, first.sites)):
        note = "Its axes are static here, since the function differs or fails at other sizes."
        return replace(first, sites=[site.noting(note) for site in first.sites])
    return replace(
        first, sites=[_with_dynamic_axes(*pair, dynamic) for pair in zip(first.sites, others, strict=True)]
    )


def _function(reference: str) -> Callable[..., Any]:
    module, _, name = reference.rpartition(":")
    is_file = module.endswith(".py")
    if is_file and not Path(module).is_file():
        raise UsageError(f"can't import {module}: there is no such file")
    sys.path.insert(0, str(Path.cwd()))
    if is_file:
        sys.path.insert(0, str(Path(module).resolve().parent))
    try:
        loaded = importlib.import_module(Path(module).stem if is_file else module)
    except (Exception, SystemExit) as error:
        raise UsageError(f"can't import {module}: {_error_text(error)}") from None
    try:
        function: object = functools.reduce(getattr, name.split("."), loaded)
    except AttributeError:
        raise UsageError(f"{getattr(loaded, '__file__', module)} has no {name}") from None
    if not callable(function):
        raise UsageError(f"{reference} is a {type(function).__name__}, not a function")
    return function


def _error_text(error: BaseException) -> str:
    """Returns the error's type and message, and the last line of the user's code that led to it."""
    ours = (
        str(Path(jax.__file__).parent),
        str(Path(__file__).parent),
        str(Path(importlib.__file__).parent),
        "<",
    )
    frames = [
        frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith(ours)
    ]
    place = f" (at {frames[-1].filename}:{frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}{place}"


def _without_sizes(site: ModelSite) -> object:
    types = [(operand.dtype, len(operand.shape)) for operand in site.operands]
    return site.node, site.attrs.get("dimension_numbers"), types


def _with_dynamic_axes(first: ModelSite, second: ModelSite, dynamic: DynamicSizes) -> ModelSite:
    """Returns the first trial's site, with each axis dynamic whose size differs in the second."""
    operands = tuple(_operand(*pair, dynamic) for pair in zip(first.operands, second.operands, strict=True))
    site = replace(first, operands=operands)
    if "slice_sizes" not in site.attrs:
        return site
    slices = zip(first.attrs["slice_sizes"], second.attrs["slice_sizes"], operands[0].sizes, strict=True)
    sizes = [None if one != other and one == whole else one for one, other, whole in slices]
    return replace(site, attrs=site.attrs | {"slice_sizes": sizes})


def _operand(first: Operand, second: Operand, dynamic: DynamicSizes) -> Operand:
    if first == second:
        return first
    return Operand(first.dtype, tuple(map(dynamic.dim, zip(first.sizes, second.sizes, strict=True))))
