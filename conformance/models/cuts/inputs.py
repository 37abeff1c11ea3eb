"""What a cut reads: each input's name, type and use, and the values that it keeps from the model."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from conformance.core import dtypes
from conformance.core.graph import Dim, Symbol, size_of
from conformance.core.tensor import Array, Shape
from conformance.models.cuts.wiring import Cut
from conformance.models.graph import MOST_ELEMENTS, ModelNode, ModelValue
from conformance.models.naming import unused_name
from conformance.ops.neighbours.base import Neighbour
from conformance.ops.neighbours.logic import Predicate
from conformance.ops.neighbours.producers import ShapeOf
from conformance.ops.neighbours.quantisation import Quantisation
from conformance.ops.registry import FAMILY, OPS

_GUESSED_SIZE = 5  # of every axis whose size depends on the data, so that those which must agree do
_LARGEST_KEPT_NUMBER = 256


class Use(Enum):
    """What an input's values decide. If several things, the last of them here."""

    DATA = auto()
    SCALE = auto()
    ZERO_POINT = auto()
    INDEX = auto()  # or a condition
    SIZE = auto()  # a shape, an axis or a bound


class Misfit(Exception):
    """A node can't be part of a case, with the values that a cut would give it."""

    def __init__(self, node: ModelNode | None, reason: str) -> None:
        super().__init__(reason)
        self.node = node  # None if there is no telling which


@dataclass(frozen=True, eq=False)
class CutInput:
    key: str  # in the model's graph
    name: str  # in the spec
    dtype: str
    shape: tuple[Dim, ...]
    constant: bool
    use: Use
    value: ModelValue
    is_models_input: bool
    literal: Array | None  # the values that its spec holds. Others are generated.

    @property
    def sizes(self) -> Shape:
        return tuple(map(size_of, self.shape))

    @property
    def is_free(self) -> bool:
        """Whether it may hold other values each time that the model runs."""
        return not self.constant and self.value.values is None

    @property
    def is_unknown_size(self) -> bool:
        return self.use is Use.SIZE and self.literal is None

    def filled(self, number: float) -> Array:
        return np.full(self.sizes, number).astype(dtypes.to_numpy(self.dtype))


def inputs_of(cut: Cut, shapes: Mapping[str, tuple[Dim | None, ...]]) -> list[CutInput]:
    """Returns the inputs, with `shapes` in place of the model's where it has one. Raises Misfit."""
    graph, uses = cut.wiring.graph, _uses(cut)
    is_static = all(_is_static(graph.values[key]) for key in graph.inputs)
    found: list[CutInput] = []
    for key in cut.inputs:
        value, reader = graph.values[key], next(node for node in cut.nodes if key in node.args)
        if value.problem or value.shape is None or value.dtype not in dtypes.KNOWN:
            raise Misfit(reader, value.problem or f"specs have no dtype {value.dtype}")
        name = unused_name(_param(reader, key), "", [item.name for item in found])
        written = enumerate(shapes.get(key, value.shape))
        shape = tuple(Symbol(f"{name}{axis}", _GUESSED_SIZE) if dim is None else dim for axis, dim in written)
        constant = value.constant or (is_static and value.values is not None)  # an optimiser folds it
        use = uses.get(key, Use.DATA)
        literal = value.values if value.values is not None and _is_kept(value, use) else None
        found.append(
            CutInput(key, name, value.dtype, shape, constant, use, value, key in graph.inputs, literal)
        )
    return found


def _is_static(value: ModelValue) -> bool:
    return value.shape is not None and all(isinstance(dim, int) for dim in value.shape)


def _param(node: ModelNode, key: str) -> str:
    params = OPS[str(node.op)].params
    return re.sub("[^a-z_]", "", params[min(node.args.index(key), len(params) - 1)].lower())


def _uses(cut: Cut) -> dict[str, Use]:
    uses: dict[str, Use] = {}
    for node in reversed(cut.nodes):
        for arg, use in zip(node.args, _arg_uses(node, uses.get(node.outs[0], Use.DATA)), strict=True):
            uses[arg] = max(use, uses.get(arg, Use.DATA), key=lambda each: each.value)
    return uses


