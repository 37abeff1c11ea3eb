"""The faults of window gathers, most of which misread the dimension numbers."""

from typing import Any

import numpy as np

from conformance.core.tensor import Array
from conformance.ops.faults import fault, has_policy
from conformance.ops.kinds.windows import WindowGather, layout_of
from conformance.ops.movement import Movement
from conformance.ops.site import Aborted, Site


def _misread(site: Site, **numbers: object) -> Array:
    return site.read_with(dimension_numbers=site.attrs.dimension_numbers.model_copy(update=numbers))


def _misread_as_inverse(site: Site) -> Array:
    axes = layout_of(site).start_index_map
    return _misread(site, start_index_map=tuple(sorted(axes)[k] for k in np.argsort(axes)))


def _padded(site: Site, value: object) -> Array:
    """Returns the operand with room for a window at every start, so that only starts are checked."""
    layout, operand = layout_of(site), site.data[0]
    room = [size - 1 if d in layout.start_index_map else 0 for d, size in enumerate(layout.slice_sizes)]
    padded = np.full(np.add(operand.shape, room).astype(int), value, operand.dtype)
    padded[tuple(map(slice, operand.shape))] = operand
    return padded


@fault(WindowGather)
def index_map_ignored(site: Site) -> Array:
    """Takes the components of an index vector in the operand's order."""
    return _misread(site, start_index_map=tuple(sorted(layout_of(site).start_index_map)))


@fault(WindowGather)
def index_map_inverted(site: Site) -> Array:
    """Applies the inverse of start_index_map's permutation, which differs from three components on."""
    return _misread_as_inverse(site)


def _takes_points(site: Site) -> bool:
    """Returns whether each index vector addresses every axis, and takes one element."""
    layout = layout_of(site)
    return len(layout.start_index_map) == site.data[0].ndim and set(layout.slice_sizes) == {1}


@fault(WindowGather, has_policy("fill"))
def points_transposed_by_inverse(site: Site) -> Array | None:
    """Converts a point gather to GatherND, and transposes the operand by start_index_map's inverse."""
    return _misread_as_inverse(site) if _takes_points(site) else None


@fault(WindowGather, has_policy("fill"))
def negative_points_not_filled(site: Site) -> Array | None:
    """Converts a point gather to GatherND, and fills only the starts that are too large."""
    return site.read(np.maximum(site.wide_indices, 0)) if _takes_points(site) else None


@fault(WindowGather)
def index_map_assumed_leading(site: Site) -> Array:
    """Indexes the operand's first axes after the batch, as GatherND would."""
    layout = layout_of(site)
    free = [d for d in range(site.data[0].ndim) if d not in layout.operand_batching_dims]
    order = sorted(layout.start_index_map)
    return _misread(site, start_index_map=tuple(free[order.index(d)] for d in layout.start_index_map))


@fault(WindowGather)
def batch_dims_paired_in_order(site: Site) -> Array:
    """Sorts start_indices_batching_dims, and so pairs the wrong axes."""
    paired = layout_of(site).start_indices_batching_dims
    return _misread(site, start_indices_batching_dims=tuple(sorted(paired)))


@fault(WindowGather)
def index_batch_dims_assumed_leading(site: Site) -> Array:
    """Pairs the operand's batching dims with the first axes of the indices."""
    layout = layout_of(site)
    axes = [d for d in range(site.indices.ndim) if d != layout.index_vector_dim]
    order = sorted(layout.start_indices_batching_dims)
    paired = tuple(axes[order.index(d)] for d in layout.start_indices_batching_dims)
    return _misread(site, start_indices_batching_dims=paired)


@fault(WindowGather)
def batching_dims_as_collapsed(site: Site) -> Array | None:
    """Treats batching dims as collapsed ones, so every batch reads the first."""
    return site.read_moved(site.batch_axes)


@fault(WindowGather)
def offset_dims_assumed_last(site: Site) -> Array:
    """Puts the window's axes after the batch's, wherever offset_dims has them."""
    offsets = layout_of(site).offset_dims
    return np.moveaxis(site.answer, offsets, range(-len(offsets), 0))


