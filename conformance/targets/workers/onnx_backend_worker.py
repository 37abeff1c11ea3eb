"""Runs an ONNX model on a module that has ONNX's backend API."""

import importlib
import importlib.metadata
import sys
from typing import Any

import onnx

from conformance.targets.adapter import OnnxAdapter
from conformance.targets.workers.adapter_worker import Adapted
from conformance.targets.workers.runtime import NotReady


class _Backend(OnnxAdapter):
    def __init__(self, module: Any, device: str) -> None:
        self._module, self._device = module, device

    def load(self, model: bytes) -> Any:
        return self._module.prepare(onnx.load_model_from_string(model), self._device)

    def run(self, loaded: Any, inputs: dict[str, Any]) -> Any:
        outputs = loaded.run(list(inputs.values()))
        if isinstance(outputs, dict):
            outputs = list(outputs.values())
        return outputs[0] if isinstance(outputs, list | tuple) else outputs


class OnnxBackend(Adapted):
    def make_adapter(self) -> OnnxAdapter:
        name, device = self.options["module"], self.options["device"]
        try:
            module = importlib.import_module(name)
        except ImportError as error:
            raise NotReady(
                f"{sys.executable} can't import {name}: {error}.\n"
                "Install it there, put its folder on PYTHONPATH, or name its interpreter with python=."
            ) from error
        if not callable(getattr(module, "prepare", None)):
            raise NotReady(f"{name} has no function prepare.\nName the module that has ONNX's backend API.")
        if hasattr(module, "supports_device") and not module.supports_device(device):
            raise NotReady(f"{name} doesn't support the device {device}.\nName another with device=.")
        return _Backend(module, device)

    def describe(self) -> dict[str, Any]:
        top = self.options["module"].partition(".")[0]
        version = getattr(sys.modules[top], "__version__", None)
        if version is None:
            owners = importlib.metadata.packages_distributions().get(top)
            version = importlib.metadata.version(owners[0]) if owners else "unknown"
        return {
            "runtime": top,
            "versions": {top: str(version), "onnx": onnx.__version__},
            "settings": {"module": self.options["module"], "device": self.options["device"]},
        }


RUNTIME = OnnxBackend
