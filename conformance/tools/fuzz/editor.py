"""A valid program that the fuzzer is making one edit to."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from conformance.core import dtypes
from conformance.core.program import Input, Program, Step, own_symbol
from conformance.core.tensor import Array, Shape, Tensor
from conformance.ops import oracle
from conformance.ops.base import Op
from conformance.ops.drawing import Dice, DrawnCall, tensor_of
from conformance.ops.indexing import IndexSpace, to_int64
from conformance.ops.movement import Movement
from conformance.ops.onnx.opsets import DEFAULT_OPSET
from conformance.ops.vmap import op_of

T = TypeVar("T")

_MOST_ELEMENTS = 1 << 10  # of any tensor of a grown program, whose values are always written out


class NoFit(Exception):
    """The edit that was drawn doesn't suit the program."""


def check_size(shape: Shape) -> None:
    """Raises NoFit if a tensor would be too large, were it not empty."""
    if math.prod(size or 1 for size in shape) > _MOST_ELEMENTS:
        raise NoFit


def small_tensors(program: Program) -> dict[str, Tensor]:
    """Returns each input and each step's result. Raises NoFit at the first that is invalid or too large.

    It goes step by step, since a later step's shape may need the values of an earlier one.
    """
    tensors = {item.name: item.tensor for item in program.inputs}
    for tensor in tensors.values():
        check_size(tensor.shape)
    for step in program.steps:
        tensors[step.out] = _result_of(step, tensors)
    return tensors


def _result_of(step: Step, tensors: Mapping[str, Tensor]) -> Tensor:
    inputs = tuple(Input(name, tensors[name]) for name in step.args)
    found, refusal = oracle.infer_until_invalid(Program(inputs, (step,)))
    if refusal:
        raise NoFit
    check_size(found[step.out].shape)
    return found[step.out]


