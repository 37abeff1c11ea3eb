"""Reads a model with OpenVINO's ONNX frontend."""

from typing import Any

from conformance.targets.workers.openvino_runtime import OpenVinoRuntime


class OpenVinoOnnx(OpenVinoRuntime):
    def make_model(self, program: dict[str, Any], buffers: list[bytearray]) -> Any:
        model = bytes(buffers[0])
        with self.stage("convert"):
            return self.core.read_model(model)

    def feeds_for(self, program: dict[str, Any], model: Any) -> list[int]:
        # The frontend drops inputs that it has no use for, and may give the others more names.
        positions = {name: position for position, name in enumerate(program["inputs"])}
        known = [(*port.get_names(), port.get_node().get_friendly_name()) for port in model.inputs]
        return [next(positions[name] for name in names if name in positions) for names in known]


RUNTIME = OpenVinoOnnx
