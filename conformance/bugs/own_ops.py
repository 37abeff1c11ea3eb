"""From a graph that we built, to the node that goes wrong and the target's own op for it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from conformance.bugs.probe import Probe, Witness
from conformance.core.errors import NotApplicable
from conformance.core.expectation import Answer
from conformance.core.graph import SIZE, Graph, Node, Symbol
from conformance.core.observation import Crash, Output, Refusal
from conformance.core.program import Input, Program, Step, own_symbol
from conformance.core.result import Verdict
from conformance.core.tensor import Array, Tensor
from conformance.judge.comparison import identical
from conformance.ops import oracle
from conformance.ops.base import Unmodelled
from conformance.ops.lowering.interpreter import interpret_all
from conformance.ops.movement import Movement
from conformance.ops.registry import FAMILY, plain_op
from conformance.runner.prepared import Prepared

# The dialects whose plain ops take the same arguments as our portable ones.
_DIALECTS = ("onnx", "openvino")
_FAILURES = {Verdict.CRASH: Crash, Verdict.ERROR: Refusal, Verdict.UNSUPPORTED: Refusal}


@dataclass(frozen=True)
class WrongNode:
    op: str
    sentence: str
    own_op: Program | None  # that node alone, as the target's own op, if it has one


def first_wrong_node(probe: Probe, witness: Witness) -> WrongNode | None:
    """Finds the node by running ever longer parts of a wholly lowered graph against our interpreter."""
    graph = witness.prepared.graph(probe.target.dialects)
    if any(node.native for node in graph.nodes) or not isinstance(witness.prepared.expectation, Answer):
        return None
    values = interpret_all(graph, witness.prepared.feeds)
    nodes = [node for node in graph.nodes if node.result.dtype != SIZE]
    node = next(node for node in nodes if node is nodes[-1] or _goes_wrong(probe, graph.up_to(node), values))
    args = ", ".join(str(Tensor.of(values[arg.name])) for arg in node.args if arg.dtype != SIZE)
    place = f"node {nodes.index(node) + 1} of {len(nodes)}"
    sentence = f"In our lowering, {place} is the first to go wrong: {node.op}({args})."
    dialect = next((dialect for dialect in _DIALECTS if dialect in probe.target.dialects), "")
    op = plain_op(node.op, dialect)
    return WrongNode(node.op, sentence, _as_program(op, node, graph, values) if op else None)


def in_dialect(prepared: Prepared, dialect: str) -> Program | None:
    """Returns the same program in another dialect's ops, where that has the same answer."""
    steps = []
    for step in prepared.program.steps:
        if op := FAMILY.get(step.op):
            other = plain_op(op.kernel, dialect) if op.is_plain and op.dialect in _DIALECTS else None
            if other is None:
                return None
            shared = {
                key: value for key, value in vars(step.attrs).items() if key in other.Attrs.model_fields
            }
            step = replace(step, op=other.name, attrs=other.Attrs(**shared))
        steps.append(step)
    program = replace(prepared.program, steps=tuple(steps))
    with suppress(Unmodelled):
        old, new = prepared.expectation, oracle.expect(program)
        if isinstance(old, Answer) and isinstance(new, Answer) and identical(old.values, new.values):
            return program
    return None


def _goes_wrong(probe: Probe, graph: Graph, values: dict[str, Array]) -> bool:
    try:
        job = probe.target.translate(graph)
    except NotApplicable:
        return False
    with probe.pool.worker(probe.target) as worker:
        seen = worker.execute(job, [values[value.name] for value in graph.inputs])
    failure = _FAILURES.get(probe.symptom.verdict)
    if not isinstance(seen, Output):
        return failure is not None and isinstance(seen, failure)
    # A wrong index or shape can end in any failure, but altered data only in a wrong answer.
    right = values[graph.result.name]
    matters = failure is None or graph.result.dtype == "int64" or seen.values.shape != right.shape
    return matters and not identical(seen.values, right)


def _as_program(op: Movement[Any], node: Node, graph: Graph, values: dict[str, Array]) -> Program:
    inputs = tuple(
        Input(
            param,
            Tensor.of(values[arg.name]),
            constant=not _depends_on_inputs(graph, arg.name),
            dynamic={
                axis: own_symbol(param, axis) for axis, dim in enumerate(arg.shape) if isinstance(dim, Symbol)
            },
        )
        for param, arg in zip(op.params, node.args, strict=True)
    )
    return Program(inputs, (Step(op.name, op.params, op.Attrs(**node.attrs)),))


def _depends_on_inputs(graph: Graph, name: str) -> bool:
    fed = {value.name for value in graph.inputs}
    for node in graph.nodes:
        if any(arg.name in fed for arg in node.args):
            fed.add(node.result.name)
    return name in fed
