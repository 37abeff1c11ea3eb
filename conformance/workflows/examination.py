"""Traces a run's unexamined failures to bugs, and writes each bug's text. An error of ours costs neither."""

from collections.abc import Mapping
from dataclasses import replace

from conformance.bugs.accounting import completed, with_bugs
from conformance.bugs.tool_errors import error_sentence
from conformance.core.case import Case
from conformance.runner.pool import Pool
from conformance.runner.schedule import Progress
from conformance.store.merging import lead_bug
from conformance.store.reading import Run
from conformance.store.records import BugRecord, RunRecord


def examined(
    run: Run, cases: Mapping[str, Case], pool: Pool, jobs: int, progress: Progress
) -> tuple[Run, dict[str, str]]:
    """Returns the run with its bugs and findings, and the files of the bugs that it gained.

    A failure is examined if it wasn't yet, its cases are among `cases` and its target is one of the pool's.
    """
    targets = {target.text for target in pool.targets}
    at_hand = (each for each in run.unexamined if each.target in targets and each.case in cases)
    pending = {(each.case, each.target) for each in at_hand}
    if not pending:
        return completed(run), {}
    from conformance.bugs.diagnosis import diagnose  # a clean run needn't wait for it

    results = [each for each in run.results if not each.verdict.fails or (each.case, each.target) in pending]
    kept = [bug for bug in run.bugs if bug.examined or bug.results.isdisjoint(pending)]
    try:
        found, files = diagnose(
            replace(run, results=results, bugs=[], findings=[]), cases, pool, jobs, progress
        )
    except Exception as error:
        run, errors = completed(run), [error_sentence("Finding the bugs", error)]
        bugs = [replace(bug, tool_errors=errors) if bug.results & pending else bug for bug in run.bugs]
        return replace(run, bugs=bugs), {}
    # A bug that the run had already keeps its files, unless the new record speaks for it.
    earlier = {bug.id: bug for bug in kept}
    outranked = (bug for bug in found if lead_bug([earlier.get(bug.id, bug), bug]) is not bug)
    taken = tuple(f"{bug.folder}/" for bug in outranked)
    new_files = {path: text for path, text in files.items() if not path.startswith(taken)}
    return with_bugs(run, [*kept, *found]), new_files


def with_issue(
    bug: BugRecord, record: RunRecord, files: Mapping[str, str]
) -> tuple[BugRecord, dict[str, str]]:
    """Returns an examined bug with the path of its issue.md, and that file. Others have none."""
    if not bug.examined:
        return bug, {}
    from conformance.bugs.bug_report import bug_report  # a clean run needn't wait for it

    path = f"{bug.folder}/issue.md"
    try:
        return replace(bug, issue=path), {path: bug_report(bug, record, files)}
    except Exception as error:
        errors = dict.fromkeys([*bug.tool_errors, error_sentence("Writing the issue", error)])
        return replace(bug, tool_errors=list(errors)), {}
