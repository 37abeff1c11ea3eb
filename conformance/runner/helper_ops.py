"""Tells a fault in a lowering's index arithmetic from a fault in the gather that it feeds."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from conformance.core.errors import NotApplicable
from conformance.core.graph import Graph, Node, Value
from conformance.core.observation import Output
from conformance.core.tensor import Array, Tensor
from conformance.ops.interpreter import interpret_all
from conformance.runner.worker import Worker
from conformance.verdicts.comparison import identical

_GATHERS = ("gather", "gather_elements", "gather_nd")
_ARITHMETIC = ("add", "sub", "mul", "min", "max", "mod", "less")


def faulty_helper(graph: Graph, feeds: Sequence[Array], worker: Worker) -> str | None:
    """For a wholly lowered graph: an op that is wrong even alone, if all is right without it."""
    index_names = {node.args[1].name for node in graph.nodes if node.op in _GATHERS}
    computed = [node for node in graph.nodes if node.result.name in index_names]
    fed = replace(
        graph,
        inputs=(*graph.inputs, *(_static(node.result) for node in computed)),
        nodes=tuple(node for node in graph.nodes if node.result.name not in index_names),
    ).up_to(graph.nodes[-1])
    kept = {node.result.name for node in fed.nodes}
    suspects = [node for node in graph.nodes if node.op in _ARITHMETIC and node.result.name not in kept]
    if not suspects:
        return None
    values = interpret_all(graph, feeds)
    if not _is_right(fed, values, worker):
        return None
    for node in suspects:
        if _is_right(_alone(node), values, worker) is False:
            # A target that can't even hold these numbers fails on them in its own gathers too.
            holds = all(_passes_through(arg, values[arg.name], worker) for arg in node.args)
            args = ", ".join(str(Tensor.of(values[arg.name])) for arg in node.args)
            return f"{node.op}({args})" if holds else None
    return None


def _static(value: Value) -> Value:
    return replace(value, shape=value.sizes)


def _alone(node: Node) -> Graph:
    args = tuple(map(_static, node.args))
    return Graph(tuple(dict.fromkeys(args)), {}, (Node(node.op, args, node.attrs, _static(node.result)),))


def _passes_through(value: Value, array: Array, worker: Worker) -> bool:
    """Through a gather, since a runtime may answer an identity without looking at the numbers."""
    data, indices = Value("data", value.dtype, (array.size,)), Value("indices", "int64", (array.size,))
    graph = _alone(Node("gather", (data, indices), {"axis": 0}, replace(data, name="same")))
    values = {"data": array.ravel(), "indices": np.arange(array.size, dtype=np.int64), "same": array.ravel()}
    return bool(_is_right(graph, values, worker))


def _is_right(graph: Graph, values: dict[str, Array], worker: Worker) -> bool | None:
    """None if the target gives no answer."""
    try:
        job = worker.target.translate(graph)
    except NotApplicable:
        return None
    seen = worker.execute(job, [values[value.name] for value in graph.inputs])
    return identical(seen.values, values[graph.result.name]) if isinstance(seen, Output) else None
