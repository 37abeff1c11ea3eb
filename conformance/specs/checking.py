"""Puts a program to the oracle, doing no more work than its spec calls for."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from conformance.core import dtypes
from conformance.core.expectation import Answer, MustRefuse
from conformance.core.program import Input, Program
from conformance.core.tensor import Tensor
from conformance.ops import oracle, vmap
from conformance.ops.base import Unmodelled
from conformance.ops.movement import Movement
from conformance.specs import roles
from conformance.specs.expectations import Pin, check_pin, unexpected_refusal
from conformance.specs.generation import Generator
from conformance.specs.inputs import Declared, check_size
from conformance.specs.steps import Placed


def checked_tensors(
    inputs: Sequence[Declared], steps: Sequence[Placed], pin: Pin | None
) -> dict[str, Tensor]:
    """The inputs' tensors, once the oracle has agreed with what the spec says of the program."""
    bare_steps = tuple(placed.step() for placed in steps)
    generator = Generator(inputs, bare_steps)
    tensors = generator.tensors()
    program = Program(tuple(Input(name, tensor) for name, tensor in tensors.items()), bare_steps)
    try:
        _check(program, generator, steps, pin)
    except Unmodelled as error:
        place = steps[0].node.at("op") if len(steps) == 1 else steps[0].node
        raise place.error(f"the oracle can't judge this program: {error}", "unmodelled") from error
    return tensors


def _check(program: Program, generator: Generator, steps: Sequence[Placed], pin: Pin | None) -> None:
    types = oracle.infer(program)
    generator.learn_types({} if isinstance(types, MustRefuse) else types)
    refusal = types if isinstance(types, MustRefuse) else None
    if not isinstance(types, MustRefuse):
        for placed in steps:
            check_size(placed.node.at("op"), "the result", types[placed.out].dtype, types[placed.out].shape)
        if pin is not None and pin.kind is not MustRefuse:
            check_pin(pin, oracle.expect(program))
            return
        refusal = _refusal_by_values(program, generator)
    if pin is not None:
        check_pin(pin, refusal or Answer(np.zeros(())))
    elif refusal:
        raise unexpected_refusal(refusal, steps[refusal.step].node)


def _refusal_by_values(program: Program, generator: Generator) -> MustRefuse | None:
    for step in program.steps:
        op = vmap.op_of(step)
        if op.can_refuse_values(step.attrs) and not (
            isinstance(op, Movement) and generator.always_in_range(step)
        ):
            found = oracle.expect(_without_large_data(program))
            return found if isinstance(found, MustRefuse) else None
    return None


_LARGE = 2**16


def _without_large_data(program: Program) -> Program:
    """Data that is only moved can't make a program invalid, so ones that take no memory stand in for it."""
    for item in program.inputs:
        tensor = item.tensor
        if tensor.size > _LARGE and not roles.index_routes(program.steps, item.name):
            ones = partial(np.broadcast_to, np.ones((), dtypes.to_numpy(tensor.dtype)), tensor.shape)
            program = program.with_input(replace(item, tensor=Tensor(tensor.dtype, tensor.shape, ones)))
    return program
