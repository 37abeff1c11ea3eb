"""OpenVINO, through its own opset and through two of its frontends."""

from typing import ClassVar

from conformance.core.errors import NotApplicable
from conformance.core.graph import Graph
from conformance.core.observation import TargetInfo
from conformance.core.program import Program
from conformance.ops.features import features
from conformance.targets.base import WORKERS, Job, Option, Target, is_older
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
        "device": Option("CPU", canonical=str.upper),
        "precision": Option("f32", ("f32", "bf16", "f16", "default")),
        "ir": Option("none", ("none", "fp16", "fp32")),
    }
    unimplemented_wording = (
        r"not.?implemented|unsupported|not (been )?supported|(doesn't|does not) support|supports only"
        r"|No conversion rule|No translator found"
        r"|Unknown model type"  # a release without that frontend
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

    def never_promised(self, program: Program, info: TargetInfo) -> str | None:
        if not is_older(info, "openvino", "2025.3"):
            return None
        for position, step in enumerate(program.steps):
            wraps_now = step.op in ("openvino.GatherElements", "openvino.GatherND")
            if wraps_now and features(program.up_to(position)).get("index_values") == "negative":
                return f"{step.op} is documented to take negative indices from OpenVINO 2025.3 on"
        return None


class OpenVinoOnnx(OpenVinoTarget, OnnxTarget):
    worker_file = WORKERS / "openvino_onnx_worker.py"

    def never_promised(self, program: Program, info: TargetInfo) -> str | None:
        """Old frontends take a newer opset's op for the last edition that they know."""
        if not is_older(info, "openvino", "2024.1"):
            return None
        opset = max(getattr(step.attrs, "opset", 0) for step in program.steps)
        for step in program.steps:
            if step.op == "onnx.Shape" and (step.attrs.start or step.attrs.end is not None):
                return "OpenVINO reads the start and end of ONNX's Shape from 2024.1 on"
            if step.op == "onnx.ReduceMax" and opset >= 18:
                return "OpenVINO reads ReduceMax of opset 18 from 2024.1 on"
        return None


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
