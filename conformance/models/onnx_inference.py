"""The outputs of one ONNX node: their types, and their values where shapes may depend on them.

ONNX's inference of a whole model stops at the first Reshape to a computed shape. Taking a node at a
time, with the small values worked out, gets through.
"""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import onnx
from onnx import NodeProto, TensorProto, TypeProto, helper, numpy_helper

from conformance.models.onnx_values import Value, is_small, of_types

_RANDOM = ("Random", "Bernoulli", "Multinomial", "Dropout")
# ONNX has no inference for some ops whose names end so, most of them left by ONNX Runtime's optimiser.
_LIKE_FIRST_INPUT = ("Gelu", "Normalization", "RotaryEmbedding")
_TYPED_LIKE = {"GreaterOrEqual": "Greater", "LessOrEqual": "Less"}  # which have no inference before opset 16
_NONZERO_COUNT = (3, 6)  # it depends on the data; any size lets the shapes that follow be worked out


def outputs_of(node: NodeProto, inputs: Sequence[Value], opsets: Mapping[str, int]) -> list[Value]:
    named = {name: value for name, value in zip(node.input, inputs, strict=True) if name}
    try:
        op = _TYPED_LIKE.get(node.op_type, node.op_type)
        schema = onnx.defs.get_schema(op, opsets[node.domain], node.domain)
    except (KeyError, TypeError, onnx.defs.SchemaError):
        schema = None
    if schema is None or not schema.has_type_and_shape_inference_function:
        alike = str(node.op_type).endswith(_LIKE_FIRST_INPUT)
        return [value.at_run_time() for value in inputs[:1] if alike]
    # Sizes that we chose may not suit this node, though the model is sound.
    outputs = _inferred(schema, node, named, opsets) or _inferred(
        schema, node, {name: value.without_probe_sizes() for name, value in named.items()}, opsets
    )
    if not outputs or node.op_type.startswith(_RANDOM):
        return outputs
    if node.op_type == "Shape":
        return [_shape_of(node, inputs[0], outputs[0])]
    constant = all(value.constant for value in named.values())
    small = node.op_type == "NonZero" or all(is_small(value.elem_type, value.shape) for value in outputs)
    if small and all(value.data for value in named.values()):
        outputs = _evaluated(node, named, opsets, outputs)
    elif node.op_type == "NonZero" and outputs[0].shape:
        outputs = [replace(outputs[0], shape=(outputs[0].shape[0], _NONZERO_COUNT))]
    return [replace(value, constant=constant) for value in outputs]


def _inferred(
    schema: onnx.defs.OpSchema, node: NodeProto, inputs: Mapping[str, Value], opsets: Mapping[str, int]
) -> list[Value]:
    imports = [helper.make_opsetid(*opset) for opset in opsets.items()]
    found = []
    for probe in (0, 1):
        try:
            types = {name: value.type_in(probe) for name, value in inputs.items()}
            data = {name: numpy_helper.from_array(v.data[probe]) for name, v in inputs.items() if v.data}
            found.append(onnx.shape_inference.infer_node_outputs(schema, node, types, data, None, imports))
        except Exception:  # C++ raises many kinds; the outputs stay unknown, and a skip says so
            return []
    return [of_types(*(types.get(name, TypeProto()) for types in found)) for name in node.output]


def _shape_of(node: NodeProto, value: Value, output: Value) -> Value:
    bounds = {attribute.name: attribute.i for attribute in node.attribute}
    if value.shape is None:
        return output
    dims = value.shape[bounds.get("start") : bounds.get("end")]
    if None in dims:
        return output
    first, second = (np.array([dim[probe] for dim in dims if dim], np.int64) for probe in (0, 1))
    return replace(output, data=(first, second))


def _evaluated(
    node: NodeProto, inputs: Mapping[str, Value], opsets: Mapping[str, int], outputs: list[Value]
) -> list[Value]:
    from onnx.reference import ReferenceEvaluator  # slow to import, and many models never need it

    def infos(names: Sequence[str]) -> list[onnx.ValueInfoProto]:
        return [helper.make_tensor_value_info(name, TensorProto.UNDEFINED, None) for name in names]

    try:
        with warnings.catch_warnings(action="ignore"):
            graph = helper.make_graph([node], "node", infos(list(inputs)), infos(node.output))
            evaluator = ReferenceEvaluator(graph, opsets=dict(opsets))
            first, second = (
                evaluator.run(None, {name: v.data[probe] for name, v in inputs.items() if v.data})
                for probe in (0, 1)
            )
        results = []
        for value, *pair in zip(outputs, first, second, strict=True):
            a, b = (np.asarray(array, helper.tensor_dtype_to_np_dtype(value.elem_type)) for array in pair)
            results.append(Value(value.elem_type, tuple(zip(a.shape, b.shape, strict=True)), (a, b)))
    except Exception:  # the evaluator lacks some ops and versions; the types still stand
        return outputs
    return results
