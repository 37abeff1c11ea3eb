"""Runtimes that we have never seen: modules with ONNX's backend API, and others' adapters."""

import sys
from pathlib import Path
from typing import ClassVar

from conformance.core.errors import UsageError
from conformance.core.graph import Graph
from conformance.targets.adapter import OnnxAdapter
from conformance.targets.base import Option, Target, WorkerSide
from conformance.targets.jax import Jax
from conformance.targets.jax2onnx import MISSING_PLUGIN
from conformance.targets.onnx import WORKER, OnnxReference, OnnxTarget, feeds_of
from conformance.targets.onnxruntime import OnnxRuntime
from conformance.targets.openvino import OpenVino
from conformance.targets.source import Block, Job, call, imports, lines, literal
from conformance.targets.wording import Wording

_ONE_OF_THE_OUTPUTS = """\
if isinstance(output, dict):
    output = list(output.values())
if isinstance(output, (list, tuple)):
    output = output[0]"""

# NumPy would make an array of a list of outputs too, and the runtime would be blamed for its shape.
_AS_AN_ARRAY = """\
if not hasattr(output, "__array__"):
    raise TypeError(f"the adapter's run must return one array, not a {type(output).__name__}")
result = np.asarray(output)"""

_BASE_CLASS = """\
# The adapter's base class adds nothing that it needs here.
sys.modules.setdefault("conformance", types.SimpleNamespace(OnnxAdapter=object))"""


class _ThirdParty(OnnxTarget):
    """It may wrap any runtime that we know, so it gets what we know of them all."""

    declares_rank = True  # many runtimes call `onnx.checker` first
    wording = Wording(
        unimplemented=r"not.?implemented|unimplemented|unsupported|not (\w+ ){0,3}supported",
        wrapping=OnnxRuntime.wording.wrapping + OpenVino.wording.wrapping,
        missing_ops=(*OnnxRuntime.wording.missing_ops, *OpenVino.wording.missing_ops, MISSING_PLUGIN),
    )
    companions = Jax.companions + OnnxReference.companions + OnnxRuntime.companions + OpenVino.companions
    sends_telemetry = True


class OnnxBackend(_ThirdParty):
    worker_side = WorkerSide(WORKER, "OnnxBackend", ("onnx",))
    known_options: ClassVar = {"module": Option(""), "device": Option("CPU")}
    library: ClassVar = {**imports("importlib", "onnx"), "np": "import numpy as np"}
    requirements = ("onnx",)

    def __init__(self, text: str, name: str, options: dict[str, str]) -> None:
        if not all(part.isidentifier() for part in options.get("module", "").split(".")):
            raise UsageError(f"{text}: name a module to import, as in {name}:module=onnxruntime.backend.")
        if "version" in options:
            raise UsageError(
                f"{text}: a module's name doesn't say which package to install. "
                "Install that release in an environment, and give its interpreter as python=."
            )
        super().__init__(text, name, options)

    def settings(self) -> str:
        return f"backend = {call('importlib.import_module', self.options['module'])}"

    def translate(self, graph: Graph) -> Job:
        device = literal(self.options["device"])
        prepare = f"prepared = backend.prepare(onnx.load_model_from_string(onnx_model), {device})"
        run = lines(f"output = {call('prepared.run', list(graph.inputs))}", _ONE_OF_THE_OUTPUTS)
        return self.job(graph, [Block("compile", prepare)], [Block("run", run), Block(None, _AS_AN_ARRAY)])


class _Adapted(_ThirdParty):
    worker_side = WorkerSide(WORKER, "Adapted")
    library: ClassVar = {**imports("importlib", "sys", "types"), "np": "import numpy as np"}

    def settings(self) -> str:
        module = call("importlib.import_module", self.options["module"])
        return lines(_BASE_CLASS, f"adapter = {call('getattr', module, self.options['class'])}()")

    def translate(self, graph: Graph) -> Job:
        load = Block("compile", "loaded = adapter.load(onnx_model)")
        run = Block("run", f"output = adapter.run(loaded, {literal(feeds_of(graph))})")
        return self.job(graph, [load], [run, Block(None, _AS_AN_ARRAY)])


def target_of(adapter: type[OnnxAdapter]) -> type[Target]:
    """Returns the host side of a third party's adapter."""
    top = sys.modules[adapter.__module__.partition(".")[0]]
    location = next(iter(getattr(top, "__path__", ())), None) or getattr(top, "__file__", None)
    if location is None or adapter.__module__ == "__main__" or "." in adapter.__qualname__:
        raise UsageError(f"Workers can't import {adapter.__qualname__}. Define it at the top of a module.")
    if isinstance(adapter.requirements, str):
        raise UsageError(
            f"{adapter.__name__}.requirements must be a tuple, as in ({adapter.requirements!r},)."
        )
    path = Path(location).absolute()
    found = {"module": adapter.__module__, "class": adapter.__name__, "folder": str(path.parent)}

    class Adapted(_Adapted):
        requirements = (*adapter.requirements, "ml_dtypes") if adapter.requirements else ()
        own_modules = (path,)

        def __init__(self, text: str, name: str, options: dict[str, str]) -> None:
            super().__init__(text, name, options | found)

    return Adapted
