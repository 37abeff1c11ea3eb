"""Rows of value numbers: every combination, or few rows that between them hold every pair."""

import functools
import itertools

# Axis number -> the numbers of the values that match, for each axis that the exclusion names.
Exclusion = tuple[tuple[int, tuple[int, ...]], ...]


def pair_count(lengths: list[int]) -> int:
    return (sum(lengths) ** 2 - sum(length**2 for length in lengths)) // 2


def is_excluded(row: tuple[int, ...], exclusions: tuple[Exclusion, ...]) -> bool:
    return any(all(row[axis] in values for axis, values in exclusion) for exclusion in exclusions)


def product_rows(lengths: tuple[int, ...], exclusions: tuple[Exclusion, ...]) -> list[tuple[int, ...]]:
    return [row for row in itertools.product(*map(range, lengths)) if not is_excluded(row, exclusions)]


@functools.lru_cache(maxsize=256)
def covering_rows(lengths: tuple[int, ...], exclusions: tuple[Exclusion, ...]) -> list[tuple[int, ...]]:
    """A pair that no allowed row can hold is left out."""
    if sum(length > 1 for length in lengths) <= 2:
        return product_rows(lengths, exclusions)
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
