"""The types of the values in an ONNX graph, and their contents where shapes may depend on them.

ONNX's inference of a whole model stops at the first Reshape to a computed shape. Taking a node at a time,
with the small values worked out, gets through.
"""

import copy
import math
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import onnx
from onnx import NodeProto, TensorProto, TypeProto, helper, numpy_helper

from conformance.core.tensor import Array
from conformance.models.dynamic_sizes import DynamicSizes, SizePair
from conformance.models.graph import MOST_KEPT_VALUES

Dims = tuple[SizePair | None, ...]

_INDEX_BYTES: dict[int, int] = {TensorProto.INT64: 8, TensorProto.INT32: 4, TensorProto.BOOL: 1}
_MOST_OTHER_VALUES = 8  # enough for the floats that decide a shape, such as Resize's scales
_RANDOM = ("Random", "Bernoulli", "Multinomial", "Dropout")
# ONNX has no inference for some ops whose names end so, most of them left by ONNX Runtime's optimiser.
_LIKE_FIRST_INPUT = ("Gelu", "Normalization", "RotaryEmbedding")
_TYPED_LIKE = {"GreaterOrEqual": "Greater", "LessOrEqual": "Less"}  # which have no inference before opset 16
_NONZERO_COUNT = (3, 6)  # it depends on the data; any size lets the shapes that follow be worked out


@dataclass(frozen=True, eq=False)
class OnnxValue:
    """What is known of a value in an ONNX graph, in both trials of the dynamic sizes."""

    elem_type: int = TensorProto.UNDEFINED
    shape: Dims | None = None
    data: tuple[Array, Array] | None = None
    constant: bool = False
    container: tuple[TypeProto, TypeProto] | None = None  # for a sequence or an optional
    lost_at: str = ""  # the node at which its type or rank became unknown
    key: str = ""  # in the model's graph, once it has been named
    stored: TensorProto | None = None

    @property
    def typed(self) -> bool:
        return bool(self.container or (self.elem_type and self.shape is not None))

    def type_in(self, trial: int) -> TypeProto:
        if self.container:
            return self.container[trial]
        sizes = None if self.shape is None else [dim and dim[trial] for dim in self.shape]
        return helper.make_tensor_type_proto(self.elem_type, sizes)

    def without_trial_sizes(self) -> "OnnxValue":
        shape = self.shape and tuple(dim if dim and dim[0] == dim[1] else None for dim in self.shape)
        return replace(self, shape=shape, data=self.data if self.constant else None)

    def at_run_time(self) -> "OnnxValue":
        return replace(self, data=None, constant=False, stored=None)


def _is_small(elem_type: int, shape: Dims | None) -> bool:
    """Returns whether a tensor could be indices, a mask or a shape, as opposed to weights."""
    if shape is None or None in shape:
        return False
    size = math.prod(max(dim) for dim in shape if dim)
    return size <= (MOST_KEPT_VALUES if elem_type in _INDEX_BYTES else _MOST_OTHER_VALUES)


def value_of_tensor(tensor: TensorProto, folder: Path) -> OnnxValue:
    """Returns a constant, with its contents if it is small. `folder` holds any external data."""
    shape = tuple((size, size) if size >= 0 else None for size in tensor.dims)
    array = _read(tensor, folder) if _is_small(tensor.data_type, shape) else None
    data = None if array is None else (array, array)
    return OnnxValue(tensor.data_type, shape, data, constant=True, stored=tensor)


def weights_of(tensor: TensorProto, folder: Path) -> Array | None:
    """Returns a stored tensor of any size, unless it holds strings or can't be read."""
    if tensor.data_location == TensorProto.EXTERNAL:
        tensor = copy.copy(tensor)  # reading puts the data into the message
    return None if tensor.data_type == TensorProto.STRING else _to_array(tensor, folder)


def _read(tensor: TensorProto, folder: Path) -> Array | None:
    if tensor.data_location == TensorProto.EXTERNAL:
        if tensor.data_type not in _INDEX_BYTES:
            return None
        # Whatever length the model states, read no more than the shape holds.
        length = math.prod(tensor.dims) * _INDEX_BYTES[tensor.data_type]
        place = [entry for entry in tensor.external_data if entry.key in ("location", "offset")]
        tensor = TensorProto(
            dims=tensor.dims,
            data_type=tensor.data_type,
            data_location=TensorProto.EXTERNAL,
            external_data=[*place, onnx.StringStringEntryProto(key="length", value=str(length))],
        )
    return _to_array(tensor, folder)


def _to_array(tensor: TensorProto, folder: Path) -> Array | None:
    try:
        return numpy_helper.to_array(tensor, str(folder))
    except (OSError, ValueError, TypeError, KeyError, RuntimeError, onnx.checker.ValidationError):
        return None


def _value_of_types(first: TypeProto, second: TypeProto) -> OnnxValue:
    """Returns the value that has these types in the two trials."""
    if not first.HasField("tensor_type"):
        return OnnxValue(container=(first, second) if first.WhichOneof("value") else None)
    one, other = _sizes(first), _sizes(second)
    if one is None or other is None or len(one) != len(other):
        return OnnxValue(first.tensor_type.elem_type)
    # An axis that is empty in one trial only was tried at too small a size.
    dims = ((a, b) if min(a, b) > 0 or a == b == 0 else None for a, b in zip(one, other, strict=True))
    return OnnxValue(first.tensor_type.elem_type, tuple(dims))


