"""What follows the last result: findings and the report."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from conformance.bugs import group
from conformance.bugs.notes import NoteEntry, with_notes
from conformance.core.case import Case
from conformance.report import render_report
from conformance.runner.pool import Pool
from conformance.store.reading import FINDINGS, Run, read_run
from conformance.store.writing import RunFolder, to_json

_SHRINKING_SHARE = 0.2  # of the time that the cases took
_LEAST_SHRINKING_SECONDS = 2.0


def finish(
    folder: RunFolder,
    *,
    seconds: float,
    complete: bool = True,
    cases: Iterable[Case] = (),
    pool: Pool | None = None,
    jobs: int = 1,
    shrink: bool = True,
    notes: Sequence[NoteEntry] = (),
    progress: Callable[[str, int, int], None] = lambda phase, done, total: None,
) -> Run:
    """A finding is investigated if its example is among `cases` and its target is one of the pool's."""
    started = time.monotonic()
    run = read_run(folder.path)
    run = replace(run, findings=with_notes(group(run), notes))
    if pool is not None and run.findings:
        from conformance.bugs.investigation import Investigator

        folder.write({FINDINGS: to_json(run.findings, indent=2)})  # in case we are interrupted
        budget = max(seconds * _SHRINKING_SHARE, _LEAST_SHRINKING_SECONDS) if shrink else 0
        investigator = Investigator(run, {case.id: case for case in cases}, pool, jobs, progress)
        findings, files = investigator.complete(run.findings, shrink_seconds=budget)
        folder.write(files)
        run = replace(run, findings=findings)
    progress("Writing the report", 0, 0)
    seconds = round(seconds + time.monotonic() - started, 1)
    run = replace(run, record=replace(run.record, complete=complete, seconds=seconds))
    publish(folder, run)
    folder.update(complete=complete, seconds=seconds)
    return run


def publish(folder: RunFolder, run: Run) -> None:
    # The findings go first, since the report shows their files.
    folder.write({FINDINGS: to_json(run.findings, indent=2)})
    folder.write(render_report([run]))
