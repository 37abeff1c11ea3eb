"""Finds the condition that separates failing cases from passing ones, or the several that it takes.

Accounts of the failures are compared by their length in bits: so many for each clause, and then
enough to point out the failing cases among all that meet the clauses.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from functools import reduce
from operator import and_

from conformance.bugs.clauses import (
    BESIDE,
    EMPTY_CONSTANT,
    NEUTRAL,
    NUMERIC_CONDITION,
    Clause,
    is_unusual,
    ordinary_values,
)

Cases = int  # a set of cases, with one bit for each

_EVERY_CASE = -1
_MOST_CLAUSES = 4
_TYPES = ("dtype", "index_dtype")
_LIKELY = (
    "empty",
    EMPTY_CONSTANT,
    "scalar_result",
    "size",
    "index_values",
    "narrow_index",
    "data_values",
    NUMERIC_CONDITION,
)
_MOST_LEFT_BY_A_CLAUSE = 0.6  # of the passing cases
_SPLIT_BITS = 2.0
_SPLIT_SAVING = 0.4  # the share of the bits that a split must save: features never tell everything


@dataclass(frozen=True)
class Account:
    cases: Cases
    clauses: tuple[Clause, ...]
    bits: float

    @property
    def triggers(self) -> list[Clause]:
        return [clause for clause in self.clauses if clause.is_trigger]


class FeatureTable:
    def __init__(self, features: Mapping[str, Mapping[str, str]]) -> None:
        """Takes each case's features, by its id."""
        self._features = features
        self._positions = {case: position for position, case in enumerate(features)}
        self._having: dict[str, dict[str, Cases]] = {}
        for key in sorted({key for row in features.values() for key in row}):
            default, ids = _default(key), defaultdict(list)
            for case, row in features.items():
                ids[row.get(key, default)].append(case)
            self._having[key] = {value: self.cases(ids[value]) for value in sorted(ids)}

    def with_case(self, case: str, row: Mapping[str, str]) -> "FeatureTable":
        """Far quicker than a new table."""
        table, bit = copy(self), 1 << len(self._positions)
        table._features = {**self._features, case: row}
        table._positions = self._positions | {case: len(self._positions)}
        table._having = {}
        for key in sorted(self._having.keys() | row.keys()):
            having, value = self._having.get(key, {_default(key): bit - 1}), row.get(key, _default(key))
            table._having[key] = dict(sorted((having | {value: having.get(value, 0) | bit}).items()))
        return table

    def cases(self, ids: Iterable[str]) -> Cases:
        flags = bytearray(len(self._positions) // 8 + 1)
        for case in ids:
            byte, bit = divmod(self._positions[case], 8)
            flags[byte] |= 1 << bit
        return int.from_bytes(flags, "little")

    def ids(self, cases: Cases) -> list[str]:
        flags = reversed(f"{cases:b}")
        return [case for case, flag in zip(self._positions, flags, strict=False) if flag == "1"]

    def rows(self, cases: Cases) -> list[Mapping[str, str]]:
        return [self._features[case] for case in self.ids(cases)]

    def having(self, key: str, *values: str) -> Cases:
        return sum(self._having.get(key, {}).get(value, 0) for value in values)

    def meeting(self, clauses: Iterable[Clause]) -> Cases:
        return reduce(and_, (self.having(clause.key, *clause.values) for clause in clauses), _EVERY_CASE)

    def account(self, failing: Cases, passing: Cases) -> Account:
        """The clauses that every failing case meets and that rule out the most passing ones."""
        candidates = list(self._shared_clauses(failing, passing))
        chosen: list[Clause] = []
        count = failing.bit_count()
        while passing and candidates and len(chosen) < _MOST_CLAUSES:
            costs = [_bits(clause) + _choice(count, passing & meets) for clause, meets in candidates]
            clause, meets = candidates.pop(costs.index(min(costs)))
            # In a small run, a trigger that rules out every passing case is worth naming anyway.
            if min(costs) >= _choice(count, passing) and (passing & meets or not clause.is_trigger):
                break
            chosen.append(clause)
            passing &= meets
        return Account(failing, tuple(chosen), sum(map(_bits, chosen)) + _choice(count, passing))

    def condition(self, failing: Cases, passing: Cases) -> tuple[Clause, ...]:
        """What sets the failing cases apart within their ops, less the clauses that say little."""
        alike = passing & sum(cases for cases in self._having["op"].values() if cases & failing)
        if not alike:
            return tuple(self.account(failing, passing).triggers)
        telling = []
        for clause in self.account(failing, alike).clauses:
            left = alike & self.having(clause.key, *clause.values)
            if left.bit_count() <= alike.bit_count() * _MOST_LEFT_BY_A_CLAUSE:
                telling.append(clause)
                alike = left
        return tuple(telling)

    def split(self, failing: Cases, passing: Cases) -> list[Account]:
        """An account of each separate fault among the failing cases."""
        whole = self.account(failing, passing)
        pairs = [
            (self.account(part, passing), self.account(failing & ~part, passing))
            for part in self._parts(failing)
        ]
        pairs = [pair for pair in pairs if self._are_unrelated(whole, *pair)]
        if not pairs:
            return [whole]
        best = min(pairs, key=lambda pair: pair[0].bits + pair[1].bits)
        parts = [account for side in best for account in self.split(side.cases, passing)]
        # A small fault beside a large one saves few bits in all, so the saving is set against the smaller.
        saved = whole.bits - sum(part.bits + _SPLIT_BITS for part in parts) + _SPLIT_BITS
        smaller = min(side.bits for side in best)
        return parts if saved > smaller * _SPLIT_SAVING / (1 - _SPLIT_SAVING) else [whole]

    def _shared_clauses(self, failing: Cases, passing: Cases) -> Iterator[tuple[Clause, Cases]]:
        for key, having in self._having.items():
            values = tuple(value for value, cases in having.items() if cases & failing)
            others = tuple(v for v, cases in having.items() if v and v not in values and cases & passing)
            meets = sum(having[value] for value in values)
            if "" not in values and passing & ~meets:
                yield Clause(key, values, others), meets

    def _parts(self, failing: Cases) -> list[Cases]:
        parts = []
        for key, having in self._having.items():
            parts.append(sum(cases for value, cases in having.items() if is_unusual(key, value)))
            parts += [cases for value, cases in having.items() if key == "op" or is_unusual(key, value)]
        return [part for part in dict.fromkeys(part & failing for part in parts) if part not in (0, failing)]

    def _are_unrelated(self, whole: Account, first: Account, second: Account) -> bool:
        own = [
            [clause for clause in one.triggers if self._sets_apart(clause, whole, other)]
            for one, other in ((first, second), (second, first))
        ]
        if whole.triggers:  # they have a likely cause in common, so each needs one more of its own
            return all(any(clause.key not in _TYPES for clause in clauses) for clauses in own)
        return any(own) and bool(first.clauses and second.clauses)

    def _sets_apart(self, clause: Clause, whole: Account, other: Account) -> bool:
        if any(clause.key == shared.key for shared in whole.triggers):
            return False
        meeting = self.having(clause.key, *clause.values) & other.cases
        return 2 * meeting.bit_count() <= other.cases.bit_count()


def _default(key: str) -> str:
    return "" if key in NEUTRAL else ordinary_values(key)[0]


def _bits(clause: Clause) -> float:
    """The less often such a clause is a fault's reason, the more passing cases it must rule out."""
    likely = clause.key in _LIKELY or clause.key.startswith(BESIDE)
    first = (2.0 if likely else 5.0) if clause.is_trigger else 4.5 if clause.is_one_setting else 6.0
    return first + 2.5 * (min(len(clause.values), len(clause.others) + 1) - 1)


def _choice(failing: int, passing: Cases) -> float:
    """The bits that it takes to point out the failing cases among both kinds."""
    others = passing.bit_count()
    return (
        math.lgamma(failing + others + 1) - math.lgamma(failing + 1) - math.lgamma(others + 1)
    ) / math.log(2)
