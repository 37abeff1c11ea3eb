"""Runtimes that we have never seen: modules with ONNX's backend API, and others' adapters."""

import sys
from pathlib import Path
from typing import ClassVar

from conformance.core.errors import UsageError
from conformance.core.graph import Graph
from conformance.targets.adapter import OnnxAdapter
from conformance.targets.base import WORKERS, Job, Option, Target
from conformance.targets.onnx_targets import OnnxTarget


def checkable_model(graph: Graph) -> bytes:
    """`onnx.checker` wants the output's rank. Its sizes stay unsaid, for the runtime to infer."""
    from conformance.targets.onnx_model import build_model  # importing onnx is slow

    model = build_model(graph)
    shape = model.graph.output[0].type.tensor_type.shape
    shape.SetInParent()
    for _ in graph.result.shape:
        shape.dim.add()
    content: bytes = model.SerializeToString(deterministic=True)
    return content


class _CheckedOnnxTarget(OnnxTarget):
    """Many runtimes call `onnx.checker` first."""

    unimplemented_wording = r"not.?implemented|unimplemented|unsupported|not (\w+ ){0,3}supported"

    def translate(self, graph: Graph) -> Job:
        return Job({"inputs": [value.name for value in graph.inputs]}, (checkable_model(graph),))


class OnnxBackend(_CheckedOnnxTarget):
    worker_file = WORKERS / "onnx_backend_worker.py"
    requirements = ("onnx",)
    known_options: ClassVar = {"module": Option(""), "device": Option("CPU")}

    def __init__(self, text: str, name: str, options: dict[str, str]) -> None:
        if not all(part.isidentifier() for part in options.get("module", "").split(".")):
            raise UsageError(f"{text}: name a module to import, as in {name}:module=onnxruntime.backend.")
        if "version" in options:
            raise UsageError(
                f"{text}: a module's name doesn't say which package to install. "
                "Install that release in an environment, and give its interpreter as python=."
            )
        super().__init__(text, name, options)


def target_of(adapter: type[OnnxAdapter]) -> type[Target]:
    """The host side of a third party's adapter."""
    top = sys.modules[adapter.__module__.partition(".")[0]]
    location = next(iter(getattr(top, "__path__", ())), None) or getattr(top, "__file__", None)
    if location is None or adapter.__module__ == "__main__" or "." in adapter.__qualname__:
        raise UsageError(f"Workers can't import {adapter.__qualname__}. Define it at the top of a module.")
    if isinstance(adapter.requirements, str):
        raise UsageError(
            f"{adapter.__name__}.requirements must be a tuple, as in ({adapter.requirements!r},)."
        )
    found = {"module": adapter.__module__, "class": adapter.__name__, "folder": str(Path(location).parent)}

    class Adapted(_CheckedOnnxTarget):
        worker_file = WORKERS / "adapter_worker.py"
        requirements = (*adapter.requirements, "ml_dtypes") if adapter.requirements else ()

        def __init__(self, text: str, name: str, options: dict[str, str]) -> None:
            super().__init__(text, name, options | found)

    return Adapted
