"""A model as every reader gives it: its nodes in specs' ops where they have one, and its values' types."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

import numpy as np

from conformance.core import dtypes
from conformance.core.graph import Dim, size_of
from conformance.core.tensor import Array, Shape

MOST_KEPT_VALUES = 4096  # of a constant that may go into a spec
MOST_ELEMENTS = 2**20  # of a tensor in a case, unless it is wanted at its full size
_LONGEST_PART = 2**17  # of a huge constant that is searched at once for its extremes


class Role(Enum):
    UNDER_TEST = auto()  # a gather or select, even if specs lack its op
    UNCHECKED = auto()  # a scatter, or another indexing op that we don't model
    OTHER = auto()


@dataclass(frozen=True, eq=False)
class ModelValue:
    dtype: str | None = None  # None if unknown. It may be one that specs lack.
    shape: tuple[Dim | None, ...] | None = None  # None for an unknown rank, or a dynamic axis of unknown size
    constant: bool = False  # it is stored in the model, or follows from what is
    values: Array | None = None  # if it is small, and is a constant or follows from the inputs' sizes
    weights: Array | None = None  # `sample_of` a constant that a gather or select reads, if those are wanted
    is_position: bool = False  # it holds sizes or positions, so is neither negative nor huge
    problem: str = ""  # why no case can have it, as in "an input's rank is unknown, from X on"
    fed: Array | None = None  # what it held when the model ran on the user's feed

    @property
    def sizes(self) -> Shape:
        """Its shape at the sizes that are tried, with 0 for an unknown one."""
        return tuple(size_of(dim or 0) for dim in self.shape or ())


@dataclass(frozen=True, eq=False)
class ModelNode:
    """An op of the model. One that takes several steps to spell is several nodes with one name."""

    name: str  # the model's own
    kind: str  # the model's own name for its op
    args: tuple[str, ...]  # keys of `ModelGraph.values`; in the order of `op`'s params if it has one
    outs: tuple[str, ...]  # exactly one if it has an `op`
    role: Role = Role.OTHER
    op: str | None = None  # the op of specs that means the same
    attrs: dict[str, Any] = field(default_factory=dict)  # of `op`. In `slice_sizes`, None is a whole axis.
    problem: str = ""  # why a node under test has no `op`
    region: str = ""  # the branch or loop body that holds it. No optimiser matches a pattern across regions.
    place: str = ""  # file and line, where the model has them
    notes: tuple[str, ...] = ()  # how a case of it differs from the node

    @property
    def label(self) -> str:
        return f"{self.name} ({self.place})" if self.place else self.name


@dataclass
class ModelGraph:
    nodes: list[ModelNode] = field(default_factory=list)  # each after those that it reads
    values: dict[str, ModelValue] = field(default_factory=dict)
    inputs: list[str] = field(default_factory=list)  # what the model's caller feeds, by the caller's names
    outputs: list[str] = field(default_factory=list)  # what the model or one of its regions returns

    def unchecked(self) -> dict[str, int]:
        """Returns how many nodes there are of each indexing op that we don't model, the commonest first."""
        return dict(Counter(node.kind for node in self.nodes if node.role is Role.UNCHECKED).most_common())


class RunFailed(Exception):
    """A model couldn't be run on a feed. The message says why."""


# Runs a model on a feed, and returns those of the named values that it can. Raises RunFailed.
Runner = Callable[[Mapping[str, Array], Collection[str]], dict[str, Array]]


class Depth(Enum):
    """How much a reader must find out."""

    SITES = auto()  # each gather and select alone, as the runtime's primitives
    CONTEXT = auto()  # their neighbours too, and the calls that the user wrote, such as `jax.numpy.take`
    WEIGHTS = auto()  # that, and `ModelValue.weights`


@dataclass(frozen=True)
class Model:
    graph: ModelGraph
    targets: tuple[str, ...]  # those that suit its format
    run: Runner
    is_onnx: bool = False


def sample_of(weights: Array) -> Array:
    """Returns a copy of a constant, or of a huge one a flat sample that has its extreme values."""
    if weights.size <= MOST_ELEMENTS:
        return np.array(weights)
    flat = weights.reshape(-1)
    spread = flat[:: flat.size // MOST_KEPT_VALUES]
    if dtypes.name_of(flat.dtype) not in (*dtypes.FLOATS, *dtypes.INTEGERS):
        return spread.copy()
    extremes = []
    for part in np.array_split(flat, flat.size // _LONGEST_PART + 1):  # so that memory stays small
        with np.errstate(all="ignore"):
            numbers = part.astype(np.float64)
        finite = np.nan_to_num(numbers, posinf=0, neginf=0)
        smallest = np.where(finite == 0, np.inf, np.abs(finite)).argmin()
        extremes.append(
            part[[finite.argmax(), finite.argmin(), smallest, numbers.argmax(), numbers.argmin()]]
        )
    return np.concatenate([*extremes, spread])
