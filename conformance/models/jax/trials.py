"""A JAX function's dynamic axes, found by comparing its graphs in the two trials."""

from dataclasses import replace
from typing import Any

import numpy as np

from conformance.core.graph import size_of
from conformance.core.tensor import Shape
from conformance.models.dynamic_sizes import DynamicSizes
from conformance.models.graph import ModelGraph, ModelNode, ModelValue, Role
from conformance.models.jax.graph import common_keys

_STATIC = "Its axes are static here, since the function differs or fails at other sizes."


def with_dynamic_axes(first: ModelGraph, second: ModelGraph | None, dynamic: DynamicSizes) -> ModelGraph:
    """Returns the first trial's graph, with each axis dynamic whose size differs in the second."""
    if second is None or _without_sizes(first) != _without_sizes(second):
        noted = (replace(n, notes=(*n.notes, _STATIC)) if _is_under_test(n) else n for n in first.nodes)
        return replace(first, nodes=list(noted))
    keys = {key: key for key in common_keys(first, second)}
    twins = dict(zip(*(filter(_is_under_test, graph.nodes) for graph in (first, second)), strict=True))
    for node, twin in twins.items():
        keys.update(zip((*node.args, *node.outs), (*twin.args, *twin.outs), strict=True))
    merged = replace(first, nodes=[], values={})
    for key, value in first.values.items():
        merged.values[key] = _value(value, second.values[keys[key]] if key in keys else None, dynamic)
    makers = {node.outs: node for node in second.nodes}
    for node in first.nodes:
        if node in twins:
            merged.nodes.append(_with_whole_axes(node, twins[node], first))
        else:
            other = makers.get(tuple(keys.get(out, "") for out in node.outs))
            merged.nodes.append(_neighbour(node, other, merged, second) if node.op else node)
    return merged


def _is_under_test(node: ModelNode) -> bool:
    return node.role is Role.UNDER_TEST


def _without_sizes(graph: ModelGraph) -> list[Any]:
    def types(node: ModelNode) -> list[Any]:
        return [(graph.values[arg].dtype, len(_sizes(graph.values[arg]))) for arg in node.args]

    under_test = filter(_is_under_test, graph.nodes)
    return [(node.name, node.op, node.attrs.get("dimension_numbers"), types(node)) for node in under_test]


def _sizes(value: ModelValue) -> Shape:
    return tuple(size_of(dim or 0) for dim in value.shape or ())


def _value(first: ModelValue, second: ModelValue | None, dynamic: DynamicSizes) -> ModelValue:
    if first.shape is None:
        return first
    if second is None or len(_sizes(first)) != len(_sizes(second)):
        return replace(first, shape=tuple(None for _ in first.shape), constant=False, weights=None)
    contents = [None if value.values is None else value.values.tobytes() for value in (first, second)]
    if (first.shape, first.constant, contents[0]) == (second.shape, second.constant, contents[1]):
        return first
    shape = tuple(map(dynamic.dim, zip(_sizes(first), _sizes(second), strict=True)))
    return replace(first, shape=shape, constant=False)


def _with_whole_axes(node: ModelNode, twin: ModelNode, graph: ModelGraph) -> ModelNode:
    if "slice_sizes" not in node.attrs:
        return node
    wholes = _sizes(graph.values[node.args[0]])
    slices = zip(node.attrs["slice_sizes"], twin.attrs["slice_sizes"], wholes, strict=True)
    sizes = [None if one != other and one == whole else one for one, other, whole in slices]
    return replace(node, attrs=node.attrs | {"slice_sizes": sizes})


def _neighbour(node: ModelNode, twin: ModelNode | None, merged: ModelGraph, second: ModelGraph) -> ModelNode:
    """Returns the node, without its op if its steps spell out a size that is dynamic."""
    foreign = replace(node, op=None, attrs={})
    if twin is None or (node.op, node.attrs) != (twin.op, twin.attrs):
        return foreign
    settings = {"onnx.Reshape": node.args[1:], "onnx.Pad": node.args[1:2], "onnx.Range": node.args}
    if all(merged.values[arg].constant for arg in settings.get(node.op or "", ())):
        return node
    if node.op != "onnx.Reshape":
        return foreign
    shape = merged.values[node.args[1]]
    sizes, others = np.array(shape.values), np.array(second.values[twin.args[1]].values)
    if sizes.shape != others.shape or np.count_nonzero(sizes != others) != 1 or not sizes.all():
        return foreign
    inferred = np.where(sizes == others, sizes, -1)
    merged.values[node.args[1]] = ModelValue("int64", sizes.shape, constant=True, values=inferred)
    return node
