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
from conformance.store.reading import Run, read_run
from conformance.store.records import FindingRecord
from conformance.targets.registry import target_id

_ANY_OP = "*"


@dataclass
class KnownSymptoms:
    """The symptoms that each target is known for, whatever its release."""

    ops: dict[tuple[TargetId, Symptom], set[str]] = field(default_factory=lambda: defaultdict(set))
    missing_ops: set[tuple[TargetId, str]] = field(default_factory=set)

    def add(self, result: Result, op: str) -> None:
        for cause in causes_of(result):
            self.ops[target_id(result.target).without_release, Symptom(result.verdict, cause)].add(op)

    def has(self, result: Result, op: str) -> bool:
        target = target_id(result.target).without_release
        causes = [causes_of(result)[0], *other_causes(result)]
        if result.verdict is Verdict.UNSUPPORTED and (target, op) in self.missing_ops:
            return True
        return any(self._has(target, Symptom(result.verdict, cause), op) for cause in causes)

    def _has(self, target: TargetId, symptom: Symptom, op: str) -> bool:
        ops = self.ops.get((target, symptom), set())
        op_matters = symptom.is_vague or symptom.verdict is Verdict.ACCEPTED_INVALID
        return bool(ops & {op, _ANY_OP} if op_matters else ops)


def read_known(path: Path) -> KnownSymptoms:
    """Reads them from a run's folder, or from a baseline, which doesn't say in which op they show."""
    known = KnownSymptoms()
    if path.is_dir():
        run = read_run(path)
        for result in run.results:
            if _is_a_fault(result):
                known.add(result, run.cases[result.case].op)
        return known
    for target, section in read_baseline(path).sections.items():
        known.missing_ops |= {(target_id(target).without_release, op) for op in section.missing_ops}
        for failure in set(section.failures.values()):
            known.add(Result("", target, failure.verdict, Route.NATIVE, failure.cause), _ANY_OP)
    return known


def new_failures(run: Run, known: KnownSymptoms) -> Mapping[str, FindingRecord]:
    """Returns, by each new symptom's id, the finding that shows it most often. The worst come first."""
    unknown = [
        result
        for result in run.results
        if not result.verdict.fails
        or (_is_a_fault(result) and not known.has(result, run.cases[result.case].op))
    ]
    alike: dict[str, list[FindingRecord]] = defaultdict(list)
    for finding in group(replace(run, results=unknown)):
        alike[symptom_id(finding.id)].append(finding)
    return {name: max(parts, key=lambda part: len(part.cases)) for name, parts in alike.items()}


def _is_a_fault(result: Result) -> bool:
    return result.verdict.fails and result.verdict is not Verdict.HARNESS_ERROR
