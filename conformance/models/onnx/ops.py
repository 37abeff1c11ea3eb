"""ONNX's nodes in the ops of specs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from onnx import AttributeProto, NodeProto, TensorProto, helper

from conformance.models.graph import ModelNode, Role
from conformance.models.onnx.inference import OnnxValue
from conformance.ops.onnx.opsets import LATEST_OPSET
from conformance.ops.registry import FAMILY, OPS
from conformance.targets.onnx import OnnxTarget

ONNX_DOMAINS = ("", "ai.onnx")
_GIVING_POSITIONS = ("ArgMax", "ArgMin", "NonZero", "Shape", "Size", "NonMaxSuppression")

_OTHER_INDEXING = {
    *("ArrayFeatureExtractor", "Compress", "EmbedLayerNormalization", "GridSample", "MaxUnpool", "OneHot"),
    *("NegativeLogLikelihoodLoss", "QEmbedLayerNormalization", "ReverseSequence", "SequenceAt"),
    *("SoftmaxCrossEntropyLoss", "QLinearWhere"),
}
# Attributes that specs lack, with the value at which they change nothing.
_IDLE = {"saturate": 1, "noop_with_empty_axes": 0, "output_dtype": 0, "precision": 0, "fmod": 0}
_INDEX_TYPES = (TensorProto.INT32, TensorProto.INT64)
_PLAIN_TYPES = (AttributeProto.INT, AttributeProto.INTS, AttributeProto.STRING)


def changes_nothing(node: NodeProto, inputs: Sequence[OnnxValue]) -> bool:
    """Returns whether a node only hands on its first input, so that optimisers drop it."""
    if node.domain not in ONNX_DOMAINS or node.op_type != "Dropout":
        return node.domain in ONNX_DOMAINS and node.op_type == "Identity"
    return not any(node.input[2:]) or (inputs[2].data is not None and not inputs[2].data[0].any())


def gives_positions(node: NodeProto, slot: int, inputs: Sequence[OnnxValue]) -> bool:
    """Returns whether an output's integers are neither negative nor huge."""
    if node.op_type == "Clip":
        bounds = [value.data[0] for value in inputs[1:] if value.data and value.elem_type in _INDEX_TYPES]
        return len(bounds) == 2 and bool((bounds[0] >= 0).all() and (bounds[1] < 2**31).all())
    return node.op_type in _GIVING_POSITIONS or (node.op_type, slot) == ("TopK", 1)


def model_nodes(
    proto: NodeProto, foreign: ModelNode, inputs: Sequence[OnnxValue], opset: int
) -> Iterator[ModelNode]:
    """Yields `foreign`, which stands for the node, with its role and the op of specs that means the same."""
    kind, is_standard = str(proto.op_type), proto.domain in ONNX_DOMAINS
    op = f"{'onnx' if is_standard else proto.domain}.{kind}"
    if "Scatter" in kind or kind in _OTHER_INDEXING:
        yield replace(foreign, role=Role.UNCHECKED)
    elif "Gather" in kind or kind == "Where":
        yield _under_test(proto, replace(foreign, role=Role.UNDER_TEST), op, opset if is_standard else None)
    elif op not in OPS or not is_standard or (attrs := _neighbours_attrs(proto, op, inputs)) is None:
        yield foreign
    elif kind == "TopK":  # a step has one result
        for out, which in zip(foreign.outs, ("values", "indices"), strict=False):
            yield replace(foreign, op=op, attrs=attrs | {"output": which}, outs=(out,))
    else:
        yield replace(foreign, op=op, attrs=attrs) if len(foreign.outs) == 1 else foreign


def _under_test(proto: NodeProto, node: ModelNode, op: str, opset: int | None) -> ModelNode:
    if op not in FAMILY or FAMILY[op].dialect not in OnnxTarget.dialects:
        return replace(node, problem=f"specs have no op {op}")
    if any(attribute.type != AttributeProto.INT for attribute in proto.attribute):
        return replace(node, problem="it is invalid: an attribute is not an integer")
    if len(node.outs) != 1:
        return replace(node, problem=f"it is invalid: it has {len(node.outs)} outputs")
    attrs = {str(attribute.name): attribute.i for attribute in proto.attribute}
    if opset is None:
        return replace(node, op=op, attrs=attrs)
    notes = (f"The model's opset is {opset}.",) if opset > LATEST_OPSET else ()
    return replace(node, op=op, attrs=attrs | {"opset": min(opset, LATEST_OPSET)}, notes=notes)


def _neighbours_attrs(proto: NodeProto, op: str, inputs: Sequence[OnnxValue]) -> dict[str, Any] | None:
    """Returns the attributes for a step, or None if the node has one that specs can't express."""
    attrs: dict[str, Any] = {}
    for attribute in proto.attribute:
        if attribute.type not in _PLAIN_TYPES:
            return None
        name, value = str(attribute.name), helper.get_attribute_value(attribute)
        if _IDLE.get(name) == value:
            continue
        if name not in OPS[op].Attrs.model_fields:
            return None
        attrs[name] = value.decode(errors="replace") if isinstance(value, bytes) else value
    if op == "onnx.Squeeze" and len(inputs) == 1 and "axes" not in attrs:
        attrs["axes"] = [axis for axis, dim in enumerate(inputs[0].shape or ()) if dim == (1, 1)]
    return attrs
