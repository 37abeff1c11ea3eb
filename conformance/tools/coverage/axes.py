"""The axes of the model of features, and where a program lies on them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from conformance.ops import features
from conformance.ops.movement import Movement
from conformance.ops.site import Feature, Site

STRENGTH = 4  # how many small axes a combination has
HIGHEST_INDEX_RANK = 2  # which stands for the higher ones too

Values = tuple[tuple[str, str], ...]  # the value on each of some axes


@dataclass(frozen=True, order=True)
class Combination:
    """An op with values on some axes."""

    op: str
    values: Values

    def __str__(self) -> str:
        return f"{self.op}: {', '.join(f'{axis}={value}' for axis, value in self.values)}"


def modes(op: Movement[Any]) -> tuple[str | None, ...]:
    """Returns the op's values of `mode`. None leaves it out."""
    return tuple(op.settings.get("mode", (None,)))


def common_index_dtypes(op: Movement[Any]) -> list[str]:
    if op.is_select:
        return ["bool", "int32"] if op.variadic else ["bool"]
    return [dtype for dtype in ("int32", "int64") if dtype in op.index_dtypes]


def _mode(site: Site) -> str | None:
    """Returns the mode that acts as the site's does, which may be a default or another spelling."""
    if "mode" not in site.op.settings:
        return None
    policies = {mode: site.op.policy(site.attrs.model_copy(update={"mode": mode})) for mode in modes(site.op)}
    return next((mode or "default" for mode, policy in policies.items() if policy == site.policy), None)


def _index_values(site: Site) -> object:
    if site.op.is_select or not site.indices.size:
        return None
    found = features.INDEX_VALUES.compute(site)
    return "out of range" if found == "beyond 32 bits" else found


def _index_rank(site: Site) -> int:
    return min(site.indices.ndim - (site.space.vector_axis is not None), HIGHEST_INDEX_RANK)


def _indexed_lengths(site: Site) -> list[int]:
    if site.op.is_select:
        return []
    data = site.args[site.data_args[0]]
    # Without indexed axes, the data is flattened.
    return [data.shape[axis] for axis in site.indexed_axes] or [data.size]


def _axis_length(site: Site) -> str | None:
    lengths = _indexed_lengths(site)
    if not lengths or not lengths[0]:
        return None
    return "1" if lengths[0] == 1 else "more"


def _empty_axis(site: Site) -> str:
    if _indexed_lengths(site)[:1] == [0]:
        return "indexed"
    no_data = not all(site.args[position].size for position in site.data_args)
    if not site.indices.size and (site.op.is_select or not no_data):
        return "indices"
    return "other" if no_data else "none"


def _axis(key: str, compute: Any) -> Feature:
    return Feature(key, compute=compute, phrase="{}")


INDEX_VALUES = _axis("index_values", _index_values)
EMPTY_AXIS = _axis("empty_axis", _empty_axis)

# The axes that a call's shapes, attributes and index values fix, and then those of its inputs.
FORM_AXES = (
    _axis("mode", _mode),
    _axis("index_rank", _index_rank),
    _axis("axis_length", _axis_length),
    EMPTY_AXIS,
    INDEX_VALUES,
)
SMALL_AXES = (*FORM_AXES, features.INDEX_DTYPE, features.CONSTANTS)
PLAIN_AXES = (features.DTYPE, features.INDEX_DTYPE, features.SHAPES)


def values_at(site: Site, axes: tuple[Feature, ...]) -> Values:
    """Returns the site's value on each of the axes that has a meaning there."""
    return tuple((axis.key, value) for axis in axes if (value := axis.value(site)) is not None)


def is_plain(site: Site) -> bool:
    """Returns whether the site has run-time inputs, ordinary values, indices in range and no empty axis."""
    return (
        features.CONSTANTS.value(site) == "none"
        and EMPTY_AXIS.value(site) == "none"
        and INDEX_VALUES.value(site) in ("in range", None)
        and features.DATA_VALUES.value(site) == "ordinary"
    )


def small_combinations(op: str, values: Values) -> Iterator[Combination]:
    """Yields each combination that a case with these values on the small axes reaches."""
    return (Combination(op, part) for part in combinations(values, STRENGTH))