def _sizes(kind: TypeProto) -> list[int] | None:
    if not kind.tensor_type.HasField("shape"):
        return None
    return [dim.dim_value if dim.HasField("dim_value") else -1 for dim in kind.tensor_type.shape.dim]


def declared_value(kind: TypeProto, dynamic: DynamicSizes, *, is_model_input: bool = False) -> OnnxValue:
    """Returns a value of the type that the model states.

    Only the model's inputs bring new sizes: elsewhere a size follows from theirs, or is unknown.
    """
    value = _value_of_types(kind, kind)
    if value.shape is None:
        return value
    dims = list(value.shape)
    for axis, dim in enumerate(kind.tensor_type.shape.dim):
        name = str(dim.dim_param)
        if dims[axis] is None and is_model_input:
            # Converters number nameless axes one by one, though the inputs share them.
            nameless = name in ("", "?") or name.startswith("unk__")
            dims[axis] = dynamic.pair(f"axis{axis}" if nameless else name)
        elif dims[axis] is None:
            dims[axis] = dynamic.named.get(name)
    return replace(value, shape=tuple(dims))


def completed(value: OnnxValue, stated: OnnxValue) -> OnnxValue:
    """Returns what inference found, with its gaps filled from what the model states."""
    if not value.typed:
        return replace(stated, elem_type=value.elem_type or stated.elem_type, lost_at=value.lost_at)
    if value.shape is None or stated.shape is None or len(value.shape) != len(stated.shape):
        return value
    return replace(value, shape=tuple(a or b for a, b in zip(value.shape, stated.shape, strict=True)))


def either(one: OnnxValue, other: OnnxValue) -> OnnxValue:
    """Returns what is known of a value that may be either of the two."""
    if one.shape is None or other.shape is None or len(one.shape) != len(other.shape):
        return OnnxValue(one.elem_type or other.elem_type, container=one.container)
    shape = tuple(a if a == b else None for a, b in zip(one.shape, other.shape, strict=True))
    return OnnxValue(one.elem_type, shape)


def outputs_of(node: NodeProto, inputs: Sequence[OnnxValue], opsets: Mapping[str, int]) -> list[OnnxValue]:
    """Returns what is known of a node's outputs, which may be nothing."""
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
        schema, node, {name: value.without_trial_sizes() for name, value in named.items()}, opsets
    )
    if not outputs or node.op_type.startswith(_RANDOM):
        return outputs
    if node.op_type == "Shape":
        return [_shape_of(node, inputs[0], outputs[0])]
    constant = all(value.constant for value in named.values())
    small = node.op_type == "NonZero" or all(_is_small(value.elem_type, value.shape) for value in outputs)
    if small and all(value.data for value in named.values()):
        outputs = _evaluated(node, named, opsets, outputs)
    elif node.op_type == "NonZero" and outputs[0].shape:
        outputs = [replace(outputs[0], shape=(outputs[0].shape[0], _NONZERO_COUNT))]
    return [replace(value, constant=constant) for value in outputs]


def _inferred(
    schema: onnx.defs.OpSchema, node: NodeProto, inputs: Mapping[str, OnnxValue], opsets: Mapping[str, int]
) -> list[OnnxValue]:
    """Returns the outputs' types by ONNX's own inference, or nothing if it fails."""
    imports = [helper.make_opsetid(*opset) for opset in opsets.items()]
    found = []
    for trial in (0, 1):
        try:
            types = {name: value.type_in(trial) for name, value in inputs.items()}
            data = {name: numpy_helper.from_array(v.data[trial]) for name, v in inputs.items() if v.data}
            found.append(onnx.shape_inference.infer_node_outputs(schema, node, types, data, None, imports))
        except Exception:  # C++ raises many kinds; the outputs stay unknown, and a skip says so
            return []
    return [_value_of_types(*(types.get(name, TypeProto()) for types in found)) for name in node.output]


def _shape_of(node: NodeProto, value: OnnxValue, output: OnnxValue) -> OnnxValue:
    bounds = {attribute.name: attribute.i for attribute in node.attribute}
    if value.shape is None:
        return output
    dims = value.shape[bounds.get("start") : bounds.get("end")]
    if None in dims:
        return output
    first, second = (np.array([dim[trial] for dim in dims if dim], np.int64) for trial in (0, 1))
    return replace(output, data=(first, second))


def _evaluated(
    node: NodeProto, inputs: Mapping[str, OnnxValue], opsets: Mapping[str, int], outputs: list[OnnxValue]
) -> list[OnnxValue]:
    """Returns the outputs with their contents, if ONNX's reference evaluator can run the node."""
    from onnx.reference import ReferenceEvaluator  # slow to import, and many models never need it

    def infos(names: Sequence[str]) -> list[onnx.ValueInfoProto]:
        return [helper.make_tensor_value_info(name, TensorProto.UNDEFINED, None) for name in names]

    try:
        with warnings.catch_warnings(action="ignore"):
            graph = helper.make_graph([node], "node", infos(list(inputs)), infos(node.output))
            evaluator = ReferenceEvaluator(graph, opsets=dict(opsets))
            first, second = (
                evaluator.run(None, {name: v.data[trial] for name, v in inputs.items() if v.data})
                for trial in (0, 1)
            )
        results = []
        for value, *pair in zip(outputs, first, second, strict=True):
            a, b = (np.asarray(array, helper.tensor_dtype_to_np_dtype(value.elem_type)) for array in pair)
            results.append(OnnxValue(value.elem_type, tuple(zip(a.shape, b.shape, strict=True)), (a, b)))
    except Exception:  # the evaluator lacks some ops and versions; the types still stand
        return outputs
    return results
