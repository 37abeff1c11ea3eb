"""The endless series of cases that a seed stands for."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from conformance.core.case import Case
from conformance.core.expectation import Undefined
from conformance.ops import oracle
from conformance.specs import SpecError, cases_of
from conformance.tools.fuzz.calls import CALLS
from conformance.tools.fuzz.dice import Dice
from conformance.tools.fuzz.entries import Entry, random_entry

STEM = "fuzz"
_MOST_ELEMENTS = 1 << 17  # of any tensor in a program, so that a failure can be written out
_MOST_ATTEMPTS = 1000


@dataclass(frozen=True)
class Drawn:
    case: Case
    entry: Entry  # the cases of one entry differ in their sizes


def draw_cases(seed: int, ops: Sequence[str] = ()) -> Iterator[Drawn]:
    """The ops take turns. An op's cases don't depend on which others are drawn."""
    for number in itertools.count(1):
        for op in (name for name in CALLS if name in ops or not ops):
            yield from _draw(seed, op, number)


def _draw(seed: int, op: str, number: int) -> list[Drawn]:
    dice = Dice(seed, op, number)
    for _ in range(_MOST_ATTEMPTS):
        entry = {"name": f"{op}-{seed}-{number}", **random_entry(dice, op)}
        if cases := _usable_cases(entry):
            return [Drawn(case, entry) for case in cases]
    raise AssertionError(f"the loader refuses every entry that is drawn for {op}")


def _usable_cases(entry: Entry) -> list[Case]:
    try:
        cases = cases_of(entry, STEM)
    except SpecError:
        return []
    return cases if all(map(_is_usable, cases)) else []


def _is_usable(case: Case) -> bool:
    tensors, _ = oracle.infer_until_invalid(case.program)
    small = all(tensor.size <= _MOST_ELEMENTS for tensor in tensors.values())
    return small and not isinstance(oracle.expect(case.program), Undefined)
