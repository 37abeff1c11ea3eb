"""Gives each declared input its tensor. Nothing is generated until something asks for the values."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from conformance.core import dtypes
from conformance.core.program import Step
from conformance.core.tensor import Array, Tensor
from conformance.specs.inputs import Declared
from conformance.specs.values import data_patterns, roles
from conformance.specs.values.index_inputs import index_input
from conformance.specs.values.index_patterns import INDEX_PATTERNS
from conformance.specs.yaml.problems import Problems


class Generator:
    """Patterns depend on the types inside the program, so `learn_types` comes before any of them is made."""

    def __init__(self, inputs: Sequence[Declared], steps: Sequence[Step]) -> None:
        self._steps = steps
        self._inputs = inputs
        self._types: dict[str, Tensor] | None = None
        self._routes = {item.name: roles.index_routes(steps, item.name) for item in inputs}
        self._data = [item for item in inputs if not self._routes[item.name]]
        self._check_patterns()

    def tensors(self) -> dict[str, Tensor]:
        return {item.name: Tensor(item.dtype, item.shape, self._maker(item)) for item in self._inputs}

    def learn_types(self, types: dict[str, Tensor]) -> None:
        """Empty for an invalid program."""
        self._types = types

    def always_in_range(self, step: Step) -> bool:
        """Whether the step's indices are known to be in range without making them."""
        if not self._types:
            return False
        op = roles.movement_of(step)
        item = next((item for item in self._inputs if item.name == step.args[op.index_arg]), None)
        wraps = op.policy(step.attrs).negative == "wrap"
        safe = (None, "in_range", "negative") if wraps else (None, "in_range")
        if item is None or item.literal is not None or item.pattern not in safe:
            return False
        direct = not any(route.through for route in self._routes[item.name])
        return direct and all(op.index_space([self._types[arg] for arg in step.args], step.attrs).extents)

    def _check_patterns(self) -> None:
        problems = Problems()
        for item in self._data:
            if item.pattern in INDEX_PATTERNS:
                choices = ", ".join(data_patterns.DATA_PATTERNS)
                message = f"{item.pattern} is for indices, and this input is data; expected one of {choices}"
                problems.add(item.node.at("values").problem(message))
        problems.raise_any()

    def _maker(self, item: Declared) -> Callable[[], Array]:
        literal = item.literal
        if literal is not None:
            return literal.copy
        if item.pattern == "iota":
            return partial(data_patterns.iota, item.dtype, item.shape)
        if self._routes[item.name] and item.pattern not in data_patterns.DATA_PATTERNS:
            return partial(self._indices, item)
        return partial(self._distinct_or_extremes, item)

    def _known_types(self, item: Declared) -> dict[str, Tensor]:
        if self._types is None:
            raise item.node.error("its values decide the shape of a result, so write them out in `values`")
        return self._types

    def _indices(self, item: Declared) -> Array:
        types = self._known_types(item)
        kind = dtypes.to_numpy(item.dtype)
        if not types:
            return np.zeros(item.shape, kind)
        combining = self._combining_steps(item)
        if self._carrier(combining, item) is not item:
            # Adding one would leave an unsigned index no way to be zero.
            return np.full(
                item.shape, item.dtype not in dtypes.UNSIGNED or "onnx.Mul" in combining.values(), kind
            )
        return index_input(item.name, item.pattern or "in_range", self._routes[item.name], types)

    def _carrier(self, combining: dict[str, str], item: Declared) -> Declared:
        """Of the generated inputs that are combined into one index, the one that carries the pattern."""
        rivals = [
            other
            for other in self._inputs
            if other.literal is None
            and other.pattern not in data_patterns.DATA_PATTERNS
            and combining.keys() & self._combining_steps(other).keys()
        ]
        return max(
            rivals, key=lambda other: (other.pattern is not None, math.prod(other.shape)), default=item
        )

    def _combining_steps(self, item: Declared) -> dict[str, str]:
        routes = self._routes[item.name]
        return {step.out: step.op for route in routes for step, _ in route.through if step.op in roles.BINARY}

    def _distinct_or_extremes(self, item: Declared) -> Array:
        types = self._known_types(item)
        sequence: data_patterns.Sequence = data_patterns.distinct
        if item.pattern == "extremes":
            sequence = data_patterns.extremes
        elif roles.arithmetic_on(self._steps, [item.name]):
            sequence = self._small_values(item, types)
        return data_patterns.stretch(sequence, item.dtype, item.shape, self._start(item))

    def _start(self, item: Declared) -> int:
        """Inputs with named dimensions come last, so that the others are the same at every size."""
        start = 0
        for other in sorted(self._data, key=lambda other: bool(other.named_axes)):
            if other is item:
                break
            start += math.prod(other.shape)
        return start

    def _small_values(self, item: Declared, types: dict[str, Tensor]) -> data_patterns.Sequence:
        """Small enough that every sum is exact in every dtype that it passes through."""
        names = [item.name, *(other.name for other in self._data)]
        steps = roles.arithmetic_on(self._steps, names) if types else []
        passed = {item.dtype, *(types[name].dtype for step in steps for name in (*step.args, step.out))}
        passed.discard("bool")
        growth = math.prod(_terms(step, types) for step in steps)
        limit = min([2**data_patterns.INTEGER_BITS, *map(data_patterns.exact_limit, passed)])
        signed = passed.isdisjoint(dtypes.UNSIGNED)
        largest = limit // growth
        for _ in (step for step in steps if step.op == "onnx.Mul"):
            largest = math.isqrt(largest // growth)
        return partial(data_patterns.small, largest=max(1, largest), signed=signed)


def _terms(step: Step, types: dict[str, Tensor]) -> int:
    """How many elements the step adds up into one."""
    if step.op == "onnx.ReduceSum":
        return max(1, types[step.args[0]].size // max(1, types[step.out].size))
    return 2 if step.op in ("onnx.Add", "onnx.Sub") else 1
