"""Faults of optimisers: constant folding, rewrites that span two ops, and vmap's batching rules."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from conformance.core.expectation import FILL
from conformance.core.tensor import Array, Tensor
from conformance.ops.faults import (
    BOUNDED,
    WRAPS,
    copies,
    either,
    fault,
    has_attr,
    has_policy,
    is_gather,
    is_select,
)
from conformance.ops.kinds.along_axis import AlongAxis
from conformance.ops.kinds.slices import SliceGather
from conformance.ops.kinds.windows import WindowGather
from conformance.ops.movement import Movement
from conformance.ops.site import Crashed, Fused, Site
from conformance.ops.vmap import op_of


def _folded(site: Site) -> bool:
    return site.constant_indices and site.constant_data


def _only_indices_constant(site: Site) -> bool:
    return site.constant_indices and not site.constant_data


@fault(WRAPS)
def folding_does_not_wrap(site: Site) -> Array | None:
    """Folds a constant gather with an evaluator that doesn't wrap negative indices."""
    return site.read(negative="outside") if _folded(site) else None


@fault(BOUNDED)
def folding_ignores_bounds(site: Site) -> Array | None:
    """Folds a constant gather with an evaluator that takes indices modulo the axis's length."""
    return site.read(outside="modulo") if _folded(site) else None


@fault()
def folding_writes_by_columns(site: Site) -> Array | None:
    """Stores a folded result in column-major order."""
    return site.answer.ravel("F").reshape(site.shape) if _folded(site) else None


@fault(WRAPS)
def constant_indices_not_wrapped(site: Site) -> Array | None:
    """Leaves out the wrapping of constant indices, as if they had been normalised already."""
    return site.read(negative="outside") if _only_indices_constant(site) else None


@fault(BOUNDED)
def constant_indices_not_checked(site: Site) -> None:
    """Leaves out the bounds check for constant indices, and reads outside the buffer."""
    if _only_indices_constant(site) and (site.wide_indices >= site.extents).any():
        raise Crashed("read outside the buffer")


@fault(SliceGather)
def last_element_as_empty_slice(site: Site) -> Array | None:
    """Turns a single constant index i into the slice i:i+1, which is empty for -1."""
    if _only_indices_constant(site) and site.policy.negative == "wrap" and site.indices.size == 1:
        return site.answer.ravel()[:0] if site.wide_indices.item() == -1 else None
    return None


@fault(SliceGather)
def constant_scalar_index_keeps_axis(site: Site) -> Array | None:
    """Turns a constant scalar index into a slice, and forgets to squeeze its axis."""
    if site.indices.ndim or not _only_indices_constant(site):
        return None
    return np.expand_dims(site.answer, (site.attrs.axis or 0) % (len(site.shape) + 1))


@fault(either(WindowGather, AlongAxis))
def same_shape_taken_for_identity(site: Site) -> Array | None:
    """Removes a gather by constant indices whose result has the data's shape."""
    return site.data[0] if site.constant_indices and site.shape == site.data[0].shape else None


@fault(SliceGather)
def ascending_indices_taken_for_slice(site: Site) -> Array | None:
    """Turns ascending constant indices into one slice, without checking their steps."""
    indices = site.wide_indices
    if not site.constant_indices or indices.ndim != 1 or (indices[1:] < indices[:-1]).any():
        return None
    return site.read(min(int(indices[0]), 2**62) + np.arange(indices.size))


@fault(copies)
def constant_data_compressed(site: Site) -> Array | None:
    """Stores constant float32 data as float16, unless the whole op is folded."""
    if site.dtype != "float32" or site.constant_indices:
        return None
    held = zip(site.data, map(site.is_constant, site.data_args), strict=True)
    return site.read(data=[x.astype(np.float16).astype(x.dtype) if constant else x for x, constant in held])


@fault(is_select)
def constant_condition_taken_for_uniform(site: Site) -> Array | None:
    """Chooses a whole branch by the first element of a constant condition."""
    first = np.full_like(site.indices, site.indices.flat[0]) if site.indices.size else None
    return site.read(first) if _only_indices_constant(site) else None


