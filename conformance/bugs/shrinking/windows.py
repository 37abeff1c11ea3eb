"""Shrinks a gather that has dimension numbers, which must change with its shapes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from conformance.bugs.shrinking.editing import aimed_again, with_attrs, without_axis
from conformance.core.program import Input, Program
from conformance.ops.kinds.window_layout import Layout
from conformance.ops.kinds.windows import WindowGather
from conformance.ops.oracle import infer
from conformance.ops.vmap import op_of


def is_window_gather(program: Program) -> bool:
    """Alone, and with valid types."""
    return (
        len(program.steps) == 1
        and len(program.inputs) == 2
        and isinstance(op_of(program.steps[0]), WindowGather)
        and isinstance(infer(program), dict)
    )


def narrower_windows(program: Program) -> Iterator[Program]:
    if not is_window_gather(program):
        return
    step = program.steps[0]
    sizes = step.attrs.slice_sizes
    for axis, size in enumerate(sizes):
        for smaller in dict.fromkeys((1, size // 2, size - 1)):
            if 0 < smaller < size:
                changed = (*sizes[:axis], smaller, *sizes[axis + 1 :])
                yield aimed_again(program, with_attrs(program, step, slice_sizes=changed))


def fewer_axes(program: Program) -> Iterator[Program]:
    step = program.steps[0]
    op = op_of(step)
    operand, indices = (next(item for item in program.inputs if item.name == name) for name in step.args)
    assert isinstance(op, WindowGather)
    layout = op.layout(step.attrs, indices.tensor.rank)
    for axis, size in enumerate(operand.tensor.shape):
        if size != 1:
            continue
        if axis in layout.operand_batching_dims:
            yield _rebuilt(program, _unpaired(layout, axis))
        elif axis not in layout.start_index_map:
            yield _rebuilt(program, _less_operand_axis(layout, axis), without_axis(operand, axis))
        elif len(layout.start_index_map) > 1:
            yield _rebuilt(program, *_unindexed(layout, axis, indices))
    for axis, size in enumerate(indices.tensor.shape):
        if size == 1 and axis != layout.index_vector_dim and axis not in layout.start_indices_batching_dims:
            fewer = _less_index_axis(layout, axis, indices.tensor.rank)
            yield _rebuilt(program, fewer, without_axis(indices, axis))


def _rebuilt(program: Program, layout: Layout, *changed: Input) -> Program:
    step = program.steps[0]
    numbers = step.attrs.dimension_numbers
    numbers = numbers.model_copy(update={key: getattr(layout, key) for key in vars(numbers)})
    for item in changed:
        program = program.with_input(item)
    return with_attrs(program, step, dimension_numbers=numbers, slice_sizes=layout.slice_sizes)


def _less(axes: Sequence[int], gone: int) -> tuple[int, ...]:
    return tuple(axis - (axis > gone) for axis in axes if axis != gone)


def _unpaired(layout: Layout, axis: int) -> Layout:
    pairs = dict(zip(layout.operand_batching_dims, layout.start_indices_batching_dims, strict=True))
    del pairs[axis]
    return replace(
        layout,
        collapsed_slice_dims=tuple(sorted((*layout.collapsed_slice_dims, axis))),
        operand_batching_dims=tuple(pairs),
        start_indices_batching_dims=tuple(pairs.values()),
    )


def _unindexed(layout: Layout, axis: int, indices: Input) -> tuple[Layout, Input]:
    values = np.delete(indices.tensor.values, layout.start_index_map.index(axis), layout.index_vector_dim)
    index_map = tuple(other for other in layout.start_index_map if other != axis)
    return replace(layout, start_index_map=index_map), indices.with_values(values)


def _less_operand_axis(layout: Layout, axis: int) -> Layout:
    offsets = layout.offset_dims
    if axis in layout.window_dims:
        offsets = _less(offsets, offsets[layout.window_dims.index(axis)])
    return replace(
        layout,
        offset_dims=offsets,
        collapsed_slice_dims=_less(layout.collapsed_slice_dims, axis),
        start_index_map=_less(layout.start_index_map, axis),
        operand_batching_dims=_less(layout.operand_batching_dims, axis),
        slice_sizes=layout.slice_sizes[:axis] + layout.slice_sizes[axis + 1 :],
    )


def _less_index_axis(layout: Layout, axis: int, rank: int) -> Layout:
    batch_dims = [dim for dim in range(rank + len(layout.offset_dims)) if dim not in layout.offset_dims]
    return replace(
        layout,
        offset_dims=_less(layout.offset_dims, batch_dims[axis - (axis > layout.index_vector_dim)]),
        start_indices_batching_dims=_less(layout.start_indices_batching_dims, axis),
        index_vector_dim=layout.index_vector_dim - (layout.index_vector_dim > axis),
    )
