"""Changes that a user could make to get round a bug. One is offered only once it has cured the program."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import reduce

import numpy as np

from conformance.bugs import cuts, needs, plainness
from conformance.bugs.attempts import Attempt, Laboratory, prepare
from conformance.bugs.reduction import without
from conformance.core import dtypes, need
from conformance.core.expectation import Answer
from conformance.core.program import Input, Program, Step, own_symbol
from conformance.core.tensor import Array, is_string
from conformance.judge.comparison import identical
from conformance.ops.base import InvalidValues, NoAnswer, Unmodelled
from conformance.ops.lowering.unfolding import in_other_ops
from conformance.ops.registry import FAMILY
from conformance.targets import Target
from conformance.targets.blame import Blame

_MENDED_INDICES = {
    need.NEGATIVE_INDEX: "Add the axis's length to negative indices beforehand.",
    need.WIDE_INTEGERS: "Clip the indices beforehand, to just outside the axis.",
    need.OUT_OF_RANGE: "Clamp the indices beforehand.",
}

_Change = tuple[str, Program]


def workaround(laboratory: Laboratory, witness: Attempt, blame: Blame | None) -> str | None:
    """Returns the least intrusive change that gives the right answer, as a sentence."""
    if blame and blame.switch:
        return blame.switch.how
    if not isinstance(answer := witness.prepared.expectation, Answer):
        return None
    for sentence, program, target in _candidates(laboratory, witness):
        prepared = prepare(witness.prepared.case, program)
        if not (prepared and isinstance(prepared.expectation, Answer)):
            continue
        if _same_numbers(prepared.expectation.values, answer.values):
            # The second, in a fresh process and with other values too, keeps luck out of it.
            attempt = laboratory.attempt(prepared, target)
            if attempt.passes and laboratory.confirm(prepared, target).passes:
                return sentence
    return None


def _same_numbers(first: Array, second: Array) -> bool:
    if first.dtype == second.dtype or is_string(first) or is_string(second):
        return identical(first, second)
    return first.shape == second.shape and identical(
        first.astype(np.complex128), second.astype(np.complex128)
    )


def _candidates(laboratory: Laboratory, witness: Attempt) -> Iterator[tuple[str, Program, Target]]:
    program, target = witness.program, witness.target
    for changes in (
        _of_indices(witness),
        _of_inputs(program, target),
        _of_dtypes(program),
        _of_ops(program, target),
    ):
        with suppress(Unmodelled, InvalidValues, NoAnswer):
            yield from ((sentence, changed, target) for sentence, changed in changes if changed != program)
    for experiment in target.experiments():
        changed = cuts.in_dialect(program, experiment.dialect) if experiment.dialect else program
        yield f"Run it {experiment.how}.", changed, laboratory.target(experiment.target)


def _of_inputs(program: Program, target: Target) -> Iterator[_Change]:
    def flipped(item: Input) -> _Change:
        step = next(step for step in program.steps if item.name in step.args)
        which = f"{item.name}, which {target.vocabulary.name(step.op)} reads,"
        which = "the constant" if step.op == cuts.IDENTITY else which
        sentence = f"Feed {which} at run time." if item.constant else f"Make {which} a constant."
        return sentence, program.with_input(replace(item, constant=not item.constant))

    if not all(item.is_static for item in program.inputs):
        yield "Give the inputs static shapes.", needs.as_static(program)
    operands = needs.operands(program)
    settings = [item for item in program.inputs if item not in operands]
    yield from (flipped(item) for item in settings if not item.constant)
    constants = [item for item in operands if item.constant]
    yield from map(flipped, constants)
    if constants[1:]:
        fed = (replace(item, constant=False) for item in constants)
        yield "Feed the constants at run time.", reduce(Program.with_input, fed, program)
    dynamic = (_dynamic(item) for item in operands if not item.constant)
    yield "Declare the inputs' sizes as dynamic.", reduce(Program.with_input, dynamic, program)
    yield from (flipped(item) for item in settings if item.constant)


def _dynamic(item: Input) -> Input:
    return replace(item, dynamic={axis: own_symbol(item.name, axis) for axis in range(item.tensor.rank)})


def _of_dtypes(program: Program) -> Iterator[_Change]:
    for dtype in ("int32", "int64"):
        if any(item.tensor.dtype != dtype for item in needs.index_inputs(program)):
            yield f"Cast the indices to {dtype}.", needs.with_index_dtype(program, dtype)
    steering = needs.index_inputs(program)
    data = [item for item in needs.operands(program) if item not in steering and item.tensor.dtype != "bool"]
    for old in dict.fromkeys(item.tensor.dtype for item in data):
        for new in ("int8", "float32") if old in dtypes.FOUR_BIT else ("float32", "float64"):
            if new != old:
                inputs = [item for item in data if item.tensor.dtype == old]
                yield f"Use {new} in place of {old}.", plainness.retyped(program, inputs, new)


def _of_indices(witness: Attempt) -> Iterator[_Change]:
    for unwanted, sentence in _MENDED_INDICES.items():
        if unwanted in needs.value_needs(witness.program) and (plainer := without(witness, unwanted)):
            yield sentence, plainer.program


def _of_ops(program: Program, target: Target) -> Iterator[_Change]:
    for step in program.steps:
        for other in in_other_ops(program, step, target.dialects) if step.op in FAMILY else ():
            added: list[Step] = [each for each in other.steps if each not in program.steps]
            names = dict.fromkeys(target.vocabulary.name(each.op) for each in added)
            if list(names) != [target.vocabulary.name(step.op)]:
                moving = dict.fromkeys(target.vocabulary.name(each.op) for each in added if each.op in FAMILY)
                plain = (
                    f"a plain {' and '.join(moving)}, whose indices" if moving else "other ops, whose inputs"
                )
                rest = ", ".join(name for name in names if name not in moving)
                how = f"are wrapped, clamped and laid out beforehand as its contract says (with {rest})"
                yield f"Write {target.vocabulary.name(step.op)} as {plain} {how}.", other
