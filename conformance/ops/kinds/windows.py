"""XLA's gather: each index vector gives the start of a window. Names follow the StableHLO spec."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from conformance.core.expectation import FILL, Rule
from conformance.core.graph import Value
from conformance.core.tensor import Array, Shape, Tensor
from conformance.ops.base import A, NoAnswer
from conformance.ops.indexing import IndexPolicy, IndexSpace
from conformance.ops.kinds.window_layout import Layout
from conformance.ops.kinds.window_lowering import lower_windows
from conformance.ops.lowering.builder import Builder
from conformance.ops.movement import Movement, coordinates, flat_position, unless_filled

SORTED = Rule("indices-are-sorted", "indices_are_sorted promises index vectors in ascending order")
UNIQUE = Rule("unique-indices", "unique_indices promises windows that don't overlap")
EMPTY_WINDOW = Rule("empty-window", "a result has no elements to take from an empty or oversized window")


@dataclass(frozen=True)
class Hints:
    sorted: bool = False
    unique: bool = False


class WindowGather(Movement[A]):
    params = ("operand", "start_indices")
    twin_shapes = ((3,), (2, 1))

    @abstractmethod
    def layout(self, attrs: A, index_rank: int) -> Layout: ...

    @abstractmethod
    def hints(self, attrs: A) -> Hints: ...

    def static_axes(self, args: Sequence[Tensor], attrs: A) -> Iterator[tuple[int, int]]:
        index_vector_dim = self.layout(attrs, args[1].rank).index_vector_dim
        if 0 <= index_vector_dim < args[1].rank:
            yield 1, index_vector_dim

    def result_type(self, args: Sequence[Tensor], attrs: A) -> tuple[str, Shape]:
        operand, start_indices = args
        return operand.dtype, self.layout(attrs, start_indices.rank).result_shape(start_indices.shape)

    def index_space(self, args: Sequence[Tensor], attrs: A) -> IndexSpace:
        operand, start_indices = args
        layout, hints = self.layout(attrs, start_indices.rank), self.hints(attrs)
        extents = tuple(operand.shape[d] - layout.slice_sizes[d] + 1 for d in layout.start_index_map)
        vector_axis = layout.index_vector_dim if layout.index_vector_dim < start_indices.rank else None
        return IndexSpace(extents, vector_axis, hints.sorted, hints.unique)

    def check_values(self, args: Sequence[Tensor], attrs: A) -> None:
        operand, start_indices = args
        layout, hints = self.layout(attrs, start_indices.rank), self.hints(attrs)
        has_elements = 0 not in layout.result_shape(start_indices.shape)
        for size, dim in zip(layout.slice_sizes, operand.shape, strict=True):
            if size > max(dim, 1) or (has_elements and not 0 < size <= dim):
                raise NoAnswer(EMPTY_WINDOW, f"slice_sizes is {list(layout.slice_sizes)} on {operand}")
        super().check_values(args, attrs)
        if hints.sorted and not _are_sorted(_index_vectors(start_indices.values, layout), layout):
            raise NoAnswer(SORTED, "they are not")
        if hints.unique:
            sources = self.sources(args, attrs, self.policy(attrs))
            if np.unique(read := sources[sources != FILL]).size < read.size:
                raise NoAnswer(UNIQUE, "they do")

    def plain_sources(self, args: Sequence[Tensor], attrs: A, policy: IndexPolicy) -> Iterator[int]:
        operand, start_indices = args
        layout = self.layout(attrs, start_indices.rank)
        extents = self.index_space(args, attrs).extents
        index_vectors = _index_vectors(start_indices.values, layout)
        for result_index in np.ndindex(layout.result_shape(start_indices.shape)):
            batch_index = tuple(i for d, i in enumerate(result_index) if d not in layout.offset_dims)
            start_index = [
                policy.resolve(int(index), extent)
                for index, extent in zip(index_vectors[batch_index], extents, strict=True)
            ]
            if None in start_index:
                yield FILL
                continue
            offset_index = [result_index[d] for d in layout.offset_dims]
            operand_index = _operand_index(layout, start_index, batch_index, offset_index)
            yield flat_position(operand_index, operand.shape)

    def fast_sources(self, args: Sequence[Tensor], attrs: A, policy: IndexPolicy) -> Array:
        operand, start_indices = args
        layout = self.layout(attrs, start_indices.rank)
        extents = np.array(self.index_space(args, attrs).extents, np.int64)
        starts, filled = policy.resolve_all(_index_vectors(start_indices.values, layout), extents)
        result_index = coordinates(layout.result_shape(start_indices.shape))
        batch_index = tuple(i for d, i in enumerate(result_index) if d not in layout.offset_dims)
        start_index = [starts[..., k][batch_index] for k in range(len(extents))]
        offset_index = [result_index[d] for d in layout.offset_dims]
        operand_index = _operand_index(layout, start_index, batch_index, offset_index)
        return unless_filled(filled[batch_index].any(axis=-1), flat_position(operand_index, operand.shape))

    def lower(self, g: Builder, args: Sequence[Value], attrs: A) -> Value:
        operand, start_indices = args
        layout = self.layout(attrs, start_indices.rank)
        fill = self.used_fill(operand.dtype, attrs)
        return lower_windows(g, operand, start_indices, layout, self.policy(attrs), fill)


def _operand_index(
    layout: Layout, start_index: Sequence[Any], batch_index: Sequence[Any], offset_index: Sequence[Any]
) -> list[Any]:
    full_start_index = dict(zip(layout.start_index_map, start_index, strict=True))
    full_batching_index = {
        d_operand: batch_index[d_batch]
        for d_operand, d_batch in zip(layout.operand_batching_dims, layout.paired_batch_axes, strict=True)
    }
    full_offset_index = dict(zip(layout.window_dims, offset_index, strict=True))
    return [
        full_start_index.get(d, 0) + full_batching_index.get(d, 0) + full_offset_index.get(d, 0)
        for d in range(len(layout.slice_sizes))
    ]


def _index_vectors(start_indices: Array, layout: Layout) -> Array:
    """The indices with the index vector on the last axis."""
    if layout.index_vector_dim == start_indices.ndim:
        return start_indices[..., None]
    return np.moveaxis(start_indices, layout.index_vector_dim, -1)


def _are_sorted(index_vectors: Array, layout: Layout) -> bool:
    if not index_vectors.size:
        return True
    # The specs can be read as comparing in the vector's order or in the operand's. Demand both.
    rows = index_vectors.reshape(-1, index_vectors.shape[-1])
    readings = rows.tolist(), rows[:, np.argsort(layout.start_index_map)].tolist()
    return all(reading == sorted(reading) for reading in readings)
