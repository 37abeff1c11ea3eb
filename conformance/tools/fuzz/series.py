"""The endless series of cases that a seed stands for."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from conformance.core.case import Case
from conformance.core.errors import UsageError
from conformance.core.expectation import Answer, Undefined
from conformance.core.program import Program
from conformance.ops import oracle
from conformance.ops.base import InvalidValues, NoAnswer
from conformance.ops.describe import step_under_test
from conformance.ops.drawing import Dice
from conformance.ops.lowering import graphs
from conformance.ops.movement import Movement
from conformance.ops.registry import FAMILY
from conformance.ops.vmap import op_of
from conformance.runner.identity import program_key
from conformance.specs import SpecError, cases_of, literal_spec
from conformance.tools.fuzz import growth, variations
from conformance.tools.fuzz.calls import Entry, draw_entry
from conformance.tools.fuzz.corpus import Corpus
from conformance.tools.fuzz.editor import Editor, NoFit, small_tensors
from conformance.tools.fuzz.growth import Edit

STEM = "fuzz"

_ALL_EDITS = growth.ADDITIONS | growth.REARRANGEMENTS | variations.VARIATIONS
_MOST_ELEMENTS = 1 << 17  # of any tensor of a lone call, so that a failure can be written out
_MOST_STEPS = 16
_TURNS_PER_LONE_CALL = 8
_MOST_ATTEMPTS = 1000
_MOST_ATTEMPTS_AT_AN_EDIT = 6
# ValueError is attributes that don't validate, or a program that the oracle doesn't model.
_MISFITS = (NoFit, NoAnswer, InvalidValues, ValueError)


@dataclass(frozen=True)
class Drawn:
    case: Case
    entry: Entry  # the cases of one entry differ in their sizes


def draw_cases(seed: int, ops: Sequence[str] = (), corpus: Corpus | None = None) -> Iterator[Drawn]:
    """Yields cases of each op in turn. Raises UsageError if an op can't be drawn.

    Each is drawn when it is asked for, from what the corpus then holds.
    """
    if strangers := [name for name in ops if name not in FAMILY]:
        raise UsageError(f"{strangers[0]} can't be fuzzed: it is no gather or select")
    for number in itertools.count(1):
        for op in (op for name, op in FAMILY.items() if name in ops or not ops):
            yield from _draw(seed, op, number, corpus or Corpus())


def _draw(seed: int, op: Movement[Any], number: int, corpus: Corpus) -> list[Drawn]:
    dice, name = Dice(seed, op.name, number), f"{op.name}-{seed}-{number}"
    alone, reason = number % _TURNS_PER_LONE_CALL == 1, "it is too large or has no answer"
    for attempt in range(_MOST_ATTEMPTS):
        try:
            if alone or attempt > _MOST_ATTEMPTS // 10:  # an op that nothing grows on still gets its turn
                drawn = _lone_call(dice, op, name)
            else:
                drawn = _written_out(dice, name, _edited_parent(dice, op, corpus) or _grown(dice, op))
        except SpecError as error:  # now and then an entry's parts don't go together
            reason = error.problems[0].message
            continue
        if drawn:
            return drawn
    raise UsageError(f"{op.name} can't be fuzzed: none of {_MOST_ATTEMPTS} draws is usable, as when {reason}")


def _lone_call(dice: Dice, op: Movement[Any], name: str) -> list[Drawn]:
    """Draws the op alone, with any dtype, size and index that its contract speaks of."""
    entry = {"name": name, **draw_entry(dice, op, everyday=False)}
    cases = cases_of(entry, STEM)
    for program in (case.program for case in cases):
        sizes = (tensor.size for tensor in oracle.infer_until_invalid(program)[0].values())
        if max(sizes) > _MOST_ELEMENTS or isinstance(oracle.expect(program), Undefined):
            return []
    return [Drawn(case, entry) for case in cases]


def _grown(dice: Dice, op: Movement[Any]) -> Program | None:
    """Draws a call, and adds steps around it."""
    first = dice.pick(growth.partners(op)) if dice.one_in(6) else op
    drawn = cases_of({"name": STEM, **draw_entry(dice, first, everyday=True)}, STEM)[0].program
    program = _exact(dice, drawn)
    if program and first is not op:
        program = _edited(dice, program, partial(growth.movement_after, op=op), op.name)
    if program is None:
        return None
    program = _after_edits(dice, program, growth.ADDITIONS, dice.between(1, 6))
    return _after_edits(dice, program, variations.VARIATIONS, dice.between(0, 2))


def _edited_parent(dice: Dice, op: Movement[Any], corpus: Corpus) -> Program | None:
    """Mostly returns a program of the corpus after a few edits, if it has one."""
    draw = dice.weighted({corpus.draw_kept: 4, corpus.draw_from_region: 3, None: 3})
    parent = draw(dice, op.name) if draw else None
    if parent is None or not (start := _exact(dice, parent)) or not _is_in_range(start):
        return None
    child = _after_edits(dice, start, _ALL_EDITS, dice.weighted({1: 2, 2: 3, 3: 3, 4: 2, 6: 1}))
    return None if child is start else child


def _exact(dice: Dice, program: Program) -> Program | None:
    """Returns the program with data that arithmetic can take, or None if it is no start for edits."""
    with suppress(*_MISFITS):
        editor = Editor(program, dice)
        variations.exact_data(editor)
        if _is_usable(exact := editor.program().loaded()):
            return exact
    return None


def _after_edits(dice: Dice, program: Program, edits: Mapping[Edit, int], count: int) -> Program:
    op = step_under_test(program).op
    for _ in range(count):
        program = _edited(dice, program, dice.weighted(edits), op) or program
    return program


def _edited(dice: Dice, program: Program, edit: Edit, op: str) -> Program | None:
    """Returns a usable program of `op` that differs by one such edit. Indices in range stay so."""
    in_range = _is_in_range(program)
    for _ in range(_MOST_ATTEMPTS_AT_AN_EDIT):
        with suppress(*_MISFITS):
            editor = Editor(program, dice)
            edit(editor)
            if in_range:
                editor.aim_indices()
            found = editor.program()
            is_of_op = any(step.op == op for step in found.steps) and step_under_test(found).op == op
            if is_of_op and _is_usable(found) and (not in_range or _is_in_range(found)):
                return found
    return None


def _written_out(dice: Dice, name: str, program: Program | None) -> list[Drawn]:
    """Returns the program as a case, and if it has dynamic axes, the same compile at another size."""
    if program is None:
        return []
    # Empty tensors arise often, and mostly meet the same few crashes.
    if any(not tensor.size for tensor in small_tensors(program).values()) and not dice.one_in(4):
        return []
    programs = {name: program}
    if any(item.dynamic for item in program.inputs):
        resized = _edited(dice, program, variations.other_run_time_size, step_under_test(program).op)
        if resized and program_key(resized) == program_key(program):
            programs[f"{name}-resized"] = resized
    entries = [literal_spec(Case(f"{STEM}/{key}", key, each)) for key, each in programs.items()]
    # Loaded from its entry, a case is sure to be the one that the entry replays.
    return [Drawn(case, entry) for entry in entries for case in cases_of(entry, STEM)]


def _is_usable(program: Program) -> bool:
    """Returns whether a grown program is small, can be lowered, and has an answer.

    An invalid one proves nothing: a runtime may rightly skip an index whose element no later step needs.
    """
    sizes = {
        (label, item.tensor.shape[axis]) for item in program.inputs for axis, label in item.dynamic.items()
    }
    if len(dict(sizes)) < len(sizes) or len(program.steps) > _MOST_STEPS:
        return False
    with suppress(*_MISFITS):
        small_tensors(program)
        if isinstance(oracle.expect(program), Answer):
            graphs.lower(program)
            return True
    return False


def _is_in_range(program: Program) -> bool:
    tensors, _ = oracle.infer_until_invalid(program)
    for step in program.steps:
        if isinstance(op := op_of(step), Movement):
            args, strict = (
                [tensors[name] for name in step.args],
                replace(op.policy(step.attrs), outside="undefined"),
            )
            for at, space in op.index_spaces(args, step.attrs).items():
                try:
                    strict.check(args[at].values, space)
                except NoAnswer:
                    return False
    return True
