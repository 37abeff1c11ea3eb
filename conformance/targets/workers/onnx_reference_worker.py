"""Runs an ONNX model on ONNX's reference evaluator."""

from typing import Any

import numpy as np
import onnx
from onnx.reference import ReferenceEvaluator

from conformance.targets.workers.runtime import Runtime, StatedShape, Tensor


class OnnxReference(Runtime):
    def describe(self) -> dict[str, Any]:
        return {"runtime": "onnx", "versions": {"onnx": onnx.__version__}}

    def compile(self, program: dict[str, Any], buffers: list[bytearray]) -> tuple[Any, list[str]]:
        model = onnx.load_model_from_string(bytes(buffers[0]))
        self.stated_shape = _inferred_shape(model)
        with self.stage("compile"):
            return ReferenceEvaluator(model), program["inputs"]

    def run(self, compiled: tuple[Any, list[str]], feeds: list[Tensor]) -> Tensor:
        evaluator, names = compiled
        arrays = {name: feed.to_numpy() for name, feed in zip(names, feeds, strict=True)}
        with self.stage("run"):
            (result,) = evaluator.run(None, arrays)
        return Tensor.from_numpy(np.asarray(result))


def _inferred_shape(model: onnx.ModelProto) -> StatedShape:
    try:
        kind = onnx.shape_inference.infer_shapes(model).graph.output[0].type.tensor_type
    except (onnx.shape_inference.InferenceError, onnx.checker.ValidationError):
        return None  # whether to refuse is for the evaluator to say
    if not kind.HasField("shape"):
        return None
    return [dim.dim_value if dim.HasField("dim_value") else None for dim in kind.shape.dim]


RUNTIME = OnnxReference
