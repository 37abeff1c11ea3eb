"""Each gather or select of a model by itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from conformance.core import dtypes
from conformance.core.graph import Dim, size_of
from conformance.core.tensor import Array, Shape, Tensor
from conformance.models.graph import ModelGraph, ModelNode, ModelValue, Role
from conformance.ops.movement import Movement
from conformance.ops.registry import FAMILY


class Unusable(Exception):
    """A node can't become a case. The message says why."""


@dataclass(frozen=True)
class Operand:
    dtype: str
    shape: tuple[Dim | None, ...]  # None: dynamic, and nothing is known of its size
    constant: bool = False
    values: tuple[int, ...] | None = None  # flat; only ever of constant indices or conditions

    @property
    def sizes(self) -> Shape:
        return tuple(size_of(dim or 0) for dim in self.shape)

    def array(self) -> Array:
        return np.array(self.values, dtypes.to_numpy(self.dtype)).reshape(self.sizes)


@dataclass(frozen=True)
class ModelSite:
    """One gather or select of a model."""

    node: str
    op: str
    attrs: dict[str, Any]  # in `slice_sizes`, None is the whole of a dynamic axis
    operands: tuple[Operand, ...]
    place: str = ""  # file and line, where the model has them
    notes: tuple[str, ...] = ()  # how the case differs from the node

    @property
    def movement(self) -> Movement[Any]:
        return FAMILY[self.op]

    @property
    def index_arg(self) -> int:
        """The position of the indices or the condition. No reader gives an op with split indices."""
        return self.movement.index_args(len(self.operands))[0]

    @property
    def index(self) -> Operand:
        return self.operands[self.index_arg]

    def call(self) -> tuple[list[Tensor], Any]:
        """Returns the args, of which only the types may be used, and the attributes."""
        args = [Tensor(operand.dtype, operand.sizes, operand.array) for operand in self.operands]
        return args, self.movement.Attrs.model_validate(self.attrs)

    def with_dims(self, changes: Mapping[tuple[int, int], Dim | None]) -> "ModelSite":
        """Returns the site with other dimensions. `changes` is keyed by (operand, axis)."""
        operands = (
            replace(item, shape=tuple(changes.get((i, axis), dim) for axis, dim in enumerate(item.shape)))
            for i, item in enumerate(self.operands)
        )
        return replace(self, operands=tuple(operands))

    def with_index_values(self, values: tuple[int, ...] | None) -> "ModelSite":
        operands = list(self.operands)
        operands[self.index_arg] = replace(self.index, values=values)
        return replace(self, operands=tuple(operands))

    def noting(self, note: str) -> "ModelSite":
        return replace(self, notes=(*self.notes, note))


@dataclass(frozen=True)
class Skipped:
    node: str
    reason: str
    place: str = ""

    def __str__(self) -> str:
        return f"{self.node}: {self.reason}" + (f" ({self.place})" if self.place else "")


@dataclass
class ModelSites:
    """A model's gathers and selects: those that can become cases, and the others."""

    sites: list[ModelSite] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


def sites_of(graph: ModelGraph) -> ModelSites:
    found = ModelSites()
    for node in graph.nodes:
        if node.role is Role.UNDER_TEST:
            try:
                found.sites.append(site_of(node, graph))
            except Unusable as reason:
                found.skipped.append(Skipped(node.name, str(reason), node.place))
    return found


def site_of(node: ModelNode, graph: ModelGraph) -> ModelSite:
    """Returns a node under test as a site. Raises Unusable."""
    if node.op is None:
        raise Unusable(node.problem)
    index_args = FAMILY[node.op].index_args(len(node.args))
    operands = (_operand(graph.values[arg], is_index=at in index_args) for at, arg in enumerate(node.args))
    return ModelSite(node.name, node.op, node.attrs, tuple(operands), node.place, node.notes)


def _operand(value: ModelValue, *, is_index: bool) -> Operand:
    if value.problem or value.dtype is None or value.shape is None:
        raise Unusable(value.problem)
    keeps = is_index and value.constant and value.dtype in ("bool", *dtypes.INTEGERS)
    values = flat_values(value.values) if keeps else None
    return Operand(checked_dtype(value.dtype), value.shape, value.constant, values)


def checked_dtype(name: str) -> str:
    """Returns the name. Raises Unusable if specs have no such dtype."""
    if name not in dtypes.KNOWN:
        raise Unusable(f"specs have no dtype {name}")
    return name


def flat_values(array: Array | None) -> tuple[int, ...] | None:
    return None if array is None else tuple(map(int, array.ravel().tolist()))
