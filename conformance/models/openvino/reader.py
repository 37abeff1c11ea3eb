"""The graph of an OpenVINO model."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np

from conformance.core import dtypes
from conformance.core.tensor import Array
from conformance.models.dynamic_sizes import DynamicSizes
from conformance.models.graph import ModelGraph, ModelValue, Role, sample_of
from conformance.models.openvino.inference import choose_sizes, run_trials, values_of
from conformance.models.openvino.layers import Layer, Layers, load
from conformance.models.openvino.ops import model_nodes
from conformance.models.openvino.quantisation import quantising_nodes
from conformance.models.openvino.tensors import array_of


def graph_of_ir(path: Path, sizes: Mapping[str, int], *, weights: bool, follow: bool) -> ModelGraph:
    """Reads the IR. Without `follow`, OpenVINO works nothing out beyond what the model states."""
    model = load(path)
    layers = Layers(model)
    dynamic = choose_sizes(layers, sizes)
    trials = run_trials(model, dynamic) if follow else []
    values = values_of(layers, trials, dynamic, evaluate=follow)
    graph = ModelGraph([], values, list(layers.inputs), layers.outputs)
    readers: dict[str, list[Layer]] = defaultdict(list)
    for layer in layers.ordered:
        for arg in layer.args:
            readers[arg].append(layer)
    merged: set[str] = set()  # results of Converts that are part of a QuantizeLinear
    for layer in layers.ordered:
        if layer.kind == "FakeQuantize":
            out = layer.outs[0]
            only_reader = readers[out][0] if len(readers[out]) == 1 and out not in layers.outputs else None
            nodes = quantising_nodes(layer, only_reader, values)
            merged.update(nodes[-1].outs)
            graph.nodes += nodes
        elif layer.kind not in ("Parameter", "Constant") and merged.isdisjoint(layer.outs):
            graph.nodes += model_nodes(layer, values)
    _drop_unread_steps(graph)
    if dynamic.named and not trials:
        _note_guessed_sizes(graph, dynamic)
    if weights:
        _read_weights(graph, layers)
    return graph


def _drop_unread_steps(graph: ModelGraph) -> None:
    """Drops a TopK's unused result, and the steps that only computed what is now an attribute."""
    read, kept = set(graph.outputs), []
    for node in reversed(graph.nodes):
        if node.op is None or node.role is not Role.OTHER or not read.isdisjoint(node.outs):
            read.update(node.args)
            kept.append(node)
    graph.nodes = kept[::-1]


def _note_guessed_sizes(graph: ModelGraph, dynamic: DynamicSizes) -> None:
    tried = ", ".join(f"{name}={pair[0]}" for name, pair in dynamic.named.items())
    note = f"Its dynamic sizes are guesses: OpenVINO can't follow the model at {tried}. --size sets others."
    for position, node in enumerate(graph.nodes):
        if node.role is Role.UNDER_TEST and any(None in (graph.values[arg].shape or ()) for arg in node.args):
            graph.nodes[position] = replace(node, notes=(*node.notes, note))


def _read_weights(graph: ModelGraph, layers: Layers) -> None:
    """Adds a sample of each constant that a gather or select reads."""
    producers = {out: layer for layer in layers.ordered for out in layer.outs}
    for key in {arg for node in graph.nodes if node.role is Role.UNDER_TEST for arg in node.args}:
        _add_sample(key, producers, graph.values)


def _add_sample(key: str, producers: Mapping[str, Layer], values: dict[str, ModelValue]) -> Array | None:
    """Gives a constant its `weights`, and the source of a Convert too. Returns them."""
    value, layer = values[key], producers[key]
    if not value.constant or value.weights is not None or value.dtype not in dtypes.KNOWN:
        return value.weights
    sample = value.values
    if layer.kind == "Constant":
        stored = array_of(layer.node.get_tensor_view())
        sample = None if stored is None else sample_of(stored)
    elif layer.kind == "Convert" and (stored := _add_sample(layer.args[0], producers, values)) is not None:
        with np.errstate(all="ignore"):
            sample = stored.astype(dtypes.to_numpy(value.dtype)) if sample is None else sample
    values[key] = replace(value, weights=sample)
    return sample
