"""Ids for the findings that share a symptom."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from conformance.bugs.clauses import BESIDE, ROUTE, is_unusual
from conformance.bugs.conditions import Account, FeatureTable
from conformance.bugs.symptoms import Symptom, finding_id
from conformance.core.result import Route
from conformance.ops.features import EMPTY, SIZE


def ids_for(target: str, symptom: Symptom, accounts: Sequence[Account], table: FeatureTable) -> Iterator[str]:
    """Yields each account's id. It says no more than it must, since clauses vary with the cases run."""
    marks = [_mark(table.rows(account.cases)) if symptom.is_vague else "" for account in accounts]
    seen: Counter[str] = Counter()
    for mark, account in zip(marks, accounts, strict=True):
        rivals = [other for other, its in zip(accounts, marks, strict=True) if its == mark]
        name = finding_id(target, symptom, mark, _distinction(account, rivals, table))
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name}-{seen[name]}"


def _mark(cases: Sequence[Mapping[str, str]]) -> str:
    """Returns a trait of all these cases that is too rare to be shared by chance, even in a small run."""
    neighbours = sorted(key for key in cases[0] if key.startswith(BESIDE))
    for key in (EMPTY.key, *neighbours, SIZE.key):
        if all(key in each and is_unusual(key, each[key]) for each in cases):
            return "large" if key == SIZE.key else key
    return ""


def _distinction(account: Account, rivals: Sequence[Account], table: FeatureTable) -> str:
    """Returns what tells an account from its rivals. The only one about native ops needs nothing."""
    own_ops = [rival for rival in rivals if rival.cases & table.having(ROUTE.key, Route.NATIVE)]
    if len(rivals) == 1 or own_ops == [account]:
        return ""
    if account not in own_ops and len(own_ops) == len(rivals) - 1:
        return Route.LOWERED
    theirs = {clause for rival in rivals if rival is not account for clause in rival.clauses}
    clause = next((each for each in (*account.triggers, *account.clauses) if each not in theirs), None)
    if clause is None:
        return "other"
    return str(clause) if len(clause.values) == 1 else clause.key
