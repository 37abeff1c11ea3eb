"""The Markdown summary, for a pull request or a CI job."""

from conformance.judge.diff import Kind
from conformance.report.model import Report
from conformance.report.rendering import render
from conformance.report.wording import TERMS

_MOST_FINDINGS = 20
_MOST_REGRESSIONS = 10


def summary(report: Report) -> str:
    leads = report.leads
    return render(
        "summary.md",
        report=report,
        verdicts=[verdict for verdict in TERMS if any(column.counts[verdict] for column in leads)],
        latest_changes=[comparison for comparison in report.comparisons if comparison.new in leads],
        kinds=Kind,
        most_findings=_MOST_FINDINGS,
        most_regressions=_MOST_REGRESSIONS,
    )
