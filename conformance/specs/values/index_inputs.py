"""Values for an input that is an index, also by way of other steps.

The pattern is made for the op that consumes it, then carried back through each step to the input.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from conformance.core import dtypes
from conformance.core.program import Step
from conformance.core.tensor import Array, Tensor
from conformance.ops import registry, vmap
from conformance.ops.indexing import IndexSpace
from conformance.ops.kinds.windows import WindowGather
from conformance.specs.values.data_patterns import INTEGER_BITS
from conformance.specs.values.index_patterns import Aim, held_by, index_values
from conformance.specs.values.roles import BINARY, IndexRoute, movement_of

_LAYOUT = ("onnx.Transpose", "onnx.Reshape", "onnx.Squeeze", "onnx.Unsqueeze")
_UNARY = ("onnx.Cast", "onnx.Relu", "onnx.Neg")
_EXACT_ARITHMETIC = (-(2**INTEGER_BITS), 2**INTEGER_BITS)  # the oracle calls anything larger undefined


def index_input(name: str, pattern: str, routes: Sequence[IndexRoute], types: Mapping[str, Tensor]) -> Array:
    own, route = types[name], routes[0]
    space = _shared_space(routes, types)
    ranges = [held_by(types[value].dtype) for value in (name, *(step.out for step, _ in route.through))]
    if not all(vmap.op_of(step).copies for step, _ in route.through):
        ranges.append(_EXACT_ARITHMETIC)
    held = max(low for low, _ in ranges), min(high for _, high in ranges)
    if all(_reversible(step, position, types) for step, position in route.through):
        arrives = route.through[-1][0].out if route.through else name
        aim = Aim(space, held, _windows(route.consumer, space, types))
        values = index_values(pattern, types[arrives].shape, aim, name)
        for step, position in reversed(route.through):
            values = _before(step, position, values, held, types)
    else:
        # No telling which component an element ends up in, so it must suit them all.
        space = replace(space, extents=(min(space.extents, default=1),), vector_axis=None)
        values = index_values(pattern, own.shape, Aim(space, held, (1,)), name)
    return values.astype(dtypes.to_numpy(own.dtype))


def _windows(step: Step, space: IndexSpace, types: Mapping[str, Tensor]) -> tuple[int, ...]:
    op = registry.OPS[step.op]
    if not isinstance(op, WindowGather):
        return (1,) * len(space.extents)
    layout = op.layout(step.attrs, types[step.args[op.index_arg]].rank)
    return tuple(max(1, layout.slice_sizes[axis]) for axis in layout.start_index_map)


def _space(step: Step, types: Mapping[str, Tensor]) -> IndexSpace:
    return movement_of(step).index_space([types[arg] for arg in step.args], step.attrs)


def _shared_space(routes: Sequence[IndexRoute], types: Mapping[str, Tensor]) -> IndexSpace:
    """What is in range for every step that indexes with the input."""
    space = _space(routes[0].consumer, types)
    for route in routes[1:]:
        other = _space(route.consumer, types)
        alike = (route.through, other.vector_axis) == (routes[0].through, space.vector_axis)
        bounds = other.extents if alike else (min(other.extents, default=1),) * len(space.extents)
        space = replace(
            space,
            extents=tuple(map(min, space.extents, bounds)),
            sorted=space.sorted or other.sorted,
            unique=space.unique or other.unique,
        )
    return space


def _reversible(step: Step, position: int, types: Mapping[str, Tensor]) -> bool:
    if step.op in _UNARY or step.op in BINARY:
        return types[step.args[position]].shape == types[step.out].shape
    return step.op in _LAYOUT


def _before(
    step: Step, position: int, wanted: Array, held: tuple[int, int], types: Mapping[str, Tensor]
) -> Array:
    """The arg for which the step gives `wanted`, or the nearest that the dtype holds."""
    args = [types[arg] for arg in step.args]
    if step.op in _LAYOUT:
        numbered = Tensor.of(np.arange(wanted.size).reshape(args[0].shape))
        sources = vmap.op_of(step).evaluate([numbered, *args[1:]], step.attrs)
        return wanted.ravel()[np.argsort(sources.ravel())].reshape(args[0].shape)
    if step.op in _UNARY and step.op != "onnx.Neg":
        return wanted
    # Python's integers, which can't overflow.
    result = wanted.ravel().astype(object)
    if step.op == "onnx.Neg":
        exact = -result
    elif step.args[0] == step.args[1]:
        exact = result // 2 if step.op == "onnx.Add" else np.minimum(result, 1)
    else:
        other = np.broadcast_to(args[1 - position].values, wanted.shape).ravel()
        other = other if other.dtype.kind in "iu" else np.nan_to_num(other.astype(float))
        exact = _operand(step.op, position, result, np.array(list(map(int, other.tolist())), object))
    return np.asarray(np.clip(exact, *held), wanted.dtype).reshape(wanted.shape)


def _operand(op: str, position: int, result: Array, other: Array) -> Array:
    if op == "onnx.Mul":
        return np.asarray(result // np.where(other == 0, 1, other))
    if op == "onnx.Add":
        return np.asarray(result - other)
    return np.asarray(other - result if position else other + result)
