"""The step that gives a model further outputs, which decide whether some passes fire."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from conformance.core.expectation import Breach
from conformance.core.graph import Value
from conformance.core.program import Program, Step
from conformance.core.tensor import Array, Shape, Tensor
from conformance.ops.base import Attributes, Unmodelled
from conformance.ops.lowering.builder import Builder
from conformance.ops.neighbours.base import Neighbour


class Outputs(Neighbour[Attributes]):
    """Gives its first arg, which alone is judged. The model returns the others too. It adds no node."""

    name = "graph.Outputs"
    params = ("outputs",)
    variadic = True
    copies = True
    draw_weight = 0
    Attrs = Attributes

    def data_args(self, count: int) -> Sequence[int]:
        return (0,)

    def verify(self, args: Sequence[Tensor], attrs: Attributes) -> Iterator[Breach]:
        return iter(())

    def result_type(self, args: Sequence[Tensor], attrs: Attributes) -> tuple[str, Shape]:
        return args[0].dtype, args[0].shape

    def evaluate(self, args: Sequence[Tensor], attrs: Attributes) -> Array:
        return args[0].values

    def lower(self, g: Builder, args: Sequence[Value], attrs: Attributes) -> Value:
        g.further_outputs += args[1:]
        return args[0]


def check_outputs(step: Step, program: Program) -> None:
    """Raises Unmodelled if the step is an Outputs that isn't last, or that would have an input judged."""
    if step.op != Outputs.name:
        return
    if step is not program.steps[-1]:
        raise Unmodelled(f"{step.op} must be the last step")
    if program.input(step.args[0]):
        raise Unmodelled(f"{step.op} needs a step's result as its first arg; {step.args[0]} is an input")


def further_outputs(program: Program) -> tuple[str, ...]:
    """Returns the steps' results that the program returns beside its own, each once."""
    last = program.steps[-1]
    if last.op != Outputs.name:
        return ()
    return tuple(name for name in dict.fromkeys(last.args) if not program.input(name))[1:]


def with_further_outputs(program: Program, names: Sequence[str]) -> Program:
    """Returns the program with only these of its further outputs, and without what only the others need."""
    *earlier, last = program.steps
    if last.op != Outputs.name:
        return program
    if not names:
        return program.up_to([step.out for step in earlier].index(last.args[0]))
    return replace(program, steps=(*earlier, replace(last, args=(last.args[0], *names)))).up_to(len(earlier))
