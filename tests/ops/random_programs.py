"""Hypothesis strategies for valid programs of every op, most written apart from the suite's generators."""

import math

import numpy as np
from hypothesis import HealthCheck, assume, settings
from hypothesis import strategies as st

from conformance.core import dtypes
from conformance.core.program import Input, Program
from conformance.core.tensor import Tensor
from conformance.ops.drawing import Dice
from conformance.ops.registry import FAMILY
from tests.builders import program

SIZES = st.sampled_from([2, 3, 1, 4, 2, 3, 5, 0])
ONNX_DATA = [dtype for dtype in dtypes.ALL if dtype not in dtypes.FLOAT8]


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def shapes(least=0, most=3):
    return st.lists(SIZES, min_size=least, max_size=most).map(tuple)


def data(shape, dtype, start=0):
    numbers = np.arange(start + 1, start + 1 + math.prod(shape)).reshape(shape)
    return np.asarray(numbers % 3 == 0 if dtype == "bool" else numbers).astype(dtypes.to_numpy(dtype))


@st.composite
def indices(draw, shape, extents, dtype, *, wraps=False, anywhere=False):
    """`extents` broadcasts against `shape`."""
    low, high = dtypes.integer_limits(dtype)
    rng = draw(st.randoms(use_true_random=True))
    values = []
    for extent in np.broadcast_to(np.array(extents, int), shape).ravel().tolist():
        choices = list(range(-extent if wraps else 0, extent)) or [0]
        if anywhere and rng.random() < 0.4:
            choices = [-extent - 1, -extent, -1, extent, extent + 1, low, high]
        values.append(min(max(rng.choice(choices), low), high))
    return np.array(values, dtype).reshape(shape)


@st.composite
def window_gathers(draw, op):
    batch_shape = list(draw(shapes(most=2)))
    operand_shape = list(draw(shapes(most=4)))
    unpaired = list(draw(st.permutations(range(len(batch_shape)))))
    collapsed, batching, paired, slices = [], [], [], []
    for d in range(len(operand_shape)):
        role = draw(st.sampled_from(["offset", "collapsed", "batching"]))
        if role == "batching" and unpaired:
            batching.append(d)
            paired.append(unpaired.pop())
            operand_shape[d] = batch_shape[paired[-1]]
            slices.append(min(1, operand_shape[d]))
        elif role == "collapsed" and operand_shape[d]:
            collapsed.append(d)
            slices.append(1)
        else:
            slices.append(draw(st.sampled_from([*range(operand_shape[d], 0, -1)] * 2 + [0])))
    free = draw(st.permutations([d for d in range(len(operand_shape)) if d not in batching]))
    index_map = free[draw(st.integers(0, len(free))) :]
    window_rank = len(operand_shape) - len(collapsed) - len(batching)
    offsets = sorted(draw(st.permutations(range(window_rank + len(batch_shape))))[:window_rank])
    mode = draw(st.sampled_from(["clip", "fill", "promise_in_bounds"])) if op == "jax.lax.gather" else "clip"
    extents = [operand_shape[d] - slices[d] + 1 for d in index_map]
    index_dtype = draw(st.sampled_from(dtypes.INTEGERS))
    starts = draw(
        indices((*batch_shape, len(index_map)), extents, index_dtype, anywhere=mode != "promise_in_bounds")
    )
    numbers = {
        "offset_dims": offsets,
        "collapsed_slice_dims": collapsed,
        "start_index_map": index_map,
        "operand_batching_dims": batching,
        "start_indices_batching_dims": paired,
    }
    attrs = {"mode": mode}
    if op == "stablehlo.gather":
        vector_dim = draw(st.integers(0, len(batch_shape)))
        starts = np.moveaxis(starts, -1, vector_dim)
        if len(index_map) == 1 and vector_dim == len(batch_shape) and draw(st.booleans()):
            starts = starts[..., 0]
        numbers["start_indices_batching_dims"] = [d + (d >= vector_dim) for d in paired]
        numbers["index_vector_dim"], attrs = vector_dim, {}
    operand = data(operand_shape, draw(st.sampled_from(dtypes.ALL)))
    return program(op, operand, starts, dimension_numbers=numbers, slice_sizes=slices, **attrs)


def _dtypes(op):
    if op.startswith("onnx"):
        return st.sampled_from(ONNX_DATA), st.sampled_from(["int64"] if "ND" in op else ["int32", "int64"])
    wide_only = op == "openvino.GatherElements"
    return st.sampled_from(dtypes.ALL), st.sampled_from(["int32", "int64"] if wide_only else dtypes.INTEGERS)


def _axis(draw, rank):
    return draw(st.integers(-rank, rank - 1))


@st.composite
def slice_gathers(draw, op):
    data_dtype, index_dtype = map(draw, _dtypes(op))
    shape, index_shape = draw(shapes(least=1)), draw(shapes(most=2))
    attrs, where = {"axis": _axis(draw, len(shape))}, {"wraps": True}
    extent = shape[attrs["axis"]]
    if op == "jax.numpy.take":
        attrs["mode"], where = draw(st.sampled_from([None, "clip", "fill", "wrap"])), {"anywhere": True}
        if draw(st.integers(0, 4)) == 4:
            attrs["axis"], extent = None, math.prod(shape)
    if op == "openvino.Gather":
        attrs["version"] = draw(st.sampled_from([8, 7, 1]))
        where = {"anywhere": attrs["version"] == 8}
        if attrs["version"] > 1:
            attrs["batch_dims"] = draw(st.integers(0, attrs["axis"] % len(shape)))
            index_shape = shape[: attrs["batch_dims"]] + index_shape
    if not extent and attrs.get("version") != 8:
        index_shape = (*index_shape, 0)
    return program(
        op, data(shape, data_dtype), draw(indices(index_shape, extent, index_dtype, **where)), **attrs
    )


