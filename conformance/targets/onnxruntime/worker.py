"""The worker side of ONNX Runtime."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import onnxruntime as ort

from conformance.targets.onnxruntime import pass_log
from conformance.targets.workers.runtime import (
    BITS,
    CompiledJob,
    NotReady,
    Refused,
    Runtime,
    WireTensor,
    versions_of,
)

# y = Identity(x) on float[1], for want of the onnx package.
_PROBE_MODEL = bytes.fromhex(
    "08073a370a100a017812017922084964656e746974791201675a0f0a0178120a0a08080112040a020801"
    "620f0a0179120a0a08080112040a0208014202100d"
)


class OnnxRuntime(Runtime):
    def set_up(self, source: str) -> None:
        ort.set_default_logger_severity(4)  # errors come as exceptions anyway
        super().set_up(source)
        if not self.names["providers"]:
            raise NotReady(
                f"ONNX Runtime has no provider {self.options['provider']}.\n"
                f"Install a build that has it, or choose from: {', '.join(ort.get_available_providers())}."
            )

    def describe(self) -> dict[str, Any]:
        provider = self.names["providers"][0]
        session = ort.InferenceSession(_PROBE_MODEL, self.names["options"], providers=[provider])
        if provider not in session.get_providers():
            raise NotReady(
                f"ONNX Runtime fell back from {provider} to {session.get_providers()[0]}.\n"
                "Install the provider's drivers and libraries, or leave provider= out."
            )
        level = session.get_session_options().graph_optimization_level.name
        return {
            "runtime": "onnxruntime",
            "versions": versions_of("onnxruntime"),
            "settings": {"provider": provider, "optimization": level},
        }

    @contextmanager
    def recording(self, names: dict[str, Any], fired: set[str]) -> Iterator[None]:
        with pass_log.recording(names, fired):
            yield

    def run(self, job: CompiledJob, feeds: list[WireTensor]) -> WireTensor:
        for feed in feeds:
            if feed.dtype in BITS and not hasattr(ort.OrtValue, "ortvalue_from_numpy_with_onnx_type"):
                raise Refused("run", f"Feeding {feed.dtype} from Python is not implemented in this release")
        return super().run(job, feeds)
