"""Runs the part of an OpenVINO model that some of its values need."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

import openvino as ov

from conformance.core.tensor import Array
from conformance.models.graph import RunFailed
from conformance.models.openvino.layers import Layers, cause_of, load
from conformance.models.openvino.tensors import array_of, dtype_of, dtype_of_array, tensor_of

_CONFIG = {"INFERENCE_PRECISION_HINT": "f32", "EXECUTION_MODE_HINT": "ACCURACY", "ENABLE_CPU_PINNING": False}


def run_ir(path: Path, feed: Mapping[str, Array], wanted: Collection[str]) -> dict[str, Array]:
    """Returns those of the wanted values that lie outside the model's bodies."""
    layers = Layers(load(path))
    outer = [layer for layer in layers.ordered if not layer.region]
    ports = {
        key: layer.node.output(slot)
        for layer in outer
        for slot, key in enumerate(layer.outs)
        if key in wanted and key not in layers.inputs
    }
    needed = set(ports)
    for layer in reversed(outer):
        if not needed.isdisjoint(layer.outs):
            needed.update(layer.args)
    inputs = {key: parameter for key, parameter in layers.inputs.items() if key in needed}
    tensors = [_fed(key, parameter, feed) for key, parameter in inputs.items()]
    found = {key: feed[key] for key in layers.inputs if key in wanted and key in feed}
    if not ports:
        return found
    try:
        part = ov.Model(list(ports.values()), list(inputs.values()))
        request = ov.Core().compile_model(part, "CPU", _CONFIG).create_infer_request()
        for position, tensor in enumerate(tensors):
            request.set_input_tensor(position, tensor)
        request.start_async()  # `infer` would also turn each result into an array, its own way
        request.wait()
    except RuntimeError as error:
        raise RunFailed(f"OpenVINO says: {cause_of(error)}") from None
    for position, key in enumerate(ports):
        if (array := array_of(request.get_output_tensor(position))) is not None:
            found[key] = array.copy()
    return found


def _fed(key: str, parameter: Any, feed: Mapping[str, Array]) -> Any:
    """Returns the feed's tensor for an input. Raises RunFailed if it has none that fits."""
    if key not in feed:
        raise RunFailed(f"the feed lacks the input {key}")
    array, dtype, shape = feed[key], dtype_of(parameter.get_element_type()), parameter.get_partial_shape()
    if dtype_of_array(array) != dtype or not shape.compatible(ov.PartialShape(list(array.shape))):
        given = f"{dtype_of_array(array)}[{','.join(map(str, array.shape))}]"
        raise RunFailed(f"the input {key} is {dtype}{shape}, but the feed has {given}")
    return tensor_of(array)
