"""The types of an OpenVINO model's values, as it states them and at trial sizes, and the small values."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import openvino as ov

from conformance.core import dtypes
from conformance.core.errors import UsageError
from conformance.core.graph import Dim, Symbol
from conformance.core.tensor import Array
from conformance.models.dynamic_sizes import DynamicSizes
from conformance.models.graph import MOST_KEPT_VALUES, ModelValue
from conformance.models.openvino.layers import Layer, Layers
from conformance.models.openvino.tensors import array_of, dtype_of, tensor_of

Sizes = tuple[int | None, ...]  # None for a dynamic axis

# Their results may differ from run to run, whatever their args.
_VARYING = ("Parameter", "ReadValue", "Assign", "RandomUniform", "Multinomial")
_WITH_BODIES = ("If", "Loop", "TensorIterator")
_POSITION_OUTPUTS = {
    "ShapeOf": (0,),
    "NonZero": (0,),
    "TopK": (1,),
    "NonMaxSuppression": (0, 2),
    "NMSRotated": (0, 2),
    "MatrixNms": (1, 2),
    "MulticlassNms": (1, 2),
}


@dataclass(frozen=True)
class Trial:
    """The model at one size for each dynamic axis of its inputs."""

    layers: Layers
    shapes: dict[str, Sizes | None]


def choose_sizes(layers: Layers, chosen: Mapping[str, int]) -> DynamicSizes:
    """Returns trial sizes for the inputs' dynamic axes, within the bounds that the model states."""
    bounds: dict[str, tuple[int, float]] = {}
    for parameter in layers.inputs.values():
        shape = parameter.get_partial_shape()
        for axis, dim in enumerate(shape if shape.rank.is_static else ()):
            if dim.is_dynamic:
                low, high = bounds.get(f"axis{axis}", (0, math.inf))
                most = math.inf if dim.max_length < 0 else dim.max_length
                bounds[f"axis{axis}"] = max(low, dim.min_length), min(high, most)
    dynamic = DynamicSizes(chosen)
    for name, (low, high) in bounds.items():
        first, second = (int(min(max(size, low), high)) for size in dynamic.pair(name))
        if chosen.get(name, first) != first:
            allowed = f"at least {low}" if high == math.inf else f"from {low} to {high}"
            raise UsageError(f"can't set {name} to {chosen[name]}: the model says that it is {allowed}")
        if second == first:
            second = first + 1 if first < high else first - 1
        dynamic.named[name] = first, second
    dynamic.check_chosen()
    return dynamic


def run_trials(model: Any, dynamic: DynamicSizes) -> list[Trial]:
    """Returns both trials, or only the first if the second's sizes don't suit the model, or else none."""
    trials = []
    for which in (0, 1) if dynamic.named else ():
        clone = model.clone()
        for parameter in clone.get_parameters():
            if (stated := _sizes(parameter.output(0))) is not None:
                sizes = [dynamic.pair(f"axis{a}")[which] if n is None else n for a, n in enumerate(stated)]
                parameter.set_partial_shape(ov.PartialShape(sizes))
        try:
            clone.validate_nodes_and_infer_types()  # `reshape` would also rewrite the graph
        except RuntimeError:
            break
        trials.append(_trial(Layers(clone)))
    return trials


