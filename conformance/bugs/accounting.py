"""Puts every failing result in exactly one bug and one finding, whether or not it was examined."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from conformance.bugs.grouping import TargetResults, worst_first
from conformance.core.errors import UsageError
from conformance.store.merging import joined_bugs
from conformance.store.reading import Run
from conformance.store.records import BugRecord, FindingRecord, Note
from conformance.targets.registry import target_id


def completed(run: Run) -> Run:
    """Returns a stored run with the bugs and findings that it lacks, as when it is old or was cut short."""
    return with_bugs(run, run.bugs)


def with_bugs(run: Run, bugs: Sequence[BugRecord]) -> Run:
    """Returns the run with these bugs in place of its own, and with findings to match.

    What no examined bug explains gets an entry for each target's symptom. Notes stay with their results.
    """
    entries = _without_overlap(run, [bug for bug in bugs if bug.examined])
    explained = {result for bug in entries for result in bug.results}
    failing = {(result.case, result.target) for result in run.results if result.verdict.fails}
    for target in run.record.targets:
        if cases := {case for case, its_target in failing - explained if its_target == target}:
            entries += [_with_errors(entry, bugs) for entry in TargetResults(run, target).unexamined(cases)]
    new = replace(run, bugs=[_with_earlier_note(bug, run) for bug in joined_bugs(entries)])
    findings = [finding for target in run.record.targets for finding in _findings(new, target)]
    return replace(new, findings=worst_first(findings, run))


def example_of(run: Run, name: str, target: str | None = None) -> tuple[str, str]:
    """Returns the case and the target that stand for the finding or bug with this id. Raises UsageError.

    It prefers a case that fails on `target`, in any release.
    """
    bug = next((bug for bug in run.bugs if bug.id == name), None)
    examples = [(each.example, each.target) for each in run.findings if name in (each.id, each.bug)]
    if not examples:
        raise UsageError(
            f"{run.folder} has no finding or bug {name!r}. Its bugs.json and findings.json list their ids."
        )
    if bug and (bug.example, bug.target) in bug.results:
        examples.insert(0, (bug.example, bug.target))
    family = target_id(target or (bug and bug.target) or examples[0][1]).without_release
    return next((each for each in examples if target_id(each[1]).without_release == family), examples[0])


def _without_overlap(run: Run, bugs: Iterable[BugRecord]) -> list[BugRecord]:
    """Leaves each bug only the results that fail in the run, and that no bug before it has."""
    left = {(result.case, result.target) for result in run.results if result.verdict.fails}
    entries = []
    for bug in bugs:
        kept = {target: [case for case in ids if (case, target) in left] for target, ids in bug.cases.items()}
        if cases := {target: ids for target, ids in kept.items() if ids}:
            entries.append(replace(bug, cases=cases))
            left -= bug.results
    return entries


def _with_errors(entry: BugRecord, bugs: Iterable[BugRecord]) -> BugRecord:
    """Gives an unexamined entry the errors of ours that kept its results from being examined."""
    cut_short = (bug for bug in bugs if bug.tool_errors and not bug.examined and bug.results & entry.results)
    return replace(entry, tool_errors=[error for bug in cut_short for error in bug.tool_errors])


def _with_earlier_note(bug: BugRecord, run: Run) -> BugRecord:
    """Gives a bug that has no note the one that its results had."""
    notes = (other.note for other in run.bugs if other.note and other.results & bug.results)
    note = bug.note or next(notes, None)
    if note is None and not run.bugs:  # before there were bugs, only findings had notes
        found = (_note_on(cases, target, run.findings) for target, cases in bug.cases.items())
        note = next(filter(None, found), None)
    return replace(bug, note=note)


def _findings(run: Run, target: str) -> list[FindingRecord]:
    """Returns a target's stored findings if they still fit its bugs, and otherwise new ones."""
    bugs = {case: bug for bug in run.bugs for case in bug.cases.get(target, ())}
    stored = [finding for finding in run.findings if finding.target == target]
    if bugs.keys() == {case for finding in stored for case in finding.cases} and all(
        bugs[case].id == finding.bug or not bugs[case].examined
        for finding in stored
        for case in finding.cases
    ):
        return [replace(finding, bug=bugs[finding.cases[0]].id) for finding in stored if finding.cases]
    return [
        replace(finding, note=_note_on(finding.cases, target, stored))
        for finding in TargetResults(run, target).findings()
    ]


def _note_on(cases: Iterable[str], target: str, findings: Iterable[FindingRecord]) -> Note | None:
    noted = (each for each in findings if each.note and each.target == target)
    return next((each.note for each in noted if not set(each.cases).isdisjoint(cases)), None)
