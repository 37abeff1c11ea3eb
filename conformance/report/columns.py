"""A column is one target of one run. A family is the columns that differ only in their release."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from packaging.version import InvalidVersion, Version

from conformance.core.case import TIERS
from conformance.core.result import Result, Verdict
from conformance.report.sources import Source
from conformance.store.reading import Run
from conformance.store.records import TargetRecord
from conformance.verdicts.diff import without_release


@dataclass(eq=False)
class Column:
    source: Source
    run_number: int  # from 1, in the order given
    target: str  # as typed
    release: str = ""  # tells it apart within its family
    results: dict[str, Result] = field(default_factory=dict)  # by case id

    @property
    def run(self) -> Run:
        return self.source.run

    @property
    def record(self) -> TargetRecord:
        return self.run.record.targets[self.target]

    @cached_property
    def family(self) -> str:
        return without_release(self.target)

    @property
    def label(self) -> str:
        return f"{self.family} {self.release}".strip()

    @cached_property
    def counts(self) -> Counter[Verdict]:
        return Counter(result.verdict for result in self.results.values())


def families_of(sources: Sequence[Source]) -> dict[str, list[Column]]:
    """In each family the oldest release comes first, so the last one leads."""
    families: dict[str, list[Column]] = {}
    for number, source in enumerate(sources, start=1):
        columns = {target: Column(source, number, target) for target in source.run.record.targets}
        for result in source.run.results:
            columns[result.target].results[result.case] = result
        for column in columns.values():
            families.setdefault(column.family, []).append(column)
    for family in families.values():
        family.sort(key=_age)
        _name_releases(family)
    return families


def _age(column: Column) -> tuple[Version, int]:
    """Among runs of one release, the larger tier leads, and then the run that was named later."""
    tier = column.run.record.selection.tier
    try:
        version = Version(column.record.version)
    except InvalidVersion:
        version = Version("0")
    return version, TIERS.index(tier) if tier in TIERS else 0


def _name_releases(family: Sequence[Column]) -> None:
    for column in family:
        twins = [other for other in family if other.record.version == column.record.version]
        in_its_run = [other for other in twins if other.run_number == column.run_number]
        remarks = [f"run {column.run_number}"] * (len(twins) > len(in_its_run))
        remarks += [f"build {in_its_run.index(column) + 1}"] * (len(in_its_run) > 1)
        column.release = column.record.version + (f" ({', '.join(remarks)})" if remarks else "")
