"""Runs an ONNX model on ONNX Runtime."""

import ctypes
import math
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime as ort

from conformance.targets.workers.runtime import BITS, NotReady, Refused, Runtime, Tensor

# ONNX's number and ONNX Runtime's name for each dtype that NumPy lacks.
_NUMBERS = {"bfloat16": 16, "float8_e4m3fn": 17, "float8_e5m2": 19}
_DTYPES = {f"tensor({dtype.replace('_', '')})": dtype for dtype in _NUMBERS}

# y = Identity(x) on float[1], for want of the onnx package.
_PROBE_MODEL = bytes.fromhex(
    "08073a370a100a017812017922084964656e746974791201675a0f0a0178120a0a08080112040a020801"
    "620f0a0179120a0a08080112040a0208014202100d"
)


class OnnxRuntime(Runtime):
    def __init__(self, options: dict[str, str]) -> None:
        super().__init__(options)
        asked, available = options["provider"].lower(), ort.get_available_providers()
        matching = [name for name in available if name.lower() in (asked, f"{asked}executionprovider")]
        if not matching:
            raise NotReady(
                f"ONNX Runtime has no provider {options['provider']}.\n"
                f"Install a build that has it, or choose from: {', '.join(available)}."
            )
        self._provider = matching[0]
        self._settings = ort.SessionOptions()
        self._settings.log_severity_level = 4  # errors come as exceptions anyway
        self._settings.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # The default count, spelled out: left unsaid, it also pins each thread to a core.
        self._settings.intra_op_num_threads = _physical_cores()
        if options["optimize"] == "false":
            self._settings.graph_optimization_level = ort.GraphOptimizationLevel.ORT_DISABLE_ALL

    def describe(self) -> dict[str, Any]:
        session = self._session(_PROBE_MODEL)
        if self._provider not in session.get_providers():
            raise NotReady(
                f"ONNX Runtime fell back from {self._provider} to {session.get_providers()[0]}.\n"
                "Install the provider's drivers and libraries, or leave provider= out."
            )
        level = session.get_session_options().graph_optimization_level.name
        return {
            "runtime": "onnxruntime",
            "versions": {"onnxruntime": ort.__version__},
            "settings": {"provider": self._provider, "optimization": level},
        }

    def compile(self, program: dict[str, Any], buffers: list[bytearray]) -> tuple[Any, list[str]]:
        model = bytes(buffers[0])
        with self.stage("compile"):
            session = self._session(model)
        # ONNX Runtime gives [] both for a scalar and for an unknown rank.
        shape = session.get_outputs()[0].shape
        self.stated_shape = [dim if isinstance(dim, int) else None for dim in shape] or None
        return session, program["inputs"]

    def run(self, compiled: tuple[Any, list[str]], feeds: list[Tensor]) -> Tensor:
        session, names = compiled
        values = {name: self._value_of(feed) for name, feed in zip(names, feeds, strict=True)}
        with self.stage("run"):
            (result,) = session.run_with_ort_values(None, values)
        dtype = _DTYPES.get(result.data_type())
        if dtype is None:
            return Tensor.from_numpy(np.array(result.numpy()))
        length = math.prod(result.shape()) * np.dtype(BITS[dtype]).itemsize
        data = ctypes.string_at(result.data_ptr(), length) if length else b""
        return Tensor.from_bytes(dtype, result.shape(), bytearray(data))

    def _session(self, model: bytes) -> Any:
        session = ort.InferenceSession(model, self._settings, providers=[self._provider])
        session.disable_fallback()
        return session

    def _value_of(self, feed: Tensor) -> Any:
        if feed.dtype in _NUMBERS and not hasattr(ort.OrtValue, "ortvalue_from_numpy_with_onnx_type"):
            raise Refused("run", f"Feeding {feed.dtype} from Python is not implemented in this release")
        with self.stage("run"):
            if feed.dtype in _NUMBERS:
                return ort.OrtValue.ortvalue_from_numpy_with_onnx_type(feed.array, _NUMBERS[feed.dtype])
            return ort.OrtValue.ortvalue_from_numpy(feed.array)


def _physical_cores() -> int:
    """0 where the system doesn't tell, which leaves the choice to ONNX Runtime."""
    groups = Path("/sys/devices/system/cpu").glob("cpu*/topology/thread_siblings_list")
    return len({group.read_text() for group in groups})


RUNTIME = OnnxRuntime
