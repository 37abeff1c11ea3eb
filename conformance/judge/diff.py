"""What changed between two runs, or between two targets of one run."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

from conformance.core.result import Result, Verdict
from conformance.core.target_id import TargetId
from conformance.store.reading import Run
from conformance.store.records import CaseRecord
from conformance.targets.registry import target_id


class ChangeKind(StrEnum):
    REGRESSION = "regression"  # it passed, and fails now
    FIX = "fix"
    CHANGED = "changed"  # any other new verdict, or a failure with a new cause


@dataclass(frozen=True)
class Change:
    kind: ChangeKind
    old: Result
    new: Result


@dataclass(frozen=True)
class TargetDiff:
    old_target: str
    new_target: str
    compared: int
    judged: int  # of the compared cases, those that pass or fail on both sides
    changes: list[Change]  # by case
    added: list[Result]  # of cases that are new or were edited, so there is nothing to compare with
    removed: list[Result]

    def of_kind(self, kind: ChangeKind) -> list[Change]:
        return [change for change in self.changes if change.kind is kind]


def kind_of_change(old: Result, new: Result) -> ChangeKind | None:
    if old.verdict is new.verdict:
        return ChangeKind.CHANGED if new.verdict.fails and old.cause != new.cause else None
    if Verdict.HARNESS_ERROR in (old.verdict, new.verdict):
        return ChangeKind.CHANGED
    if old.verdict.passes and new.verdict.fails:
        return ChangeKind.REGRESSION
    return ChangeKind.FIX if old.verdict.fails and new.verdict.passes else ChangeKind.CHANGED


def diff_results(old: Iterable[Result], new: Iterable[Result]) -> list[Change]:
    """Returns the changes between one target's results and another's, on the cases that both have."""
    before = {result.case: result for result in old}
    return [
        Change(kind, before[result.case], result)
        for result in sorted(new, key=lambda result: result.case)
        if result.case in before and (kind := kind_of_change(before[result.case], result))
    ]


def diff_targets(old: Run, old_target: str, new: Run, new_target: str) -> TargetDiff:
    """Compares a target of `old` with one of `new`, which may be the same run."""
    before = {result.case: result for result in old.results if result.target == old_target}
    after = {result.case: result for result in new.results if result.target == new_target}
    shared = {case for case in after if case in before and same_program(old.cases[case], new.cases[case])}
    return TargetDiff(
        old_target,
        new_target,
        compared=len(shared),
        judged=sum(_is_judged(before[case]) and _is_judged(after[case]) for case in shared),
        changes=diff_results(before.values(), (after[case] for case in shared)),
        added=[result for case, result in after.items() if case not in shared],
        removed=[result for case, result in before.items() if case not in after],
    )


def _is_judged(result: Result) -> bool:
    return result.verdict.passes or result.verdict.fails


def diff_runs(old: Run, new: Run) -> list[TargetDiff]:
    pairs = pair_targets(old.record.targets, new.record.targets)
    return [diff_targets(old, before, new, after) for before, after in pairs]


def same_program(old: CaseRecord, new: CaseRecord) -> bool:
    return (old.op, old.attrs, old.inputs, old.steps) == (new.op, new.attrs, new.inputs, new.steps)


def pair_targets(old: Collection[str], new: Collection[str]) -> list[tuple[str, str]]:
    """Pairs each new target with its namesake, or else the last old one that differs only in its release.

    Two runs of one target each are always paired.
    """
    if len(old) == len(new) == 1:
        return list(zip(old, new, strict=True))
    same = {target_id(target): target for target in old}
    new_ids = set(map(target_id, new))
    # Old targets that have no namesake come last, and so are preferred.
    kin = {each.without_release: same[each] for each in sorted(same, key=lambda each: each not in new_ids)}

    def counterpart(target: str) -> str | None:
        wanted = target_id(target)
        return target if target in old else same.get(wanted) or kin.get(wanted.without_release)

    pairs = ((counterpart(target), target) for target in new)
    return [(before, after) for before, after in pairs if before is not None]


def pair_releases(targets: Iterable[str]) -> list[tuple[str, str]]:
    """Pairs each target with the next one in the given order that differs only in its release."""
    families: dict[TargetId, list[str]] = {}
    for target in targets:
        families.setdefault(target_id(target).without_release, []).append(target)
    return [pair for family in families.values() for pair in pairwise(family)]
