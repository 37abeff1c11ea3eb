"""Runtimes that take an ONNX model."""

from typing import ClassVar

from conformance.core.graph import Graph
from conformance.targets.base import SWITCHED_ON, WORKERS, Job, Option, Target
from conformance.targets.messages import without_noise


class OnnxTarget(Target):
    """Its job has the model as its one buffer, and the names of the `inputs` in the feeds' order."""

    dialects = frozenset({"onnx"})

    def translate(self, graph: Graph) -> Job:
        from conformance.targets.onnx_model import build_model  # importing onnx is slow

        model = build_model(graph).SerializeToString(deterministic=True)
        return Job({"inputs": [value.name for value in graph.inputs]}, (model,))


def _short_provider(name: str) -> str:
    return name.lower().removesuffix("executionprovider")


class OnnxRuntime(OnnxTarget):
    worker_file = WORKERS / "onnxruntime_worker.py"
    requirements = ("onnxruntime",)
    known_options: ClassVar = {
        "optimize": SWITCHED_ON,
        "provider": Option("CPUExecutionProvider", canonical=_short_provider),
    }
    unimplemented_wording = (
        r"not.?implemented|not currently registered or supported|official(ly)? support"
        r"|Unsupported model IR version|only \*guarantees\* support|type not supported"
    )

    def tidy(self, message: str) -> str:
        return without_noise(
            message,
            (r"^\w+: \[ONNXRuntimeError\] : \d+ : ", ""),
            (r"\S+\.(?:cc|h):\d+ [^\n]*?\)(?: const)?(?: \[with [^\n]*?\])? ", ""),  # a C++ signature
        )


class OnnxReference(OnnxTarget):
    worker_file = WORKERS / "onnx_reference_worker.py"
    requirements = ("onnx",)
    unimplemented_wording = r"not.?implemented|No implementation for|RuntimeImplementationError"
