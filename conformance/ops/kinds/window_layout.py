"""A window gather's dimension numbers, and StableHLO's constraints on them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from conformance.core.expectation import Breach, Rule
from conformance.core.tensor import Shape, Tensor
from conformance.ops.base import Attributes

CONSTRAINTS = {
    name: Rule(name, text)
    for name, text in {
        "C1": "each operand axis is an offset, collapsed or batching dim",
        "C2": "index_vector_dim is in [0, rank of start_indices]",
        "C3": "start_index_map is as long as an index vector",
        "C4": "offset_dims is sorted and has no repeats",
        "C5": "offset_dims are axes of the result",
        "C6": "collapsed_slice_dims and operand_batching_dims together have no repeats",
        "C7": "collapsed_slice_dims is sorted",
        "C8": "collapsed_slice_dims are axes of the operand",
        "C9": "a collapsed dim's slice size is at most 1",
        "C10": "operand_batching_dims is sorted",
        "C11": "operand_batching_dims are axes of the operand",
        "C12": "a batching dim's slice size is at most 1",
        "C13": "start_indices_batching_dims has no repeats",
        "C14": "start_indices_batching_dims are axes of start_indices",
        "C15": "the index vector's axis is not a batching dim",
        "C16": "the two lists of batching dims are equally long",
        "C17": "paired batching dims have equal sizes",
        "C18": "start_index_map and operand_batching_dims together have no repeats",
        "C19": "start_index_map holds axes of the operand",
        "C20": "slice_sizes has an entry for each operand axis",
        "C21": "each slice size is between 0 and its axis's size",
        "C22": "the result's shape is the batch sizes with the window's sizes at offset_dims",
        "C23": "the result has the operand's dtype",
    }.items()
}


class DimensionNumbers(Attributes):
    offset_dims: tuple[int, ...]
    collapsed_slice_dims: tuple[int, ...]
    start_index_map: tuple[int, ...]
    operand_batching_dims: tuple[int, ...] = ()
    start_indices_batching_dims: tuple[int, ...] = ()


@dataclass(frozen=True)
class Layout:
    """The dimension numbers and slice sizes, under the names of StableHLO's specification."""

    offset_dims: tuple[int, ...]
    collapsed_slice_dims: tuple[int, ...]
    start_index_map: tuple[int, ...]
    operand_batching_dims: tuple[int, ...]
    start_indices_batching_dims: tuple[int, ...]
    index_vector_dim: int
    slice_sizes: tuple[int, ...]

    @property
    def window_dims(self) -> list[int]:
        """The operand axes that survive in the result, in the order of `offset_dims`."""
        dropped = self.collapsed_slice_dims + self.operand_batching_dims
        return [d for d in range(len(self.slice_sizes)) if d not in dropped]

    @property
    def paired_batch_axes(self) -> list[int]:
        """`start_indices_batching_dims`, counted without the index vector's axis."""
        return [d - (d > self.index_vector_dim) for d in self.start_indices_batching_dims]

    def batch_rank(self, index_rank: int) -> int:
        """Returns how many axes the indices have besides the index vector's."""
        return index_rank - 1 if self.index_vector_dim < index_rank else index_rank

    def result_shape(self, index_shape: Shape) -> Shape:
        shape = [size for d, size in enumerate(index_shape) if d != self.index_vector_dim]
        for offset_dim, d in zip(self.offset_dims, self.window_dims, strict=False):
            shape.insert(offset_dim, self.slice_sizes[d])
        return tuple(shape)

    def unpaired(self, axis: int) -> "Layout":
        """Returns the layout in which a batching axis of the operand is collapsed instead."""
        pairs = dict(zip(self.operand_batching_dims, self.start_indices_batching_dims, strict=True))
        del pairs[axis]
        return replace(
            self,
            collapsed_slice_dims=tuple(sorted((*self.collapsed_slice_dims, axis))),
            operand_batching_dims=tuple(pairs),
            start_indices_batching_dims=tuple(pairs.values()),
        )

    def unindexed(self, axis: int) -> "Layout":
        """Returns the layout in which no index addresses an axis of the operand."""
        return replace(self, start_index_map=tuple(other for other in self.start_index_map if other != axis))

    def less_operand_axis(self, axis: int) -> "Layout":
        """Returns the layout for an operand that has lost an axis."""
        offsets = self.offset_dims
        if axis in self.window_dims:
            offsets = _less(offsets, offsets[self.window_dims.index(axis)])
        return replace(
            self,
            offset_dims=offsets,
            collapsed_slice_dims=_less(self.collapsed_slice_dims, axis),
            start_index_map=_less(self.start_index_map, axis),
            operand_batching_dims=_less(self.operand_batching_dims, axis),
            slice_sizes=self.slice_sizes[:axis] + self.slice_sizes[axis + 1 :],
        )

    def less_index_axis(self, axis: int, rank: int) -> "Layout":
        """Returns the layout for indices of this rank that lose an axis."""
        batch_dims = [dim for dim in range(rank + len(self.offset_dims)) if dim not in self.offset_dims]
        return replace(
            self,
            offset_dims=_less(self.offset_dims, batch_dims[axis - (axis > self.index_vector_dim)]),
            start_indices_batching_dims=_less(self.start_indices_batching_dims, axis),
            index_vector_dim=self.index_vector_dim - (self.index_vector_dim > axis),
        )

    def breaches(self, operand: Tensor, indices: Tensor) -> Iterator[Breach]:
        """Yields the breaches of C1 to C21."""
        for name, holds, fields in self._checks(operand, indices):
            if not holds:
                shown = [f"{field} is {_show(getattr(self, field))}" for field in fields.split()]
                how = f"{', '.join(shown)}; operand is {operand}, start_indices is {indices}"
                yield Breach(CONSTRAINTS[name], how)

    def _checks(self, operand: Tensor, indices: Tensor) -> Iterator[tuple[str, bool, str]]:
        offset, collapsed, index_map = self.offset_dims, self.collapsed_slice_dims, self.start_index_map
        batching, index_batching = self.operand_batching_dims, self.start_indices_batching_dims
        vector_dim, slices = self.index_vector_dim, dict(enumerate(self.slice_sizes))
        has_vector_axis = 0 <= vector_dim < indices.rank
        vector_size = indices.shape[vector_dim] if has_vector_axis else 1
        result_rank = indices.rank - has_vector_axis + len(offset)
        both_batching = "operand_batching_dims start_indices_batching_dims"
        paired_sizes = [
            (operand.shape[d], indices.shape[i])
            for d, i in zip(batching, index_batching, strict=False)
            if _are_axes([d], operand.rank) and _are_axes([i], indices.rank)
        ]
        roles = "offset_dims collapsed_slice_dims operand_batching_dims"
        yield "C1", operand.rank == len(offset) + len(collapsed) + len(batching), roles
        yield "C2", 0 <= vector_dim <= indices.rank, "index_vector_dim"
        yield "C3", len(index_map) == vector_size, "start_index_map"
        yield "C4", _is_unique(offset) and _is_sorted(offset), "offset_dims"
        yield "C5", _are_axes(offset, result_rank), "offset_dims"
        yield "C6", _is_unique(collapsed + batching), "collapsed_slice_dims operand_batching_dims"
        yield "C7", _is_sorted(collapsed), "collapsed_slice_dims"
        yield "C8", _are_axes(collapsed, operand.rank), "collapsed_slice_dims"
        yield "C9", all(slices.get(d, 1) <= 1 for d in collapsed), "collapsed_slice_dims slice_sizes"
        yield "C10", _is_sorted(batching), "operand_batching_dims"
        yield "C11", _are_axes(batching, operand.rank), "operand_batching_dims"
        yield "C12", all(slices.get(d, 1) <= 1 for d in batching), "operand_batching_dims slice_sizes"
        yield "C13", _is_unique(index_batching), "start_indices_batching_dims"
        yield "C14", _are_axes(index_batching, indices.rank), "start_indices_batching_dims"
        yield "C15", vector_dim not in index_batching, "index_vector_dim start_indices_batching_dims"
        yield "C16", len(batching) == len(index_batching), both_batching
        yield "C17", all(first == second for first, second in paired_sizes), both_batching
        yield "C18", _is_unique(index_map + batching), "start_index_map operand_batching_dims"
        yield "C19", _are_axes(index_map, operand.rank), "start_index_map"
        yield "C20", len(slices) == operand.rank, "slice_sizes"
        yield "C21", all(0 <= slices.get(d, 0) <= dim for d, dim in enumerate(operand.shape)), "slice_sizes"


def _less(axes: Sequence[int], gone: int) -> tuple[int, ...]:
    """Returns the axes as they are numbered once one is gone."""
    return tuple(axis - (axis > gone) for axis in axes if axis != gone)


def _show(field: int | tuple[int, ...]) -> object:
    return field if isinstance(field, int) else list(field)


def _is_unique(dims: Sequence[int]) -> bool:
    return len(set(dims)) == len(dims)


def _is_sorted(dims: Sequence[int]) -> bool:
    return list(dims) == sorted(dims)


def _are_axes(dims: Sequence[int], rank: int) -> bool:
    return all(0 <= d < rank for d in dims)
