"""Answers a job with its model as IR: the XML, a zero byte, then the weights."""

import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import openvino as ov

from conformance.targets.workers.openvino_worker import OpenVino
from conformance.targets.workers.runtime import Tensor


class IrWriter(OpenVino):
    def compile(self, program: dict[str, Any], buffers: list[bytearray]) -> bytes:
        model = self.make_model(program, buffers)
        # OpenVINO numbers its nodes through the life of the process, which would make each export differ.
        for position, node in enumerate(model.get_ordered_ops()):
            node.set_friendly_name(f"{node.get_type_name()}_{position}")
        for position, port in enumerate(model.inputs):
            port.get_tensor().set_names({f"input_{position}"})
        model.output(0).get_tensor().set_names({"output_0"})
        with tempfile.TemporaryDirectory() as folder:
            xml = Path(folder) / "model.xml"
            with self.stage("convert"):
                ov.save_model(model, str(xml), compress_to_fp16=False)
            return xml.read_bytes() + b"\0" + xml.with_suffix(".bin").read_bytes()

    def run(self, compiled: bytes, feeds: list[Tensor]) -> Tensor:
        return Tensor.from_numpy(np.frombuffer(compiled, np.uint8))


RUNTIME = IrWriter
