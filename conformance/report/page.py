"""index.html: one file with its styles, scripts and data inside."""

import base64
import gzip
import json
from collections.abc import Iterable
from typing import Any

from markupsafe import Markup

from conformance.report.case_table import CaseTable
from conformance.report.model import Report
from conformance.report.page_details import case_details, finding_files
from conformance.report.page_index import page_index
from conformance.report.rendering import HERE, render

_CASES_IN_A_BLOCK = 128


def page(report: Report) -> str:
    """The page unpacks `index` as it loads, and any other block when a view needs it."""
    table = CaseTable(report)
    blocks = {
        "index": _packed(page_index(report, table) | {"casesInABlock": _CASES_IN_A_BLOCK}),
        "files": _packed(finding_files(report)),
    }
    for number, start in enumerate(range(0, len(table.rows), _CASES_IN_A_BLOCK)):
        rows = table.rows[start : start + _CASES_IN_A_BLOCK]
        blocks[f"cases-{number}"] = _packed([case_details(row) for row in rows])
    return render(
        "index.html",
        report=report,
        blocks=blocks,
        styles=_joined(["styles/*.css"]),
        scripts=_joined(["scripts/shared/*.js", "scripts/views/*.js", "scripts/main.js"]),
    )


def _packed(content: Any) -> str:
    """Base64 can't end a script element, whatever the text inside."""
    text = json.dumps(content, separators=(",", ":"), allow_nan=False)
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode()


def _joined(patterns: Iterable[str]) -> Markup:
    paths = [path for pattern in patterns for path in sorted(HERE.glob(pattern))]
    return Markup("\n".join(path.read_text(encoding="utf-8") for path in paths))