class Editor:
    """Edits are drawn blindly, and may leave the program invalid. The oracle judges what comes out."""

    def __init__(self, program: Program, dice: Dice) -> None:
        self.dice = dice
        self.inputs = {item.name: item for item in program.inputs}
        self.steps = list(program.steps)
        self.result = program.steps[-1].out
        self.tensors = small_tensors(program)

    def pick(self, items: Sequence[T]) -> T:
        """Returns one of the items. Raises NoFit if there are none."""
        if not items:
            raise NoFit
        return self.dice.pick(items)

    # What the program holds

    def movements(self) -> list[tuple[Step, Movement[Any]]]:
        """Returns each step that is a gather or select, with its op."""
        return [(step, op) for step in self.steps if isinstance(op := op_of(step), Movement)]

    def args(self, step: Step) -> list[Tensor]:
        return [self.tensors[name] for name in step.args]

    def sources_of(self, name: str) -> set[str]:
        """Returns the name, and those of all that it is computed from."""
        found = {name}
        for step in reversed(self.steps):
            if step.out in found:
                found.update(step.args)
        return found

    def data_inputs(self) -> list[Input]:
        """Returns the inputs whose values steer nothing, so that any others would do."""
        steering: set[str] = set()
        for step in reversed(self.steps):
            data = op_of(step).data_args(len(step.args))
            steering.update(arg for at, arg in enumerate(step.args) if step.out in steering or at not in data)
        return [item for item in self.inputs.values() if item.name not in steering]

    def flowing(self) -> list[str]:
        """Returns the names of the data and indices, as opposed to a neighbour's axes, bounds and shapes."""
        names = [step.out for step in self.steps]
        for step in self.steps:
            args = (step.args[at] for at in _flowing_args(op_of(step), len(step.args)))
            names += [name for name in args if name in self.inputs]
        return list(dict.fromkeys(names))

    # Changing it

    def add_input(self, tensor: Tensor, *, constant: bool) -> str:
        name = self._unused("x")
        self.inputs[name], self.tensors[name] = Input(name, tensor, constant), tensor
        return name

    def add_step(self, step: Step) -> str:
        """Adds the step under a new name, and returns that. Raises NoFit if its types are invalid."""
        step = replace(step, out=self._unused("t"))
        self.tensors[step.out] = _result_of(step, self.tensors)
        self.steps.append(step)
        return step.out

    def add_call(self, op: Op[Any], call: DrawnCall | None) -> str:
        """Adds a step, with a new input for each arg that the program lacks. Returns its result's name."""
        if call is None:
            raise NoFit
        names, flowing = [], _flowing_args(op, len(call.args))
        for at, arg in enumerate(call.args):
            known = next((name for name, tensor in self.tensors.items() if tensor is arg), None)
            names.append(
                known or self.add_input(arg, constant=not self.dice.one_in(3 if at in flowing else 30))
            )
        return self.add_step(Step(op.name, tuple(names), op.Attrs(**call.attrs)))

    def users(self, name: str) -> list[Step]:
        return [step for step in self.steps if name in step.args]

    def redirect(self, old: str, new: str) -> None:
        """Gives `new` to the users of `old`, apart from those that it is computed by."""
        upstream = self.sources_of(new)
        for step in self.users(old):
            if step.out not in upstream:
                self.change_step(step, args=tuple(new if arg == old else arg for arg in step.args))
        if self.result == old:
            self.result = new

    def change_step(self, step: Step, **changes: Any) -> None:
        self.steps = [replace(step, **changes) if other is step else other for other in self.steps]

    def change_input(self, name: str, **changes: Any) -> None:
        self.inputs[name] = replace(self.inputs[name], **changes)

    def set_values(self, name: str, values: Array | np.generic, dtype: str = "") -> None:
        """Gives an input other values, in its own dtype unless another is named."""
        self.tensors[name] = tensor_of(values, dtype or self.inputs[name].tensor.dtype)
        self.change_input(name, tensor=self.tensors[name])

    def make_dynamic(self, name: str) -> None:
        """Makes all of an input's axes dynamic, or some. Seldom, it hides their number too."""
        unknown_rank = self.dice.one_in(16)
        every = unknown_rank or self.dice.one_in(2)
        axes = [axis for axis in range(self.tensors[name].rank) if every or self.dice.one_in(2)]
        dynamic = {axis: own_symbol(name, axis) for axis in axes}
        self.change_input(name, constant=False, dynamic=dynamic, unknown_rank=unknown_rank)

    def program(self) -> Program:
        """Returns the steps that the result needs, each after its args. Raises NoFit if there is none."""
        makers = {step.out: step for step in self.steps}
        ordered: dict[str, Step] = {}

        def visit(name: str) -> None:
            if step := makers.pop(name, None):
                for arg in step.args:
                    visit(arg)
                ordered[name] = step

        visit(self.result)
        if not ordered:
            raise NoFit
        self.steps = _in_one_opset(list(ordered.values()))
        inputs = (replace(item, dynamic={}) if item.constant else item for item in self.inputs.values())
        return Program(tuple(inputs), tuple(self.steps)).up_to(len(self.steps) - 1)

    def aim_indices(self) -> None:
        """Wraps each input of indices that an edit left out of range into its axis."""
        self.tensors = small_tensors(self.program())
        for step, op in self.movements():
            for position, space in op.index_spaces(self.args(step), step.attrs).items():
                item = self.inputs.get(step.args[position])
                if item and item.tensor.dtype in dtypes.INTEGERS and all(space.extents):
                    values = to_int64(item.tensor.values)
                    extents = space.extents_for(values)
                    least = -extents if op.policy(step.attrs).negative == "wrap" else 0
                    inside = (values >= least) & (values < extents)
                    self.set_values(item.name, np.where(inside, values, values % extents))

    def _unused(self, letter: str) -> str:
        return next(name for number in range(1, 1000) if (name := f"{letter}{number}") not in self.tensors)


def _in_one_opset(steps: list[Step]) -> list[Step]:
    """Gives the steps one opset, which is new enough for each of them and for the neighbours."""
    opsets = {step.out: step.attrs.opset for step in steps if hasattr(step.attrs, "opset")}
    newest = {"opset": max((DEFAULT_OPSET, *opsets.values()))}
    return [
        replace(step, attrs=step.attrs.model_copy(update=newest)) if step.out in opsets else step
        for step in steps
    ]


def _flowing_args(op: Op[Any], count: int) -> Sequence[int]:
    return range(count) if isinstance(op, Movement) else op.data_args(count) or (0,)


def draw_indices(dice: Dice, shape: Shape, space: IndexSpace, *, negative: bool) -> Array:
    """Draws indices in range. Most are runs, which optimisers turn into a slice, a split or nothing."""
    if not all(space.extents):
        return np.zeros(shape, np.int64)
    values = dice.integers(shape, 1 << 30)
    extents = space.extents_for(values)
    if not dice.one_in(3):
        vectors = [1 if axis == space.vector_axis else size for axis, size in enumerate(shape)]
        places = np.broadcast_to(np.arange(np.prod(vectors, dtype=int)).reshape(vectors), shape)
        values = dice.pick((0, 0, 1, -1, dice.between(0, 99))) + dice.pick((0, 1, 1, 1, 2, -1)) * places
    values = values % extents
    if negative and dice.one_in(3):
        from_end = dice.one_in(2) or dice.integers(shape, 2) == 1
        values = np.where(from_end, values - space.lengths_for(values), values)
    return np.asarray(values)
