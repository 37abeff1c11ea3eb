"""Other ways to write one step in ONNX's ops, and an ONNX model with such a rewrite in place of a node."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import onnx
from onnx import helper
from onnx.external_data_helper import load_external_data_for_model, uses_external_data

from conformance.core import dtypes
from conformance.core.errors import NotApplicable, UsageError
from conformance.core.graph import Symbol
from conformance.core.program import Input, Program, Step, own_symbol
from conformance.core.tensor import Tensor
from conformance.models.graph import ModelGraph, ModelNode
from conformance.models.onnx.ops import ONNX_DOMAINS
from conformance.ops.lowering import graphs
from conformance.ops.lowering.unfolding import in_other_ops
from conformance.ops.onnx.opsets import LATEST_OPSET
from conformance.ops.oracle import infer_until_invalid
from conformance.ops.registry import FAMILY, OPS
from conformance.targets.onnx.model import build_model

_DIALECTS = ("onnx",)


def rewritten(program: Program, step: Step) -> Iterator[Program]:
    """Yields the program with a step written in other ops, in an order that depends only on the step's op."""
    if step.op in FAMILY:
        yield from in_other_ops(program, step, _DIALECTS)
    elif step.op == "onnx.DequantizeLinear":
        yield from _as_arithmetic(program, step)


def _as_arithmetic(program: Program, step: Step) -> Iterator[Program]:
    tensors, _ = infer_until_invalid(program)
    x, scale, *zero_point = step.args
    if tensors[scale].rank or tensors[x].dtype not in ("int8", "uint8", *dtypes.FOUR_BIT):
        return  # a wider integer might be rounded

    def made(op: str, args: Sequence[str], out: str, **attrs: str) -> Step:
        return Step(op, tuple(args), OPS[op].Attrs(**attrs), out)

    steps = [made("onnx.Cast", [x], f"{step.out}_cast", to=tensors[scale].dtype)]
    for name in zero_point:
        steps.append(made("onnx.Cast", [name], f"{step.out}_offset", to=tensors[scale].dtype))
        steps.append(made("onnx.Sub", [each.out for each in steps], f"{step.out}_centred"))
    steps.append(made("onnx.Mul", [steps[-1].out, scale], step.out))
    position = program.steps.index(step)
    yield replace(program, steps=(*program.steps[:position], *steps, *program.steps[position + 1 :]))


@dataclass(frozen=True)
class Rewrite:
    node: ModelNode
    step: Step  # the node in a trial
    args: list[Tensor]  # what it got there
    choice: int  # which of the ways that `rewritten` yields


def write_rewritten(source: Path, graph: ModelGraph, rewrites: Sequence[Rewrite], out: Path) -> list[Rewrite]:
    """Writes the model with those of the rewrites that suit all its sizes, if any, and returns them."""
    model = onnx.load_model(source, format="protobuf", load_external_data=False)
    opset = next((each.version for each in model.opset_import if each.domain in ONNX_DOMAINS), 0)
    by_result = {each.node.outs[0]: each for each in rewrites}
    nodes, done = [], []
    for node in model.graph.node:
        rewrite = by_result.get(node.output[0]) if node.output else None
        if rewrite and (replacement := _replacement(node, rewrite, graph, min(opset, LATEST_OPSET))):
            nodes += replacement
            done.append(rewrite)
        else:
            nodes.append(node)
    if not done:
        return []
    del model.graph.node[:]
    model.graph.node.extend(nodes)
    is_split = any(map(uses_external_data, model.graph.initializer))
    data = out.with_name(f"{out.name}.data")
    try:
        load_external_data_for_model(model, str(source.parent))
        out.parent.mkdir(parents=True, exist_ok=True)
        if is_split:
            data.unlink(missing_ok=True)  # or ONNX would append to it
        onnx.save_model(model, out, format="protobuf", save_as_external_data=is_split, location=data.name)
    except (OSError, onnx.checker.ValidationError) as error:
        raise UsageError(f"can't write {out}: {error}") from None
    return done


def _replacement(
    node: onnx.NodeProto, rewrite: Rewrite, graph: ModelGraph, opset: int
) -> list[onnx.NodeProto]:
    """Returns nodes that compute the same for inputs of any size, or none if the rewrite can't."""
    names = [f"arg{position}" for position in range(len(rewrite.args))]
    inputs = tuple(
        Input(name, arg, dynamic={axis: own_symbol(name, axis) for axis in range(arg.rank)})
        for name, arg in zip(names, rewrite.args, strict=True)
    )
    alone = Program(inputs, (replace(rewrite.step, args=tuple(names)),))
    if not _keeps_its_sizes(alone, rewrite.node, graph):
        return []
    program = list(rewritten(alone, alone.steps[0]))[rewrite.choice]
    steps = (
        replace(step, attrs=step.attrs.model_copy(update={"opset": opset})) if step.op in FAMILY else step
        for step in program.steps
    )
    lowered = graphs.lower(replace(program, steps=tuple(steps)), _DIALECTS)
    try:
        part = onnx.load_model_from_string(build_model(lowered)).graph
    except NotApplicable:
        return []
    fed = (node.input[names.index(item.name)] for item in program.inputs if not item.constant)
    outer = {value.name: name for value, name in zip(lowered.inputs, fed, strict=True)}
    return _renamed(part, outer | {lowered.result.name: node.output[0]}, rewrite.node.name, node.output[0])


def _keeps_its_sizes(alone: Program, node: ModelNode, graph: ModelGraph) -> bool:
    """Returns whether each size that the lowering builds in is one that the model fixes too."""
    lowered = graphs.lower(alone)
    for value, key in zip(lowered.inputs, node.args, strict=True):
        stated = graph.values[key].shape or ()
        for axis, dim in enumerate(value.shape):
            size = lowered.equals.get(dim) if isinstance(dim, Symbol) else dim
            if isinstance(size, int) and stated[axis : axis + 1] != (size,):
                return False
    return True


def _renamed(part: onnx.GraphProto, outer: Mapping[str, str], name: str, result: str) -> list[onnx.NodeProto]:
    nodes = [helper.make_node("Constant", [], [tensor.name], value=tensor) for tensor in part.initializer]
    nodes += part.node
    for position, node in enumerate(nodes):
        node.name = f"{name}/rewritten/{node.op_type}_{position}"
        for names in (node.input, node.output):
            names[:] = [outer.get(each, f"{result}/rewritten/{each}") if each else "" for each in names]
    return nodes
