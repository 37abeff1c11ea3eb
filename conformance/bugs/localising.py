"""Finds which of a failing program's own steps it needs to go wrong. Unlike a reduction, it alters none."""

from collections.abc import Iterator
from contextlib import suppress

from conformance.bugs import cuts
from conformance.bugs.attempts import Attempt, Laboratory, Manner, prepare
from conformance.core.expectation import Answer
from conformance.core.program import Program
from conformance.ops.base import InvalidValues, NoAnswer, Unmodelled

_MISBEHAVIOUR = (Manner.WRONG_VALUES, Manner.WRONG_TYPE, Manner.CRASH)


def localised(laboratory: Laboratory, seen: Attempt) -> Attempt:
    """Returns a failing part of the program, of which no step can be cut off or replaced by its result."""
    if seen.manner is Manner.HANG:  # each attempt would cost the whole timeout
        return seen
    if seen.may_be_stray_memory:
        checked = laboratory.with_heap_checks.attempt(seen.prepared, seen.target)
        if checked.manner is not None:
            seen, laboratory = checked, laboratory.with_heap_checks
    while smaller := next(_failing_parts(laboratory, seen), None):
        seen = smaller
    return seen


def _failing_parts(laboratory: Laboratory, whole: Attempt) -> Iterator[Attempt]:
    def attempts(programs: Iterator[Program]) -> Iterator[Attempt]:
        with suppress(Unmodelled, InvalidValues, NoAnswer):
            for program in programs:
                prepared = prepare(whole.prepared.case, program)
                if prepared and isinstance(prepared.expectation, Answer):
                    yield laboratory.attempt(prepared, whole.target, thorough=whole.needs_history)

    for edit in (cuts.fewer_outputs, cuts.given_results):
        yield from (each for each in attempts(edit(whole.program)) if each.manner is whole.manner)
    # A wrong value may be what made a later step refuse.
    parts = attempts(cuts.beginnings(whole.program))
    yield from (each for each in parts if each.manner in (whole.manner, *_MISBEHAVIOUR))
