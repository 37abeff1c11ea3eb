"""JUnit XML: a suite for each target, and a test for each case."""

from collections.abc import Sequence

from conformance.core.result import Verdict
from conformance.report.columns import Column
from conformance.report.model import Report
from conformance.report.rendering import render

_ELEMENTS = {verdict: "failure" for verdict in Verdict if verdict.fails} | {
    Verdict.HARNESS_ERROR: "error",
    Verdict.UNDEFINED: "skipped",
    Verdict.NOT_APPLICABLE: "skipped",
}


def junit_xml(report: Report) -> str:
    return render("junit.xml", columns=report.columns, elements=_ELEMENTS, totals=_totals)


def _totals(columns: Sequence[Column]) -> dict[str, int]:
    """An incomplete run counts as one more test, with an error, so that it can't look green."""
    cut_short = sum(not column.run.record.complete for column in columns)
    totals = {"tests": cut_short, "failures": 0, "errors": cut_short, "skipped": 0}
    attributes = {"failure": "failures", "error": "errors", "skipped": "skipped"}
    for verdict, count in (item for column in columns for item in column.counts.items()):
        totals["tests"] += count
        if verdict in _ELEMENTS:
            totals[attributes[_ELEMENTS[verdict]]] += count
    return totals
