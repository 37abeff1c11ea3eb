"""An entry's `matrix`: its axes, `include` and `exclude`, and the rows that they give."""

import functools
import itertools
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from conformance.ops.kinds.window_samples import (
    FittedLayout,
    GatherLayout,
    VectorPlace,
    all_layouts,
    fitted_layouts,
    sample_layouts,
)
from conformance.specs import limits
from conformance.specs.contexts import CONTEXTS
from conformance.specs.matrix.labels import label_of, respelled
from conformance.specs.matrix.references import ID, Row, check_references, path_of, references_in
from conformance.specs.schema import ContextsSchema, LayoutsSchema
from conformance.specs.yaml.nodes import AXIS_NAME, Node
from conformance.specs.yaml.problems import Problems, unknown
from conformance.specs.yaml.validation import choice, validated

# Axis number -> the numbers of the values that match, for each axis that the exclusion names.
Exclusion = tuple[tuple[int, tuple[int, ...]], ...]


@dataclass(frozen=True)
class Matrix:
    node: Node
    axes: dict[str, list[Node]]
    includes: list[Row]
    excludes: list[Node]
    pairwise: bool
    used_as: dict[str, str]  # axis -> the key that its reference stands under
    standard_rows: list[Node] | None = None  # with these, all other rows are for the full tier

    def label(self, axis: str, value: Node) -> str:
        """Returns the text that stands for an axis's value in case ids."""
        return value.derive(label_of, self.used_as.get(axis, ""))

    def values(self) -> dict[str, list[Node]]:
        """Returns all the values that each axis can have, those of `include` too."""
        values = {axis: list(nodes) for axis, nodes in self.axes.items()}
        for include in self.includes:
            for axis, node in include.items():
                values.setdefault(axis, []).append(node)
        return values

    def most_rows(self) -> int:
        """Returns an upper bound on the number of rows, without making them."""
        lengths = [len(values) for values in self.axes.values()]
        combinations = math.prod(lengths)
        if self.pairwise and sum(length > 1 for length in lengths) > 2:
            combinations = _pair_count(lengths)
            if combinations > limits.PAIRS:
                raise self.node.error(
                    f"has {combinations:,} pairs of values, past the limit of {limits.PAIRS:,} for "
                    "`combine: pairwise`; split the entry"
                )
        return combinations + len(self.includes)

    def rows(self) -> list[Row]:
        partial_rows = len(self.includes) + len(self.excludes) + len(self.standard_rows or ())
        if self.most_rows() * partial_rows > limits.INCLUDE_CHECKS:
            limit = f"{limits.INCLUDE_CHECKS:,}"
            raise self.node.error(
                f"its rows times its `include` and `exclude` entries pass the limit of {limit}"
            )
        # Sorted, so that the order in which axes are written can't change a covering array.
        names = sorted(self.axes) if self.pairwise else list(self.axes)
        combine = _pairwise_rows if self.pairwise else _product_rows
        numbered = combine(
            tuple(len(self.axes[name]) for name in names), self._exclusions(names, self.excludes)
        )
        rows = [{name: self.axes[name][i] for name, i in zip(names, row, strict=True)} for row in numbered]
        rows = self._with_includes(rows if self.axes or not self.includes else [])
        if not rows:
            raise self.node.error("`exclude` leaves no rows")
        return rows

    def is_only_for_full(self, row: Row) -> bool:
        """Returns whether `standard_rows` leaves the row out."""
        return self.standard_rows is not None and not any(
            all(axis in row and self.label(axis, row[axis]) in labels for axis, labels in wanted.items())
            for wanted in self._standard_labels
        )

    @functools.cached_property
    def _standard_labels(self) -> list[dict[str, set[str]]]:
        names = list(self.axes)
        return [
            {
                names[axis]: {self.label(names[axis], self.axes[names[axis]][i]) for i in found}
                for axis, found in part
            }
            for part in self._exclusions(names, self.standard_rows or [])
        ]

    def _exclusions(self, names: list[str], partial_rows: list[Node]) -> tuple[Exclusion, ...]:
        problems = Problems()
        exclusions = []
        for exclude in partial_rows:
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
        """Returns the positions of the values that `wanted` names. A list that is none names its items."""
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
        """Applies `include` as in GitHub Actions: each extends the rows that it agrees with, or adds one."""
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
        """Returns the axis's mapping whose `id` is `wanted`, or else `wanted` itself."""
        named = (value for value in self.axes[axis] if isinstance(value.value, dict) and ID in value.value)
        if isinstance(wanted.value, dict):
            return wanted
        return next((value for value in named if self._matches(axis, wanted, value)), wanted)


def read_matrix(entry: Node) -> Matrix:
    """Returns the entry's matrix. Without one it has a single row, which is empty."""
    node = entry.get("matrix") or entry.holding({})
    problems = Problems()
    axes: dict[str, list[Node]] = {}
    listed: dict[str, list[Node]] = {"include": [], "exclude": []}
    for name, child in node.mapping("a mapping from axes to their values").items():
        with problems.collecting():
            if name in listed:
                listed[name] = _partial_rows(child)
            else:
                axes[name] = _axis_values(name, child)
    pairwise = False
    if combine := entry.get("combine"):
        with problems.collecting():
            pairwise = choice(combine, "way to combine", ("product", "pairwise")) == "pairwise"
    standard_rows = None
    if written := entry.get("standard_rows"):
        with problems.collecting():
            standard_rows = _partial_rows(written)
    problems.raise_any()

    used_as = {path_of(ref)[0]: key for ref, key in references_in(entry) if "." not in ref.value}
    includes = [include.value for include in listed["include"]]
    matrix = Matrix(node, axes, includes, listed["exclude"], pairwise, used_as, standard_rows)
    check_references(entry, matrix.values())
    return matrix


