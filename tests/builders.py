"""Short ways to build programs and cases in tests."""

import numpy as np

from conformance.core import dtypes
from conformance.core.case import Case, Tolerance
from conformance.core.program import Input, Program, Step
from conformance.core.tensor import Tensor
from conformance.ops.registry import OPS

POINTS = {
    "dimension_numbers": {"offset_dims": [], "collapsed_slice_dims": [0], "start_index_map": [0]},
    "slice_sizes": [1],
}


def array(values, dtype="float32"):
    return np.array(values, dtypes.to_numpy(dtype))


def step(op, args, out="output", vmap=None, **attrs):
    return Step(op, tuple(args), OPS[op].Attrs(**attrs), out, vmap)


def given(name, values, *, constant=False, dynamic=False):
    axes = {axis: f"{name}{axis}" for axis in range(values.ndim)} if dynamic else {}
    return Input(name, Tensor.of(values), constant, axes)


def program(op, *arrays, constant=(), dynamic=False, vmap=None, **attrs):
    """One op. `constant` lists the positions of the constant args."""
    params = OPS[op].params
    names = params
    if OPS[op].variadic:
        names = [*params[:-1], *(f"{params[-1]}[{i}]" for i in range(len(arrays) - len(params) + 1))]
    inputs = tuple(
        given(name, values, constant=position in constant, dynamic=dynamic)
        for position, (name, values) in enumerate(zip(names, arrays, strict=False))
    )
    return Program(inputs, (step(op, [item.name for item in inputs], vmap=vmap, **attrs),))


def case(program, name="case", tolerance=None):
    return Case(f"test/{name}", name, program, tolerance=tolerance or Tolerance())