def values_of(
    layers: Layers, trials: Sequence[Trial], dynamic: DynamicSizes, *, evaluate: bool
) -> dict[str, ModelValue]:
    """Returns every value of the model, by key."""
    stated = _trial(layers)
    known = _small_values(trials[0] if trials else stated, evaluate=evaluate)
    values: dict[str, ModelValue] = {}
    lost_at: dict[str, str] = {}
    for layer in layers.ordered:
        constant = layer.kind == "Constant" or (
            layer.kind not in _VARYING and bool(layer.args) and all(values[a].constant for a in layer.args)
        )
        for slot, key in enumerate(layer.outs):
            dtype = dtype_of(layer.node.get_output_element_type(slot))
            shape = _shape(stated.shapes[key], [trial.shapes[key] for trial in trials], dynamic)
            value = ModelValue(
                dtype, shape, constant, is_position=slot in _POSITION_OUTPUTS.get(layer.kind, ())
            )
            if constant or dtype in ("bool", *dtypes.INTEGERS):
                value = replace(value, values=known.get(key))
            if dtype is None or shape is None:
                here = f"the input {key}" if layer.kind == "Parameter" else f"{layer.name} ({layer.kind})"
                lost_at[key] = next((lost_at[arg] for arg in layer.args if arg in lost_at), here)
                problem = f"an input's {'rank' if dtype else 'type'} is unknown, from {lost_at[key]} on"
                value = replace(value, problem=problem)
            values[key] = value
    return values


def _trial(layers: Layers) -> Trial:
    ports = (pair for layer in layers.ordered for pair in zip(layer.outs, layer.node.outputs(), strict=True))
    return Trial(layers, {key: _sizes(port) for key, port in ports})


def _sizes(port: Any) -> Sizes | None:
    shape = port.get_partial_shape()
    if shape.rank.is_dynamic:
        return None
    return tuple(dim.get_length() if dim.is_static else None for dim in shape)


def _shape(
    stated: Sizes | None, tried: Sequence[Sizes | None], dynamic: DynamicSizes
) -> tuple[Dim | None, ...] | None:
    """Returns the stated shape, with a symbol for each dynamic axis whose size the first trial shows."""
    if not tried or (first := tried[0]) is None or (stated is not None and len(first) != len(stated)):
        return stated
    second = last if (last := tried[-1]) is not None and len(last) == len(first) else first
    dims: list[Dim | None] = []
    for axis, (size, other) in enumerate(zip(first, second, strict=True)):
        if stated is not None and stated[axis] is not None:
            dims.append(stated[axis])
        elif size is None:
            dims.append(None)
        elif other is not None and other != size:
            dims.append(dynamic.dim((size, other)))
        else:  # OpenVINO still compiles it as dynamic
            names = (name for name, pair in dynamic.named.items() if len(tried) == 1 and pair[0] == size)
            dims.append(Symbol(next(names, "n"), size))
    return tuple(dims)


def _small_values(trial: Trial, *, evaluate: bool) -> dict[str, Array]:
    """Returns the small values that are stored, or that follow from those and from sizes."""
    known: dict[str, Array] = {}
    for layer in trial.layers.ordered:
        if not all(_is_small(trial.shapes[out]) for out in layer.outs):
            continue
        arrays: Sequence[Array | None] = ()
        if layer.kind == "Constant":
            arrays = [array_of(layer.node.get_tensor_view())]
        elif layer.kind == "ShapeOf":
            if (sizes := trial.shapes[layer.args[0]]) is not None and None not in sizes:
                arrays = [np.array(sizes, dtype_of(layer.node.get_output_element_type(0)))]
        elif evaluate and layer.kind not in (*_VARYING, *_WITH_BODIES) and known.keys() >= set(layer.args):
            arrays = _evaluated(layer, [known[arg] for arg in layer.args])
        known |= {out: np.array(a) for out, a in zip(layer.outs, arrays, strict=False) if a is not None}
    return known


def _is_small(sizes: Sizes | None) -> bool:
    if sizes is None or None in sizes:
        return False
    return math.prod(size or 0 for size in sizes) <= MOST_KEPT_VALUES


def _evaluated(layer: Layer, args: Sequence[Array]) -> list[Array | None]:
    """Returns the layer's results as OpenVINO's constant folding gives them, or nothing if it can't."""
    try:
        results = [ov.Tensor(port.get_element_type(), port.get_shape()) for port in layer.node.outputs()]
        is_empty = not any(result.size for result in results)
        if is_empty or layer.node.evaluate(results, [tensor_of(arg) for arg in args]):
            return [None if (array := array_of(result)) is None else array.copy() for result in results]
    except RuntimeError:
        pass
    return []