def _axis_values(name: str, node: Node) -> list[Node]:
    if name == "combine" and isinstance(node.value, str):
        raise node.error("`combine` goes beside `matrix`, not inside it")
    _check_axis_name(name, node)
    if isinstance(node.value, dict) and "generate" in node.value:
        return _generated_values(node)
    values = node.sequence("a list of the axis's values")
    if not values:
        raise node.error("an axis needs at least one value")
    return values


def _partial_rows(node: Node) -> list[Node]:
    """Returns the mappings that `include` or `exclude` lists."""
    rows = node.sequence("a list of mappings from axes to values")
    for row in rows:
        if not row.mapping("a mapping from axes to values"):
            raise row.error("names no axis")
        for name, value in row.value.items():
            _check_axis_name(name, value)
    return rows


def _check_axis_name(name: str, node: Node) -> None:
    if not re.fullmatch(AXIS_NAME, name):
        raise node.error("an axis's name is a letter, then letters, digits, `_` or `-`")


def _spelled(node: Node) -> Any:
    return respelled(node.plain(), "")


def _is_part_of(part: Any, whole: Any) -> bool:
    if isinstance(part, dict) and isinstance(whole, dict):
        return all(key in whole and _is_part_of(item, whole[key]) for key, item in part.items())
    return bool(part == whole)


def gives_contexts(node: Node) -> bool:
    """Returns whether an axis is `{generate: contexts}`."""
    return isinstance(node.value, dict) and node.at("generate").text == "contexts"


def _generated_values(node: Node) -> list[Node]:
    """Returns the values of an axis that is `{generate: layouts, ...}` or `{generate: contexts}`."""
    if choice(node.at("generate"), "generator", ("layouts", "contexts")) == "layouts":
        return _layouts(node)
    validated(node, ContextsSchema)
    return node.made_from(list(CONTEXTS)).children()


def _layouts(node: Node) -> list[Node]:
    fields = validated(node, LayoutsSchema)
    ranks, batch_ranks = sorted(set(fields.rank)), sorted(set(fields.batch_rank))
    if fields.sample:
        chosen = sample_layouts(fields.sample, fields.seed, ranks, batch_ranks)
    else:
        chosen = list(itertools.islice(all_layouts(ranks, batch_ranks), limits.GENERATED + 1))
    too_many = len(chosen) > limits.GENERATED
    fitted = [] if too_many else list(itertools.islice(_fitted(chosen, fields), limits.GENERATED + 1))
    if too_many or len(fitted) > limits.GENERATED:
        raise node.error(f"gives more than the limit of {limits.GENERATED:,} values; take a `sample`")
    if not fitted:
        raise node.error("none of these layouts has such `shapes` and such an `index_vector_dim`")
    return [
        node.made_from({ID: one.id, "operand": one.operand, "indices": one.indices, "attrs": one.attrs})
        for one in fitted
    ]


def _fitted(chosen: Iterable[GatherLayout], fields: LayoutsSchema) -> Iterator[FittedLayout]:
    places: list[VectorPlace | None] = [*dict.fromkeys(fields.index_vector_dim)] or [None]
    for layout in chosen:
        for sizing, place in itertools.product(dict.fromkeys(fields.shapes), places):
            yield from fitted_layouts(layout, sizing, place)


def _pair_count(lengths: list[int]) -> int:
    return (sum(lengths) ** 2 - sum(length**2 for length in lengths)) // 2


def _is_excluded(row: tuple[int, ...], exclusions: tuple[Exclusion, ...]) -> bool:
    return any(all(row[axis] in values for axis, values in exclusion) for exclusion in exclusions)


def _product_rows(lengths: tuple[int, ...], exclusions: tuple[Exclusion, ...]) -> list[tuple[int, ...]]:
    return [row for row in itertools.product(*map(range, lengths)) if not _is_excluded(row, exclusions)]


@functools.lru_cache(maxsize=256)
def _pairwise_rows(lengths: tuple[int, ...], exclusions: tuple[Exclusion, ...]) -> list[tuple[int, ...]]:
    """Returns few rows of value numbers that hold every pair that some allowed row can hold."""
    if sum(length > 1 for length in lengths) <= 2:
        return _product_rows(lengths, exclusions)
    import covertable

    constraints = [
        {
            "operator": "or",
            "conditions": [
                {"operator": "in", "left": f"a{axis}", "values": sorted({*range(lengths[axis])} - {*values})}
                for axis, values in exclusion
            ],
        }
        for exclusion in exclusions
    ]
    factors = {f"a{axis}": list(range(length)) for axis, length in enumerate(lengths)}
    rows = covertable.make(factors, constraints=constraints)
    return sorted({tuple(row[name] for name in factors) for row in rows})
