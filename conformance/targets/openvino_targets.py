"""OpenVINO, through its own opset and through two of its frontends."""

from typing import ClassVar

from conformance.core.errors import NotApplicable
from conformance.core.graph import Graph
from conformance.targets.base import WORKERS, Job, Option, Target
from conformance.targets.jax_calls import jax_job
from conformance.targets.jax_targets import JAX_NOISE
from conformance.targets.messages import without_noise
from conformance.targets.onnx_targets import OnnxTarget
from conformance.targets.openvino_calls import openvino_job
from conformance.targets.tensors import input_symbols

_NOISE = (
    (r"Exception from \S+:\d+:\s*", ""),
    (r"Check 'false' failed at \S+:\d+:", ""),
    (r" failed at \S+:\d+", " failed"),
    (r"While validating ONNX node '[^\n]*':|FrontEnd API failed with \w+:", ""),
    (r"While validating node '(\S+) [^\n]*' with friendly_name '[^\n]*':", r"\1:"),
    (r"(?s)(To facilitate the conversion of unsupported operations|\nAt:\n).*", ""),
    (r"\b([A-Z][A-Za-z0-9]*)_\d+", r"\1"),  # nodes are numbered through the life of the process
    (r"const\(\d+\)", "const"),  # the JAX frontend names a constant by its address
    *JAX_NOISE,
)


class OpenVinoTarget(Target):
    requirements: ClassVar[tuple[str, ...]] = ("openvino",)
    known_options: ClassVar = {
        "device": Option("CPU"),
        "precision": Option("f32", ("f32", "bf16", "f16", "default")),
        "ir": Option("none", ("none", "fp16", "fp32")),
    }
    unimplemented_wording = (
        r"not.?implemented|unsupported|not (been )?supported|(doesn't|does not) support|supports only"
        r"|No conversion rule|No translator found"
    )

    def on_avx2_kernels(self) -> Target:
        return type(self)(self.text, self.name, self.options | {"max_isa": "AVX2"})

    def tidy(self, message: str) -> str:
        return without_noise(message, *_NOISE)


class OpenVino(OpenVinoTarget):
    dialects = frozenset({"openvino"})
    worker_file = WORKERS / "openvino_worker.py"

    def translate(self, graph: Graph) -> Job:
        return openvino_job(graph)


class OpenVinoOnnx(OpenVinoTarget, OnnxTarget):
    worker_file = WORKERS / "openvino_onnx_worker.py"


class OpenVinoJax(OpenVinoTarget):
    dialects = frozenset({"jax"})
    worker_file = WORKERS / "openvino_jax_worker.py"
    requirements = ("openvino", "jax")

    def translate(self, graph: Graph) -> Job:
        if input_symbols(graph):
            raise NotApplicable("the frontend takes a jaxpr, whose shapes are static")
        return jax_job(graph, symbolic=False)

    def upstream(self, job: Job) -> Job:
        return Job({**job.program, "upstream": True}, job.buffers)
