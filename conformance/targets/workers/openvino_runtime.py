"""Compiles and runs an OpenVINO model, however it was made."""

import importlib
import os
import tempfile
from abc import abstractmethod
from pathlib import Path
from typing import Any

import numpy as np
import openvino as ov

from conformance.targets.workers.openvino_types import ELEMENT_TYPES
from conformance.targets.workers.runtime import NotReady, Refused, Runtime, Tensor

_DTYPES = {name: dtype for dtype, name in ELEMENT_TYPES.items()}
_PRECISION = "INFERENCE_PRECISION_HINT"


def submodule(name: str) -> Any:
    """Older releases keep these under `openvino.runtime`."""
    try:
        return importlib.import_module(f"openvino.{name}")
    except ImportError:
        return importlib.import_module(f"openvino.runtime.{name}")


ops = submodule("opset13")


def element_type(dtype: str) -> Any:
    if not hasattr(ov.Type, ELEMENT_TYPES.get(dtype, dtype)):
        raise Refused("build", f"The element type {dtype} is not supported")
    return getattr(ov.Type, ELEMENT_TYPES[dtype])


def to_openvino(tensor: Tensor) -> Any:
    """Copies the bits, since OpenVINO would silently cast an array."""
    result = ov.Tensor(element_type(tensor.dtype), ov.Shape(list(tensor.array.shape)))
    if tensor.array.size:
        result.data.reshape(-1).view(np.uint8)[:] = np.frombuffer(tensor.to_bytes(), np.uint8)
    return result


def from_openvino(tensor: Any) -> Tensor:
    """Goes by the element type, since the array of a bfloat16 tensor claims to be float16."""
    data = bytearray(tensor.data.tobytes() if tensor.size else b"")
    return Tensor.from_bytes(_DTYPES[tensor.element_type.get_type_name()], list(tensor.shape), data)


class OpenVinoRuntime(Runtime):
    def __init__(self, options: dict[str, str]) -> None:
        super().__init__(options)
        if "max_isa" in options:  # the CPU plugin reads it once, as it loads
            os.environ["ONEDNN_MAX_CPU_ISA"] = options["max_isa"]
        self.core = ov.Core()
        self.core.set_property({"ENABLE_MMAP": False})  # a saved IR is deleted once it has been read
        self._device = options["device"].upper()
        self._config: dict[str, Any] = {"ENABLE_CPU_PINNING": False} if self._device == "CPU" else {}
        if options["precision"] != "default":
            self._config[_PRECISION] = options["precision"]

    @abstractmethod
    def make_model(self, program: dict[str, Any], buffers: list[bytearray]) -> Any: ...

    def feeds_for(self, program: dict[str, Any], model: Any) -> list[int]:
        """For each of the model's inputs, the position of its feed."""
        if len(model.inputs) != len(program["inputs"]):
            raise LookupError("can't tell which of the program's inputs the model has kept")
        return list(range(len(model.inputs)))

    def describe(self) -> dict[str, Any]:
        x = ops.parameter([1], ov.Type.f32)
        try:
            probe = self.core.compile_model(ov.Model([ops.relu(x)], [x]), self._device, self._config)
        except RuntimeError as error:
            reason = str(error).strip().splitlines()[-1]
            raise NotReady(
                f"OpenVINO can't compile for the device {self._device}: {reason}\n"
                f"Install its driver, or choose from: {', '.join(self.core.available_devices)}."
            ) from error
        asked, precision = self.options["precision"], "unknown"
        if _PRECISION in probe.get_property("SUPPORTED_PROPERTIES"):
            precision = probe.get_property(_PRECISION).get_type_name()
        warning = (
            f"precision={asked} was asked for, but the precision in effect on this device is {precision}"
        )
        return {
            "runtime": "openvino",
            "versions": {"openvino": ov.get_version().partition("-")[0]},
            "settings": {
                "build": ov.get_version(),
                "device": self._device,
                "precision": precision,
                "ir": self.options["ir"],
            },
            "warnings": [] if asked in ("default", precision) else [warning],
        }

    def compile(self, program: dict[str, Any], buffers: list[bytearray]) -> Any:
        model = self.make_model(program, buffers)
        positions = self.feeds_for(program, model)
        shape = model.output(0).get_partial_shape()
        if shape.rank.is_static:
            self.stated_shape = [dim.get_length() if dim.is_static else None for dim in shape]
        if self.options["ir"] != "none":
            model = self._through_file(model)
        with self.stage("compile"):
            return self.core.compile_model(model, self._device, self._config), positions

    def run(self, compiled: Any, feeds: list[Tensor]) -> Tensor:
        model, positions = compiled
        tensors = [to_openvino(feeds[position]) for position in positions]
        with self.stage("run"):
            request = model.create_infer_request()
            for index, tensor in enumerate(tensors):
                request.set_input_tensor(index, tensor)
            request.infer(share_outputs=True)
            result = request.get_output_tensor(0)
        return from_openvino(result)

    def _through_file(self, model: Any) -> Any:
        with tempfile.TemporaryDirectory() as folder, self.stage("convert"):
            path = str(Path(folder) / "model.xml")
            ov.save_model(model, path, compress_to_fp16=self.options["ir"] == "fp16")
            return self.core.read_model(path)
