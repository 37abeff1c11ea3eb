"""jax2onnx and IREE, which optional extras install."""

from collections.abc import Callable
from typing import ClassVar

from conformance.core import dtypes
from conformance.core.cause import Cause, CauseKind
from conformance.core.errors import NotApplicable
from conformance.core.graph import Graph
from conformance.core.result import Verdict
from conformance.targets.base import WORKERS, Excuse, Job, Target
from conformance.targets.jax_calls import jax_job
from conformance.targets.jax_targets import JAX_NOISE
from conformance.targets.messages import without_noise
from conformance.targets.onnx_targets import OnnxRuntime

_WIDE = {"int64", "uint64", "float64"}
_NARROW_FLOATS = set(dtypes.FLOATS) - _WIDE
_RUNTIMES_FAULT = Cause(CauseKind.ANOTHERS_FAULT, "ONNX Runtime")


def _with(job: Job, **more: object) -> Job:
    return Job({**job.program, **more}, job.buffers)


class Jax2Onnx(Target):
    dialects = frozenset({"jax"})
    worker_file = WORKERS / "jax2onnx_worker.py"
    requirements = ("jax2onnx",)
    unimplemented_wording = (
        rf"{OnnxRuntime.unimplemented_wording}|No plugins? registered|unsupported|not (yet )?supported"
    )

    def translate(self, graph: Graph) -> Job:
        """The exporter has two modes: no 64-bit types at all, or float32 widened to float64."""
        values = (*graph.inputs, *graph.constants, *(node.result for node in graph.nodes))
        used = {value.dtype for value in values}
        if used & set(dtypes.COMPLEX):
            raise NotApplicable("jax2onnx packs complex numbers into real tensors, so no result can match")
        narrow = bool(used & _NARROW_FLOATS)
        if narrow and ("float64" in used or graph.result.dtype in _WIDE):
            raise NotApplicable("jax2onnx has no mode that keeps both 64-bit data and narrower floats")
        wide = bool(used & _WIDE)
        return _with(jax_job(graph, symbolic=True), x64=wide and not narrow, narrowed=wide and narrow)

    def upstream(self, job: Job) -> Job:
        return _with(job, on="jax", x64=True)

    def excuse(
        self, job: Job, verdict: Verdict, stage: str | None, verdict_of: Callable[[Job], Verdict]
    ) -> Excuse | None:
        if stage == "convert":
            return None
        if verdict is Verdict.UNSUPPORTED:
            return Excuse(_RUNTIMES_FAULT, "ONNX Runtime doesn't implement the exported model")
        if job.program["narrowed"] and not verdict_of(_with(job, on="jax")).passes:
            return Excuse(
                Cause(CauseKind.NEEDS_64_BITS),
                "beside these floats, jax2onnx has JAX cut integers to 32 bits",
            )
        if verdict_of(_with(job, on="unoptimised")) is Verdict.PASS:
            return Excuse(_RUNTIMES_FAULT, "the exported model is right with the optimiser off")
        if verdict_of(_with(job, on="reference")) is Verdict.PASS:
            return Excuse(_RUNTIMES_FAULT, "the exported model is valid, and right on ONNX's evaluator")
        return None

    def tidy(self, message: str) -> str:
        numbered = (r"(?<=[A-Za-z])_\d+\b", "")  # the exporter numbers its nodes and values
        return OnnxRuntime(self.text, self.name, {}).tidy(without_noise(message, *JAX_NOISE, numbered))


class Iree(Target):
    dialects = frozenset({"jax", "stablehlo"})
    worker_file = WORKERS / "iree_worker.py"
    requirements: ClassVar = ("iree-base-compiler", "iree-base-runtime", "jax")
    unimplemented_wording = r"not.?implemented|unimplemented|unsupported|not supported|failed to legalize"

    def translate(self, graph: Graph) -> Job:
        return jax_job(graph, symbolic=True)

    def upstream(self, job: Job) -> Job:
        return _with(job, on="jax")

    def tidy(self, message: str) -> str:
        place, whole_op = (r"(<stdin>|<unknown>|-):\d+(:\d+)?: ", ""), (r"(?s): %\w+ = .*", "")
        return without_noise(message, place, whole_op, *JAX_NOISE)
