"""JAX itself."""

from typing import ClassVar

from conformance.core.graph import Graph
from conformance.targets.base import SWITCHED_ON, WORKERS, Job, Option, Target
from conformance.targets.jax_calls import jax_job
from conformance.targets.messages import without_noise

JAX_NOISE = (
    (r"(?s)(Define JAX_DUMP_IR_TO|The module was dumped|\s*note: ).*", ""),
    (r"(?s)(Using the following polymorphic shapes|Please see https://|See https://).*", ""),
    (r"(?s)\sat loc\(.*", ""),  # MLIR's locations hold the whole stack
    (r"\b(scope|id) \d{6,}", r"\1"),
)


class Jax(Target):
    dialects = frozenset({"jax", "stablehlo"})
    worker_file = WORKERS / "jax_worker.py"
    requirements = ("jax",)
    known_options: ClassVar = {"jit": SWITCHED_ON, "device": Option("cpu", canonical=str.lower)}
    # JAX says this when it can't reason about a symbolic dimension.
    unimplemented_wording = rf"{Target.unimplemented_wording}|InconclusiveDimensionOperation"

    def translate(self, graph: Graph) -> Job:
        # Eager calls always see the sizes, so nothing is unknown to them.
        return jax_job(graph, symbolic=self.options["jit"] == "true")

    def tidy(self, message: str) -> str:
        return without_noise(message, *JAX_NOISE)
