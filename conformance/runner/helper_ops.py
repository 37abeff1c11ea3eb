"""Tells a fault in a lowering's index arithmetic from a fault in the gather that it feeds."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from conformance.core.errors import NotApplicable
from conformance.core.expectation import Answer
from conformance.core.graph import SIZE, Graph, Node, Value
from conformance.core.observation import HarnessFault, Observation, Output
from conformance.core.tensor import Array, content_of
from conformance.judge.answers import judge_stated_shape
from conformance.judge.comparison import identical
from conformance.ops.lowering.interpreter import interpret, interpret_all
from conformance.runner.worker import Worker

_GATHERS = ("gather", "gather_elements", "gather_nd")
_HELPERS = ("add", "sub", "mul", "min", "max", "mod", "less", "broadcast")

# What each worker's experiments have shown, by job and feeds. Failing cases ask the same again and again.
_SHOWN: WeakKeyDictionary[Worker, dict[str, bool | None]] = WeakKeyDictionary()


class FaultyHelper(NamedTuple):
    op: str  # a portable op
    types: str  # of its args, in words


def faulty_helper(graph: Graph, feeds: Sequence[Array], worker: Worker) -> FaultyHelper | None:
    """Returns the op of a wholly lowered graph that is wrong even alone, if the rest is right."""
    index_names = {node.args[1].name for node in graph.nodes if node.op in _GATHERS}
    if graph.result.name in index_names:  # of a further output, so we can't supply it
        return None
    computed = [node for node in graph.nodes if node.result.name in index_names]
    with_our_indices = replace(
        graph,
        inputs=(*graph.inputs, *(_static(node.result) for node in computed)),
        nodes=tuple(node for node in graph.nodes if node.result.name not in index_names),
    ).returning(graph.outputs)
    kept = {node.result.name for node in with_our_indices.nodes}
    suspects = [node for node in graph.nodes if node.op in _HELPERS and node.result.name not in kept]
    if not suspects:
        return None
    values = interpret_all(graph, feeds)
    if not _is_right(with_our_indices, values, worker):
        return None
    for node in suspects:
        args = tuple(_static(arg) for arg in node.args if arg.dtype != SIZE)
        # A constant folder has kernels of its own.
        constants = {arg: values[arg.name] for arg in args if not graph.up_to(node).inputs}
        if _is_right(_alone(node, args, constants), values, worker) is False:
            # A target that can't even hold these numbers fails on them in its own gathers too.
            holds = all(_passes_through(arg.dtype, values[arg.name], worker) for arg in args)
            types = ", ".join(f"{arg.dtype}{list(arg.sizes)}" for arg in args)
            return FaultyHelper(node.op, types) if holds else None
    return None


def _static(value: Value) -> Value:
    return replace(value, shape=value.sizes)


def _alone(node: Node, args: tuple[Value, ...], constants: dict[Value, Array]) -> Graph:
    result = _static(node.result)
    nodes = [Node(node.op, args, node.attrs, result)]
    if node.op == "broadcast":  # an optimiser drops one wrongly only between other ops
        before = replace(args[0], name="before")
        nodes = [
            Node("neg", args, {}, before),
            Node(node.op, (before,), {"shape": result.sizes}, result),
            Node("neg", (result,), {}, replace(result, name="after")),
        ]
    return Graph(tuple(arg for arg in dict.fromkeys(args) if arg not in constants), constants, tuple(nodes))


def _passes_through(dtype: str, array: Array, worker: Worker) -> bool:
    """Returns whether the numbers survive a gather. A runtime may answer an identity without looking."""
    data, indices = Value("data", dtype, (array.size,)), Value("indices", "int64", (array.size,))
    gather = Node("gather", (data, indices), {"axis": 0}, replace(data, name="same"))
    values = {"data": array.ravel(), "indices": np.arange(array.size, dtype=np.int64)}
    return bool(_is_right(Graph((data, indices), {}, (gather,)), values, worker))


def _is_right(graph: Graph, values: dict[str, Array], worker: Worker) -> bool | None:
    """Returns whether the target answers as our interpreter does, or None if it gives no answer."""
    try:
        job = worker.target.translate(graph)
    except NotApplicable:
        return None
    feeds = [values[value.name] for value in graph.inputs]
    shown, key = _SHOWN.setdefault(worker, {}), f"{job.key} {_digest(feeds)}"
    if key in shown:
        return shown[key]
    was_warm = worker.warm
    seen = worker.execute(job, feeds)
    right = _agrees(seen, graph, feeds)
    # In a used process, an earlier job may have caused the failure.
    if right or not (was_warm or isinstance(seen, HarnessFault)):
        shown[key] = right
    return right


def _agrees(seen: Observation, graph: Graph, feeds: Sequence[Array]) -> bool | None:
    if not isinstance(seen, Output):
        return None
    right = interpret(graph, feeds)
    return identical(seen.values, right) and judge_stated_shape(Answer(right), seen.stated_shape) is None


def _digest(feeds: Sequence[Array]) -> str:
    digest = hashlib.sha256(repr([feed.shape for feed in feeds]).encode())
    for feed in feeds:
        digest.update(content_of(feed))
    return digest.hexdigest()
