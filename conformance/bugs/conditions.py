"""The condition that separates failing cases from passing ones, or the several that it takes.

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

from conformance.bugs.clauses import OP, ROUTE, SEVERAL_STEPS, Clause, feature_of, is_unusual
from conformance.core.result import Route
from conformance.ops.registry import FAMILY

Cases = int  # a set of cases, with one bit for each

_EVERY_CASE = -1
_MOST_CLAUSES = 4
_MOST_LEFT_BY_A_CLAUSE = 0.6  # of the passing cases
_SPLIT_BITS = 2.0
_SPLIT_SAVING = 0.4  # the share of the bits that a split must save: features never tell everything


@dataclass(frozen=True)
class Account:
    """Some failing cases, the clauses that they all meet, and the length of saying so."""

    cases: Cases
    clauses: tuple[Clause, ...]
    bits: float

    @property
    def triggers(self) -> list[Clause]:
        return [clause for clause in self.clauses if clause.is_trigger]


class FeatureTable:
    """Which cases have each value of each feature."""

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
        """Returns the table with one more case, far more quickly than building it anew."""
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
        """Returns the clauses that every failing case meets and that rule out the most passing ones."""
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
        """Returns what sets the failing cases apart within their ops, less the clauses that say little."""
        alike = passing & sum(cases for cases in self._having[OP.key].values() if cases & failing)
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
        """Returns an account of each separate fault among the failing cases."""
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

    def split_by_kernel(self, account: Account, passing: Cases) -> list[Account]:
        """Splits an account if one kernel passes under its triggers, so that they can't all share a fault.

        Then each kernel that fails natively has a fault of its own, and so have the other lowered graphs.
        """
        native, alone = self.having(ROUTE.key, Route.NATIVE), ~self.having(SEVERAL_STEPS.key, "yes")
        own, alike = account.cases & native, passing & native & self.meeting(account.triggers)
        kernels = [self._having_kernel(name) for name in sorted({op.kernel for op in FAMILY.values()})]
        if not any(
            each & alike and not each & own for kernel in kernels for each in (kernel, kernel & alone)
        ):
            return [account]
        # A kernel that fails only beside other ops explains no failure of a lone op.
        reaches = [kernel if kernel & own & alone else kernel & ~alone for kernel in kernels if kernel & own]
        # The lowering of a `where` has nothing in common with the others'.
        rest, wheres = ~sum(reaches), self._having_kernel("where")
        parts = [
            account.cases & each for each in (*reaches, rest & wheres, rest & ~wheres) if account.cases & each
        ]
        return (
            [account] if len(parts) == 1 else [each for part in parts for each in self.split(part, passing)]
        )

    def _having_kernel(self, kernel: str) -> Cases:
        """Returns the cases whose op ends up in one kernel of a runtime, natively or through our lowering."""
        return self.having(OP.key, *(op.name for op in FAMILY.values() if op.kernel == kernel))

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
            parts += [cases for value, cases in having.items() if key == OP.key or is_unusual(key, value)]
        return [part for part in dict.fromkeys(part & failing for part in parts) if part not in (0, failing)]

    def _are_unrelated(self, whole: Account, first: Account, second: Account) -> bool:
        own = [
            [clause for clause in one.triggers if self._sets_apart(clause, whole, other)]
            for one, other in ((first, second), (second, first))
        ]
        if whole.triggers:  # they have a likely cause in common, so each needs one more of its own
            return all(any(not clause.feature.is_dtype for clause in clauses) for clauses in own)
        return any(own) and bool(first.clauses and second.clauses)

    def _sets_apart(self, clause: Clause, whole: Account, other: Account) -> bool:
        if any(clause.key == shared.key for shared in whole.triggers):
            return False
        meeting = self.having(clause.key, *clause.values) & other.cases
        return 2 * meeting.bit_count() <= other.cases.bit_count()


def _default(key: str) -> str:
    """Returns the value of a case that lacks the feature."""
    return next(iter(feature_of(key).ordinary), "")


def _bits(clause: Clause) -> float:
    """Returns a clause's cost, which is higher the less often such a clause is a fault's reason."""
    if clause.is_trigger:
        first = 2.0 if clause.feature.likely else 5.0
    else:
        first = 4.5 if clause.is_one_setting else 6.0
    return first + 2.5 * (min(len(clause.values), len(clause.others) + 1) - 1)


def _choice(failing: int, passing: Cases) -> float:
    """Returns the bits that it takes to point out the failing cases among both kinds."""
    others = passing.bit_count()
    return (
        math.lgamma(failing + others + 1) - math.lgamma(failing + 1) - math.lgamma(others + 1)
    ) / math.log(2)
