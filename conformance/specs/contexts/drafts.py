"""A program that a context is rewriting. Its values are generated afterwards, to suit the whole of it."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from pydantic import ValidationError

from conformance.core import dtypes
from conformance.core.expectation import MustRefuse
from conformance.core.program import Input, Program
from conformance.core.tensor import Array, Shape, Tensor
from conformance.ops import oracle, registry
from conformance.specs.inputs import Declared
from conformance.specs.steps import Call, Placed
from conformance.specs.values.generation import Generator
from conformance.specs.yaml.nodes import Node


class DoesNotFit(Exception):
    """The program can't be put into a context. The message says why."""


def need(holds: object, what: str) -> None:
    if not holds:
        raise DoesNotFit(f"it needs {what}")


@functools.lru_cache(maxsize=4096)
def call_of(op: str, attrs: Any, vmap: tuple[int | None, ...] | None = None) -> Call:
    """One object for equal calls, so that rows can share their tensors."""
    return Call(registry.OPS[op], attrs, vmap)


@functools.lru_cache(maxsize=4096)
def _written_call(op: str, attrs: tuple[tuple[str, Any], ...]) -> Call:
    try:
        return call_of(op, registry.OPS[op].Attrs(**dict(attrs)))
    except ValidationError:  # as when the subject's opset is older than the op
        raise DoesNotFit(f"there is no {op} with {dict(attrs)}") from None


@functools.lru_cache(maxsize=4096)
def _literal_identity(content: bytes) -> Node:
    return Node(None, "", 0, "")


def with_literal(item: Declared, values: Array) -> Declared:
    dtype, identity = dtypes.name_of(values.dtype), _literal_identity(values.tobytes())
    return replace(item, dtype=dtype, shape=values.shape, pattern=None, literal=values, literal_node=identity)


def rearranged(item: Declared, axes: Sequence[int | None], change: Callable[[Array], Array]) -> Declared:
    """`axes` gives the old axis behind each new one, and `change` moves the elements."""
    values = change(np.broadcast_to(False, item.shape) if item.literal is None else item.literal)
    names = dict(item.named_axes)
    moved = replace(
        item,
        shape=values.shape,
        named_axes=tuple((new, names[old]) for new, old in enumerate(axes) if old in names),
        dynamic_axes=tuple(new for new, old in enumerate(axes) if old in item.dynamic_axes),
    )
    return moved if item.literal is None else with_literal(moved, values.copy())


def varying_axes(item: Declared) -> set[int]:
    return {axis for axis, _ in item.named_axes} | set(() if item.constant else item.dynamic_axes)


class Draft:
    def __init__(self, steps: Sequence[Placed], inputs: Sequence[Declared], node: Node) -> None:
        self.steps = list(steps)
        self.inputs = {item.name: item for item in inputs}
        self._node = node.holding({})
        self._next = len(steps)  # where a new step goes

    def types(self) -> dict[str, Tensor]:
        steps = tuple(placed.step() for placed in self.steps)
        tensors = Generator(list(self.inputs.values()), steps).tensors()
        found = oracle.infer(Program(tuple(Input(*pair) for pair in tensors.items()), steps))
        if isinstance(found, MustRefuse):
            raise DoesNotFit(f"{found.op} would break {found.breaches[0]}")
        return found

    @property
    def result(self) -> str:
        return self.steps[-1].out

    @property
    def subject(self) -> Placed:
        """The last gather or select."""
        found = [placed for placed in self.steps if placed.call.op.name in registry.FAMILY]
        need(found, "a gather or a select")
        return found[-1]

    @property
    def index_arg(self) -> int:
        return registry.FAMILY[self.subject.call.op.name].index_arg

    def data(self) -> list[Declared]:
        """The inputs that the subject's data comes from."""
        args = [arg for position, arg in enumerate(self.subject.args) if position != self.index_arg]
        return list({item.name: item for item in map(self._origin, args)}.values())

    def indices(self) -> Declared:
        return self._origin(self.subject.args[self.index_arg])

    def _origin(self, name: str) -> Declared:
        for placed in reversed(self.steps):
            if placed.out == name:
                sources = placed.call.op.data_args(len(placed.args))
                need(sources, f"an input where {placed.call.op.name} stands")
                name = placed.args[sources[0]]
        return self.inputs[name]

    def change_subject(self, call: Call) -> None:
        subject = self.subject
        self.steps[self.steps.index(subject)] = replace(subject, call=call)

    def add(self, item: Declared, name: str) -> str:
        """A new input like `item`."""
        name = self._unused(name)
        self.inputs[name] = replace(item, name=name)
        return name

    def generated(self, name: str, dtype: str, shape: Shape, *, constant: bool = False) -> str:
        return self.add(Declared(name, dtype, shape, None, None, (), self._node, constant=constant), name)

    def literal(self, name: str, dtype: str, values: Any, *, constant: bool = True) -> str:
        name = self.generated(name, dtype, (), constant=constant)
        self.inputs[name] = with_literal(self.inputs[name], np.asarray(values).astype(dtypes.to_numpy(dtype)))
        return name

    def step(self, op: str, *args: str, **attrs: Any) -> str:
        return self.call(_written_call(op, tuple(attrs.items())), args)

    def call(self, call: Call, args: Sequence[str]) -> str:
        out = self._unused(call.op.name.rpartition(".")[2].lower())
        self.steps.insert(self._next, Placed(call, tuple(args), out, self._node))
        self._next += 1
        return out

    def feed(self, item: Declared, make: Callable[[], str]) -> None:
        """Puts `item` in place of the input of its name, whose users now get the value that `make` adds."""
        self.inputs[item.name], self._next = item, 0
        made = make()
        self.steps[self._next :] = [
            replace(placed, args=tuple(made if arg == item.name else arg for arg in placed.args))
            for placed in self.steps[self._next :]
        ]
        self._next = len(self.steps)

    def _unused(self, name: str) -> str:
        taken = {*self.inputs, *(placed.out for placed in self.steps)}
        found, number = name, 1
        while found in taken:
            number += 1
            found = f"{name}{number}"
        return found
