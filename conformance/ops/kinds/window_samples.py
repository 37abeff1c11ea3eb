"""Every way to wire a window gather, and shapes that fit each, for specs and for the fuzzer."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from conformance.core.hashing import seed_of
from conformance.core.tensor import Shape

WINDOW, COLLAPSED, BATCHING = "w", "c", "b"

Sizing = Literal["unequal", "equal", "whole", "ones", "zeros"]
VectorPlace = Literal["first", "middle", "last", "implicit"]

_BATCH_SIZES = (5, 4, 2)
_OPERAND_SIZES = (7, 6, 8, 3, 2, 3)
_SLICE_SIZES = (2, 3, 6)
_DRAWS_PER_LAYOUT = 8

T = TypeVar("T")


@dataclass(frozen=True)
class GatherLayout:
    """A gather's dimension numbers, before any size is chosen."""

    roles: str  # WINDOW, COLLAPSED or BATCHING for each operand axis
    index_map: tuple[int, ...]
    batch_rank: int  # the indices' axes, apart from the index vector's
    pairs: tuple[int, ...]  # for each batching axis of the operand, its batch axis of the indices
    offset_dims: tuple[int, ...]

    def axes(self, role: str) -> list[int]:
        return [axis for axis, found in enumerate(self.roles) if found == role]

    @property
    def id(self) -> str:
        """A name such as `wb1c-at20-iwi`: the operand's axes, the index map, and the result's axes."""
        pairs = iter(self.pairs)
        operand = "".join(f"{role}{next(pairs)}" if role == BATCHING else role for role in self.roles)
        rank = self.batch_rank + len(self.offset_dims)
        result = "".join(WINDOW if axis in self.offset_dims else "i" for axis in range(rank))
        return f"{operand}-at{''.join(map(str, self.index_map))}-{result or 'scalar'}"


@dataclass(frozen=True)
class FittedLayout:
    """A layout with sizes: the shapes and attributes of a valid gather."""

    id: str
    operand: Shape
    indices: Shape
    attrs: dict[str, Any]  # `dimension_numbers` and `slice_sizes`


def all_layouts(
    ranks: Iterable[int] = (1, 2, 3), batch_ranks: Iterable[int] = (0, 1, 2)
) -> Iterator[GatherLayout]:
    """Yields each legal layout that indexes at least one axis. The defaults give 1,553."""
    for rank, batch_rank in itertools.product(ranks, batch_ranks):
        for roles in map("".join, itertools.product((WINDOW, COLLAPSED, BATCHING), repeat=rank)):
            free = [axis for axis, role in enumerate(roles) if role != BATCHING]
            windows = roles.count(WINDOW)
            for index_map, pairs, offset_dims in itertools.product(
                (order for count in range(len(free)) for order in itertools.permutations(free, count + 1)),
                itertools.permutations(range(batch_rank), roles.count(BATCHING)),
                itertools.combinations(range(batch_rank + windows), windows),
            ):
                yield GatherLayout(roles, index_map, batch_rank, pairs, offset_dims)


def random_layout(
    seed: int, ranks: Sequence[int] = (1, 2, 3), batch_ranks: Sequence[int] = (0, 1, 2)
) -> GatherLayout:
    """Draws any layout, axis by axis, so that the many all-window ones don't crowd out the rest."""
    rank = ranks[seed_of(seed, "rank") % len(ranks)]
    batch_rank = batch_ranks[seed_of(seed, "batch rank") % len(batch_ranks)]
    pair_count = seed_of(seed, "pairs") % (min(rank - 1, batch_rank) + 1)
    axes = _shuffled(range(rank), seed, "axes")
    free = axes[pair_count:]
    roles = "".join(
        (WINDOW, COLLAPSED)[seed_of(seed, "role", axis) % 2] if axis in free else BATCHING
        for axis in range(rank)
    )
    windows = roles.count(WINDOW)
    return GatherLayout(
        roles,
        tuple(free[: 1 + seed_of(seed, "indexed") % len(free)]),
        batch_rank,
        tuple(_shuffled(range(batch_rank), seed, "pairs")[:pair_count]),
        tuple(sorted(_shuffled(range(batch_rank + windows), seed, "offsets")[:windows])),
    )


def sample_layouts(
    count: int, seed: int = 0, ranks: Sequence[int] = (1, 2, 3), batch_ranks: Sequence[int] = (0, 1, 2)
) -> list[GatherLayout]:
    """Returns `count` different layouts, if there are so many. A larger sample starts with a smaller one."""
    found: dict[GatherLayout, None] = {}
    for draw in itertools.count():
        if len(found) == count:
            return list(found)
        if draw > _DRAWS_PER_LAYOUT * (len(found) + 10):
            break  # few are left, so list them
        found[random_layout(seed_of(seed, draw), ranks, batch_ranks)] = None
    rest = (layout for layout in all_layouts(ranks, batch_ranks) if layout not in found)
    return [*found, *itertools.islice(rest, count - len(found))]


