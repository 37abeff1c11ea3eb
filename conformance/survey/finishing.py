"""What follows the last result: findings and the report."""

from dataclasses import replace

from conformance.report import render_report
from conformance.store.reading import Run, read_run
from conformance.store.writing import RunFolder


def finish(folder: RunFolder, *, seconds: float, complete: bool = True) -> Run:
    run = read_run(folder.path)
    run = replace(run, record=replace(run.record, complete=complete, seconds=round(seconds, 1)))
    folder.write(render_report([run]))
    folder.update(complete=complete, seconds=run.record.seconds)
    return run
