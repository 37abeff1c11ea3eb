"""The gathers and selects of a StableHLO module. Importing this module imports JAX."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any

import numpy as np
from jax.interpreters import mlir
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo

from conformance.core import dtypes
from conformance.core.errors import UsageError
from conformance.core.tensor import Array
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
from conformance.ops.spellings import parse_dtype

_GATHERS = ("stablehlo.gather", "stablehlo.dynamic_gather")
_GATHER_OR_SELECT = re.compile(r".*\.((dynamic_)?gather|(torch_index_|broadcast_)?select)(_v\d+)?")
_CALLEE_KEYS = {"func.call": "callee", "stablehlo.composite": "decomposition"}
# A constant too long to be indices that we keep. Parsing it would take several times its size in memory.
_WEIGHTS = re.compile(rb'dense<"0x[0-9A-Fa-f]{%d,}+">' % (MOST_KEPT_VALUES * 16 + 1))
_EXPORT_WRAPPER = "_wrapped_jax_export_main"
_COMPARISONS = {"EQ": "equal", "NE": "not_equal", "LT": "less", "LE": "less_equal", "GT": "greater"}


@dataclass(frozen=True, eq=False)
class _Constant:
    values: Array | None


_Known = _Constant | None


def sites_in_module(path: Path) -> ModelSites:
    with mlir.make_ir_context() as context:
        context.allow_unregistered_dialects = True
        try:
            text = _WEIGHTS.sub(b"dense_resource<__elided__>", path.read_bytes())
            module = ir.Module.parse(text.decode("utf-8-sig"))
        except (ir.MLIRError, UnicodeDecodeError) as error:
            lines = [line.removeprefix("error: ") for line in str(error).splitlines()]
            cause = re.sub(r'^"-":(\d+):\d+', r"line \1", lines[min(1, len(lines) - 1)])[:300]
            raise UsageError(f"{path} is cut short or is not a valid StableHLO module: {cause}") from None
        walk = _Walk()
        walk.module(module.operation)
        return walk.found


class _Walk:
    """Collects the sites of a module, following constants into the functions that it calls."""

    def __init__(self) -> None:
        self.found = ModelSites()
        self._functions: dict[str, Any] = {}
        self._visited: set[str] = set()
        self._calling: list[str] = []

    def module(self, module: Any) -> None:
        ops = [view.operation for block in module.regions[0] for view in block]
        self._functions = {op.attributes["sym_name"].value: op for op in ops if op.name == "func.func"}
        for name in sorted(self._functions, key=lambda name: name != "main"):
            if name not in self._visited:
                self._call(name, [], name, "")
        for op in ops:
            if op.name == "builtin.module":
                self.module(op)
            elif op.name.startswith("vhlo."):
                raise UsageError("the module is in VHLO, the serialised form; print it as StableHLO")

    def _call(self, name: str, args: Sequence[_Known], path: str, place: str) -> list[_Known]:
        if name in self._calling or name not in self._functions:
            return []
        self._visited.add(name)
        self._calling.append(name)
        results: list[_Known] = []
        for position, block in enumerate(self._functions[name].regions[0]):
            known = {} if position else dict(zip(block.arguments, args, strict=False))
            results = self._block(block, known, path, place)
        self._calling.pop()
        return results

    def _block(self, block: Any, known: dict[Any, _Known], path: str, caller: str) -> list[_Known]:
        """Collects a block's sites, and returns what is known of its results.

        The ops in jax.numpy's own functions have no place, so they take that of the `caller`.
        """
        inputs: list[_Known] = []
        for op in (view.operation for view in block):
            inputs = [known.get(operand) for operand in op.operands]
            name = f"{path}/{op.name.partition('.')[2]}"
            if _GATHER_OR_SELECT.fullmatch(op.name):
                place = _place(op) or caller
                try:
                    self.found.sites.append(_site(op, inputs, name, place))
                except Unusable as reason:
                    self.found.skipped.append(Skipped(f"{name} ({place})" if place else name, str(reason)))
            if op.name in _CALLEE_KEYS:
                callee = op.attributes[_CALLEE_KEYS[op.name]].value
                inner_path = path if callee == _EXPORT_WRAPPER else f"{path}/{callee.lstrip('_')}"
                results = self._call(callee, inputs, inner_path, _place(op) or caller)
                known.update(zip(op.results, results, strict=False))
            elif op.name in _FOLDS and all(inputs):
                known[op.result] = _Constant(_folded(op, [item.values for item in inputs if item]))
            for inner in (inner for region in op.regions for inner in region):
                self._block(inner, known, name, caller)
        return inputs


def _site(op: Any, inputs: list[_Known], name: str, place: str) -> ModelSite:
    if op.name == "stablehlo.select":
        # select_n's first case is the one for false.
        operands = tuple(_operand(op.operands[i].type, inputs[i], is_index=i == 0) for i in (0, 2, 1))
        return ModelSite(name, "jax.lax.select_n", {}, operands, place)
    if op.name not in _GATHERS:
        raise Unusable(f"specs have no op {op.name}")
    operands = tuple(_operand(op.operands[i].type, inputs[i], is_index=i == 1) for i in (0, 1))
    written = stablehlo.GatherDimensionNumbers(op.attributes["dimension_numbers"])
    numbers = {key: getattr(written, key) for key in (*DimensionNumbers.model_fields, "index_vector_dim")}
    if op.name == "stablehlo.gather":
        slices = list(op.attributes["slice_sizes"])
    else:  # the result's type shows the window
        dropped = numbers["collapsed_slice_dims"] + numbers["operand_batching_dims"]
        window = iter([_shape(op.result.type)[axis] for axis in numbers["offset_dims"]])
        slices = [1 if axis in dropped else next(window) for axis in range(len(operands[0].shape))]
    is_sorted = "indices_are_sorted" in op.attributes and op.attributes["indices_are_sorted"].value
    attrs = {"dimension_numbers": numbers, "slice_sizes": slices, "indices_are_sorted": is_sorted}
    return ModelSite(name, "stablehlo.gather", attrs, operands, place)


def _operand(kind: Any, constant: _Known, *, is_index: bool) -> Operand:
    values = flat_values(constant.values) if constant and is_index else None
    return Operand(_dtype(kind), _shape(kind), constant is not None, values)


def _shape(kind: Any) -> tuple[int | None, ...]:
    if not isinstance(kind, ir.RankedTensorType):
        raise Unusable(f"the rank of {kind} is unknown")
    return tuple(size if size >= 0 else None for size in kind.shape)


def _dtype(kind: Any) -> str:
    name = str(kind.element_type)
    try:
        # To OpenVINO, whose spellings we also read, f8E4M3 means MLIR's f8E4M3FN.
        return checked_dtype(name) if name == "f8E4M3" else parse_dtype(name)
    except ValueError:
        return checked_dtype(name)


def _place(op: Any) -> str:
    """Returns the op's line in the source if the module has debug information, or else in the module."""
    match = re.search(r'"([^"]*)":(\d+)', str(op.location))
    if match is None:
        return ""
    return f"line {match[2]}" if match[1] == "-" else f"{PurePath(match[1]).name}:{match[2]}"


def _folded(op: Any, arrays: list[Array | None]) -> Array | None:
    """Follows constant indices through what indexing does to them on their way to a gather."""
    try:
        dtype, shape = _dtype(op.result.type), _shape(op.result.type)
        sizes = [size for size in shape if size is not None]
        wanted = dtype in ("bool", *dtypes.INTEGERS) and len(sizes) == len(shape)
        if not wanted or math.prod(sizes) > MOST_KEPT_VALUES or any(array is None for array in arrays):
            return None
        return np.broadcast_to(_FOLDS[op.name](op.attributes, sizes, *arrays), sizes).astype(dtype)
    except (Unusable, ValueError, TypeError):  # such as a constant whose values were left out
        return None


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
    "stablehlo.constant": lambda attributes, shape: np.array(ir.DenseElementsAttr(attributes["value"])),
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
