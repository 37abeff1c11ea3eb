"""Known failures, and how a run's results differ from them."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from conformance.core.result import Result, Verdict
from conformance.store.records import CaseRecord
from conformance.verdicts.baseline_entries import Entry, Section
from conformance.verdicts.baseline_file import read_sections
from conformance.verdicts.diff import without_release

_MOST_LISTED = 20


@dataclass
class Review:
    known: int = 0
    new: list[Result] = field(default_factory=list)
    changed: list[tuple[Result, Entry]] = field(default_factory=list)  # it fails with another verdict
    fixed: list[tuple[Result, Entry]] = field(default_factory=list)
    stale: list[str] = field(default_factory=list)  # ID@TARGET: the case is gone, or no longer judged

    @property
    def fails(self) -> bool:
        return bool(self.new or self.changed)


@dataclass(frozen=True)
class Baseline:
    sections: dict[str, Section] = field(default_factory=dict)  # by the target as typed

    def section(self, target: str) -> Section | None:
        """The target's own, or else that of the same target in another release."""
        kin = [text for text in self.sections if without_release(text) == without_release(target)]
        if not kin:
            return None
        nearest = min(kin, key=lambda text: (_options(text) != _options(target), len(_options(text))))
        return self.sections[nearest]

    def covers(self, target_text: str, versions: Mapping[str, str]) -> bool:
        """Whether the baseline was made with this target at these versions."""
        section = self.section(target_text)
        return section is not None and section.versions.items() <= versions.items()

    def reason(self, result: Result, case: CaseRecord) -> str | None:
        """Why this failure is expected, if it is. The versions needn't be the baseline's."""
        section = self.section(result.target)
        entry = section.entry(case) if section else None
        return str(entry) if entry and result.verdict.fails and entry.allows(result.verdict) else None

    def review(
        self,
        cases: Mapping[str, CaseRecord] | Iterable[CaseRecord],
        results: Iterable[Result],
        *,
        defined: Collection[str] = (),
    ) -> Review:
        """`defined` holds every id of some spec files, at every tier. Their other entries are stale."""
        records = cases if isinstance(cases, Mapping) else {case.id: case for case in cases}
        review = Review()
        sections: dict[str, Section] = {}
        for result in sorted(results, key=lambda result: (result.case, result.target)):
            if result.target not in sections:
                sections[result.target] = self.section(result.target) or Section()
            if result.verdict is not Verdict.HARNESS_ERROR:
                _file_under(review, result, records[result.case], sections[result.target])
        for target, section in sections.items():
            review.stale += [f"{case}@{target}" for case in gone(section.failures, defined) - set(records)]
        review.stale.sort()
        return review


def load_baseline(path: Path) -> Baseline:
    """Raises UsageError."""
    return Baseline(read_sections(Path(path)))


def gone(ids: Iterable[str], defined: Collection[str]) -> set[str]:
    """Those that their spec file no longer defines. Of other files, we know nothing."""
    files = {case.partition("/")[0] for case in defined}
    return {case for case in ids if case.partition("/")[0] in files}.difference(defined)


def _options(target: str) -> set[str]:
    return set(target.partition(":")[2].split(",")) - {""}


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


def review_lines(review: Review, *, most: int = _MOST_LISTED) -> list[str]:
    """A line of counts, then the first `most` of each kind."""
    kinds = {
        "new": [f"{_name(result)}: {result.verdict}: {result.detail}" for result in review.new],
        "changed": [
            f"{_name(result)}: was {entry.verdict}, is {result.verdict}: {result.detail}"
            for result, entry in review.changed
        ],
        "fixed": [f"{_name(result)}: was {entry}" for result, entry in review.fixed],
        "stale": review.stale,
    }
    counts = ", ".join(f"{len(items)} {kind}" for kind, items in kinds.items())
    lines = [f"Baseline: {review.known} known, {counts}"]
    for kind, items in kinds.items():
        lines += [f"  {kind}: {item}" for item in items[:most]]
        lines += [f"  {kind}: and {len(items) - most} more"] * (len(items) > most)
    return lines


def _name(result: Result) -> str:
    return f"{result.case}@{result.target}"
