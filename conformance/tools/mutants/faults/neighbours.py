"""Faults of rewrites that span two ops, and of vmap's batching rules."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from conformance.core.expectation import FILL
from conformance.core.tensor import Array, Tensor
from conformance.ops.vmap import op_of
from conformance.tools.mutants.mutant import (
    ALONG_AXIS,
    EVERY_OP,
    GATHERS,
    JAX_GATHERS,
    JAX_WHERE,
    SELECT_N,
    SELECTS,
    SLICES,
    WRAPPING,
    fault,
)
from conformance.tools.mutants.site import Fused, Site

_MAPPABLE = (*JAX_GATHERS, SELECT_N, JAX_WHERE)


def _before(site: Site, *ops: str) -> tuple[int, Array] | None:
    """The place among the data of an arg that one of `ops` makes, and what that op was given."""
    for place, position in enumerate(site.data_args):
        if step := site.producer(position, *ops):
            return place, site.tensors[step.args[0]].values
    return None


def _read_replacing(site: Site, place: int, values: Array) -> Array:
    return site.read(data=[values if i == place else part for i, part in enumerate(site.data)])


def _earlier_sibling(site: Site) -> Array | None:
    """The result of an earlier step that applies the same op to the same data."""
    for step in site.program.steps:
        if step.out in site.tensors and (step.op, step.args[0]) == (site.step.op, site.step.args[0]):
            return site.tensors[step.out].values
    return None


def _unmapped(site: Site, slices: Callable[[int, Array, int], Array]) -> Array:
    """The op under vmap, with each mapped arg changed by `slices(position, values, axis)`."""
    args = [
        arg if axis is None else Tensor.of(slices(position, arg.values, axis))
        for position, (arg, axis) in enumerate(zip(site.args, site.step.vmap or (), strict=True))
    ]
    return op_of(site.step).evaluate(args, site.attrs)


@fault(*EVERY_OP)
def fused_activation_dropped(site: Site) -> Fused | None:
    """Fuses a following Relu or Neg into a kernel that doesn't apply it."""
    step = site.consumer("onnx.Relu", "onnx.Neg")
    return Fused(step, site.answer) if step else None


@fault(*EVERY_OP)
def fused_cast_dropped(site: Site) -> Fused | None:
    """Fuses a following Cast, and writes the data's dtype."""
    step = site.consumer("onnx.Cast")
    return Fused(step, site.answer) if step else None


@fault(*EVERY_OP)
def transpose_after_as_reshape(site: Site) -> Fused | None:
    """Absorbs a following Transpose by relabelling the result's axes."""
    step = site.consumer("onnx.Transpose")
    return Fused(step, site.answer.reshape(site.answer.transpose(step.attrs.perm).shape)) if step else None


@fault(*EVERY_OP)
def transpose_before_ignored(site: Site) -> Array | None:
    """Reads transposed data as if it were contiguous."""
    found = _before(site, "onnx.Transpose")
    return found and _read_replacing(site, found[0], found[1].reshape(site.data[found[0]].shape))


@fault(*EVERY_OP)
def elementwise_before_lost(site: Site) -> Array | None:
    """Sinks a Neg or Relu on the data below the op, and loses it."""
    found = _before(site, "onnx.Neg", "onnx.Relu")
    return found and _read_replacing(site, *found)


@fault(*ALONG_AXIS)
def reshape_before_skipped(site: Site) -> Array | None:
    """Gathers from the input of a Reshape, taking it for one that changes nothing."""
    found = _before(site, "onnx.Reshape")
    if found and found[1].shape != site.data[0].shape:
        return replace(site, args=[Tensor.of(found[1]), site.args[1]]).read_with()
    return None


@fault(*JAX_GATHERS, "openvino.Gather")
def fill_passes_through_add(site: Site) -> Array | None:
    """Sinks an Add on the data below the gather, which then changes the fill too."""
    found = _before(site, "onnx.Add")
    if not found or found[1].shape != site.data[0].shape or site.dtype == "bool":
        return None
    added = (site.data[0] - found[1]).ravel()[:1].sum(dtype=site.answer.dtype)
    return np.where(site.sources == FILL, site.answer + added, site.answer)


