"""Runs cases into a run folder."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from conformance.bugs.notes import NoteEntry
from conformance.core.case import Case
from conformance.core.errors import UsageError
from conformance.core.observation import TargetInfo
from conformance.core.result import Verdict
from conformance.runner import identity
from conformance.runner.pool import Pool
from conformance.runner.schedule import DEFAULT_TIMEOUT, default_jobs, run_cases
from conformance.store.machine import new_run_record
from conformance.store.reading import Run, read_run
from conformance.store.records import RunRecord, Selection, TargetRecord
from conformance.store.writing import RunFolder
from conformance.targets import DEFAULT_TARGETS, Target, parse_target
from conformance.workflows.finishing import finish

# Told the name of a phase, how much of it is done and how much there is.
Progress = Callable[[str, int, int], None]


@dataclass(frozen=True)
class Plan:
    cases: Sequence[Case]
    targets: Sequence[Target]
    out: Path
    specs: Sequence[Path] = ()  # where the cases came from; none for the bundled suite
    tier: str = "standard"
    command: list[str] = field(default_factory=list)
    jobs: int | None = None
    timeout: float = DEFAULT_TIMEOUT
    shard: tuple[int, int] | None = None
    resume: bool = False
    shrink: bool = True
    notes: Sequence[NoteEntry] = ()


def parse_targets(texts: Sequence[str]) -> list[Target]:
    return [parse_target(text) for text in dict.fromkeys(texts or DEFAULT_TARGETS)]


def target_record(target: Target, info: TargetInfo) -> TargetRecord:
    return TargetRecord(target.name, info.runtime, info.versions, info.settings, list(info.warnings))


def survey(plan: Plan, progress: Progress = lambda phase, done, total: None) -> Run:
    started = time.monotonic()
    cases = identity.shard(plan.cases, *plan.shard) if plan.shard else plan.cases
    jobs = plan.jobs or default_jobs(len(plan.targets))
    with Pool(plan.targets, timeout=plan.timeout) as pool:
        progress("Starting targets", 0, 0)
        infos = pool.start()
        selection = Selection(
            [spec.as_posix() for spec in plan.specs],
            plan.tier,
            len(cases),
            identity.selection_digest(plan.cases),
            list(plan.shard) if plan.shard else None,
        )
        targets = {target.text: target_record(target, infos[target.text]) for target in plan.targets}
        record = new_run_record(plan.command, targets, selection)
        with RunFolder(plan.out) as folder:
            stored, done = _open(folder, record, resume=plan.resume)
            total, count = len(cases) * len(targets), len(done)
            progress("Running", count, total)
            for finished in run_cases(cases, pool, jobs=jobs, done=done):
                folder.append([] if finished.case.id in stored else [finished.case], finished.results)
                count += len(finished.results)
                progress("Running", count, total)
            return finish(
                folder,
                seconds=time.monotonic() - started,
                cases=cases,
                pool=pool,
                jobs=jobs,
                shrink=plan.shrink,
                notes=plan.notes,
                progress=progress,
            )


def _open(folder: RunFolder, record: RunRecord, *, resume: bool) -> tuple[set[str], set[tuple[str, str]]]:
    """The ids of the cases that the folder already has, and its finished (case, target) pairs."""
    if not resume or folder.record is None:
        folder.begin(record)
        return set(), set()
    if change := _what_changed(folder.record, record):
        raise UsageError(f"can't resume {folder.path}: {change}. Leave out --resume to start again.")
    folder.reopen()
    earlier = read_run(folder.path)
    finished = (result for result in earlier.results if result.verdict is not Verdict.HARNESS_ERROR)
    return set(earlier.cases), {(result.case, result.target) for result in finished}


def _what_changed(old: RunRecord, new: RunRecord) -> str | None:
    if (old.selection.digest, old.selection.shard) != (new.selection.digest, new.selection.shard):
        return "the specs or the selection of cases changed"
    if set(old.targets) != set(new.targets):
        return f"its targets were {', '.join(old.targets)}"
    for text, target in old.targets.items():
        if target.versions != new.targets[text].versions:
            return f"the versions of {text} changed from {target.versions} to {new.targets[text].versions}"
        if replace(target, warnings=[]) != replace(new.targets[text], warnings=[]):
            return f"the settings of {text} changed from {target.settings} to {new.targets[text].settings}"
    if old.tool_version != new.tool_version:
        return f"it was started by release {old.tool_version} of this tool"
    return None
