"""The condition that sets a finding's cases apart from passing ones. It only describes them.

Conditions are compared by their length in bits: so many for each clause, and then enough to point
out the failing cases among all that meet the clauses.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from copy import copy

from conformance.bugs.clauses import OP, Clause, default_of

Cases = int  # a set of cases, with one bit for each

_ONE = ord("1")
_MOST_CLAUSES = 4
_MOST_LEFT_BY_A_CLAUSE = 0.6  # of the passing cases


class FeatureTable:
    """Which cases have each value of each feature."""

    def __init__(self, features: Mapping[str, Mapping[str, str]]) -> None:
        """Takes each case's features, by its id."""
        self._positions = {case: position for position, case in enumerate(features)}
        ids: dict[tuple[str, str], list[str]] = defaultdict(list)
        for case, row in features.items():
            for pair in row.items():
                ids[pair].append(case)
        stated: dict[str, dict[str, Cases]] = defaultdict(dict)
        for (key, value), its_ids in ids.items():
            stated[key][value] = self.cases(its_ids)
        self._having: dict[str, dict[str, Cases]] = {}
        for key, having in sorted(stated.items()):
            if lacking := (1 << len(features)) - 1 - sum(having.values()):
                having[default_of(key)] = having.get(default_of(key), 0) | lacking
            self._having[key] = dict(sorted(having.items()))

    def with_case(self, case: str, row: Mapping[str, str]) -> "FeatureTable":
        """Returns the table with one more case, far more quickly than building it anew."""
        table, bit = copy(self), 1 << len(self._positions)
        table._positions = self._positions | {case: len(self._positions)}
        table._having = {}
        for key in sorted(self._having.keys() | row.keys()):
            having, value = self._having.get(key, {default_of(key): bit - 1}), row.get(key, default_of(key))
            table._having[key] = dict(sorted((having | {value: having.get(value, 0) | bit}).items()))
        return table

    def cases(self, ids: Iterable[str]) -> Cases:
        digits = bytearray(b"0" * (len(self._positions) + 1))
        for position in map(self._positions.__getitem__, ids):
            digits[position] = _ONE
        return int(digits[::-1], 2)

    def having(self, key: str, *values: str) -> Cases:
        return sum(self._having.get(key, {}).get(value, 0) for value in values)

    def _clauses(self, failing: Cases, passing: Cases) -> list[Clause]:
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
        return chosen

    def condition(self, failing: Cases, passing: Cases) -> tuple[Clause, ...]:
        """Returns what sets the failing cases apart within their ops, less the clauses that say little."""
        alike = passing & sum(cases for cases in self._having[OP.key].values() if cases & failing)
        if not alike:
            return tuple(clause for clause in self._clauses(failing, passing) if clause.is_trigger)
        telling = []
        for clause in self._clauses(failing, alike):
            left = alike & self.having(clause.key, *clause.values)
            if left.bit_count() <= alike.bit_count() * _MOST_LEFT_BY_A_CLAUSE:
                telling.append(clause)
                alike = left
        return tuple(telling)

    def _shared_clauses(self, failing: Cases, passing: Cases) -> Iterator[tuple[Clause, Cases]]:
        for key, having in self._having.items():
            values = tuple(value for value, cases in having.items() if cases & failing)
            others = tuple(v for v, cases in having.items() if v and v not in values and cases & passing)
            meets = sum(having[value] for value in values)
            if "" not in values and passing & ~meets:
                yield Clause(key, values, others), meets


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
