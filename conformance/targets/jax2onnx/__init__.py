"""The jax2onnx exporter, whose models run on ONNX Runtime. An optional extra installs it."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from conformance.core import dtypes
from conformance.core.cause import Cause, CauseKind
from conformance.core.errors import NotApplicable
from conformance.core.graph import Graph, Value
from conformance.core.result import Verdict
from conformance.targets.base import Excuse, Target, WorkerSide
from conformance.targets.jax import ON_THE_CPU, PRELOADED, Jax, set_x64
from conformance.targets.jax.translation import JaxFunction
from conformance.targets.onnx import LOAD_EVALUATOR, OnnxReference, run_evaluator
from conformance.targets.onnxruntime import LOAD_SESSION, OnnxRuntime, run_session, session_settings
from conformance.targets.source import Block, Code, Job, dtypes_in, imports, lines, literal, needs_bits
from conformance.targets.wording import Wording

MISSING_PLUGIN = r"No plugins? registered for (?:primitive )?'?([\w.-]+)"

_WIDE = {"int64", "uint64", "float64"}
_NARROW_FLOATS = set(dtypes.FLOATS) - _WIDE
_RUNTIMES_FAULT = Cause(CauseKind.ANOTHERS_FAULT, "ONNX Runtime")

_EXPORT = """\
# The exporter patches JAX while it traces. No cached trace may cross that line, in either direction.
jax.clear_caches()
try:
    exported = jax2onnx.to_onnx(function, types, enable_double_precision={x64})
finally:
    jax.clear_caches()"""


class _Export:
    """The jobs for one graph. The exporter has two modes: no 64-bit types, or float32 widened to float64."""

    def __init__(self, graph: Graph) -> None:
        used = set(dtypes_in(graph))
        if used & set(dtypes.COMPLEX):
            raise NotApplicable("jax2onnx packs complex numbers into real tensors, so no result can match")
        narrow, wide = bool(used & _NARROW_FLOATS), bool(used & _WIDE)
        if narrow and ("float64" in used or graph.result.dtype in _WIDE):
            raise NotApplicable("jax2onnx has no mode that keeps both 64-bit data and narrower floats")
        self.x64 = wide and not narrow
        self.narrows = wide and narrow  # JAX then cuts integers to 32 bits
        self._function = JaxFunction(graph, symbolic=True)
        self._graph = graph

    def on_jax(self, *, x64: bool) -> Job:
        job, mode = self._function.under_jit(), Block(None, set_x64(x64))
        return replace(job, compile=(mode, *job.compile), run=(mode, *job.run))

    def on_onnxruntime(self, *, optimize: bool = True) -> Job:
        settings = [] if optimize else [Block(None, session_settings(optimize=False))]
        return self._function.job(
            [*self._exporting(), *settings, *LOAD_SESSION],
            [*self._narrowing(), *run_session(self._graph, self._feeds())],
            needs_bits(self._graph),
        )

    def on_evaluator(self) -> Job:
        # The evaluator takes invalid models too.
        check = Block("compile", "onnx.checker.check_model(exported, full_check=True)")
        return self._function.job(
            [*self._exporting(), check, *LOAD_EVALUATOR],
            [*self._narrowing(), run_evaluator(self._graph, self._feeds())],
        )

    def _exporting(self) -> list[Block]:
        """Returns the blocks that define `onnx_model`, and a variable for each of its inputs' names."""
        names = f"{literal(list(self._feeds()))} = [value.name for value in exported.graph.input]"
        return [
            Block(None, set_x64(self.x64)),
            self._function.definition(),
            self._function.types(),
            Block("trace", "jax.make_jaxpr(function)(*types)  # JAX itself takes the function"),
            Block("convert", _EXPORT.format(x64=self.x64)),
            Block(None, lines("onnx_model = exported.SerializeToString()", names)),
        ]

    def _is_narrowed(self, value: Value) -> bool:
        return self.narrows and value.dtype in _WIDE

    def _feeds(self) -> dict[Code, Value]:
        return {
            Code(f"{value.name}_name"): replace(value, name=f"{value.name}_32")
            if self._is_narrowed(value)
            else value
            for value in self._graph.inputs
        }

    def _narrowing(self) -> list[Block]:
        return [
            Block(None, f"{value.name}_32 = {value.name}.astype(np.{value.dtype.replace('64', '32')})")
            for value in self._graph.inputs
            if self._is_narrowed(value)
        ]


class Jax2Onnx(Target):
    vocabulary = Jax.vocabulary
    dialects = frozenset({"jax"})
    worker_side = WorkerSide(
        Path(__file__).with_name("worker.py"), "Jax2Onnx", (*PRELOADED, "onnx.reference")
    )
    library = Jax.library | OnnxRuntime.library | OnnxReference.library | imports("jax2onnx")
    wording = Wording(
        unimplemented=(
            rf"{OnnxRuntime.wording.unimplemented}|No plugins? registered|unsupported|not (yet )?supported"
        ),
        noise=(
            *Jax.wording.noise,
            (r"(?<=[A-Za-z])_\d+\b", ""),  # the exporter numbers its nodes and values
        ),
        then=OnnxRuntime.wording,
        wrapping=OnnxRuntime.wording.wrapping,
        missing_ops=(*OnnxRuntime.wording.missing_ops, MISSING_PLUGIN),
    )
    requirements = ("jax2onnx",)
    sends_telemetry = True

    def settings(self) -> str:
        return lines(ON_THE_CPU, session_settings())

    def translate(self, graph: Graph) -> Job:
        return _Export(graph).on_onnxruntime()

    def upstream(self, graph: Graph) -> Job:
        return _Export(graph).on_jax(x64=True)

    def excuse(
        self, graph: Graph, verdict: Verdict, stage: str | None, verdict_of: Callable[[Job], Verdict]
    ) -> Excuse | None:
        if stage == "convert":
            return None
        if verdict is Verdict.UNSUPPORTED:
            return Excuse(_RUNTIMES_FAULT, "ONNX Runtime doesn't implement the exported model")
        export = _Export(graph)
        if verdict_of(export.on_onnxruntime(optimize=False)) is Verdict.PASS:
            return Excuse(_RUNTIMES_FAULT, "the exported model is right with the optimiser off")
        if verdict_of(export.on_evaluator()) is Verdict.PASS:
            return Excuse(_RUNTIMES_FAULT, "the exported model is valid, and right on ONNX's evaluator")
        if export.narrows:
            reason = "beside these floats, jax2onnx has JAX cut integers to 32 bits"
            return Excuse(Cause(CauseKind.NEEDS_64_BITS), reason, if_like=export.on_jax(x64=False))
        return None
