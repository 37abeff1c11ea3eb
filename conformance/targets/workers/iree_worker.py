"""Compiles JAX's StableHLO with IREE and runs it on the CPU, or runs it on JAX if the job says so."""

import importlib
import importlib.metadata
import os
import re
import signal
import subprocess
import sys
from typing import Any

import jax
import numpy as np

from conformance.targets.workers.extras import require_extra
from conformance.targets.workers.iree_settings import DRIVER, FLAGS
from conformance.targets.workers.jax_worker import VERSIONS, Jax, function_of, input_types
from conformance.targets.workers.relay import Relay
from conformance.targets.workers.runtime import Refused, Runtime, Tensor

_PACKAGES = ("iree-base-compiler", "iree-base-runtime")


class _Iree(Runtime):
    def __init__(self, options: dict[str, str]) -> None:
        super().__init__(options)
        require_extra("iree", "iree.compiler", "iree.runtime")
        self._compiler = importlib.import_module("iree.compiler.tools.binaries").find_tool("iree-compile")
        self._runtime = importlib.import_module("iree.runtime")
        self._config = self._runtime.Config(DRIVER)

    def describe(self) -> dict[str, Any]:
        return {
            "runtime": _PACKAGES[0],
            "versions": {**{name: importlib.metadata.version(name) for name in _PACKAGES}, **VERSIONS},
            "settings": {"backend": "llvm-cpu", "cpu": "host", "driver": DRIVER, "demotion": False},
        }

    def compile(self, program: dict[str, Any], buffers: list[bytearray]) -> tuple[Any, str]:
        function, types = function_of(program, buffers), input_types(program)
        with self.stage("trace"):
            exported = jax.export.export(jax.jit(function, keep_unused=True))(*types)
            text = exported.mlir_module()
        with self.stage("compile"):
            binary = self._compile(text)
            module = self._runtime.VmModule.copy_buffer(self._config.vm_instance, binary)
            return self._runtime.load_vm_module(module, self._config).main, exported.out_avals[0].dtype.name

    def run(self, compiled: tuple[Any, str], feeds: list[Tensor]) -> Tensor:
        main, declared = compiled
        with self.stage("run"):
            view = main(*map(self._to_device, feeds))._buffer_view
        return Tensor.from_bytes(self._dtype_of(view, declared), view.shape, self._bytes_of(view))

    def _compile(self, text: str) -> bytes:
        command = [self._compiler, "-", *FLAGS]
        done = subprocess.run(command, input=text.encode(), capture_output=True, check=False)
        log = done.stderr.decode(errors="replace")
        if done.returncode < 0:  # the compiler's crash is the target's, so this process ends in the same way
            print(re.sub(r"(?s)(Please report issues|Stack dump).*", "", log), file=sys.stderr)
            if -done.returncode != signal.SIGKILL:
                signal.signal(-done.returncode, signal.SIG_DFL)
            os.kill(os.getpid(), -done.returncode)
        if done.returncode:
            first = re.search(r"error: (.*)", log)
            raise Refused("compile", first[1] if first else log)
        return done.stdout

    def _to_device(self, feed: Tensor) -> Any:
        """As raw bits under an element type, since the bindings take no array of bfloat16 or float8."""
        return self._config.device.allocator.allocate_buffer_copy(
            memory_type=self._runtime.MemoryType.DEVICE_LOCAL,
            allowed_usage=self._runtime.BufferUsage.DEFAULT,
            device=self._config.device,
            buffer=np.asarray(feed.array, order="C"),
            element_type=self._element_type(feed.dtype),
        )

    def _element_type(self, dtype: str) -> Any:
        return self._runtime.dtypes.map_dtype_to_hal_element_type(np.dtype(dtype))

    def _dtype_of(self, view: Any, declared: str) -> str:
        """IREE's integers have no sign of their own, so the module's signature gives it."""
        kinds, actual = self._runtime.HalElementType, int(view.element_type)
        signless = getattr(kinds, f"INT_{8 * np.dtype(declared).itemsize}", None)
        if actual == self._element_type(declared) or ("int" in declared and actual == signless):
            return declared
        name: str = np.dtype(kinds.map_to_dtype(kinds(actual))).name
        return name

    def _bytes_of(self, view: Any) -> bytearray:
        if not view.byte_length:
            return bytearray()
        flat = self._runtime.HalBufferView(view.get_buffer(), [view.byte_length], self._element_type("uint8"))
        return bytearray(self._runtime.DeviceArray(self._config.device, flat).to_host().tobytes())


class Iree(Relay):
    def __init__(self, options: dict[str, str]) -> None:
        super().__init__(options)
        self._iree, self._jax = _Iree(options), Jax({"device": "cpu", "jit": "true"})

    def describe(self) -> dict[str, Any]:
        return self._iree.describe()

    def choose(self, program: dict[str, Any], buffers: list[bytearray]) -> tuple[Runtime, Any, Any]:
        return self._jax if program.get("on") == "jax" else self._iree, program, buffers


RUNTIME = Iree
