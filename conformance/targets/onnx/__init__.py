"""What the targets that take an ONNX model share, and ONNX's reference evaluator."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from conformance.core.cause import Cause, CauseKind
from conformance.core.graph import Graph
from conformance.core.result import Verdict
from conformance.ops.registry import OPS
from conformance.targets.base import Excuse, Target, WorkerSide
from conformance.targets.environments import Companion
from conformance.targets.source import Block, Job, call, first_output, imports, lines, names_of
from conformance.targets.wording import Wording

CONTRIB = "com.microsoft"
WORKER = Path(__file__).with_name("worker.py")

_CONTRIB_SPECIFICATION = "https://github.com/microsoft/onnxruntime/blob/main/docs/ContribOperators.md"

_STATED_SHAPE = """\
try:
    kind = onnx.shape_inference.infer_shapes(model).graph.output[0].type.tensor_type
    dims = [dim.dim_value if dim.HasField("dim_value") else None for dim in kind.shape.dim]
    stated_shape = dims if kind.HasField("shape") else None
except (onnx.shape_inference.InferenceError, onnx.checker.ValidationError):
    stated_shape = None  # whether to refuse is for the evaluator to say"""


class OnnxTarget(Target):
    dialects = frozenset({"onnx", CONTRIB})
    # The stages at which it may refuse one of ONNX Runtime's contrib ops, which no standard asks of it.
    may_lack_contrib_at: ClassVar[tuple[str, ...]] = ("convert", "compile", "run")
    declares_rank: ClassVar[bool] = False  # of the output, as `onnx.checker` demands

    def job(
        self, graph: Graph, compiling: Sequence[Block], running: Sequence[Block], gives_bits: bool = False
    ) -> Job:
        """Returns a job with these blocks, in which `onnx_model` is the serialised model."""
        from conformance.targets.onnx.model import build_model  # importing onnx is slow

        data = {"onnx_model": build_model(graph, with_rank=self.declares_rank)}
        return Job(tuple(compiling), tuple(running), names_of(graph.inputs), data, gives_bits)

    def specification(self, op: str) -> str | None:
        from onnx import defs  # importing onnx is slow

        name = op.rpartition(".")[2]
        if f"{CONTRIB}.{name}" in OPS:
            return f"{_CONTRIB_SPECIFICATION}#{CONTRIB}.{name}"
        return f"https://onnx.ai/onnx/operators/onnx__{name}.html" if defs.has(name) else None

    def excuse(
        self, graph: Graph, verdict: Verdict, stage: str | None, verdict_of: Callable[[Job], Verdict]
    ) -> Excuse | None:
        contrib = [node.op for node in graph.nodes if node.op.startswith(f"{CONTRIB}.")]
        if contrib and stage in self.may_lack_contrib_at:
            reason = f"{contrib[0]} is ONNX Runtime's own op, which others may lack in whole or in part"
            return Excuse(Cause(CauseKind.NOT_PROMISED), reason)
        return None


def feeds_of(graph: Graph) -> dict[str, Any]:
    """Returns the model's inputs by name, for `literal`."""
    return {value.name: value for value in graph.inputs}


LOAD_EVALUATOR = (
    Block(None, "model = onnx.load_model_from_string(onnx_model)"),
    Block(None, _STATED_SHAPE, states_shape=True),
    Block("compile", "evaluator = ReferenceEvaluator(model)"),
)


def run_evaluator(graph: Graph, feeds: Mapping[Any, Any]) -> Block:
    return Block(
        "run",
        lines(f"{first_output(graph)} = {call('evaluator.run', None, feeds)}", "result = np.asarray(output)"),
    )


class OnnxReference(OnnxTarget):
    dialects = frozenset({"onnx"})
    worker_side = WorkerSide(WORKER, "OnnxReference", ("onnx.reference",))
    library: ClassVar = {
        **imports("onnx"),
        "np": "import numpy as np",
        "ReferenceEvaluator": "from onnx.reference import ReferenceEvaluator",
    }
    wording = Wording(unimplemented=r"not.?implemented|No implementation for|RuntimeImplementationError")
    requirements = ("onnx",)
    takes_further_outputs = True
    companions = (Companion("onnx", "<1.17", ("numpy<2",)),)

    def translate(self, graph: Graph) -> Job:
        return self.job(graph, LOAD_EVALUATOR, [run_evaluator(graph, feeds_of(graph))])
