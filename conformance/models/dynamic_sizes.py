"""The sizes at which a model's dynamic dimensions are tried.

A model is followed in two trials, with different sizes. What differs between them is dynamic, however the
model computes it, and the first trial gives the cases sizes that the model could really have.
"""

import re
from collections.abc import Mapping

from conformance.core.errors import UsageError
from conformance.core.graph import Dim, Symbol
from conformance.specs.yaml.problems import unknown

SizePair = tuple[int, int]  # a dimension's size in each trial

_USUAL_SIZES = {"batch|^b$|^axis0$": 2, "height": 224, "width": 192}
_OTHER_SIZE = 7
_LARGE = 64


class DynamicSizes:
    """Each named dimension's size in both trials. `chosen` holds those that the user set."""

    def __init__(self, chosen: Mapping[str, int]) -> None:
        self._chosen = chosen
        self.named: dict[str, SizePair] = {}

    def pair(self, name: str) -> SizePair:
        """Returns a dimension's sizes, choosing them when it is first named."""
        if name not in self.named:
            self.named[name] = self._new_pair(name)
        return self.named[name]

    def dim(self, pair: SizePair) -> Dim:
        """Returns a static size if the trials agree, or else a symbol."""
        if pair[0] == pair[1]:
            return pair[0]
        return Symbol(next((name for name, known in self.named.items() if known == pair), "n"), pair[0])

    def check_chosen(self) -> None:
        """Raises UsageError if the user set the size of a dimension that the model lacks."""
        for name in self._chosen:
            if name not in self.named:
                raise UsageError(f"can't set a size: {unknown('dynamic dimension', name, self.named)}")

    def _new_pair(self, name: str) -> SizePair:
        terms = [term.strip() for term in name.split("+")]
        if name not in self._chosen and len(terms) > 1:  # such as `past_length + 1`
            pairs = [(int(t), int(t)) if re.fullmatch("[0-9]{1,9}", t) else self.pair(t) for t in terms]
            return sum(pair[0] for pair in pairs), sum(pair[1] for pair in pairs)
        size = self._chosen.get(name) or self._free_size(name)
        # A large size may be the most that the model takes, so look below it.
        return size, size // 2 if size >= _LARGE else size * 2

    def _free_size(self, name: str) -> int:
        usual = (size for pattern, size in _USUAL_SIZES.items() if re.search(pattern, name.lower()))
        size = next(usual, _OTHER_SIZE)
        while any(size == pair[0] for pair in self.named.values()):
            size += 2
        return size
