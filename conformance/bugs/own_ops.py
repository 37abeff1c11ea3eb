"""From a graph that we built, to the node that goes wrong and the target's own op for it."""

from contextlib import suppress
from dataclasses import dataclass, replace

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
from conformance.ops.registry import FAMILY
from conformance.runner.prepared import Prepared

# For a portable op, each dialect's op that takes the same arguments.
_COUNTERPARTS = {
    "gather": {"onnx": "onnx.Gather", "openvino": "openvino.Gather"},
    "gather_elements": {"onnx": "onnx.GatherElements", "openvino": "openvino.GatherElements"},
    "gather_nd": {"onnx": "onnx.GatherND", "openvino": "openvino.GatherND"},
    "where": {"onnx": "onnx.Where", "openvino": "openvino.Select"},
}
_FAILURES = {Verdict.CRASH: Crash, Verdict.ERROR: Refusal, Verdict.UNSUPPORTED: Refusal}


@dataclass(frozen=True)
class WrongNode:
    op: str
    sentence: str
    own_op: Program | None  # that node alone, as the target's own op, if it has one


def first_wrong_node(probe: Probe, witness: Witness) -> WrongNode | None:
    """For a wholly lowered program. Runs ever longer parts of its graph against our interpreter."""
    graph = witness.prepared.graph(probe.target.dialects)
    if any(node.native for node in graph.nodes) or not isinstance(witness.prepared.expectation, Answer):
        return None
    values = interpret_all(graph, witness.prepared.feeds)
    nodes = [node for node in graph.nodes if node.result.dtype != SIZE]
    node = next(node for node in nodes if node is nodes[-1] or _goes_wrong(probe, graph.up_to(node), values))
    args = ", ".join(str(Tensor.of(values[arg.name])) for arg in node.args if arg.dtype != SIZE)
    place = f"node {nodes.index(node) + 1} of {len(nodes)}"
    sentence = f"In our lowering, {place} is the first to go wrong: {node.op}({args})."
    names = [
        name for dialect, name in _COUNTERPARTS.get(node.op, {}).items() if dialect in probe.target.dialects
    ]
    return WrongNode(node.op, sentence, _as_program(names[0], node, graph, values) if names else None)


def in_dialect(prepared: Prepared, dialect: str) -> Program | None:
    """The same program in another dialect's ops, where that has the same answer."""
    names = {name: row[dialect] for row in _COUNTERPARTS.values() for name in row.values()}
    steps = []
    for step in prepared.program.steps:
        if step.op in FAMILY and step.op not in names:
            return None
        if step.op in FAMILY:
            attrs = FAMILY[names[step.op]].Attrs
            shared = {key: value for key, value in vars(step.attrs).items() if key in attrs.model_fields}
            step = replace(step, op=names[step.op], attrs=attrs(**shared))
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


def _as_program(name: str, node: Node, graph: Graph, values: dict[str, Array]) -> Program:
    op = FAMILY[name]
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
    return Program(inputs, (Step(name, op.params, op.Attrs(**node.attrs)),))


def _depends_on_inputs(graph: Graph, name: str) -> bool:
    fed = {value.name for value in graph.inputs}
    for node in graph.nodes:
        if any(arg.name in fed for arg in node.args):
            fed.add(node.result.name)
    return name in fed
