"""Known failures, and how a run's results differ from them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from conformance.baselines.entries import Entry, Section, processor_kind
from conformance.baselines.file import read_sections
from conformance.core.result import Result, Verdict
from conformance.store.records import CaseRecord, TargetRecord
from conformance.targets.registry import target_id

_MOST_LISTED = 20


@dataclass
class Review:
    known: int = 0
    new: list[Result] = field(default_factory=list)
    changed: list[tuple[Result, Entry]] = field(default_factory=list)  # it fails with another verdict
    fixed: list[tuple[Result, Entry]] = field(default_factory=list)
    stale: list[str] = field(default_factory=list)  # ID@TARGET: the case is gone, or no longer judged
    unsteady: list[tuple[Result, str]] = field(default_factory=list)  # unlisted, but excused for this reason

    @property
    def fails(self) -> bool:
        return bool(self.new or self.changed)


@dataclass(frozen=True)
class Baseline:
    sections: dict[str, Section] = field(default_factory=dict)  # by the target as typed

    def section(self, target: str) -> Section | None:
        """Returns the target's own section, or else that of the same target in another release."""
        wanted = target_id(target)
        kin = [text for text in self.sections if target_id(text).without_release == wanted.without_release]
        kin.sort(key=lambda text: (text != target, target_id(text) != wanted, len(target_id(text).options)))
        return self.sections[kin[0]] if kin else None

    def review(self, cases: Mapping[str, CaseRecord], results: Iterable[Result]) -> Review:
        review = Review()
        section_of = cache(self.section)
        for result in sorted(results, key=lambda result: (result.case, result.target)):
            if result.verdict is not Verdict.HARNESS_ERROR:
                _file_under(review, result, cases[result.case], section_of(result.target) or Section())
        return review


def load_baseline(path: Path) -> Baseline:
    """Raises UsageError."""
    return Baseline(read_sections(Path(path)))


def caveat(section: Section | None, target: str, record: TargetRecord, cpu: str) -> str | None:
    """How the set-up differs from the one that the baseline was taken on, if it does."""
    if section is None:
        return f"The baseline has nothing on {target}, so each of its failures is new."
    if others := section.other_releases(record):
        then = ", ".join(f"{package} {section.versions[package]}" for package in others)
        now = ", ".join(f"{package} {record.versions.get(package, 'missing')}" for package in others)
        return f"The baseline of {target} was taken on {then}, and this is {now}. Verdicts may differ."
    if section.processors and processor_kind(cpu) not in section.processors:
        return f"The baseline of {target} was taken on another kind of processor. Verdicts may differ."
    return None


def _file_under(review: Review, result: Result, case: CaseRecord, section: Section) -> None:
    entry, verdict = section.entry(case), result.verdict
    if entry is None:
        review.new += [result] * verdict.fails
    elif entry.allows(verdict):
        review.known += verdict.fails
    elif verdict.fails:
        review.changed.append((result, entry))
    elif verdict in (Verdict.PASS, Verdict.TOLERATED):
        review.fixed.append((result, entry))
    elif case.id in section.failures:
        review.stale.append(f"{case.id}@{result.target}")


def review_lines(review: Review) -> list[str]:
    """A line of counts, then the first few of each kind."""
    kinds = {
        "new": [f"{_name(result)}: {result.verdict}: {result.detail}" for result in review.new],
        "changed": [
            f"{_name(result)}: was {entry.verdict}, is {result.verdict}: {result.detail}"
            for result, entry in review.changed
        ],
        "fixed": [f"{_name(result)}: was {entry}" for result, entry in review.fixed],
        "stale": review.stale,
    }
    if review.unsteady:
        kinds["unsteady"] = [f"{_name(result)}: {reason}" for result, reason in review.unsteady]
    counts = ", ".join(f"{len(items)} {kind}" for kind, items in kinds.items())
    lines = [f"Baseline: {review.known} known, {counts}"]
    for kind, items in kinds.items():
        lines += [f"  {kind}: {item}" for item in items[:_MOST_LISTED]]
        lines += [f"  {kind}: and {len(items) - _MOST_LISTED} more"] * (len(items) > _MOST_LISTED)
    return lines


def _name(result: Result) -> str:
    return f"{result.case}@{result.target}"
