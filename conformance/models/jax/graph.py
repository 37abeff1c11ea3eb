"""A model's graph while the JAX reader or the StableHLO reader fills it."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

import numpy as np

from conformance.core import dtypes
from conformance.core.tensor import Array, Tensor
from conformance.models.graph import (
    MOST_KEPT_VALUES,
    Depth,
    ModelGraph,
    ModelNode,
    ModelValue,
    Role,
    RunFailed,
    sample_of,
)
from conformance.models.jax.neighbours import NeighbourStep, PreviousResult, Primitive, neighbour_steps
from conformance.ops.registry import FAMILY, OPS

TARGETS = ("jax",)

Fold = Callable[..., Sequence[Any]]  # gives a node's results from its args' values


@dataclass(frozen=True)
class _Constant:
    read: Callable[[], Any]  # may raise anything
    is_cheap: bool  # it and all that it follows from are small


class GraphBuilder:
    """Collects values and nodes. A constant is worked out only when it is wanted."""

    def __init__(self, depth: Depth) -> None:
        self.graph, self.depth = ModelGraph(), depth
        self._constants: dict[str, _Constant] = {}
        self._counts: Counter[str] = Counter()

    def unique(self, stem: str) -> str:
        """Returns a new key. Keys are numbered by stem, so that other sizes leave most of them the same."""
        self._counts[stem] += 1
        return f"{stem}#{self._counts[stem]}"

    def value(self, stem: str, value: ModelValue) -> str:
        key = self.unique(stem)
        self.graph.values[key] = value
        return key

    def input(self, name: str, value: ModelValue) -> None:
        self.graph.inputs.append(name)
        self.graph.values[name] = value

    def set_constant(self, key: str, read: Callable[[], Any], *, is_cheap: bool = True) -> None:
        value = self.graph.values[key] = replace(self.graph.values[key], constant=True)
        sizes = [size for size in value.shape or () if isinstance(size, int)]
        is_small = value.shape == tuple(sizes) and math.prod(sizes) <= MOST_KEPT_VALUES
        is_wanted = self.depth is not Depth.SITES or value.dtype in ("bool", *dtypes.INTEGERS)
        self._constants[key] = _Constant(read, is_cheap and is_small and is_wanted)

    def follow_constants(self, args: Sequence[str], outs: Sequence[str], fold: Fold | None) -> None:
        """Makes a node's results constants if all its args are."""
        if not all(arg in self._constants for arg in args):
            return
        inputs = [self._constants[arg] for arg in args]
        results = cache(lambda: fold(*(item.read() for item in inputs)) if fold else [None for _ in outs])
        is_cheap = fold is not None and all(item.is_cheap for item in inputs)
        for slot, out in enumerate(outs):
            self.set_constant(out, partial(lambda slot: results()[slot], slot), is_cheap=is_cheap)

    def set_position(self, key: str) -> None:
        value = self.graph.values[key]
        self.graph.values[key] = replace(value, is_position=value.dtype in dtypes.INTEGERS)

    def small_values(self, key: str) -> Array | None:
        """Returns a constant's values if they are few and cheap to work out."""
        return self._read(key) if key in self._constants and self._constants[key].is_cheap else None

    def add_neighbour(self, node: ModelNode, kind: str, params: Mapping[str, Any]) -> None:
        """Adds a node as the steps that spell JAX's primitive `kind`, or else as it is."""
        steps = []
        if self.depth is not Depth.SITES and node.outs:
            types = [self.graph.values[arg] for arg in node.args]
            result = self.graph.values[node.outs[0]]
            result = ModelValue(result.dtype, result.shape)
            steps = neighbour_steps(Primitive(kind, params, node.args, types, result))
        previous = ""
        for step in steps:
            previous = self._add_step(node, step, previous)
        if not steps:
            self.graph.nodes.append(node)

    def add_clamping_slice(self, node: ModelNode, slice_sizes: Sequence[int | None]) -> None:
        """Adds the primitive dynamic_slice, which clamps a negative start where specs' op wraps it."""
        if self.depth is Depth.SITES:
            self.graph.nodes.append(replace(node, role=Role.UNCHECKED))
            return
        starts = []
        for start in node.args[1:]:
            value, known = self.graph.values[start], self.small_values(start)
            if value.dtype not in dtypes.SIGNED or value.is_position or (known is not None and known >= 0):
                starts.append(start)
                continue
            zero, raised = np.zeros((), value.dtype), ModelValue(value.dtype, (), is_position=True)
            starts.append(self._add_step(node, NeighbourStep("onnx.Max", (start, zero), out=raised), ""))
        args, attrs = (node.args[0], *starts), {"slice_sizes": list(slice_sizes)}
        self.graph.nodes.append(
            replace(node, args=args, role=Role.UNDER_TEST, op="jax.lax.dynamic_slice", attrs=attrs)
        )

    def finished(self) -> ModelGraph:
        """Returns the graph, with the values and weights that the depth asks for."""
        values = self.graph.values
        under_test = [node for node in self.graph.nodes if node.role is Role.UNDER_TEST]
        indices = [n.args[at] for n in under_test if n.op for at in FAMILY[n.op].index_args(len(n.args))]
        for key in indices if self.depth is Depth.SITES else self._constants:
            values[key] = replace(values[key], values=self.small_values(key))
        if self.depth is Depth.WEIGHTS:
            for key in self._constants.keys() & {arg for node in under_test for arg in node.args}:
                if (weights := self._read(key)) is not None:
                    values[key] = replace(values[key], weights=sample_of(weights))
        return self.graph

    def _add_step(self, node: ModelNode, step: NeighbourStep, previous: str) -> str:
        args = []
        for arg in step.args:
            if isinstance(arg, np.ndarray):
                args.append(self.value(f"{node.label}:setting", ModelValue(arg.dtype.name, arg.shape)))
                self.set_constant(args[-1], arg.copy)
            else:
                args.append(previous if isinstance(arg, PreviousResult) else arg)
        out = node.outs[step.out] if isinstance(step.out, int) else self.value(f"{node.label}:step", step.out)
        if out not in self._constants:
            self.follow_constants(args, [out], partial(_evaluated, step))
        self.graph.nodes.append(replace(node, args=tuple(args), outs=(out,), op=step.op, attrs=step.attrs))
        return out

    def _read(self, key: str) -> Array | None:
        dtype = self.graph.values[key].dtype
        try:
            found = self._constants[key].read() if dtype in dtypes.KNOWN else None
            return None if found is None else np.asarray(found, dtypes.to_numpy(str(dtype)))
        except Exception:  # such as under the caller's own trace; the case then says that it generates them
            return None


def _evaluated(step: NeighbourStep, *arrays: Any) -> list[Array]:
    op = OPS[step.op]
    args = [Tensor.of(np.asarray(array)) for array in arrays]
    return [op.evaluate(args, op.Attrs.model_validate(step.attrs))]


def common_keys(one: ModelGraph, other: ModelGraph) -> set[str]:
    """Returns the keys that stand for the same value in two traces of a function."""

    def stem(key: str) -> str:
        return key.rpartition("#")[0] or key

    counts, other_counts = Counter(map(stem, one.values)), Counter(map(stem, other.values))
    return {key for key in one.values if counts[stem(key)] == other_counts[stem(key)]}


def fed_arrays(graph: ModelGraph, feed: Mapping[str, Array]) -> list[Array]:
    """Returns a feed's arrays in the order of the model's inputs. Raises RunFailed."""
    if missing := [name for name in graph.inputs if name not in feed]:
        raise RunFailed(f"the feed lacks {', '.join(missing)}")
    return [feed[name] for name in graph.inputs]
