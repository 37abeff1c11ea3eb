"""The calls of jax.numpy and jax.lax that specs have, recorded while a function is traced.

Several of JAX's bugs are in its Python, so a jaxpr is already wrong, or there is none. Each such call is
therefore wrapped in a `jit` of its own, whose first args are those of specs' op. vmap and grad rewrite a
`jit` like any other, and the reader then sees the primitives inside it. Importing this module imports JAX.
"""

import functools
import itertools
import operator
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax._src.numpy import indexing
from jax.extend import source_info_util

from conformance.core import dtypes
from conformance.core.literals import to_literal
from conformance.core.tensor import Array, Tensor
from conformance.ops.jax.subscripts import NAMES, IndexArg, Part, spell
from conformance.ops.registry import FAMILY

MODES = {"CLIP": "clip", "FILL_OR_DROP": "fill", "PROMISE_IN_BOUNDS": "promise_in_bounds"}

source_info_util.register_exclusion(__file__)  # or our wrappers would be each call's place
# Part of the key of JAX's caches, so no trace passes between a recording and the user's own work.
_RECORDING = jax.make_user_context(None)
_NUMBERS = itertools.count(1)
_PATCHING = threading.RLock()


@dataclass(frozen=True)
class _Spelling:
    """A call in the terms of specs."""

    op: str
    label: str  # as its primitive is named in a plain trace
    args: list[Any]
    attrs: dict[str, Any]


@dataclass(frozen=True)
class RecordedCall:
    op: str
    label: str
    attrs: dict[str, Any]
    body: Any  # the jaxpr of its `jit`. An equation with another one has been through vmap or grad.
    arg_count: int
    fault: str  # what JAX did wrong while tracing it. If anything, the body asks our oracle instead.


class _NotInSpecs(Exception):
    """The call is left to its primitives."""


@contextmanager
def recording() -> Iterator[dict[str, RecordedCall]]:
    """Records calls in this thread, each by the name of its `jit`."""
    calls: dict[str, RecordedCall] = {}
    number = next(_NUMBERS)
    with _PATCHING:
        pairs = [(original, _wrapper(original, spelling, number, calls)) for original, spelling in _SPELLINGS]
        try:
            _rebind({id(original): wrapper for original, wrapper in pairs})
            with _RECORDING(number):
                yield calls
        finally:
            _rebind({id(wrapper): original for original, wrapper in pairs})


def _rebind(replacements: Mapping[int, Any]) -> None:
    """Replaces objects, given by id, in every module, since any may have imported them by name."""
    for module in list(sys.modules.values()):
        if module is not sys.modules[__name__] and issubclass(type(module), ModuleType):
            names = object.__getattribute__(module, "__dict__")  # `vars` would load a lazy module
            for name in [name for name, item in list(names.items()) if id(item) in replacements]:
                names[name] = replacements[id(names[name])]


def _wrapper(
    original: Callable[..., Any],
    spelling: Callable[..., _Spelling],
    number: int,
    calls: dict[str, RecordedCall],
) -> Callable[..., Any]:
    @functools.wraps(original, updated=())
    def wrapper(*args: Any, **keywords: Any) -> Any:
        if _RECORDING.value != number:
            return original(*args, **keywords)
        with _RECORDING(None):  # what the call itself calls is part of it
            try:
                spelled = spelling(*args, **keywords)
                result = _result_type(spelled)
            except Exception:  # JAX has the last word on a call that specs can't spell or find invalid
                return original(*args, **keywords)
            return _marked(original, (args, keywords), spelled, result, calls)

    return wrapper


def _result_type(call: _Spelling) -> Any:
    """Returns the type that the op's contract gives the result. Raises if it gives none."""
    op, types = FAMILY[call.op], list(map(jax.typeof, call.args))
    if any(str(item.dtype) not in dtypes.KNOWN for item in types):
        raise _NotInSpecs
    args = [Tensor(str(item.dtype), tuple(map(operator.index, item.shape)), _no_values) for item in types]
    attrs = op.Attrs.model_validate(call.attrs)
    if not op.takes(len(args)) or any(op.verify(args, attrs)):
        raise _NotInSpecs
    dtype, shape = op.result_type(args, attrs)
    return jax.ShapeDtypeStruct(shape, dtypes.to_numpy(dtype))


def _no_values() -> Array:
    raise _NotInSpecs


def _marked(
    original: Callable[..., Any], written: Any, call: _Spelling, result: Any, calls: dict[str, RecordedCall]
) -> Any:
    """Makes the call inside a `jit` of its own, and records it."""
    leaves, tree = jax.tree.flatten(written)
    traced = {at: leaf for at, leaf in enumerate(leaves) if isinstance(leaf, jax.core.Tracer)}

    def as_written(op_args: Any, traced: dict[int, Any]) -> Any:
        args, keywords = tree.unflatten([traced.get(at, leaf) for at, leaf in enumerate(leaves)])
        return original(*args, **keywords)

    def by_oracle(op_args: Any, traced: dict[int, Any]) -> Any:
        answer = functools.partial(_answer, call.op, call.attrs)
        return jax.pure_callback(answer, result, *jax.lax.stop_gradient(op_args), vmap_method="sequential")

    name = as_written.__name__ = by_oracle.__name__ = f"conformance_call_{next(_NUMBERS)}"
    marker, fault = jax.jit(as_written), ""
    try:
        (got,) = marker.trace(call.args, traced).jaxpr.out_avals
        if got.shape != result.shape:
            fault = f"JAX traces this call to the shape {list(got.shape)}, not {list(result.shape)}."
    except Exception as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        fault = f"JAX can't trace this call: {type(error).__name__}: {cause}."
    if fault:
        marker = jax.jit(by_oracle)
    body = marker.trace(call.args, traced).jaxpr
    calls[name] = RecordedCall(call.op, call.label, call.attrs, body, len(call.args), fault)
    return marker(call.args, traced)


