"""Runs drawn cases into a run folder, and writes each new failure as a literal spec."""

import hashlib
import itertools
import math
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from conformance.core.case import Case
from conformance.core.result import Result
from conformance.runner.identity import selection_digest
from conformance.runner.pool import Pool
from conformance.runner.schedule import DEFAULT_TIMEOUT, Progress, default_jobs, no_progress, run_cases
from conformance.specs import bundled_suite, dump_spec, literal_spec, load_cases
from conformance.store.machine import new_run_record
from conformance.store.reading import Run, read_run
from conformance.store.records import BugRecord, FindingRecord, Selection
from conformance.store.writing import RunFolder
from conformance.targets import Target
from conformance.tools.fuzz import STEM, Corpus, Drawn, draw_cases
from conformance.workflows.novelty import KnownSymptoms, new_failures, new_results
from conformance.workflows.run import finish, start_targets

NEW = "new"
_FAILING = f"{STEM}.yaml"
_CASES_PER_JOB = 12  # between two looks at the clock
# The corpus learns only between generations, so that what is drawn doesn't depend on the number of jobs.
_GENERATION = 96


@dataclass(frozen=True)
class Search:
    seed: int
    targets: Sequence[Target]
    out: Path
    count: int | None = None
    seconds: float | None = None
    ops: Sequence[str] = ()
    known: KnownSymptoms = field(default_factory=KnownSymptoms)
    command: list[str] = field(default_factory=list)
    jobs: int | None = None
    timeout: float = DEFAULT_TIMEOUT
    shrink: bool = True


@dataclass(frozen=True)
class FuzzOutcome:
    run: Run
    new: dict[Path, FindingRecord]  # by the spec that replays each
    bugs: list[BugRecord]  # those of the new failures, if they were examined


@dataclass
class _Tally:
    drawn: dict[str, Drawn] = field(default_factory=dict)  # any may yet prove to have damaged a process
    failing: dict[str, Drawn] = field(default_factory=dict)  # with the other cases of their sequences
    digests: list[str] = field(default_factory=list)
    corpus: Corpus = field(default_factory=Corpus)


def fuzz(search: Search, progress: Progress = no_progress) -> FuzzOutcome:
    """Runs drawn cases, and writes the new failures. After Ctrl-C it does so too, as an incomplete run."""
    started, tally = time.monotonic(), _Tally()
    jobs = search.jobs or default_jobs(len(search.targets))
    with Pool(search.targets, timeout=search.timeout) as pool:
        progress("Starting targets", 0, 0)
        targets = start_targets(pool)
        with RunFolder(search.out) as folder:
            folder.begin(new_run_record(search.command, targets, _selection(search, tally)))
            complete = True
            try:
                _search(search, pool, jobs, folder, tally, progress)
            except KeyboardInterrupt:
                complete = False
            finally:  # the failing cases are nowhere else, so an error of ours mustn't lose them
                folder.update(selection=_selection(search, tally))
                if entries := {drawn.entry["name"]: drawn.entry for drawn in tally.failing.values()}:
                    folder.write({_FAILING: dump_spec(list(entries.values()))})
            searched = read_run(folder.path)
            new = new_failures(searched, search.known)
            examples = {name: tally.failing[finding.example].case for name, finding in new.items()}
            folder.write({f"{NEW}/{name}.yaml": _spec(name, new[name], examples[name]) for name in new})
            unknown = new_results(searched, search.known)
            needed = sorted({case for result in unknown for case in result.cases_needed})
            run = finish(
                folder,
                seconds=time.monotonic() - started,
                complete=complete,
                cases=[tally.failing[case].case for case in needed],
                pool=pool if complete else None,
                jobs=jobs,
                shrink=search.shrink,
                progress=progress,
            )
            pairs = {(result.case, result.target) for result in unknown}
            bugs = [bug for bug in run.bugs if bug.examined and bug.results & pairs]
            return FuzzOutcome(run, _with_smaller_cases(new, run, folder), bugs)


def _selection(search: Search, tally: _Tally) -> Selection:
    """Describes the cases by the file of failing ones, from which `conformance shrink` loads them."""
    digest = hashlib.sha256("".join(sorted(tally.digests)).encode()).hexdigest()[:16]
    return Selection([(search.out / _FAILING).as_posix()], "standard", len(tally.digests), digest)


def _search(
    search: Search, pool: Pool, jobs: int, folder: RunFolder, tally: _Tally, progress: Progress
) -> None:
    started = time.monotonic()
    series = itertools.islice(draw_cases(search.seed, search.ops, tally.corpus), search.count)
    while generation := {drawn.case.id: drawn for drawn in itertools.islice(series, _GENERATION)}:
        results: dict[str, list[Result]] = {}
        for batch in _batches([drawn.case for drawn in generation.values()], jobs * _CASES_PER_JOB):
            for finished in run_cases(batch, pool, jobs=jobs, passes=True):
                drawn = tally.drawn[finished.case.id] = generation[finished.case.id]
                results[drawn.case.id] = finished.results
                newest = finished.results + finished.culprits
                failing = (case for each in newest if each.verdict.fails for case in each.cases_needed)
                tally.failing |= {case: tally.drawn[case] for case in failing}
                tally.digests.append(selection_digest([drawn.case]))
                folder.append([finished.case], newest)
                if search.seconds is None:
                    progress("Cases", len(tally.digests), search.count or 0)
                else:
                    progress("Seconds", int(time.monotonic() - started), math.ceil(search.seconds))
            if search.seconds is not None and time.monotonic() - started >= search.seconds:
                return
        if len(tally.digests) == _GENERATION:  # a short search doesn't wait for the suite to load
            tally.corpus.add_regions(load_cases([bundled_suite()]))
        for case_id, drawn in generation.items():
            tally.corpus.record(drawn.case.program, results[case_id])


def _batches(cases: Sequence[Case], size: int) -> Iterator[Sequence[Case]]:
    return (cases[start : start + size] for start in range(0, len(cases), size))


def _spec(name: str, finding: FindingRecord, case: Case) -> str:
    description = f"{finding.title} ({finding.target}; found as {finding.example})"
    return dump_spec([literal_spec(replace(case, id=f"{NEW}/{name}", description=description))])


def _with_smaller_cases(
    new: Mapping[str, FindingRecord], run: Run, folder: RunFolder
) -> dict[Path, FindingRecord]:
    """Writes each investigated finding's shrunk case over the drawn one."""
    investigated = {(each.target, case): each for each in run.findings if each.spec for case in each.cases}
    found = {}
    for name, finding in new.items():
        path = f"{NEW}/{name}.yaml"
        finding = investigated.get((finding.target, finding.example), finding)
        if finding.spec:
            case, *sequence = load_cases([folder.path / finding.spec])
            whole = (folder.path / finding.spec).read_text(encoding="utf-8")
            folder.write({path: whole if sequence else _spec(name, finding, case)})
        found[folder.path / path] = finding
    return found