def fitted_layouts(
    layout: GatherLayout, sizing: Sizing = "unequal", vector_place: VectorPlace | None = None
) -> list[FittedLayout]:
    """Returns the layout with sizes chosen by `sizing`, or nothing if it has no such `vector_place`.

    `ones` and `zeros` give one for each axis that can have that size. A `vector_place` adds
    `index_vector_dim`, which only `stablehlo.gather` takes.
    """
    vector_dim = _vector_dim(layout, vector_place)
    if vector_dim is None:
        return []
    fitted = []
    for label, batch, operand, slices in _sizes(layout, sizing):
        for axis, paired in zip(layout.axes(BATCHING), layout.pairs, strict=True):
            operand[axis], slices[axis] = batch[paired], min(batch[paired], 1)
        numbers: dict[str, Any] = {
            "offset_dims": list(layout.offset_dims),
            "collapsed_slice_dims": layout.axes(COLLAPSED),
            "start_index_map": list(layout.index_map),
            "operand_batching_dims": layout.axes(BATCHING),
            "start_indices_batching_dims": [axis + (axis >= vector_dim) for axis in layout.pairs],
        }
        if vector_place:
            numbers["index_vector_dim"] = vector_dim
        if vector_place != "implicit":
            batch.insert(vector_dim, len(layout.index_map))
        name = "-".join(filter(None, (layout.id, label, vector_place)))
        attrs = {"dimension_numbers": numbers, "slice_sizes": slices}
        fitted.append(FittedLayout(name, tuple(operand), tuple(batch), attrs))
    return fitted


def _vector_dim(layout: GatherLayout, place: VectorPlace | None) -> int | None:
    if place == "first":
        return 0 if layout.batch_rank else None
    if place == "middle":
        return 1 if layout.batch_rank > 1 else None
    return None if place == "implicit" and len(layout.index_map) > 1 else layout.batch_rank


def _sizes(layout: GatherLayout, sizing: Sizing) -> Iterator[tuple[str, list[int], list[int], list[int]]]:
    """Yields a label, then the sizes of the index batch, the operand and the slice."""
    if sizing == "equal":
        slices = [2 if role == WINDOW else 1 for role in layout.roles]
        yield sizing, [3] * layout.batch_rank, [3] * len(layout.roles), slices
        return
    batch, operand, slices = _unequal_sizes(layout)
    if sizing == "unequal":
        yield "", batch, operand, slices
    elif sizing == "whole":
        whole = [size if role == WINDOW else 1 for size, role in zip(operand, layout.roles, strict=True)]
        yield sizing, batch, operand, whole
    else:
        size = int(sizing == "ones")
        for axis in range(layout.batch_rank):
            yield f"batch{axis}is{size}", _with(batch, axis, size), list(operand), list(slices)
        for axis, role in enumerate(layout.roles):
            # An empty axis has no element to collapse to.
            if role == WINDOW or (role == COLLAPSED and size):
                yield (
                    f"axis{axis}is{size}",
                    list(batch),
                    _with(operand, axis, size),
                    _with(slices, axis, size),
                )
            if role == WINDOW:
                yield f"slice{axis}is{size}", list(batch), list(operand), _with(slices, axis, size)


def _unequal_sizes(layout: GatherLayout) -> tuple[list[int], list[int], list[int]]:
    rank, name = len(layout.roles), layout.id
    operand = _shuffled(itertools.islice(itertools.cycle(_OPERAND_SIZES), rank), name)
    slices = [1] * rank
    for axis, wanted in zip(layout.axes(WINDOW), itertools.cycle(_SLICE_SIZES)):
        # An axis that no index moves along is mostly taken whole, as it is in models.
        whole = axis not in layout.index_map and seed_of(name, axis) % 3
        slices[axis] = operand[axis] if whole else min(wanted, operand[axis] - 1)
    return list(itertools.islice(itertools.cycle(_BATCH_SIZES), layout.batch_rank)), operand, slices


def _with(sizes: list[int], axis: int, size: int) -> list[int]:
    return [*sizes[:axis], size, *sizes[axis + 1 :]]


def _shuffled(items: Iterable[T], *seed: str | int) -> list[T]:
    return [item for _, item in sorted(enumerate(items), key=lambda pair: seed_of(*seed, pair[0]))]
