"""Builds a model from OpenVINO's own opset."""

from typing import Any

import openvino as ov

from conformance.targets.workers import calls
from conformance.targets.workers.openvino_runtime import (
    OpenVinoRuntime,
    element_type,
    ops,
    submodule,
    to_openvino,
)

Constant = submodule("op").Constant
_OPSETS = {f"opset{version}": submodule(f"opset{version}") for version in (1, 5, 6, 7, 8)}
_NAMES = {"ov": ov, "ops": ops, "Constant": Constant, **_OPSETS}


class OpenVino(OpenVinoRuntime):
    def make_model(self, program: dict[str, Any], buffers: list[bytearray]) -> Any:
        inputs = {
            value["name"]: ops.parameter(ov.PartialShape(value["shape"]), element_type(value["dtype"]))
            for value in program["inputs"]
        }
        tensors = {name: to_openvino(value) for name, value in calls.constants_of(program, buffers).items()}
        with self.stage("build"):
            constants = {name: Constant(tensor, shared_memory=False) for name, tensor in tensors.items()}
            result = calls.execute(program["statements"], {**_NAMES, **inputs, **constants})
            return ov.Model([ops.result(result)], list(inputs.values()), "program")


RUNTIME = OpenVino
