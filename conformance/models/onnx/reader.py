"""The graph of an ONNX model, with its subgraphs and its local functions."""

from collections import ChainMap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from onnx import (
    AttributeProto,
    FunctionProto,
    GraphProto,
    ModelProto,
    NodeProto,
    OperatorSetIdProto,
    TensorProto,
    ValueInfoProto,
    helper,
    numpy_helper,
)

from conformance.core.tensor import Array
from conformance.models.dynamic_sizes import DynamicSizes, SizePair
from conformance.models.graph import ModelGraph, ModelNode, ModelValue, Role, sample_of
from conformance.models.onnx import inference
from conformance.models.onnx.inference import OnnxValue, completed, declared_value, either, outputs_of
from conformance.models.onnx.ops import ONNX_DOMAINS, changes_nothing, gives_positions, model_nodes


@dataclass(frozen=True)
class _Scope:
    opsets: dict[str, int]
    values: ChainMap[str, OnnxValue] = field(default_factory=ChainMap)
    path: str = ""  # the nodes that lead here
    region: str = ""  # as `path`, without the calls, which runtimes inline
    attributes: Mapping[str, AttributeProto] = field(default_factory=dict)  # of the function being called
    calling: tuple[FunctionProto, ...] = ()


def graph_of_model(model: ModelProto, folder: Path, dynamic: DynamicSizes, *, weights: bool) -> ModelGraph:
    walk = _Walk(model, folder, dynamic)
    constants = {tensor.name for tensor in model.graph.initializer}
    inputs = [
        OnnxValue() if info.name in constants else declared_value(info.type, dynamic, is_model_input=True)
        for info in model.graph.input
    ]
    dynamic.check_chosen()
    walk.graph(model.graph, inputs, _Scope(_opsets(model.opset_import)))
    walk.found.inputs = [info.name for info in model.graph.input if info.name not in constants]
    if weights:
        walk.read_weights()
    return walk.found


def _opsets(imports: Iterable[OperatorSetIdProto]) -> dict[str, int]:
    return {"" if entry.domain in ONNX_DOMAINS else str(entry.domain): entry.version for entry in imports}


