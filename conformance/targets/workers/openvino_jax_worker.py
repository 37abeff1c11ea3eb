"""Converts a jaxpr with OpenVINO's JAX frontend."""

from functools import cached_property
from typing import Any

import jax
import openvino as ov

from conformance.targets.workers.jax_worker import VERSIONS, Jax, function_of, input_types
from conformance.targets.workers.openvino_runtime import OpenVinoRuntime
from conformance.targets.workers.runtime import Runtime, Tensor


class _Frontend(OpenVinoRuntime):
    def make_model(self, program: dict[str, Any], buffers: list[bytearray]) -> Any:
        function, types = function_of(program, buffers), input_types(program)
        with self.stage("trace"):
            jaxpr = jax.make_jaxpr(function)(*types)
        with self.stage("convert"):
            return ov.convert_model(jaxpr)


class OpenVinoJax(Runtime):
    """Gives a job to the frontend, or to JAX itself if the job is marked `upstream`."""

    def __init__(self, options: dict[str, str]) -> None:
        super().__init__(options)
        jax.config.update("jax_platforms", "cpu")
        self._frontend = _Frontend(options)

    @cached_property
    def _jax(self) -> Runtime:
        return Jax({"device": "cpu", "jit": "true"})

    def describe(self) -> dict[str, Any]:
        info = self._frontend.describe()
        return {**info, "versions": {**info["versions"], **VERSIONS}}

    def compile(self, program: dict[str, Any], buffers: list[bytearray]) -> tuple[Runtime, Any]:
        runtime = self._jax if program.get("upstream") else self._frontend
        runtime.stated_shape = None
        try:
            return runtime, runtime.compile(program, buffers)
        finally:
            self.stated_shape = runtime.stated_shape
            self._take_seconds(runtime)

    def run(self, compiled: tuple[Runtime, Any], feeds: list[Tensor]) -> Tensor:
        runtime, program = compiled
        try:
            return runtime.run(program, feeds)
        finally:
            self._take_seconds(runtime)

    def _take_seconds(self, runtime: Runtime) -> None:
        self.seconds += runtime.seconds
        runtime.seconds = 0.0


RUNTIME = OpenVinoJax