def _arg_uses(node: ModelNode, of_result: Use) -> Iterator[Use]:
    op, count = OPS[str(node.op)], len(node.args)
    for position in range(count):
        if isinstance(op, ShapeOf):
            yield Use.DATA
        elif position in op.data_args(count):
            yield of_result
        elif isinstance(op, Quantisation):
            yield Use.SCALE if position == 1 else Use.ZERO_POINT
        elif isinstance(op, Predicate):
            yield of_result if of_result is Use.SIZE else Use.DATA
        elif isinstance(op, Neighbour) or of_result is Use.SIZE:
            yield Use.SIZE
        else:
            yield Use.INDEX if position in FAMILY[op.name].index_args(count) else Use.DATA


def _is_kept(value: ModelValue, use: Use) -> bool:
    """Returns whether known values go into the spec: no weights do, and nothing that arithmetic rounds."""
    assert value.values is not None
    is_whole = value.dtype in ("bool", *dtypes.INTEGERS)
    if use is Use.SIZE or (is_whole and (use is Use.INDEX or not value.constant)):
        return True
    if use is Use.ZERO_POINT:
        return value.values.size == 1 or not value.values.astype(np.float64).any()
    if (
        use is Use.SCALE
        or value.values.size != 1
        or value.dtype not in ("bool", *dtypes.INTEGERS, *dtypes.FLOATS)
    ):
        return False
    number = float(value.values.reshape(()))
    return is_whole or (abs(number) <= _LARGEST_KEPT_NUMBER and (number * 2).is_integer())


def with_equal_settings_shared(inputs: list[CutInput]) -> dict[str, CutInput]:
    """Returns the input for each key. Equal scales are one, so that they stay equal when generated."""
    firsts: dict[object, CutInput] = {}
    found = {}
    for item in inputs:
        values = item.value.values
        is_scale = item.use is Use.SCALE and item.constant and values is not None
        content = (item.dtype, item.sizes, values.tobytes()) if is_scale and values is not None else item.key
        found[item.key] = firsts.setdefault(content, item)
    return found


def size_cuts(inputs: list[CutInput]) -> dict[int, int]:
    """Returns a shorter length for each that makes an input huge. Equal lengths stay equal."""
    if any(item.use is Use.INDEX and item.dtype in ("int16", "uint16") for item in inputs):
        return {}  # whether they can count the axis matters
    huge = [item.sizes for item in inputs if math.prod(item.sizes) > MOST_ELEMENTS]
    cap = MOST_ELEMENTS
    while cap > 2 and any(math.prod(min(size, cap) for size in sizes) > MOST_ELEMENTS for sizes in huge):
        cap //= 2
    return {size: cap for sizes in huge for size in sizes if size > cap}


def shortened(item: CutInput, lengths: Mapping[int, int]) -> CutInput:
    """Returns the input with shorter axes, and with its indices and sizes brought within them."""

    def cut(dim: Dim) -> Dim:
        size = lengths.get(size_of(dim), size_of(dim))
        return replace(dim, size=size) if isinstance(dim, Symbol) else size

    short = replace(item, shape=tuple(map(cut, item.shape)))
    return (
        short if item.literal is None else replace(short, literal=fitted_values(short, item.literal, lengths))
    )


def fitted_values(item: CutInput, values: Array, lengths: Mapping[int, int]) -> Array:
    """Returns a model's values, or a flat sample of them, as those of an input that may be shorter."""
    if values.ndim == len(item.sizes) and all(a >= b for a, b in zip(values.shape, item.sizes, strict=True)):
        values = np.asarray(values[tuple(map(slice, item.sizes))])
    else:
        values = np.resize(values, item.sizes)
    if not lengths or item.use not in (Use.INDEX, Use.SIZE) or item.dtype not in dtypes.INTEGERS:
        return values
    cap, wide = min(lengths.values()), values.astype(np.int64)
    within = (
        np.where(np.abs(wide) < max(lengths), np.fmod(wide, cap), wide) if item.use is Use.INDEX else wide
    )
    for length in lengths if item.use is Use.SIZE else ():  # a Reshape may join that axis to others
        within = np.where((wide > 0) & (wide % length == 0), wide // length * cap, within)
    return np.where(np.isin(wide, list(lengths)), cap, within).astype(values.dtype)
