"""An SVG badge for each target's newest release. It gives counts, never a percentage."""

import re
from itertools import count
from typing import NamedTuple

from conformance.core.result import Verdict
from conformance.report.columns import Column
from conformance.report.model import Report
from conformance.report.rendering import render
from conformance.report.wording import TERMS

_RED, _AMBER, _GREEN, _GREY, _DARK = "#b42323", "#8f5a00", "#1a7544", "#656c78", "#383e47"
_COLOURS = {
    Verdict.DIVERGED: _RED,
    Verdict.CRASH: _RED,
    Verdict.TIMEOUT: _RED,
    Verdict.EPSILON: _AMBER,
    Verdict.ACCEPTED_INVALID: _AMBER,
    Verdict.ERROR: _AMBER,
    Verdict.HARNESS_ERROR: _AMBER,
    Verdict.UNSUPPORTED: _GREY,
    Verdict.TOLERATED: _GREEN,
    Verdict.PASS: _GREEN,
}
_NARROW_CHARACTERS, _PADDING = " ,.:-fijlrt", 6
_LONGEST_NAME = 80


class _Segment(NamedTuple):
    text: str
    colour: str
    left: int
    width: int


def badges(report: Report) -> dict[str, str]:
    files: dict[str, str] = {}
    for column in report.leads:
        name = re.sub(r"[^a-z0-9]+", "-", column.family.lower()).strip("-")[:_LONGEST_NAME] or "target"
        paths = (f"badges/{name}{f'-{number}' * (number > 1)}.svg" for number in count(1))
        segments = _segments(column)
        files[next(path for path in paths if path not in files)] = render(
            "badge.svg", segments=segments, width=sum(each.width for each in segments), padding=_PADDING
        )
    return files


def _segments(column: Column) -> list[_Segment]:
    texts: dict[str, list[str]] = {_DARK: [column.label]}
    if not column.run.record.complete or column.run.record.selection.shard:
        texts[_DARK].append("incomplete")
    for verdict, colour in _COLOURS.items():
        if column.counts[verdict]:
            texts.setdefault(colour, []).append(f"{column.counts[verdict]:,} {TERMS[verdict].label}")
    segments: list[_Segment] = []
    for colour, parts in texts.items():
        text, left = ", ".join(parts), sum(each.width for each in segments)
        width = sum(4 if character in _NARROW_CHARACTERS else 7 for character in text) + 2 * _PADDING
        segments.append(_Segment(text, colour, left, width))
    return segments