def _answer(name: str, attrs: dict[str, Any], *arrays: Any) -> Array:
    op = FAMILY[name]
    return op.evaluate([Tensor.of(np.asarray(array)) for array in arrays], op.Attrs.model_validate(attrs))


def _mode_attrs(mode: Any, fill_value: Any) -> dict[str, Any]:
    fill = None if fill_value is None else to_literal(np.asarray(fill_value))
    return {"mode": MODES[mode.name] if hasattr(mode, "name") else mode, "fill_value": fill}


def _axis(axis: Any) -> int | None:
    return None if axis is None else operator.index(axis)


def _take(
    a: Any,
    indices: Any,
    axis: Any = None,
    out: Any = None,
    mode: Any = None,
    unique_indices: bool = False,
    indices_are_sorted: bool = False,
    fill_value: Any = None,
) -> _Spelling:
    if out is not None or unique_indices or indices_are_sorted:  # only the primitive has these promises
        raise _NotInSpecs
    attrs = {"axis": _axis(axis)} | _mode_attrs(mode, fill_value)
    return _Spelling("jax.numpy.take", "take/gather", [a, indices], attrs)


def _take_along_axis(
    arr: Any, indices: Any, axis: Any = -1, mode: Any = None, fill_value: Any = None
) -> _Spelling:
    attrs = {"axis": _axis(axis)} | _mode_attrs(mode, fill_value)
    return _Spelling("jax.numpy.take_along_axis", "take_along_axis/gather", [arr, indices], attrs)


def _where(condition: Any, x: Any, y: Any, /) -> _Spelling:
    dtype = jnp.result_type(x, y)
    branches = [item if jax.typeof(item).dtype == dtype else jnp.asarray(item, dtype) for item in (x, y)]
    return _Spelling("jax.numpy.where", "where/select_n", [condition, *branches], {})


def _select_n(which: Any, *cases: Any) -> _Spelling:
    return _Spelling("jax.lax.select_n", "select_n", [which, *cases], {})


def _dynamic_slice(
    operand: Any, start_indices: Any, slice_sizes: Any, *, allow_negative_indices: Any = True
) -> _Spelling:
    starts = list(start_indices)
    for start, wraps in zip(starts, np.broadcast_to(allow_negative_indices, len(starts)), strict=True):
        if not wraps and (isinstance(start, jax.core.Tracer) or start < 0):
            raise _NotInSpecs
    attrs = {"slice_sizes": list(map(operator.index, slice_sizes))}
    return _Spelling("jax.lax.dynamic_slice", "dynamic_slice", [operand, *starts], attrs)


def _index(
    arr: Any,
    idx: Any,
    *,
    mode: Any = None,
    fill_value: Any = None,
    normalize_indices: bool = True,
    **hints: Any,
) -> _Spelling:
    parts: list[Part] = []
    indices = []
    for item in idx if isinstance(idx, tuple) else (idx,):
        if item is None or item is ... or type(item) in (bool, int):
            parts.append(item)
        elif isinstance(item, slice):
            parts.append(slice(_axis(item.start), _axis(item.stop), _axis(item.step)))
        elif isinstance(item, list) and item is not idx:  # JAX refuses a list as the whole subscript
            parts.append(np.array(item))
        elif jax.typeof(item).dtype == bool:
            mask = np.asarray(item)
            parts.append(mask if mask.ndim else bool(mask))
        else:
            parts.append(IndexArg())
            indices.append(item)
    is_basic = not any(isinstance(part, IndexArg | bool | np.ndarray) for part in parts)
    is_filling = mode is not None and any(type(part) is int for part in parts)
    if (is_basic and not is_filling) or any(hints.values()) or len(indices) > len(NAMES):
        raise _NotInSpecs
    attrs = {"subscript": spell(parts), "wrap_negative_indices": bool(normalize_indices)}
    return _Spelling("jax.numpy.index", "gather", [arr, *indices], attrs | _mode_attrs(mode, fill_value))


# The two private functions are reached however the user holds `take`, a subscript or `.at[].get`.
_SPELLINGS: tuple[tuple[Any, Callable[..., _Spelling]], ...] = (
    (indexing._take, _take),
    (indexing.rewriting_take, _index),
    (jnp.take_along_axis, _take_along_axis),
    (jnp.where, _where),
    (jax.lax.select_n, _select_n),
    (jax.lax.dynamic_slice, _dynamic_slice),
)