@st.composite
def element_gathers(draw, op):
    data_dtype, index_dtype = map(draw, _dtypes(op))
    shape = list(draw(shapes(least=1)))
    attrs, where, index_shape = {"axis": _axis(draw, len(shape))}, {"wraps": True}, list(shape)
    extent = shape[attrs["axis"]]
    if op == "jax.numpy.take_along_axis":
        attrs["mode"] = draw(st.sampled_from([None, "clip", "fill", "promise_in_bounds"]))
        where = {"anywhere": attrs["mode"] != "promise_in_bounds"}
        index_shape = [draw(SIZES) if size == 1 else draw(st.sampled_from([size, 1])) for size in shape]
    if op == "onnx.GatherElements":
        index_shape = [size - draw(st.integers(0, min(size, 1))) for size in shape]
    index_shape[attrs["axis"]] = draw(SIZES) if extent else 0
    return program(
        op, data(shape, data_dtype), draw(indices(index_shape, extent, index_dtype, **where)), **attrs
    )


@st.composite
def tuple_gathers(draw, op):
    data_dtype, index_dtype = map(draw, _dtypes(op))
    batch, rest = draw(shapes(most=2)), draw(shapes(least=1))
    attrs = {"batch_dims": len(batch)}
    if op == "openvino.GatherND":
        attrs["version"] = draw(st.sampled_from([8, 5]))
    extents = rest[: draw(st.integers(op == "onnx.GatherND", len(rest)))]
    index_shape = (*batch, *((0,) if 0 in extents else draw(shapes(most=2))), len(extents))
    points = draw(indices(index_shape, extents, index_dtype, wraps=attrs.get("version") != 5))
    return program(op, data(batch + rest, data_dtype), points, **attrs)


@st.composite
def select_ns(draw, op):
    shape, count, dtype = draw(shapes()), draw(st.integers(1, 5)), draw(st.sampled_from(dtypes.ALL))
    which_dtype = draw(st.sampled_from([*["bool"] * (count <= 2), *dtypes.INTEGERS]))
    which = draw(indices(draw(st.sampled_from([shape, ()])), count, which_dtype))
    return program(op, which, *(data(shape, dtype, case * math.prod(shape)) for case in range(count)))


@st.composite
def branch_selects(draw, op):
    def within(shape):
        return tuple(draw(st.sampled_from([size, 1])) for size in shape[draw(st.integers(0, len(shape))) :])

    shape, dtype = draw(shapes()), draw(_dtypes(op)[0])
    x, y = within(shape), within(shape)
    condition = within(np.broadcast_shapes(x, y) if op == "openvino.Select" else shape)
    return program(op, draw(indices(condition, 2, "bool")), data(x, dtype), data(y, dtype, math.prod(x)))


_STRATEGIES = {
    window_gathers: ["jax.lax.gather", "stablehlo.gather"],
    slice_gathers: ["jax.numpy.take", "onnx.Gather", "openvino.Gather"],
    element_gathers: ["jax.numpy.take_along_axis", "onnx.GatherElements", "openvino.GatherElements"],
    tuple_gathers: ["onnx.GatherND", "openvino.GatherND"],
    select_ns: ["jax.lax.select_n"],
    branch_selects: ["jax.numpy.where", "onnx.Where", "openvino.Select"],
}


@st.composite
def sketched(draw, name):
    """For an op without a strategy above: its own shapes and attributes, with our values."""
    op = FAMILY[name]
    sketch = op.draw(Dice(draw(st.integers(0, 2**16))))
    args, attrs = op.sketched_args(sketch), op.Attrs(**sketch.attrs)
    assume(max(arg.size for arg in args) <= 500)
    policy, dtype = op.policy(attrs), draw(st.sampled_from(dtypes.ALL))
    where = {"wraps": policy.negative == "wrap", "anywhere": policy.outside in ("clamp", "fill", "modulo")}
    arrays = [data(arg.shape, dtype, 1000 * position) for position, arg in enumerate(args)]
    if not op.copies:  # its args have dtypes of their own, and its scales must keep the products exact
        arrays = [
            data(arg.shape, arg.dtype, position) if arg.dtype not in dtypes.FLOATS else arg.values
            for position, arg in enumerate(args)
        ]
    for position, space in op.index_spaces(args, attrs).items():
        arg = args[position]
        arrays[position] = draw(indices(arg.shape, space.extents_for(arg.values), arg.dtype, **where))
    return program(name, *arrays, **sketch.attrs)


def static_programs(op):
    return next((strategy for strategy, ops in _STRATEGIES.items() if op in ops), sketched)(op)


@st.composite
def programs(draw, op):
    """With each input constant or not, and each axis dynamic or not."""
    plain = draw(static_programs(op))
    inputs = []
    for item in plain.inputs:
        dynamic = {axis: f"{item.name}{axis}" for axis in range(item.tensor.rank) if draw(st.booleans())}
        inputs.append(Input(item.name, item.tensor, draw(st.integers(0, 3)) == 3, dynamic))
    return Program(tuple(inputs), plain.steps)


def with_data_dtype(original, op, dtype):
    """The same program on other data."""
    for position in op.data_args(len(original.inputs)):
        item = original.inputs[position]
        values = Tensor.of(data(item.tensor.shape, dtype, start=position * 1000))
        original = original.with_input(Input(item.name, values, item.constant, item.dynamic))
    return original
