"""Writes many case ids in few lines, without loss: `a/b[x=1|2,y=3]` stands for exactly two ids."""

import math
import re
from collections.abc import Iterable
from itertools import product

_MOST_IDS_IN_A_LINE = 100_000
_AXIS = r"[^\[\],=]+=[^\[\],=]+"
_WITH_AXES = re.compile(rf"(.+)\[({_AXIS}(?:,{_AXIS})*)\]")

Box = tuple[frozenset[str], ...]  # the values of each axis, in all their combinations


def unfold(line: str) -> list[str]:
    """Raises ValueError."""
    entry, axes, box = _parse(line)
    if math.prod(map(len, box)) > _MOST_IDS_IN_A_LINE:
        raise ValueError(f"{entry}[...] stands for more than {_MOST_IDS_IN_A_LINE:,} cases")
    return [_spell(entry, axes, row) for row in product(*map(sorted, box))]


def fold(ids: Iterable[str]) -> list[str]:
    entries: dict[tuple[str, tuple[str, ...]], set[Box]] = {}
    for entry, axes, box in map(_parse, ids):
        entries.setdefault((entry, axes), set()).add(box)
    return sorted(
        _spell(entry, axes, ["|".join(sorted(values)) for values in box])
        for (entry, axes), boxes in entries.items()
        for box in _merge(boxes, len(axes))
    )


def _merge(boxes: set[Box], rank: int) -> set[Box]:
    while True:
        fewest = min((_merge_along(boxes, axis) for axis in range(rank)), key=len, default=boxes)
        if len(fewest) == len(boxes):
            return boxes
        boxes = fewest


def _merge_along(boxes: set[Box], axis: int) -> set[Box]:
    values: dict[tuple[Box, Box], set[str]] = {}
    for box in boxes:
        values.setdefault((box[:axis], box[axis + 1 :]), set()).update(box[axis])
    return {(*before, frozenset(merged), *after) for (before, after), merged in values.items()}


def _parse(line: str) -> tuple[str, tuple[str, ...], Box]:
    match = _WITH_AXES.fullmatch(line)
    if match is None:
        return line, (), ()
    settings = [setting.split("=") for setting in match[2].split(",")]
    return match[1], tuple(axis for axis, _ in settings), tuple(frozenset(v.split("|")) for _, v in settings)


def _spell(entry: str, axes: tuple[str, ...], values: Iterable[str]) -> str:
    row = ",".join(f"{axis}={value}" for axis, value in zip(axes, values, strict=True))
    return f"{entry}[{row}]" if row else entry