@fault(*GATHERS)
def folded_layout_misread_by_add(site: Site) -> Array | None:
    """Folds a constant gather into a column-major literal, which a following Add reads by rows."""
    folded = site.constant_data and site.constant_indices
    return site.answer.ravel("F").reshape(site.shape) if folded and site.consumer("onnx.Add") else None


@fault(*GATHERS)
def sum_counts_repeats_once(site: Site) -> Array | None:
    """Fuses a following ReduceSum as a masked sum, so an element taken twice counts once."""
    if not site.consumer("onnx.ReduceSum"):
        return None
    firsts = np.unique(site.sources, return_index=True)[1]
    result = np.zeros(site.shape, site.answer.dtype)
    result.flat[firsts] = site.answer.flat[firsts]
    return result


@fault(*SLICES)
def range_as_slice_does_not_wrap(site: Site) -> Array | None:
    """Turns a gather by a Range into a slice, which is cut short where the range reaches or crosses 0."""
    step = site.producer(1, "onnx.Range")
    if step is None or site.policy.negative != "wrap":
        return None
    start, limit, delta = (int(site.tensors[name].values) for name in step.args)
    return site.read(np.arange(site.extents.item())[start:limit:delta])


@fault(*SLICES)
def shape_gather_does_not_wrap(site: Site) -> Array | None:
    """Resolves a gather from a Shape during shape inference, without wrapping negative indices."""
    return site.read(negative="outside") if site.producer(0, "onnx.Shape") else None


@fault(*WRAPPING)
def computed_indices_assumed_positive(site: Site) -> Array | None:
    """Drops the wrapping of indices that an Add, Sub, Neg or Cast computes."""
    computed = site.producer(1, "onnx.Add", "onnx.Sub", "onnx.Neg", "onnx.Cast")
    return site.read(negative="outside") if computed else None


@fault(*GATHERS)
def gather_of_gather_skips_inner(site: Site) -> Array | None:
    """Merges two gathers in a row by applying the outer indices to the inner data."""
    found = _before(site, site.step.op)
    return found and replace(site, args=[Tensor.of(found[1]), site.args[1]]).read_with()


@fault(*SELECTS)
def nested_selects_share_condition(site: Site) -> Array | None:
    """Simplifies a select of a select as if both had the same condition."""
    for place, position in enumerate(site.data_args):
        inner = site.producer(position, site.step.op)
        if inner and inner.vmap is None and len(inner.args) == len(site.args):
            branch = site.tensors[inner.args[position]].values
            return _read_replacing(site, place, np.broadcast_to(branch, site.data[place].shape))
    return None


@fault(*GATHERS)
def sibling_gathers_merged(site: Site) -> Array | None:
    """Reuses the result of another gather of the same data and shape, without comparing indices."""
    sibling = _earlier_sibling(site)
    return sibling if sibling is not None and sibling.shape == site.shape else None


@fault(*SLICES)
def siblings_as_split_do_not_wrap(site: Site) -> Array | None:
    """Turns sibling gathers by constant indices into a Split, without wrapping negative ones."""
    same = [
        step for step in site.program.steps if (step.op, step.args[0]) == (site.step.op, site.step.args[0])
    ]
    return site.read(negative="outside") if len(same) > 1 and site.constant_indices else None


@fault(*_MAPPABLE, scope="vmap")
def vmap_reads_first_batch(site: Site) -> Array:
    """Batches the indices under vmap, and reads the data of the first batch for all."""
    return _unmapped(
        site, lambda at, x, axis: x if at == site.op.index_arg else x.take([0] * x.shape[axis], axis)
    )


@fault(*_MAPPABLE, scope="vmap")
def vmap_axis_moved_by_reshape(site: Site) -> Array:
    """Brings a mapped axis to the front by a reshape and not a transpose."""
    return _unmapped(site, lambda at, x, axis: np.moveaxis(x.reshape(np.moveaxis(x, axis, 0).shape), 0, axis))


@fault(*JAX_GATHERS, scope="vmap")
def vmap_loses_mode(site: Site) -> Array | None:
    """Rebuilds a gather under vmap in mode clip, whatever its own."""
    if site.policy.outside != "fill":
        return None
    return op_of(site.step).evaluate(site.args, site.attrs.model_copy(update={"mode": "clip"}))
