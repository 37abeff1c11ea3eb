"""An entry's `matrix`: its axes, `include` and `exclude`, and the rows that they give."""

import math
import re
from dataclasses import dataclass
from typing import Any

from conformance.specs import limits
from conformance.specs.matrix import combining
from conformance.specs.matrix.axis_generators import generated_values
from conformance.specs.matrix.labels import label_of, respelled
from conformance.specs.matrix.references import ID, Row, check_references, path_of, references_in
from conformance.specs.yaml.nodes import AXIS_NAME, Node
from conformance.specs.yaml.problems import Problems, unknown
from conformance.specs.yaml.validation import choice


@dataclass(frozen=True)
class Matrix:
    node: Node
    axes: dict[str, list[Node]]
    includes: list[Row]
    excludes: list[Node]
    pairwise: bool
    used_as: dict[str, str]  # axis -> the key that its reference stands under

    def label(self, axis: str, value: Node) -> str:
        return value.derive(label_of, self.used_as.get(axis, ""))

    def values(self) -> dict[str, list[Node]]:
        """All that each axis can be, `include` too."""
        values = {axis: list(nodes) for axis, nodes in self.axes.items()}
        for include in self.includes:
            for axis, node in include.items():
                values.setdefault(axis, []).append(node)
        return values

    def most_rows(self) -> int:
        """A bound that costs nothing to work out."""
        lengths = [len(values) for values in self.axes.values()]
        combinations = math.prod(lengths)
        if self.pairwise and sum(length > 1 for length in lengths) > 2:
            combinations = combining.pair_count(lengths)
            if combinations > limits.PAIRS:
                raise self.node.error(
                    f"has {combinations:,} pairs of values, past the limit of {limits.PAIRS:,} for "
                    "`combine: pairwise`; split the entry"
                )
        return combinations + len(self.includes)

    def rows(self) -> list[Row]:
        if self.most_rows() * (len(self.includes) + len(self.excludes)) > limits.INCLUDE_CHECKS:
            limit = f"{limits.INCLUDE_CHECKS:,}"
            raise self.node.error(
                f"its rows times its `include` and `exclude` entries pass the limit of {limit}"
            )
        # Sorted, so that the order in which axes are written can't change a covering array.
        names = sorted(self.axes) if self.pairwise else list(self.axes)
        combine = combining.covering_rows if self.pairwise else combining.product_rows
        numbered = combine(tuple(len(self.axes[name]) for name in names), self._exclusions(names))
        rows = [{name: self.axes[name][i] for name, i in zip(names, row, strict=True)} for row in numbered]
        rows = self._with_includes(rows if self.axes or not self.includes else [])
        if not rows:
            raise self.node.error("`exclude` leaves no rows")
        return rows

    def _exclusions(self, names: list[str]) -> tuple[combining.Exclusion, ...]:
        problems = Problems()
        exclusions = []
        for exclude in self.excludes:
            matches = []
            for axis, wanted in exclude.value.items():
                with problems.collecting():
                    if axis not in names:
                        raise wanted.error(unknown("axis", axis, names))
                    matches.append((names.index(axis), self._matching(axis, wanted)))
            exclusions.append(tuple(matches))
        problems.raise_any()
        return tuple(exclusions)

    def _matching(self, axis: str, wanted: Node) -> tuple[int, ...]:
        """The values that an exclusion names. A list that is no value itself names each of its items."""
        values = self.axes[axis]
        if found := tuple(i for i, value in enumerate(values) if self._matches(axis, wanted, value)):
            return found
        if isinstance(wanted.value, list) and wanted.value:
            return tuple(i for item in wanted.value for i in self._matching(axis, item))
        labels = [self.label(axis, value) for value in values]
        raise wanted.error(unknown(f"value of {axis}", self.label(axis, wanted), labels))

    def _matches(self, axis: str, wanted: Node, value: Node) -> bool:
        if isinstance(wanted.value, dict) and isinstance(value.value, dict):
            return _is_part_of(wanted.derive(_spelled), value.derive(_spelled))
        same_kind = isinstance(wanted.value, list) == isinstance(value.value, list)
        return same_kind and self.label(axis, wanted) == self.label(axis, value)

    def _with_includes(self, rows: list[Row]) -> list[Row]:
        """As in GitHub Actions: an entry extends each row that it agrees with, or else is a new row."""
        added = []
        for include in self.includes:
            given = [(axis, value) for axis, value in include.items() if axis in self.axes]
            agreeing = [row for row in rows if all(self._matches(a, value, row[a]) for a, value in given)]
            for row in agreeing:
                row.update((axis, value) for axis, value in include.items() if axis not in self.axes)
            if not agreeing:
                added.append(include | {axis: self._named(axis, value) for axis, value in given})
        return rows + added

    def _named(self, axis: str, wanted: Node) -> Node:
        """The mapping whose `id` this is, if there is one."""
        named = (value for value in self.axes[axis] if isinstance(value.value, dict) and ID in value.value)
        if isinstance(wanted.value, dict):
            return wanted
        return next((value for value in named if self._matches(axis, wanted, value)), wanted)


def read_matrix(entry: Node) -> Matrix:
    """An entry without a matrix has one row, which is empty."""
    node = entry.get("matrix") or entry.holding({})
    problems = Problems()
    axes: dict[str, list[Node]] = {}
    listed: dict[str, list[Node]] = {"include": [], "exclude": []}
    for name, child in node.mapping("a mapping from axes to their values").items():
        with problems.collecting():
            if name in listed:
                listed[name] = _entries(child)
            else:
                axes[name] = _axis_values(name, child)
    pairwise = False
    if combine := entry.get("combine"):
        with problems.collecting():
            pairwise = choice(combine, "way to combine", ("product", "pairwise")) == "pairwise"
    problems.raise_any()

    used_as = {path_of(ref)[0]: key for ref, key in references_in(entry) if "." not in ref.value}
    includes = [include.value for include in listed["include"]]
    matrix = Matrix(node, axes, includes, listed["exclude"], pairwise, used_as)
    check_references(entry, matrix.values())
    return matrix


def _axis_values(name: str, node: Node) -> list[Node]:
    if name == "combine" and isinstance(node.value, str):
        raise node.error("`combine` goes beside `matrix`, not inside it")
    _check_axis_name(name, node)
    if isinstance(node.value, dict) and "generate" in node.value:
        return generated_values(node)
    values = node.sequence("a list of the axis's values")
    if not values:
        raise node.error("an axis needs at least one value")
    return values


def _entries(node: Node) -> list[Node]:
    entries = node.sequence("a list of mappings from axes to values")
    for entry in entries:
        if not entry.mapping("a mapping from axes to values"):
            raise entry.error("names no axis")
        for name, value in entry.value.items():
            _check_axis_name(name, value)
    return entries


def _check_axis_name(name: str, node: Node) -> None:
    if not re.fullmatch(AXIS_NAME, name):
        raise node.error("an axis's name is a letter, then letters, digits, `_` or `-`")


def _spelled(node: Node) -> Any:
    return respelled(node.plain(), "")


def _is_part_of(part: Any, whole: Any) -> bool:
    if isinstance(part, dict) and isinstance(whole, dict):
        return all(key in whole and _is_part_of(item, whole[key]) for key, item in part.items())
    return bool(part == whole)
