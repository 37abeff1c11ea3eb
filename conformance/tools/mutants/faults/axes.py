"""Faults with axes, batch dims and the rank of the indices."""

import math

import numpy as np

from conformance.core.tensor import Array
from conformance.ops.movement import flat_position
from conformance.tools.mutants.mutant import (
    ALONG_AXIS,
    ELEMENTS,
    SELECTS,
    SLICES,
    TAKE,
    TAKE_ALONG_AXIS,
    TUPLES,
    WINDOWS,
    fault,
)
from conformance.tools.mutants.site import Aborted, Site


def _axis(site: Site) -> int:
    return int(site.attrs.axis % site.data[0].ndim) if site.attrs.axis is not None else 0


def _batch_dims(site: Site) -> int:
    written: int = getattr(site.attrs, "batch_dims", 0)
    return written + site.indices.ndim if written < 0 else written


def _index_axes(site: Site) -> range:
    """The axes of a slice gather's result that come from the indices."""
    return range(_axis(site), _axis(site) + site.indices.ndim - _batch_dims(site))


def _read_batch(site: Site, ignored: range) -> Array | None:
    at = [c * (d not in ignored) for d, c in enumerate(site.source_coordinates())]
    return site.read_at(np.asarray(flat_position(at, site.data[0].shape))) if ignored else None


@fault(*ALONG_AXIS)
def axis_ignored(site: Site) -> Array | None:
    """Always gathers along the first axis after the batch."""
    return None if site.attrs.axis is None else site.read_with(axis=_batch_dims(site))


@fault("openvino.Gather", *TUPLES)
def batch_dims_ignored(site: Site) -> Array:
    """Takes batch_dims for 0."""
    return site.read_with(batch_dims=0)


@fault(*ALONG_AXIS)
def negative_axis_means_last(site: Site) -> Array | None:
    """Takes any negative axis for -1."""
    return site.read_with(axis=-1) if (site.attrs.axis or 0) < 0 else None


@fault(*SLICES)
def negative_axis_by_result_rank(site: Site) -> Array | None:
    """Counts a negative axis from the result's rank and not the data's."""
    return site.read_with(axis=site.attrs.axis + len(site.shape)) if (site.attrs.axis or 0) < 0 else None


@fault(TAKE, TAKE_ALONG_AXIS)
def no_axis_means_first(site: Site) -> Array | None:
    """Takes axis=None for axis 0, without flattening."""
    return site.read_with(axis=0) if site.attrs.axis is None else None


@fault(*SLICES)
def index_axes_come_first(site: Site) -> Array:
    """Leaves the indices' axes at the front of the result."""
    axes, batch = _index_axes(site), _batch_dims(site)
    return np.moveaxis(site.answer, axes, range(batch, batch + len(axes)))


@fault(*SLICES)
def scalar_index_keeps_axis(site: Site) -> Array | None:
    """Treats a scalar index as one of shape [1]."""
    return None if site.indices.ndim else np.expand_dims(site.answer, _axis(site))


@fault(*SLICES)
def single_index_drops_axis(site: Site) -> Array | None:
    """Treats indices of shape [1] as a scalar."""
    return site.answer.squeeze(tuple(_index_axes(site))) if site.indices.shape == (1,) else None


@fault(*SLICES)
def single_index_loses_rank(site: Site) -> Array | None:
    """Treats indices of shape [1,1] as if of shape [1]."""
    return site.answer.squeeze(tuple(_index_axes(site))[1:]) if site.indices.size == 1 else None


@fault(*SLICES)
def indices_read_by_columns(site: Site) -> Array:
    """Walks indices of rank 2 or more in column-major order."""
    return site.read(site.indices.ravel("F").reshape(site.indices.shape))


@fault(*WINDOWS, *SLICES, *TUPLES, *SELECTS)
def scalar_result_has_rank_one(site: Site) -> Array | None:
    """Has no tensors of rank 0, and gives shape [1]."""
    return None if site.shape else site.answer.reshape(1)


@fault("openvino.Gather", *TUPLES)
def batch_offset_forgotten(site: Site) -> Array | None:
    """Reads every batch from the data's first."""
    return _read_batch(site, range(_batch_dims(site)))


@fault("openvino.Gather", *TUPLES)
def one_batch_dim_only(site: Site) -> Array | None:
    """Advances through the data along the first batch dim alone."""
    return _read_batch(site, range(1, _batch_dims(site)))


@fault("openvino.Gather")
def negative_batch_dims_by_data_rank(site: Site) -> Array | None:
    """Counts a negative batch_dims from the data's rank and not the indices'."""
    written = site.attrs.batch_dims
    return site.read_with(batch_dims=written + site.data[0].ndim) if written < 0 else None


@fault("openvino.Gather")
def axis_assumed_after_batch(site: Site) -> Array | None:
    """Skips the data's axes between the batch dims and axis."""
    return _read_batch(site, range(_batch_dims(site), _axis(site))) if _batch_dims(site) else None


@fault(*ELEMENTS)
def axis_stride_from_indices(site: Site) -> Array | None:
    """Steps over the data's rows by the indices' length on the axis."""
    if site.attrs.axis is None:
        return None
    shape = list(site.data[0].shape)
    shape[_axis(site)] = site.indices.shape[_axis(site)]
    return site.read_at(np.asarray(flat_position(site.source_coordinates(), shape)))


@fault("onnx.GatherElements")
def other_axes_assumed_equal(site: Site) -> Array:
    """Takes the data's strides from the indices, which may be smaller on the other axes."""
    shape = list(site.indices.shape)
    shape[_axis(site)] = site.data[0].shape[_axis(site)]
    return site.read_at(np.asarray(flat_position(site.source_coordinates(), shape)))


@fault(TAKE_ALONG_AXIS)
def indices_not_broadcast(site: Site) -> Array:
    """Gives the indices' shape, as GatherElements does, where they should broadcast."""
    return site.answer[tuple(map(slice, site.indices.shape))]


@fault(TAKE_ALONG_AXIS)
def data_not_broadcast(site: Site) -> None:
    """Fails where the data should broadcast to the indices."""
    sizes = enumerate(zip(site.data[0].shape, site.shape, strict=False))
    if site.attrs.axis is not None and any(d != _axis(site) and have < need for d, (have, need) in sizes):
        raise Aborted("the indices are larger than the data")


@fault(*TUPLES)
def tuples_reversed(site: Site) -> Array:
    """Reads an index tuple from its last component to its first."""
    return site.read(site.indices[..., ::-1])


@fault(*TUPLES)
def slice_size_left_out_of_strides(site: Site) -> Array:
    """Computes strides as if each tuple addressed a single element."""
    slice_size = math.prod(site.data[0].shape[_batch_dims(site) + site.indices.shape[-1] :])
    return site.read_at(site.sources // slice_size + site.sources % slice_size)


@fault(*TUPLES)
def batch_dims_always_flattened(site: Site) -> Array | None:
    """Flattens the result's batch dims, as version 5 of OpenVINO's GatherND does."""
    batch = _batch_dims(site)
    flat_already = batch < 2 or getattr(site.attrs, "version", None) == 5
    return None if flat_already else site.answer.reshape(-1, *site.shape[batch:])


@fault("openvino.GatherND")
def batch_dims_never_flattened(site: Site) -> Array:
    """Runs version 5 as version 8."""
    return site.read_with(version=8)
