"""What changed between two runs, or between two targets of one run."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

from conformance.core.result import Result, Verdict
from conformance.store.reading import Run
from conformance.store.records import CaseRecord

_GOOD = (Verdict.PASS, Verdict.TOLERATED)


class Kind(StrEnum):
    REGRESSION = "regression"  # it passed, and fails now
    FIX = "fix"
    CHANGED = "changed"  # any other new verdict, or a failure with a new cause


@dataclass(frozen=True)
class Change:
    kind: Kind
    old: Result
    new: Result


@dataclass(frozen=True)
class TargetDiff:
    old_target: str
    new_target: str
    compared: int
    changes: list[Change]  # by case
    added: list[Result]  # of cases that are new or were edited, so there is nothing to compare with
    removed: list[Result]

    def of_kind(self, kind: Kind) -> list[Change]:
        return [change for change in self.changes if change.kind is kind]


def kind_of_change(old: Result, new: Result) -> Kind | None:
    if old.verdict is new.verdict:
        return Kind.CHANGED if new.verdict.fails and old.cause != new.cause else None
    if Verdict.HARNESS_ERROR in (old.verdict, new.verdict):
        return Kind.CHANGED
    if old.verdict in _GOOD and new.verdict.fails:
        return Kind.REGRESSION
    return Kind.FIX if old.verdict.fails and new.verdict in _GOOD else Kind.CHANGED


def diff_results(old: Iterable[Result], new: Iterable[Result]) -> list[Change]:
    """Each side holds one target's results. Only the cases on both sides count."""
    before = {result.case: result for result in old}
    return [
        Change(kind, before[result.case], result)
        for result in sorted(new, key=lambda result: result.case)
        if result.case in before and (kind := kind_of_change(before[result.case], result))
    ]


def diff_targets(old: Run, old_target: str, new: Run, new_target: str) -> TargetDiff:
    """`old` and `new` may be the same run."""
    before = {result.case: result for result in old.results if result.target == old_target}
    after = {result.case: result for result in new.results if result.target == new_target}
    shared = {case for case in after if case in before and same_program(old.cases[case], new.cases[case])}
    return TargetDiff(
        old_target,
        new_target,
        compared=len(shared),
        changes=diff_results(before.values(), (after[case] for case in shared)),
        added=[result for case, result in after.items() if case not in shared],
        removed=[result for case, result in before.items() if case not in after],
    )


def diff_runs(old: Run, new: Run) -> list[TargetDiff]:
    pairs = pair_targets(old.record.targets, new.record.targets)
    return [diff_targets(old, before, new, after) for before, after in pairs]


def same_program(old: CaseRecord, new: CaseRecord) -> bool:
    return (old.op, old.attrs, old.inputs, old.steps) == (new.op, new.attrs, new.inputs, new.steps)


def without_release(target: str) -> str:
    """The target without `version=` and `python=`, with its other options sorted."""
    name, _, options = target.partition(":")
    kept = sorted(
        item for item in options.split(",") if item.partition("=")[0] not in ("", "version", "python")
    )
    return f"{name}:{','.join(kept)}" if kept else name


def pair_targets(old: Collection[str], new: Collection[str]) -> list[tuple[str, str]]:
    """For each new target, its namesake, or else the last old one that differs only in its release.

    Two runs of one target each are always paired.
    """
    if len(old) == len(new) == 1:
        return list(zip(old, new, strict=True))
    # Old targets that have no namesake come last, and so are preferred.
    kin = {without_release(target): target for target in sorted(old, key=lambda target: target not in new)}
    pairs = ((target if target in old else kin.get(without_release(target)), target) for target in new)
    return [(before, after) for before, after in pairs if before is not None]


def pair_releases(targets: Iterable[str]) -> list[tuple[str, str]]:
    """Each target with the next one in the given order that differs only in its release."""
    families: dict[str, list[str]] = {}
    for target in targets:
        families.setdefault(without_release(target), []).append(target)
    return [pair for family in families.values() for pair in pairwise(family)]