class _Walk:
    """Collects the nodes of a model, inferring its values one by one."""

    def __init__(self, model: ModelProto, folder: Path, dynamic: DynamicSizes) -> None:
        self.found = ModelGraph()
        self._stored: dict[str, TensorProto] = {}
        self._folder, self._dynamic = folder, dynamic
        self._functions = {(item.domain, item.name, item.overload): item for item in model.functions}

    def graph(self, graph: GraphProto, inputs: Sequence[OnnxValue], outer: _Scope) -> list[OnnxValue]:
        scope = replace(outer, values=outer.values.new_child(), region=outer.path)
        stored = {tensor.name for tensor in graph.initializer}
        for position, info in enumerate(graph.input):
            given = inputs[position] if position < len(inputs) else OnnxValue()
            value = completed(given, declared_value(info.type, self._dynamic))
            if info.name not in stored:
                self._define(
                    info.name, replace(value, lost_at=value.lost_at or f"the input {info.name}"), scope
                )
        for tensor in graph.initializer:
            self._define(tensor.name, inference.value_of_tensor(tensor, self._folder), scope)
        for sparse in graph.sparse_initializer:
            shape = tuple((size, size) for size in sparse.dims)
            self._define(sparse.values.name, OnnxValue(sparse.values.data_type, shape, constant=True), scope)
        self._nodes(graph.node, [*graph.value_info, *graph.output], scope)
        outputs = [scope.values.get(info.name, OnnxValue()) for info in graph.output]
        self.found.outputs += [value.key for value in outputs if value.key]
        return outputs

    def _nodes(self, nodes: Iterable[NodeProto], infos: Iterable[ValueInfoProto], scope: _Scope) -> None:
        stated = {info.name: info.type for info in infos}
        for position, written in enumerate(nodes):
            node = _with_attributes(written, scope.attributes)
            own_name = str(node.name or f"{node.op_type}_{position}")
            name = f"{scope.path}/{own_name.lstrip('/')}" if scope.path else own_name
            for arg in node.input:
                if arg not in scope.values:
                    self._define(arg, OnnxValue(lost_at=f"the undefined {arg!r}"), scope)
            inputs = [scope.values[arg] for arg in node.input]
            is_call = (node.domain, node.op_type, node.overload) in self._functions
            outputs = self._outputs(node, name, inputs, scope)
            lost = (v.lost_at for arg, v in zip(node.input, inputs, strict=True) if arg and not v.typed)
            lost_at = next(lost, f"{name} ({node.op_type})")
            aliases = outputs if is_call else inputs[:1] if changes_nothing(node, inputs) else []
            made = []
            for slot, out in enumerate(node.output):
                if slot < len(aliases) and aliases[slot].typed:
                    scope.values[out] = aliases[slot]
                elif out:
                    value = outputs[slot] if slot < len(outputs) else OnnxValue()
                    if out in stated:
                        value = completed(value, declared_value(stated[out], self._dynamic))
                    is_position = gives_positions(node, slot, inputs)
                    value = value if value.typed else replace(value, lost_at=lost_at)
                    self._define(out, value, scope, is_position=is_position)
                    made.append(scope.values[out].key)
            if made and node.op_type != "Constant":
                while inputs and not node.input[len(inputs) - 1]:  # an empty name leaves an input out
                    inputs.pop()
                args = tuple(value.key for value in inputs)
                foreign = ModelNode(name, str(node.op_type), args, tuple(made), region=scope.region)
                opset = scope.opsets.get("", 0)
                self.found.nodes += [foreign] if is_call else model_nodes(node, foreign, inputs, opset)

    def _outputs(self, node: NodeProto, name: str, inputs: list[OnnxValue], scope: _Scope) -> list[OnnxValue]:
        if function := self._functions.get((node.domain, node.op_type, node.overload)):
            return self._call(function, node, inputs, replace(scope, path=name))
        if any(attribute.HasField("g") or attribute.graphs for attribute in node.attribute):
            return self._control_flow(node, inputs, replace(scope, path=name))
        if node.domain in ONNX_DOMAINS and node.op_type == "Constant" and node.attribute:
            return [self._constant(node.attribute[0])]
        if node.domain == "ai.onnx":
            node.domain = ""
        return outputs_of(node, inputs, scope.opsets)

    def _constant(self, attribute: AttributeProto) -> OnnxValue:
        if attribute.name == "value":
            return inference.value_of_tensor(attribute.t, self._folder)
        if attribute.name == "sparse_value":
            shape = tuple((size, size) for size in attribute.sparse_tensor.dims)
            return OnnxValue(attribute.sparse_tensor.values.data_type, shape, constant=True)
        numbers: dict[str, Array] = {
            "value_int": np.array(attribute.i, np.int64),
            "value_ints": np.array(attribute.ints, np.int64),
            "value_float": np.array(attribute.f, np.float32),
            "value_floats": np.array(attribute.floats, np.float32),
        }
        if attribute.name not in numbers:
            return OnnxValue(TensorProto.STRING)
        return inference.value_of_tensor(numpy_helper.from_array(numbers[attribute.name]), self._folder)

    def _call(
        self, function: FunctionProto, node: NodeProto, inputs: list[OnnxValue], at: _Scope
    ) -> list[OnnxValue]:
        if any(function is caller for caller in at.calling):
            problem = f"the function {function.name} calls itself"
            self.found.nodes.append(
                ModelNode(at.path, function.name, (), (), Role.UNDER_TEST, problem=problem)
            )
            return []
        scope = _Scope(
            at.opsets | _opsets(function.opset_import),
            ChainMap(dict(zip(function.input, inputs, strict=False))),
            at.path,
            at.region,
            {attribute.name: attribute for attribute in (*function.attribute_proto, *node.attribute)},
            (*at.calling, function),
        )
        self._nodes(function.node, function.value_info, scope)
        return [scope.values.get(name, OnnxValue()) for name in function.output]

    def _control_flow(self, node: NodeProto, inputs: list[OnnxValue], at: _Scope) -> list[OnnxValue]:
        attributes = {attribute.name: attribute for attribute in node.attribute}
        if node.op_type == "Loop" and "body" in attributes:
            return self._loop(attributes["body"].g, inputs[2:], at)
        if node.op_type == "Scan" and {"body", "num_scan_inputs"} <= attributes.keys():
            return self._scan(attributes, inputs, at)
        results = {
            key: self.graph(graph, [], replace(at, path=f"{at.path}/{key}"))
            for key, attribute in attributes.items()
            for graph in ([attribute.g] if attribute.HasField("g") else attribute.graphs)
        }
        if node.op_type != "If" or not inputs or results.keys() != {"then_branch", "else_branch"}:
            return []
        truths = {bool(array.all()) for array in inputs[0].data or ()}
        if len(truths) == 1:
            return [
                value.at_run_time() for value in results["then_branch" if True in truths else "else_branch"]
            ]
        return list(map(either, *results.values()))

    def _loop(self, body: GraphProto, initial: list[OnnxValue], at: _Scope) -> list[OnnxValue]:
        counters = [OnnxValue(TensorProto.INT64, ()), OnnxValue(TensorProto.BOOL, ())]
        carried = [value.at_run_time() for value in initial]
        nodes_before = len(self.found.nodes)
        outputs = self.graph(body, [*counters, *carried], at)[1:]
        settled = [either(a, b) if b.typed else a for a, b in zip(carried, outputs, strict=False)]
        if [value.shape for value in settled] != [value.shape for value in carried]:
            # A carried value changes shape, so what the first iteration showed doesn't hold.
            del self.found.nodes[nodes_before:]
            outputs = self.graph(body, [*counters, *settled], at)[1:]
        return [*settled, *(_stacked(value, 0, None) for value in outputs[len(carried) :])]

    def _scan(
        self, attributes: dict[str, AttributeProto], inputs: list[OnnxValue], at: _Scope
    ) -> list[OnnxValue]:
        if at.opsets.get("", 0) < 9:  # its inputs had a batch axis, so go by what the body states
            self.graph(attributes["body"].g, [], at)
            return []
        states = len(inputs) - attributes["num_scan_inputs"].i
        in_axes, out_axes = (
            dict(enumerate(attributes.get(key, AttributeProto()).ints))
            for key in ("scan_input_axes", "scan_output_axes")
        )
        slices, length = [], None
        for position, value in enumerate(inputs[states:]):
            dims = list(value.shape or ())
            if dims:
                length = dims.pop(in_axes.get(position, 0) % len(dims))
            slices.append(OnnxValue(value.elem_type, tuple(dims) if value.shape else None))
        carried = [value.at_run_time() for value in inputs[:states]]
        scanned = self.graph(attributes["body"].g, [*carried, *slices], at)[states:]
        return [*carried, *(_stacked(value, out_axes.get(i, 0), length) for i, value in enumerate(scanned))]

    def _define(self, name: str, value: OnnxValue, scope: _Scope, *, is_position: bool = False) -> None:
        """Names a value in its scope, and enters it in the graph under a key that no other value has."""
        key = f"{scope.path}/{name}" if scope.path else name
        while key in self.found.values:
            key += "'"
        scope.values[name] = replace(value, key=key)
        dtype = _dtype(value.elem_type) if value.elem_type else None
        problem = ""
        if value.container:
            problem = "it is invalid: an input is not a tensor"
        elif dtype is None or value.shape is None:
            problem = f"an input's {'rank' if dtype else 'type'} is unknown, from {value.lost_at} on"
        shape = None if value.shape is None else tuple(dim and self._dynamic.dim(dim) for dim in value.shape)
        values = value.data[0] if value.data else None
        self.found.values[key] = ModelValue(dtype, shape, value.constant, values, None, is_position, problem)
        if value.stored is not None:
            self._stored[key] = value.stored

    def read_weights(self) -> None:
        """Adds a sample of each stored tensor that a gather or select reads."""
        read = {arg for node in self.found.nodes if node.role is Role.UNDER_TEST for arg in node.args}
        for key in read & self._stored.keys():
            if (weights := inference.weights_of(self._stored[key], self._folder)) is not None:
                self.found.values[key] = replace(self.found.values[key], weights=sample_of(weights))


def _dtype(elem_type: int) -> str:
    if elem_type == TensorProto.STRING or elem_type not in helper.get_all_tensor_dtypes():
        return "string" if elem_type == TensorProto.STRING else f"number {elem_type}"
    return str(helper.tensor_dtype_to_np_dtype(elem_type).name)


def _stacked(value: OnnxValue, axis: int, length: SizePair | None) -> OnnxValue:
    """Returns the type of a loop's outputs once they are stacked along `axis`."""
    if value.shape is None:
        return OnnxValue(value.elem_type)
    axis %= len(value.shape) + 1
    return OnnxValue(value.elem_type, (*value.shape[:axis], length, *value.shape[axis:]))


def _with_attributes(node: NodeProto, given: Mapping[str, AttributeProto]) -> NodeProto:
    """Returns the node with the calling node's attributes in place of its references to them."""
    if not any(attribute.ref_attr_name for attribute in node.attribute):
        return node
    bound = NodeProto()
    bound.CopyFrom(node)
    del bound.attribute[:]
    for attribute in node.attribute:
        source = given.get(attribute.ref_attr_name) if attribute.ref_attr_name else attribute
        if source is not None:
            bound.attribute.append(source)
            bound.attribute[-1].name = attribute.name
    return bound