@fault(WindowGather)
def result_permutation_inverted(site: Site) -> Array:
    """Moves the window's axes into place by the inverse of the right transpose."""
    offsets = layout_of(site).offset_dims
    order = [*(d for d in range(len(site.shape)) if d not in offsets), *offsets]
    return site.answer.transpose(order).transpose(order)


@fault(WindowGather)
def unit_windows_collapsed(site: Site) -> Array:
    """Drops every window axis of size 1, collapsed or not."""
    return site.answer.squeeze(tuple(d for d in layout_of(site).offset_dims if site.shape[d] == 1))


@fault(WindowGather)
def unindexed_axes_taken_whole(site: Site) -> Array:
    """Ignores the slice size of a window axis that no index addresses."""
    layout, shape = layout_of(site), site.data[0].shape
    whole = set(layout.window_dims) - set(layout.start_index_map)
    sizes = tuple(shape[d] if d in whole else size for d, size in enumerate(layout.slice_sizes))
    return site.read_with(slice_sizes=sizes)


@fault(WindowGather)
def collapsed_assumed_indexed(site: Site) -> None:
    """Fails on a collapsed axis that no index addresses."""
    layout = layout_of(site)
    if set(layout.collapsed_slice_dims) - set(layout.start_index_map):
        raise Aborted("a collapsed dim is missing from start_index_map")


@fault(WindowGather)
def window_starts_ignored(site: Site) -> Array | None:
    """Applies an index only to collapsed axes, so windows start at 0."""
    layout = layout_of(site)
    kept = np.array([d in layout.collapsed_slice_dims for d in layout.start_index_map], bool)
    return site.read(site.wide_indices * kept.reshape(site.extents.shape))


@fault(WindowGather)
def start_clamped_to_axis(site: Site) -> Array | None:
    """Clamps a start to the axis's last element and not to the last whole window."""
    return site.read(data=[_padded(site, 0)]) if site.policy.outside == "clamp" else None


@fault(WindowGather, has_policy("fill"))
def window_filled_in_part(site: Site) -> Array | None:
    """Fills only the elements of a window that overhang the end."""
    fill = site.op.used_fill(site.dtype, site.attrs)
    return None if fill is None else site.read(data=[_padded(site, fill)])


@fault(WindowGather, has_policy("fill"))
def fills_only_if_all_outside(site: Site) -> Array | None:
    """Fills a window only if every component of its start is out of range, and clamps the rest."""
    if site.policy.outside != "fill":
        return None
    indices = site.wide_indices
    clamped = np.clip(indices, 0, site.extents - 1)
    return site.read(np.where((clamped != indices).all(axis=-1, keepdims=True), indices, clamped))


@fault(WindowGather)
def sorted_taken_for_distinct(site: Site) -> Array | None:
    """Under indices_are_sorted, copies one run of consecutive slices from the first start on."""
    indices = site.wide_indices
    if not site.attrs.indices_are_sorted or site.extents.size != 1:
        return None
    first = min(int(indices.flat[0]), 2**62)
    return site.read(first + np.arange(indices.size).reshape(indices.shape))


def _has_vector_dim(op: Movement[Any]) -> bool:
    return "index_vector_dim" in getattr(
        op.Attrs.model_fields["dimension_numbers"].annotation, "model_fields", ()
    )


@fault(WindowGather, _has_vector_dim)
def index_vector_assumed_last(site: Site) -> Array | None:
    """Reads index vectors as consecutive elements, wherever index_vector_dim is."""
    axis, indices = layout_of(site).index_vector_dim, site.indices
    if axis >= indices.ndim:
        return None
    return site.read(np.moveaxis(indices.reshape(np.moveaxis(indices, axis, -1).shape), -1, axis))


@fault(WindowGather, _has_vector_dim)
def implicit_index_vector_unsupported(site: Site) -> None:
    """Fails when index_vector_dim equals the rank of the indices."""
    if layout_of(site).index_vector_dim == site.indices.ndim:
        raise Aborted("index_vector_dim is not an axis")


@fault(WindowGather, _has_vector_dim)
def batch_dims_not_shifted(site: Site) -> Array:
    """Moves the index vector last without renumbering the batching dims that came after it."""
    layout = layout_of(site)
    paired = tuple(d + (d > layout.index_vector_dim) for d in layout.start_indices_batching_dims)
    return _misread(site, start_indices_batching_dims=paired)
