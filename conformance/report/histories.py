"""Each finding, followed across the releases of its target."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from conformance.judge.diff import same_program
from conformance.report.columns import Column
from conformance.store.records import FindingRecord


class Status(StrEnum):
    """In the family's newest release."""

    OPEN = "open"
    NEW = "new"  # its cases passed in the release before
    FIXED = "fixed"
    CHANGED = "changed"  # its cases no longer fail in this way, but not all of them pass
    UNTESTED = "untested"


@dataclass(eq=False)
class FindingHistory:
    finding: FindingRecord  # as in the newest release that has it
    columns: list[Column]  # those that have it, newest first
    cases: list[tuple[Column, str]]  # from all of them
    status: Status = Status.OPEN

    @property
    def is_current(self) -> bool:
        return self.status in (Status.OPEN, Status.NEW)

    @property
    def is_known_limitation(self) -> bool:
        return self.finding.note is not None and self.finding.note.known_limitation


def histories_of(families: Iterable[Sequence[Column]]) -> list[FindingHistory]:
    """Returns the worst first. Targets take turns, so that the top of the list isn't all one's."""
    histories = [history for family in families for history in _follow(family)]
    histories.sort(key=lambda history: -len(history.finding.cases))
    taken: Counter[object] = Counter()
    ranks = {}
    for history in histories:
        rank = (not history.is_current, history.finding.severity, history.is_known_limitation)
        taken[rank, history.columns[0].family] += 1
        ranks[history] = (*rank, taken[rank, history.columns[0].family])
    return sorted(histories, key=ranks.__getitem__)


def _follow(family: Sequence[Column]) -> list[FindingHistory]:
    histories: list[FindingHistory] = []
    for column in reversed(family):
        later = list(histories)
        for finding in (each for each in column.run.findings if each.target == column.target):
            same = [history for history in later if history.finding.id == finding.id]
            same += [
                history for history in later if history not in same and _overlap(history.finding, finding)
            ]
            if not same:
                histories.append(
                    FindingHistory(finding, [column], [(column, case) for case in finding.cases])
                )
            for history in same:
                if column not in history.columns:
                    history.columns.append(column)
            if len(same) == 1:
                same[0].cases += [(column, case) for case in finding.cases]
    for history in histories:
        history.status = _status(history, family)
    return histories


def _overlap(first: FindingRecord, second: FindingRecord) -> bool:
    """Runs of different cases may split one symptom into findings in different ways."""
    same_symptom = (first.verdict, first.cause) == (second.verdict, second.cause)
    return same_symptom and not set(first.cases).isdisjoint(second.cases)


def _status(history: FindingHistory, family: Sequence[Column]) -> Status:
    newest = family[-1]
    if newest in history.columns:
        is_new = len(family) > 1 and family[-2] not in history.columns and _passes(history, family[-2])
        return Status.NEW if is_new else Status.OPEN
    if (passes := _passes(history, newest)) is not None:
        return Status.FIXED if passes else Status.CHANGED
    return Status.OPEN if history.columns[0].record.version == newest.record.version else Status.UNTESTED


def _passes(history: FindingHistory, column: Column) -> bool | None:
    """Tells whether the column passes the history's cases. None if it has none of them."""
    verdicts = {
        column.results[case].verdict
        for origin, case in history.cases
        if case in column.results and same_program(origin.run.cases[case], column.run.cases[case])
    }
    return all(verdict.passes for verdict in verdicts) if verdicts else None
