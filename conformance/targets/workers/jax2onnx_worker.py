"""Exports a JAX function with jax2onnx, and runs the model on ONNX Runtime or on the job's `on`."""

import importlib
import importlib.metadata
import warnings
from typing import Any

import jax
import numpy as np
import onnx

from conformance.targets.workers.extras import require_extra
from conformance.targets.workers.jax_worker import VERSIONS, Jax, function_of, input_types
from conformance.targets.workers.onnx_reference_worker import OnnxReference
from conformance.targets.workers.onnxruntime_worker import OnnxRuntime
from conformance.targets.workers.relay import Relay
from conformance.targets.workers.runtime import Runtime, Tensor

warnings.filterwarnings("ignore", "Explicitly requested dtype")


class Jax2Onnx(Relay):
    def __init__(self, options: dict[str, str]) -> None:
        super().__init__(options)
        require_extra("jax2onnx", "jax2onnx")
        self._runtimes: dict[str | None, Runtime] = {
            None: OnnxRuntime({"provider": "cpu", "optimize": "true"}),
            "unoptimised": OnnxRuntime({"provider": "cpu", "optimize": "false"}),
            "reference": OnnxReference({}),
            "jax": Jax({"device": "cpu", "jit": "true"}),
        }
        self._to_onnx = importlib.import_module("jax2onnx").to_onnx
        # The first export loads every plugin, which is slow and starts threads, so it follows the fork.
        self._opset = self._to_onnx(lambda x: x + x, [(1,)]).opset_import[0].version

    def describe(self) -> dict[str, Any]:
        info = self._runtimes[None].describe()
        exporter = {"jax2onnx": importlib.metadata.version("jax2onnx")}
        return {
            "runtime": "jax2onnx",
            "versions": {**exporter, **VERSIONS, "onnx": onnx.__version__, **info["versions"]},
            "settings": {"opset": self._opset, **info["settings"]},
        }

    def compile(self, program: dict[str, Any], buffers: list[bytearray]) -> Any:
        jax.config.update("jax_enable_x64", program["x64"])
        return super().compile(program, buffers), program["x64"]

    def choose(self, program: dict[str, Any], buffers: list[bytearray]) -> tuple[Runtime, Any, Any]:
        on = program.get("on")
        if on == "jax":
            return self._runtimes[on], program, buffers
        model = self._export(program, buffers)
        if on == "reference":
            with self.stage("compile"):
                onnx.checker.check_model(model, full_check=True)  # the evaluator takes invalid models too
        names = [value.name for value in model.graph.input]
        return self._runtimes[on], {"inputs": names}, [model.SerializeToString()]

    def run(self, compiled: Any, feeds: list[Tensor]) -> Tensor:
        relayed, x64 = compiled
        jax.config.update("jax_enable_x64", x64)
        arrays = [feed.to_numpy() for feed in feeds]
        as_traced = [array.astype(jax.dtypes.canonicalize_dtype(array.dtype), copy=False) for array in arrays]
        return super().run(relayed, [Tensor.from_numpy(np.asarray(array)) for array in as_traced])

    def _export(self, program: dict[str, Any], buffers: list[bytearray]) -> Any:
        function, types = function_of(program, buffers), input_types(program)
        with self.stage("trace"):
            jax.make_jaxpr(function)(*types)
        # The exporter patches JAX while it traces. No cached trace may cross that line, in either direction.
        jax.clear_caches()
        try:
            with self.stage("convert"):
                return self._to_onnx(function, types, enable_double_precision=program["x64"])
        finally:
            jax.clear_caches()


RUNTIME = Jax2Onnx
