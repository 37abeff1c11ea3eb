"""The edits that contexts make to a program. Its values are generated afterwards, to suit all of it."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from pydantic import ValidationError

from conformance.core import dtypes
from conformance.core.expectation import MustRefuse
from conformance.core.program import Input, Program
from conformance.core.tensor import Array, Shape, Tensor, content_of
from conformance.ops import oracle, registry
from conformance.specs.inputs import InputSpec
from conformance.specs.steps import Call, ProgramSpec, StepSpec
from conformance.specs.values.generation import ValueGenerator
from conformance.specs.yaml.nodes import Node


class DoesNotFit(Exception):
    """The program can't be put into a context. The message says why."""


def need(holds: object, what: str) -> None:
    """Raises DoesNotFit unless `holds`."""
    if not holds:
        raise DoesNotFit(f"it needs {what}")


@functools.lru_cache(maxsize=4096)
def call_of(op: str, attrs: Any, vmap: tuple[int | None, ...] | None = None) -> Call:
    """Returns one object for equal calls, so that rows can share their tensors."""
    return Call(registry.OPS[op], attrs, vmap)


@functools.lru_cache(maxsize=4096)
def _written_call(op: str, attrs: tuple[tuple[str, Any], ...]) -> Call:
    try:
        return call_of(op, registry.OPS[op].Attrs(**dict(attrs)))
    except ValidationError:  # as when the main step's opset is older than the op
        raise DoesNotFit(f"there is no {op} with {dict(attrs)}") from None


@functools.lru_cache(maxsize=4096)
def _literal_identity(content: bytes) -> Node:
    """Returns one node for equal values, since inputs are compared by their literal's node."""
    return Node(None, "", 0, "")


def with_literal(item: InputSpec, values: Array) -> InputSpec:
    """Returns the input with these values, and their dtype and shape."""
    dtype, identity = dtypes.name_of(values.dtype), _literal_identity(content_of(values))
    return replace(item, dtype=dtype, shape=values.shape, pattern=None, literal=values, literal_node=identity)


def rearranged(item: InputSpec, axes: Sequence[int | None], change: Callable[[Array], Array]) -> InputSpec:
    """Returns the input with its elements moved by `change`. `axes` has each new axis's old one."""
    values = change(np.broadcast_to(False, item.shape) if item.literal is None else item.literal)
    names = dict(item.named_axes)
    moved = replace(
        item,
        shape=values.shape,
        named_axes=tuple((new, names[old]) for new, old in enumerate(axes) if old in names),
        dynamic_axes=tuple(new for new, old in enumerate(axes) if old in item.dynamic_axes),
    )
    return moved if item.literal is None else with_literal(moved, values.copy())


def varying_axes(item: InputSpec) -> set[int]:
    """Returns the input's axes that are dynamic or named."""
    return {axis for axis, _ in item.named_axes} | set(() if item.constant else item.dynamic_axes)


class ProgramEditor:
    """A program that a context is adding steps and inputs to."""

    def __init__(self, spec: ProgramSpec, node: Node) -> None:
        self.steps = list(spec.steps)
        self.inputs = {item.name: item for item in spec.inputs}
        self._node = node.holding({})
        self._next = len(spec.steps)  # where a new step goes

    def types(self) -> dict[str, Tensor]:
        """Returns the type of each value. Raises DoesNotFit if the program is now invalid."""
        steps = tuple(step.to_step() for step in self.steps)
        tensors = ValueGenerator(list(self.inputs.values()), steps).tensors()
        found = oracle.infer(Program(tuple(Input(*pair) for pair in tensors.items()), steps))
        if isinstance(found, MustRefuse):
            raise DoesNotFit(f"{found.op} would break {found.breaches[0]}")
        return found

    @property
    def result(self) -> str:
        return self.steps[-1].out

    @property
    def main_step(self) -> StepSpec:
        """The last gather or select."""
        found = [step for step in self.steps if step.call.op.name in registry.FAMILY]
        need(found, "a gather or a select")
        return found[-1]

    @property
    def index_args(self) -> Sequence[int]:
        return registry.FAMILY[self.main_step.call.op.name].index_args(len(self.main_step.args))

    def data(self) -> list[InputSpec]:
        """Returns the inputs that the main step's data comes from."""
        args = [arg for position, arg in enumerate(self.main_step.args) if position not in self.index_args]
        return list({item.name: item for item in map(self._origin, args)}.values())

    def indices(self) -> dict[int, InputSpec]:
        """Returns the input that each of the main step's index args comes from, by the arg's position."""
        need(self.index_args, "indices")
        return {position: self._origin(self.main_step.args[position]) for position in self.index_args}

    def has_constant_indices(self) -> bool:
        return all(item.constant for item in self.indices().values())

    def _origin(self, name: str) -> InputSpec:
        for step in reversed(self.steps):
            if step.out == name:
                sources = step.call.op.data_args(len(step.args))
                need(sources, f"an input where {step.call.op.name} stands")
                name = step.args[sources[0]]
        return self.inputs[name]

    def change_main_step(self, call: Call) -> None:
        main_step = self.main_step
        self.steps[self.steps.index(main_step)] = replace(main_step, call=call)

    def add(self, item: InputSpec, name: str) -> str:
        """Adds an input like `item`, and returns its name: `name`, numbered if that is taken."""
        name = self._unused(name)
        self.inputs[name] = replace(item, name=name)
        return name

    def generated(self, name: str, dtype: str, shape: Shape, *, constant: bool = False) -> str:
        """Adds an input whose values are generated, and returns its name."""
        return self.add(InputSpec(name, dtype, shape, None, None, (), self._node, constant=constant), name)

    def literal(self, name: str, dtype: str, values: Any, *, constant: bool = True) -> str:
        """Adds an input with these values, and returns its name."""
        name = self.generated(name, dtype, (), constant=constant)
        self.inputs[name] = with_literal(self.inputs[name], np.asarray(values).astype(dtypes.to_numpy(dtype)))
        return name

    def step(self, op: str, *args: str, **attrs: Any) -> str:
        """Adds a step, and returns the name of its result."""
        return self.call(_written_call(op, tuple(attrs.items())), args)

    def call(self, call: Call, args: Sequence[str]) -> str:
        """Adds a step that makes an existing call, and returns the name of its result."""
        out = self._unused(call.op.name.rpartition(".")[2].lower())
        self.steps.insert(self._next, StepSpec(call, tuple(args), out, self._node))
        self._next += 1
        return out

    def compute_input(self, item: InputSpec, make: Callable[[], str]) -> None:
        """Replaces the input of `item`'s name, and gives its users what `make` computes from it."""
        self.inputs[item.name], self._next = item, 0
        made = make()
        self.steps[self._next :] = [
            replace(step, args=tuple(made if arg == item.name else arg for arg in step.args))
            for step in self.steps[self._next :]
        ]
        self._next = len(self.steps)

    def _unused(self, name: str) -> str:
        taken = {*self.inputs, *(step.out for step in self.steps)}
        found, number = name, 1
        while found in taken:
            number += 1
            found = f"{name}{number}"
        return found
