"""Draws that are the same on every machine and in every release of Python and NumPy."""

import itertools
from collections.abc import Mapping, Sequence
from typing import TypeVar

from conformance.specs.values.hashing import seed_of

T = TypeVar("T")

_SMALL_SIZES = {0: 1, 1: 8, 2: 10, 3: 10, 4: 7, 5: 5, 7: 3, 8: 2}
# Around the widths of vectors, and the limits of 8-bit indices.
_LONG_SIZES = (15, 16, 17, 31, 33, 64, 65, 127, 128, 129, 255, 257)


class Dice:
    def __init__(self, *seed: str | int) -> None:
        self._seed, self._throws = seed, itertools.count()

    def between(self, low: int, high: int) -> int:
        """Both ends are included."""
        return low + seed_of(*self._seed, next(self._throws)) % (high - low + 1)

    def one_in(self, count: int) -> bool:
        return self.between(1, count) == 1

    def pick(self, items: Sequence[T]) -> T:
        return items[self.between(0, len(items) - 1)]

    def weighted(self, weights: Mapping[T, int]) -> T:
        return self.pick([item for item, weight in weights.items() for _ in range(weight)])

    def size(self, least: int = 0) -> int:
        return max(least, self.pick(_LONG_SIZES) if self.one_in(12) else self.weighted(_SMALL_SIZES))

    def shape(self, least_rank: int = 0, most_rank: int = 3) -> list[int]:
        rank = self.between(least_rank, most_rank) + self.one_in(10)
        return [self.size() for _ in range(rank)]
