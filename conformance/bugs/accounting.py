"""Puts every failing result in exactly one entry of bugs.json, whether or not it was examined."""

from collections.abc import Iterable
from dataclasses import replace

from conformance.bugs.grouping import TargetResults
from conformance.store.merging import joined_bugs
from conformance.store.reading import Run
from conformance.store.records import BugRecord


def with_bugs(run: Run, bugs: Iterable[BugRecord]) -> Run:
    """Returns the run with these bugs, and an unexamined entry for each symptom that they leave out."""
    left = {(result.case, result.target) for result in run.results if result.verdict.fails}
    entries = []
    for bug in bugs:
        cases = {
            target: kept
            for target, ids in bug.cases.items()
            if (kept := [case for case in ids if (case, target) in left])
        }
        if cases:
            entries.append(replace(bug, cases=cases))
            left -= entries[-1].results
    for target in run.record.targets:
        if ids := {case for case, its_target in left if its_target == target}:
            entries += TargetResults(run, target).unexamined(ids)
    return replace(run, bugs=joined_bugs(entries))
