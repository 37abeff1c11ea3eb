"""An ONNX model's file: reading it, and running it on a feed."""

from collections.abc import Collection, Mapping
from functools import partial
from pathlib import Path
from typing import BinaryIO

import onnx
from google.protobuf.message import DecodeError  # type: ignore[import-untyped, unused-ignore]

from conformance.core.errors import UsageError
from conformance.core.tensor import Array
from conformance.models.child_process import ChildDied, in_child_process
from conformance.models.dynamic_sizes import DynamicSizes
from conformance.models.graph import Depth, Model, ModelGraph, RunFailed
from conformance.models.onnx.reader import graph_of_model

_TARGETS = ("onnxruntime", "openvino-onnx")
_VARINT, _WITH_LENGTH, _FIXED_LENGTHS = 0, 2, {1: 8, 5: 4}  # protobuf's wire types
_GRAPH_FIELD = 7


def read_onnx(path: Path, sizes: Mapping[str, int], depth: Depth, *, expected: str) -> Model:
    if depth is not Depth.WEIGHTS:
        graph = _graph(path, sizes, depth, expected)
    else:  # trials follow, and this process would keep the memory that the weights had taken
        try:
            graph = in_child_process(_graph, path, dict(sizes), depth, expected)
        except ChildDied as death:
            raise UsageError(f"the process that read {path} {death}") from None
    return Model(graph, _TARGETS, partial(_run, path), is_onnx=True)


def _graph(path: Path, sizes: Mapping[str, int], depth: Depth, expected: str) -> ModelGraph:
    try:
        model = _load(path)
    except DecodeError:
        model = onnx.ModelProto()
    # The opsets are stored after the graph, so a file that was cut between fields lacks them.
    if not model.HasField("graph") or not model.opset_import:
        raise UsageError(f"{path} is cut short or is not an ONNX model. Expected {expected}.")
    try:
        return graph_of_model(model, path.parent, DynamicSizes(sizes), weights=depth is Depth.WEIGHTS)
    except RecursionError:
        raise UsageError(f"{path} nests its functions or subgraphs too deeply") from None


def _load(path: Path) -> onnx.ModelProto:
    """Parses the graph a field at a time. Parsing the whole file would hold all the weights twice."""
    model = onnx.ModelProto()
    with path.open("rb") as file:
        _merge(file, path.stat().st_size, model)
    return model


def _merge(file: BinaryIO, end: int, message: onnx.ModelProto | onnx.GraphProto) -> None:
    while (start := file.tell()) < end:
        number, wire_type = divmod(_varint(file), 8)
        value = _varint(file) if wire_type in (_VARINT, _WITH_LENGTH) else 0
        length = {_VARINT: 0, _WITH_LENGTH: value, **_FIXED_LENGTHS}.get(wire_type, end)
        if (stop := file.tell() + length) > end:
            raise DecodeError
        if isinstance(message, onnx.ModelProto) and (number, wire_type) == (_GRAPH_FIELD, _WITH_LENGTH):
            message.graph.SetInParent()
            _merge(file, stop, message.graph)
        else:
            file.seek(start)
            message.MergeFromString(file.read(stop - start))


def _varint(file: BinaryIO) -> int:
    number = 0
    for shift in range(0, 70, 7):
        if not (byte := file.read(1)):
            break
        number |= (byte[0] & 0x7F) << shift
        if byte[0] < 0x80:
            return number
    raise DecodeError


def _run(path: Path, feed: Mapping[str, Array], wanted: Collection[str]) -> dict[str, Array]:
    try:
        return in_child_process(_run_unoptimised, path, dict(feed), set(wanted))
    except ChildDied as death:
        raise RunFailed(f"ONNX Runtime {death}") from None


def _run_unoptimised(path: Path, feed: dict[str, Array], wanted: set[str]) -> dict[str, Array]:
    """Runs only the nodes that the wanted values need, with no optimiser to hide or spoil one."""
    import onnxruntime as ort

    model = _load(path)
    graph = model.graph
    names = sorted(wanted.intersection(out for node in graph.node for out in node.output))
    if not names:
        return {}
    needed = set(names)
    for position in reversed(range(len(graph.node))):
        if needed.isdisjoint(graph.node[position].output):
            del graph.node[position]
        else:
            needed.update(_names_read(graph.node[position]))
    del graph.output[:]
    graph.output.extend(onnx.ValueInfoProto(name=name) for name in names)
    options = ort.SessionOptions()
    options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_cpu_mem_arena = False
    options.add_session_config_entry("session.disable_prepacking", "1")
    options.add_session_config_entry("session.model_external_initializers_file_folder_path", str(path.parent))
    content = model.SerializeToString()
    del model, graph
    try:
        session = ort.InferenceSession(content, options, providers=["CPUExecutionProvider"])
        strings = {name: array.astype(object) for name, array in feed.items() if array.dtype.kind in "TU"}
        results = session.run(names, feed | strings)
    except Exception as error:  # it has no base class of its own
        raise RunFailed(f"ONNX Runtime says: {error}") from None
    return {name: result for name, result in zip(names, results, strict=True) if hasattr(result, "shape")}


def _names_read(node: onnx.NodeProto) -> set[str]:
    """Returns its inputs, and the names that its subgraphs read."""
    graphs = [graph for attribute in node.attribute for graph in (attribute.g, *attribute.graphs)]
    inner = {name for graph in graphs for each in graph.node for name in _names_read(each)}
    return {*node.input, *inner, *(info.name for graph in graphs for info in graph.output)}
