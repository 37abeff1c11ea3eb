"""Which failures are new. Drawn cases are in no baseline, so failures are known by their symptoms."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from conformance.baselines.file import read_baseline
from conformance.bugs import group, symptom_id
from conformance.bugs.symptoms import Symptom, causes_of, other_causes
from conformance.core.result import Result, Route, Verdict
from conformance.core.target_id import TargetId
from conformance.ops.features import EMPTY, INDEX_VALUES
from conformance.store.reading import Run, read_run
from conformance.store.records import CaseRecord, FindingRecord
from conformance.targets.registry import target_id

_STRAY_INDICES = ("out of range", "beyond 32 bits")


@dataclass(frozen=True)
class Circumstances:
    """What a failing program has that its fault may need. The default is that nothing is known of it."""

    ops: frozenset[str] = frozenset()
    stray_indices: bool = False
    empty: bool = False

    @staticmethod
    def of(case: CaseRecord) -> "Circumstances":
        return Circumstances(
            frozenset({case.op, *(step["op"] for step in case.steps or ())}),
            case.features.get(INDEX_VALUES.key) in _STRAY_INDICES,
            EMPTY.is_unusual(case.features.get(EMPTY.key, "no")),
        )

    def are_within(self, other: "Circumstances") -> bool:
        """Returns whether the other program has all that this one has."""
        return (
            self.ops <= other.ops and self.stray_indices <= other.stray_indices and self.empty <= other.empty
        )


@dataclass
class KnownSymptoms:
    """The symptoms that each target is known for, whatever its release."""

    seen: dict[tuple[TargetId, Symptom], set[Circumstances]] = field(default_factory=lambda: defaultdict(set))
    missing_ops: set[tuple[TargetId, str]] = field(default_factory=set)

    def add(self, result: Result, where: Circumstances) -> None:
        for cause in causes_of(result):
            self.seen[target_id(result.target).without_release, Symptom(result.verdict, cause)].add(where)

    def has(self, result: Result, where: Circumstances) -> bool:
        target = target_id(result.target).without_release
        causes = [causes_of(result)[0], *other_causes(result)]
        lacks_an_op = any((target, op) in self.missing_ops for op in where.ops)
        if result.verdict is Verdict.UNSUPPORTED and lacks_an_op:
            return True
        return any(self._has(target, Symptom(result.verdict, cause), where) for cause in causes)

    def _has(self, target: TargetId, symptom: Symptom, where: Circumstances) -> bool:
        seen = self.seen.get((target, symptom), set())
        if symptom.is_vague or symptom.verdict is Verdict.ACCEPTED_INVALID:
            return any(each.are_within(where) for each in seen)
        return bool(seen)


def read_known(path: Path) -> KnownSymptoms:
    """Reads them from a run's folder, or from a baseline, which doesn't say in which programs they show."""
    known = KnownSymptoms()
    if path.is_dir():
        run = read_run(path)
        for result in run.results:
            if _is_a_fault(result):
                known.add(result, Circumstances.of(run.cases[result.case]))
        return known
    for target, section in read_baseline(path).sections.items():
        known.missing_ops |= {(target_id(target).without_release, op) for op in section.missing_ops}
        for failure in set(section.failures.values()):
            known.add(Result("", target, failure.verdict, Route.NATIVE, failure.cause), Circumstances())
    return known


def new_results(run: Run, known: KnownSymptoms) -> list[Result]:
    """Returns the failing results whose symptoms aren't known."""
    faults = filter(_is_a_fault, run.results)
    return [each for each in faults if not known.has(each, Circumstances.of(run.cases[each.case]))]


def new_failures(run: Run, known: KnownSymptoms) -> Mapping[str, FindingRecord]:
    """Returns the new failures as a finding for each symptom, by its id's stem. The worst come first."""
    controls = [result for result in run.results if not result.verdict.fails]
    alike: dict[str, list[FindingRecord]] = defaultdict(list)  # releases of a target share a stem
    for finding in group(replace(run, results=controls + new_results(run, known), bugs=[])):
        alike[symptom_id(finding.id)].append(finding)
    return {name: max(parts, key=lambda part: len(part.cases)) for name, parts in alike.items()}


def _is_a_fault(result: Result) -> bool:
    return result.verdict.fails and result.verdict is not Verdict.HARNESS_ERROR
