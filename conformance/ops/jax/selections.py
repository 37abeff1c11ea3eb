"""What a subscript takes from each axis of an array, by NumPy's rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import TypeVar

import numpy as np

from conformance.core.tensor import Array, Shape
from conformance.ops.jax.subscripts import IndexArg, Part, axis_count, is_mask

T = TypeVar("T")


@dataclass(frozen=True)
class Selection:
    """Describes a *view* of the data, which has a further axis of size 1 for each None, True and False.

    Each axis of the view is either sliced or picked from. All picks broadcast together into one block of
    axes in the result.
    """

    view: Shape
    added: tuple[int, ...]  # the view's axes that the data lacks
    slices: dict[int, slice]  # by the view's axis
    picks: dict[int, Array | int]  # the subscript's own indices, or an arg's position
    fixed: tuple[int, ...]  # the axes that a mask or a partial slice fits only at this size
    place: int  # of the block, among the sliced axes

    @property
    def arg_axes(self) -> list[int]:
        """The view's axis for each index arg."""
        return [axis for axis, pick in self.picks.items() if isinstance(pick, int)]

    @property
    def ranges(self) -> dict[int, range]:
        """The positions that each slice takes."""
        return {axis: range(self.view[axis])[part] for axis, part in self.slices.items()}

    def data_axis(self, axis: int) -> int:
        """Returns the data's own number for an axis of the view."""
        return axis - sum(added < axis for added in self.added)

    def arranged(self, sliced: Sequence[T], block: Sequence[T]) -> tuple[T, ...]:
        """Returns an item for each axis of the result, given those of the sliced axes and of the block."""
        return (*sliced[: self.place], *block, *sliced[self.place :])


def written_out(parts: Sequence[Part], rank: int) -> list[Part]:
    """Returns the parts with a `:` for each axis that an ellipsis, or the subscript's end, stands for."""
    rest = [slice(None)] * (rank - sum(map(axis_count, parts)))
    at = next((at for at, part in enumerate(parts) if part is ...), len(parts))
    return [*parts[:at], *rest, *parts[at + 1 :]]


def select(parts: Sequence[Part], shape: Shape) -> Selection:
    """Returns what a subscript, which must not have too many parts, takes from data of this shape."""
    view: list[int] = []
    added, fixed = [], []
    slices: dict[int, slice] = {}
    picks: dict[int, Array | int] = {}
    sizes, positions = iter(shape), count(1)
    for part in written_out(parts, len(shape)):
        axis = len(view)
        view += [next(sizes) for _ in range(axis_count(part))] or [1]
        if not axis_count(part):
            added.append(axis)
        if part is None:
            slices[axis] = slice(None)
        elif isinstance(part, slice):
            slices[axis] = part
            if part != slice(None):
                fixed.append(axis)
        elif isinstance(part, IndexArg):
            picks[axis] = next(positions)
        elif isinstance(part, bool):
            picks[axis] = np.arange(int(part))
        elif is_mask(part):
            picks |= dict(enumerate(np.nonzero(np.asarray(part)), axis))
            fixed += range(axis, len(view))
        else:
            picks[axis] = np.asarray(part)
    # The block stays where the picks are, unless something separates them: even an ellipsis of no axes.
    at = [at for at, part in enumerate(parts) if not (part is None or part is ... or isinstance(part, slice))]
    adjacent = bool(at) and at[-1] - at[0] == len(at) - 1
    return Selection(tuple(view), tuple(added), slices, picks, tuple(fixed), min(picks) if adjacent else 0)
