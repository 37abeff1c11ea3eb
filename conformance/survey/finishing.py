"""What follows the last result: findings and the report."""

from dataclasses import replace

from conformance.findings import group
from conformance.findings.notes import with_notes
from conformance.report import render_report
from conformance.store.reading import FINDINGS, Run, read_run
from conformance.store.writing import RunFolder, to_json


def finish(folder: RunFolder, *, seconds: float, complete: bool = True) -> Run:
    run = read_run(folder.path)
    run = replace(run, record=replace(run.record, complete=complete, seconds=round(seconds, 1)))
    run = replace(run, findings=with_notes(group(run)))
    folder.write({FINDINGS: to_json(run.findings, indent=2)})
    folder.write(render_report([run]))
    folder.update(complete=complete, seconds=run.record.seconds)
    return run
