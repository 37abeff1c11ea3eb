"""The worker side of jax2onnx."""

import importlib.metadata
import warnings
from typing import Any

import jax

from conformance.targets.onnxruntime.worker import OnnxRuntime
from conformance.targets.workers.runtime import require_extra, versions_of

warnings.filterwarnings("ignore", "Explicitly requested dtype")


class Jax2Onnx(OnnxRuntime):
    def set_up(self, source: str) -> None:
        require_extra("jax2onnx", "jax2onnx")
        jax.config.update("jax_enable_x64", True)
        super().set_up(source)
        # The first export loads every plugin, which is slow and starts threads, so it follows the fork.
        self._opset = self.names["jax2onnx"].to_onnx(lambda x: x + x, [(1,)]).opset_import[0].version

    def describe(self) -> dict[str, Any]:
        versions = versions_of("jax", "jaxlib", "onnx", "onnxruntime")
        return {
            "runtime": "jax2onnx",
            "versions": {"jax2onnx": importlib.metadata.version("jax2onnx"), **versions},
            "settings": {"opset": self._opset, **super().describe()["settings"]},
        }