@fault(is_select)
def constant_branch_taken_for_scalar(site: Site) -> Array | None:
    """Reads only the first element of a constant branch beside one that isn't constant."""
    if site.constant_data:
        return None
    held = zip(site.data, map(site.is_constant, site.data_args), strict=True)
    return site.read(data=[np.full_like(x, x.flat[0]) if constant else x for x, constant in held])


def _before(site: Site, *ops: str) -> tuple[int, Array] | None:
    """Returns the place among the data of an arg that one of `ops` makes, and what that op was given."""
    for place, position in enumerate(site.data_args):
        if step := site.producer(position, *ops):
            return place, site.tensors[step.args[0]].values
    return None


def _read_replacing(site: Site, place: int, values: Array) -> Array:
    return site.read(data=[values if i == place else part for i, part in enumerate(site.data)])


def _earlier_sibling(site: Site) -> Array | None:
    """Returns the result of an earlier step that applies the same op to the same data."""
    for step in site.program.steps:
        if step.out in site.tensors and (step.op, step.args[0]) == (site.step.op, site.step.args[0]):
            return site.tensors[step.out].values
    return None


@fault()
def fused_activation_dropped(site: Site) -> Fused | None:
    """Fuses a following Relu or Neg into a kernel that doesn't apply it."""
    step = site.consumer("onnx.Relu", "onnx.Neg")
    return Fused(step, site.answer) if step else None


@fault()
def fused_cast_dropped(site: Site) -> Fused | None:
    """Fuses a following Cast, and writes the data's dtype."""
    step = site.consumer("onnx.Cast")
    return Fused(step, site.answer) if step else None


@fault()
def transpose_after_as_reshape(site: Site) -> Fused | None:
    """Absorbs a following Transpose by relabelling the result's axes."""
    step = site.consumer("onnx.Transpose")
    return Fused(step, site.answer.reshape(site.answer.transpose(step.attrs.perm).shape)) if step else None


@fault(copies)
def transpose_before_ignored(site: Site) -> Array | None:
    """Reads transposed data as if it were contiguous."""
    found = _before(site, "onnx.Transpose")
    return found and _read_replacing(site, found[0], found[1].reshape(site.data[found[0]].shape))


@fault(copies)
def elementwise_before_lost(site: Site) -> Array | None:
    """Sinks a Neg or Relu on the data below the op, and loses it."""
    found = _before(site, "onnx.Neg", "onnx.Relu")
    return found and _read_replacing(site, *found)


@fault(copies, AlongAxis)
def reshape_before_skipped(site: Site) -> Array | None:
    """Gathers from the input of a Reshape, taking it for one that changes nothing."""
    found = _before(site, "onnx.Reshape")
    if found and found[1].shape != site.data[0].shape:
        return replace(site, args=[Tensor.of(found[1]), site.args[1]]).read_with()
    return None


@fault(copies, has_policy("fill"))
def fill_passes_through_add(site: Site) -> Array | None:
    """Sinks an Add on the data below the gather, which then changes the fill too."""
    found = _before(site, "onnx.Add")
    if not found or found[1].shape != site.data[0].shape or site.dtype == "bool":
        return None
    added = (site.data[0] - found[1]).ravel()[:1].sum(dtype=site.answer.dtype)
    return np.where(site.sources == FILL, site.answer + added, site.answer)


@fault(is_gather)
def folded_layout_misread_by_add(site: Site) -> Array | None:
    """Folds a constant gather into a column-major literal, which a following Add reads by rows."""
    folded = site.constant_data and site.constant_indices
    return site.answer.ravel("F").reshape(site.shape) if folded and site.consumer("onnx.Add") else None


@fault(is_gather)
def sum_counts_repeats_once(site: Site) -> Array | None:
    """Fuses a following ReduceSum as a masked sum, so an element taken twice counts once."""
    if not site.consumer("onnx.ReduceSum"):
        return None
    firsts = np.unique(site.sources, return_index=True)[1]
    result = np.zeros(site.shape, site.answer.dtype)
    result.flat[firsts] = site.answer.flat[firsts]
    return result


