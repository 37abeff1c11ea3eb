"""Runs one of OpenVINO's models op by op, with no pass and none of a plugin's kernels. Worker side."""

from collections.abc import Callable
from typing import Any

import numpy as np
import openvino as ov


class Interpreter:
    """Stands in for a compiled model and its request. Each op runs its own reference implementation."""

    def __init__(self, model: Any) -> None:
        self._model = model
        self._tensors: dict[tuple[str, int], Any] = {}

    def create_infer_request(self) -> "Interpreter":
        return Interpreter(self._model)

    def set_input_tensor(self, position: int, tensor: Any) -> None:
        port = self._model.input(position)
        if port.get_element_type() != tensor.element_type:
            raise NotImplementedError("the model takes another type than the program")
        self._tensors[_key(port)] = tensor

    def infer(self, **_: Any) -> None:
        """Raises NotImplementedError where it can't say what an op gives."""
        for node in self._model.get_ordered_ops():
            if node.get_type_name() not in ("Parameter", "Result"):
                inputs = [self._tensors[_key(port)] for port in node.input_values()]
                self._tensors.update(zip(map(_key, node.outputs()), _evaluate(node, inputs), strict=True))

    def get_output_tensor(self, position: int) -> Any:
        return self._tensors[_key(self._model.get_results()[position].input_value(0))]


def _key(port: Any) -> tuple[str, int]:
    return port.get_node().get_name(), port.get_index()


def _evaluate(node: Any, inputs: list[Any]) -> list[Any]:
    kind = node.get_type_name()
    if kind == "Identity":
        return inputs
    outputs = [
        ov.Tensor(port.get_element_type(), port.get_shape() if port.get_partial_shape().is_static else [0])
        for port in node.outputs()
    ]
    try:
        if node.evaluate(outputs, inputs):
            return outputs
    except RuntimeError as error:
        if "While validating node" in str(error):  # the op objects to the shapes that it is given
            raise
    element_type = inputs[0].element_type
    if kind not in _GATHERS or element_type.bitwidth < 8 or element_type == ov.Type.string:
        raise NotImplementedError(f"{kind} has no reference implementation for these types")
    picked = _GATHERS[kind](node, *(np.array(tensor.data) for tensor in inputs))
    result = ov.Tensor(element_type, ov.Shape(list(picked.shape)))
    if picked.size:
        result.data[...] = picked
    return [result]


def _gather(node: Any, data: Any, indices: Any, axes: Any) -> Any:
    """Returns the result of Gather, with zeros for an index out of range."""
    axis, batch_dims = axes.item() % data.ndim, node.get_attributes().get("batch_dims", 0)
    if batch_dims < 0:
        batch_dims += indices.ndim
    result = np.zeros(data.shape[:axis] + indices.shape[batch_dims:] + data.shape[axis + 1 :], data.dtype)
    between = (slice(None),) * (axis - batch_dims)
    for place in np.ndindex(indices.shape):
        batch, index = place[:batch_dims], int(indices[place])
        if -data.shape[axis] <= index < data.shape[axis]:
            result[(*batch, *between, *place[batch_dims:])] = data[(*batch, *between, index)]
    return result


def _gather_elements(node: Any, data: Any, indices: Any) -> Any:
    """Returns the result of GatherElements. Raises IndexError for an index out of range."""
    index = list(np.indices(indices.shape))
    index[node.get_attributes()["axis"]] = indices
    return data[tuple(index)]


def _gather_nd(node: Any, data: Any, indices: Any) -> Any:
    """Returns the result of GatherND. Raises IndexError for an index out of range."""
    outer, batch_dims = indices.shape[:-1], node.get_attributes()["batch_dims"]
    index = [*np.indices(outer)[:batch_dims], *np.moveaxis(indices, -1, 0)]
    result = np.broadcast_to(data[tuple(index)], outer + data.shape[len(index) :])
    if batch_dims > 1 and node.get_type_info().version_id == "opset5":  # it merges the batch axes
        return result.reshape(np.prod(outer[:batch_dims]), *result.shape[batch_dims:])
    return result


# OpenVINO's core evaluates Gather for some types only, and the other two for none.
_GATHERS: dict[str, Callable[..., Any]] = {
    "Gather": _gather,
    "GatherElements": _gather_elements,
    "GatherND": _gather_nd,
}
