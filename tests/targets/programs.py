"""Small programs that between them use every op, native or lowered."""

import math

import numpy as np

from conformance.core import dtypes
from conformance.core.program import Input, Program, Step
from conformance.core.tensor import Tensor
from conformance.ops.registry import OPS


def data(*shape, dtype="float32", start=1):
    numbers = np.arange(start, start + math.prod(shape)).reshape(shape)
    return np.asarray(numbers % 3 == 1 if dtype == "bool" else numbers).astype(dtypes.to_numpy(dtype))


def ints(values, dtype="int64"):
    return np.array(values, dtype)


def steps(inputs, *calls, form="static"):
    """A call is (op, args, attrs), and `_` names the result before it. An input `shape` is never dynamic."""
    declared = tuple(
        Input(
            name,
            Tensor.of(array),
            constant=form == "constant",
            dynamic={
                axis: f"{name}{axis}" for axis in range(array.ndim) if form == "dynamic" and name != "shape"
            },
        )
        for name, array in inputs.items()
    )
    made = []
    for position, (op, args, attrs) in enumerate(calls):
        names = tuple(f"out{position - 1}" if name == "_" else name for name in args.split())
        own = {key: value for key, value in attrs.items() if key != "vmap"}
        made.append(Step(op, names, OPS[op].Attrs(**own), f"out{position}", attrs.get("vmap")))
    return Program(declared, tuple(made))


def single(op, *arrays, form="static", **attrs):
    inputs = {f"x{position}": array for position, array in enumerate(arrays)}
    return steps(inputs, (op, " ".join(inputs), attrs), form=form)


def family(form="static", dtype="float32"):
    """A program for each op under test."""
    x, y = data(3, 4, dtype=dtype), data(3, 4, dtype=dtype, start=20)
    mask, pairs = data(3, 4, dtype="bool"), ints([[2, 1], [0, -1], [1, 3]])
    window = {"offset_dims": [0], "collapsed_slice_dims": [0], "start_index_map": [1, 0]}
    calls = {
        "jax.lax.gather": (x, pairs, {"dimension_numbers": window, "slice_sizes": [1, 2], "mode": "fill"}),
        "jax.lax.select_n": (ints([[0, 1, 1, 0]] * 3, "int32"), x, y, {}),
        "jax.numpy.take": (x, pairs, {"axis": 1}),
        "jax.numpy.take_along_axis": (x, pairs[:1], {"axis": 1, "mode": "clip"}),
        "jax.numpy.where": (mask[:, :1], x, y[0], {}),
        "stablehlo.gather": (
            x,
            pairs.T,
            {"dimension_numbers": {**window, "index_vector_dim": 0}, "slice_sizes": [1, 2]},
        ),
        "onnx.Gather": (x, pairs, {"axis": -1}),
        "onnx.GatherElements": (x, pairs, {"axis": 1}),
        "onnx.GatherND": (x, pairs[:, 1:], {"batch_dims": 1}),
        "onnx.Where": (mask[0], x, y[:1], {}),
        "openvino.Gather": (x, pairs + 1, {"axis": 1, "batch_dims": 1}),
        "openvino.GatherElements": (x, pairs, {"axis": 1}),
        "openvino.GatherND": (x, pairs, {}),
        "openvino.Select": (mask[0], x, y, {}),
    }
    return {op: single(op, *arrays, form=form, **attrs) for op, (*arrays, attrs) in calls.items()}


def variants(form="static"):
    """Attributes and shapes that the adapters treat apart."""
    x, cube, picks = data(3, 4), data(2, 3, 4), ints([2, 0])
    batched = {
        "offset_dims": [],
        "collapsed_slice_dims": [1],
        "start_index_map": [1],
        "operand_batching_dims": [0],
        "start_indices_batching_dims": [0],
    }
    columns = ints([[3], [0], [9]], "uint8")
    calls = {
        "batching": (
            "jax.lax.gather",
            x,
            columns,
            {"dimension_numbers": batched, "slice_sizes": [1, 1], "mode": "clip"},
        ),
        "flat take": ("jax.numpy.take", x, ints([11, 12]), {"fill_value": -math.inf}),
        "flat take along": ("jax.numpy.take_along_axis", x, picks, {"axis": None}),
        "vmap": ("jax.numpy.take", cube, picks, {"axis": 0, "vmap": (0, None)}),
        "scalar result": ("onnx.Gather", data(4), ints(2), {}),
        "scalar which": ("jax.lax.select_n", ints(True, "bool"), data(), data(start=5), {}),
        "opset 11": ("onnx.GatherND", x, picks, {"opset": 11}),
        "opset 21": ("onnx.Gather", x, picks, {"opset": 21}),
        "Gather 1": ("openvino.Gather", x, picks, {"version": 1}),
        "Gather 7": ("openvino.Gather", cube, picks, {"version": 7, "axis": 1, "batch_dims": 1}),
        "GatherND 5": ("openvino.GatherND", cube, ints([[[1]] * 3] * 2), {"version": 5, "batch_dims": 2}),
        "no broadcast": ("openvino.Select", data(3, 4, dtype="bool"), x, -x, {"auto_broadcast": "none"}),
    }
    return {name: single(op, *arrays, form=form, **attrs) for name, (op, *arrays, attrs) in calls.items()}


def neighbours(form="static", opset=17):
    """Every neighbouring op, around a gather that sets the opset."""
    gather = ("onnx.Gather", "x _", {"axis": 1, "opset": opset})
    arithmetic = steps(
        {"x": data(3, 4), "i": ints([3, 0]), "y": data(2, start=3)},
        ("onnx.Cast", "i", {"to": "int32"}),
        gather,
        ("onnx.Mul", "_ y", {}),
        ("onnx.Neg", "_", {}),
        ("onnx.Add", "_ y", {}),
        ("onnx.Sub", "y _", {}),
        ("onnx.Relu", "_", {}),
        ("onnx.Concat", "_ x", {"axis": 1}),
        ("onnx.ReduceMax", "_", {"axes": [1], "keepdims": 1}),
        ("onnx.Transpose", "_", {}),
        ("onnx.ReduceSum", "_", {"axes": [0], "keepdims": 0}),
        form=form,
    )
    layout = steps(
        {"x": data(3, 4), "start": ints(3), "limit": ints(0), "delta": ints(-2), "shape": ints([0, 1, -1])},
        ("onnx.Range", "start limit delta", {}),
        gather,
        ("onnx.Reshape", "_ shape", {}),
        form=form,
    )
    shape = steps({"x": data(3, 4), "y": data(5, 2, 3)}, ("onnx.Shape", "y", {"start": 1}), gather, form=form)
    return {"arithmetic": arithmetic, "layout": layout, "shape": shape}


def empties(form="static"):
    x, none = data(3, 4), np.zeros((0,), np.int64)
    return {
        "no indices": single("onnx.Gather", x, none, form=form),
        "empty axis": single("jax.numpy.take", data(0, 4), none, axis=0, form=form),
        "empty other axis": single(
            "openvino.GatherElements", data(0, 4), none.reshape(0, 2), axis=1, form=form
        ),
    }


def invalid():
    x, picks = data(3, 4), ints([[2], [0]])
    numbers = {"offset_dims": [1], "collapsed_slice_dims": [0], "start_index_map": [0], "index_vector_dim": 1}
    return {
        "jax": single("stablehlo.gather", x, picks, dimension_numbers=numbers, slice_sizes=[1, 5]),
        "onnx": single("onnx.GatherElements", x, picks, axis=2),
        "openvino": single("openvino.Gather", x, picks, axis=2),
    }