@fault(SliceGather)
def range_as_slice_does_not_wrap(site: Site) -> Array | None:
    """Turns a gather by a Range into a slice, which is cut short where the range reaches or crosses 0."""
    step = site.producer(1, "onnx.Range")
    if step is None or site.policy.negative != "wrap":
        return None
    start, limit, delta = (int(site.tensors[name].values) for name in step.args)
    return site.read(np.arange(site.extents.item())[start:limit:delta])


@fault(copies, SliceGather)
def shape_gather_does_not_wrap(site: Site) -> Array | None:
    """Resolves a gather from a Shape during shape inference, without wrapping negative indices."""
    return site.read(negative="outside") if site.producer(0, "onnx.Shape") else None


@fault(WRAPS)
def computed_indices_assumed_positive(site: Site) -> Array | None:
    """Drops the wrapping of indices that an Add, Sub, Neg or Cast computes."""
    computed = any(
        site.producer(at, "onnx.Add", "onnx.Sub", "onnx.Neg", "onnx.Cast") for at in site.index_args
    )
    return site.read(negative="outside") if computed else None


@fault(copies, is_gather)
def gather_of_gather_skips_inner(site: Site) -> Array | None:
    """Merges two gathers in a row by applying the outer indices to the inner data."""
    found = _before(site, site.step.op)
    return found and replace(site, args=[Tensor.of(found[1]), *site.args[1:]]).read_with()


@fault(is_select)
def nested_selects_share_condition(site: Site) -> Array | None:
    """Simplifies a select of a select as if both had the same condition."""
    for place, position in enumerate(site.data_args):
        inner = site.producer(position, site.step.op)
        if inner and inner.vmap is None and len(inner.args) == len(site.args):
            branch = site.tensors[inner.args[position]].values
            return _read_replacing(site, place, np.broadcast_to(branch, site.data[place].shape))
    return None


@fault(is_gather)
def sibling_gathers_merged(site: Site) -> Array | None:
    """Reuses the result of another gather of the same data and shape, without comparing indices."""
    sibling = _earlier_sibling(site)
    return sibling if sibling is not None and sibling.shape == site.shape else None


@fault(SliceGather)
def siblings_as_split_do_not_wrap(site: Site) -> Array | None:
    """Turns sibling gathers by constant indices into a Split, without wrapping negative ones."""
    same = [
        step for step in site.program.steps if (step.op, step.args[0]) == (site.step.op, site.step.args[0])
    ]
    return site.read(negative="outside") if len(same) > 1 and site.constant_indices else None


def _is_jax(op: Movement[Any]) -> bool:
    return op.dialect == "jax"


def _unmapped(site: Site, slices: Callable[[int, Array, int], Array]) -> Array:
    """Runs the op under vmap, with each mapped arg changed by `slices(position, values, axis)`."""
    args = [
        arg if axis is None else Tensor.of(slices(position, arg.values, axis))
        for position, (arg, axis) in enumerate(zip(site.args, site.step.vmap or (), strict=True))
    ]
    return op_of(site.step).evaluate(args, site.attrs)


@fault(_is_jax, scope="vmap")
def vmap_reads_first_batch(site: Site) -> Array:
    """Batches the indices under vmap, and reads the data of the first batch for all."""
    return _unmapped(
        site, lambda at, x, axis: x if at in site.index_args else x.take([0] * x.shape[axis], axis)
    )


@fault(_is_jax, scope="vmap")
def vmap_axis_moved_by_reshape(site: Site) -> Array:
    """Brings a mapped axis to the front by a reshape and not a transpose."""
    return _unmapped(site, lambda at, x, axis: np.moveaxis(x.reshape(np.moveaxis(x, axis, 0).shape), 0, axis))


@fault(_is_jax, has_attr("mode"), scope="vmap")
def vmap_loses_mode(site: Site) -> Array | None:
    """Rebuilds a gather under vmap in mode clip, whatever its own."""
    if site.policy.outside != "fill":
        return None
    return op_of(site.step).evaluate(site.args, site.attrs.model_copy(update={"mode": "clip"}))
