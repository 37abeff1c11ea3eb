"""Which cases fire which of each runtime's optimiser passes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from conformance.core.case import Case
from conformance.core.errors import SetupError, UsageError
from conformance.core.result import Verdict
from conformance.runner.identity import group_by_program
from conformance.runner.pool import Pool
from conformance.runner.schedule import Progress, no_progress, run_cases
from conformance.targets.passes import Pass


class Reach(Enum):
    FIRED = auto()
    GROUP_FIRED = auto()  # which may have been another pass of the group
    EXCUSED = auto()
    MISSED = auto()


@dataclass
class PassCoverage:
    """The passes that fired on the targets of one runtime."""

    runtime: str  # with its version
    listed: tuple[Pass, ...]
    fired: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # case ids, by pass
    unrecorded: int = 0  # results without a record, as after a crash

    def cases_of(self, name: str) -> set[str]:
        """Returns the ids of the cases that fire a pass or, if that is all that shows, its group."""
        recorded = next((each.recorded_as for each in self.listed if each.name == name), name)
        return self.fired.get(recorded, set())

    def reach(self, listed: Pass) -> Reach:
        if not self.cases_of(listed.name):
            return Reach.EXCUSED if listed.excuse else Reach.MISSED
        return Reach.GROUP_FIRED if listed.group else Reach.FIRED

    def others(self) -> list[str]:
        """Returns the passes that fired and aren't listed."""
        return sorted(self.fired.keys() - {each.recorded_as for each in self.listed})


def pass_coverage(
    cases: Sequence[Case], pool: Pool, *, jobs: int, progress: Progress = no_progress
) -> list[PassCoverage]:
    """Runs each distinct compile once on the pool's targets. Raises SetupError if the harness fails."""
    if silent := [target.text for target in pool.targets if not target.passes()]:
        raise UsageError(f"{silent[0]} doesn't say which passes fire. Leave it out, or add --features-only.")
    progress("Starting targets", 0, 0)
    infos = pool.start()
    by_runtime: dict[str, PassCoverage] = {}
    by_target = {}
    for target in pool.targets:
        info = infos[target.text]
        runtime = f"{info.runtime} {info.versions[info.runtime]}"
        by_target[target.text] = by_runtime.setdefault(runtime, PassCoverage(runtime, target.passes()))
    groups = {group[0].id: group for group in _group_by_compile(cases)}
    running = run_cases([group[0] for group in groups.values()], pool, jobs=jobs, passes=True)
    for count, finished in enumerate(running, 1):
        for result in finished.results:
            if result.verdict is Verdict.HARNESS_ERROR:
                raise SetupError(f"{result.case}@{result.target}: {result.detail}")
            coverage = by_target[result.target]
            if result.verdict is not Verdict.NOT_APPLICABLE and "passes" not in result.evidence:
                coverage.unrecorded += 1
            for name in result.evidence.get("passes", ()):
                coverage.fired[name].update(case.id for case in groups[result.case])
        progress("Compiling", count, len(groups))
    return list(by_runtime.values())


def _group_by_compile(cases: Sequence[Case]) -> list[list[Case]]:
    """Groups the cases that differ only in run-time values. XLA compiles anew for each dynamic size."""
    groups: dict[object, list[Case]] = defaultdict(list)
    for number, group in enumerate(group_by_program(cases)):
        for case in group:
            groups[number, *(item.tensor.shape for item in case.program.inputs)].append(case)
    return list(groups.values())
