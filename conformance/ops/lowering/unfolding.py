"""A program with each foreign gather or select replaced by the steps of its lowering."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

import numpy as np

from conformance.core.graph import Node
from conformance.core.program import Input, Program, Step, own_symbol
from conformance.core.tensor import Array, Tensor
from conformance.ops.editing import fresh_name
from conformance.ops.lowering import graphs
from conformance.ops.lowering.portable import PORTABLE, step_name
from conformance.ops.oracle import infer_until_invalid
from conformance.ops.registry import FAMILY, OPS, plain_op

# The dialects whose plain ops take the same arguments as the portable ones.
PLAIN_DIALECTS = ("onnx", "openvino")

# The neighbour that lowers to each of these portable ops, with the same args and attributes.
_NEIGHBOURS = {
    "unsqueeze": "onnx.Unsqueeze",
    "squeeze": "onnx.Squeeze",
    "transpose": "onnx.Transpose",
    "concat": "onnx.Concat",
    "reduce_max": "onnx.ReduceMax",
    "add": "onnx.Add",
    "sub": "onnx.Sub",
    "mul": "onnx.Mul",
    "less": "onnx.Less",
    "cast": "onnx.Cast",
}


def is_foreign(step: Step, dialects: Collection[str]) -> bool:
    """Returns whether a target of these dialects gets the step through our lowering."""
    if step.op not in FAMILY:
        return False
    return not graphs.is_native(step, dialects) or (step.vmap is not None and "jax" not in dialects)


def unfolded(program: Program, dialects: Collection[str]) -> Program:
    """Returns the program in ops that a target has itself."""
    tensors, _ = infer_until_invalid(program)
    writer = _Writer(program, dialects)
    for step in program.steps:
        if is_foreign(step, dialects) and step.out in tensors:
            writer.unfold(step, tensors)
        else:
            writer.steps.append(step)
    return writer.program()


def in_other_ops(program: Program, step: Step, dialects: Collection[str]) -> Iterator[Program]:
    """Yields the program with one of a target's own gathers or selects written in others of its ops."""
    tensors, _ = infer_until_invalid(program)
    for avoiding in (False, True):
        writer = _Writer(program, dialects, avoids_gather=avoiding)
        for each in program.steps:
            if each is step:
                writer.unfold(step, tensors, natively=False)
            else:
                writer.steps.append(each)
        yield writer.program()


def as_neighbour(step: Step) -> Step:
    """Returns a portable step as the neighbour that lowers to the same node, if there is one."""
    portable = PORTABLE.get(step.op)
    if portable is None or portable.op not in _NEIGHBOURS:
        return step
    op = OPS[_NEIGHBOURS[portable.op]]
    return replace(step, op=op.name, attrs=op.Attrs(**step.attrs.model_dump(exclude_none=True)))


class _Writer:
    """Collects inputs and steps. A size is an int64 vector of one element."""

    def __init__(self, program: Program, dialects: Collection[str], *, avoids_gather: bool = False) -> None:
        self.inputs, self.steps = list(program.inputs), list[Step]()
        self._program, self._dialects, self._avoids_gather = program, dialects, avoids_gather
        self._taken = {*(item.name for item in program.inputs), *(step.out for step in program.steps)}

    def program(self) -> Program:
        return Program(tuple(self.inputs), tuple(self.steps)).up_to(len(self.steps) - 1)

    def unfold(self, step: Step, tensors: Mapping[str, Tensor], *, natively: bool = True) -> None:
        args = tuple(self._as_input(name, tensors[name]) for name in dict.fromkeys(step.args))
        graph = graphs.lower(Program(args, (step,)), self._dialects if natively else ())
        fed = [item.name for item in args if not item.constant]
        names = {value.name: name for value, name in zip(graph.inputs, fed, strict=True)}
        for value, array in graph.constants.items():
            own = (item.name for item in args if item.constant and item.tensor.values is array)
            names[value.name] = next(own, None) or self._constant(array)
        for node in graph.nodes:
            names[node.result.name] = self._write(node, [names[arg.name] for arg in node.args], step)
        if not self.steps or self.steps[-1].out != names[graph.result.name]:
            self._step(step_name("identity"), [names[graph.result.name]])
        self.steps[-1] = replace(self.steps[-1], out=step.out)

    def _as_input(self, name: str, tensor: Tensor) -> Input:
        is_dynamic = not all(item.is_static for item in self._program.inputs)
        axes = {axis: own_symbol(name, axis) for axis in range(tensor.rank) if is_dynamic}
        return self._program.input(name) or Input(name, Tensor.of(tensor.values), dynamic=axes)

    def _write(self, node: Node, args: list[str], origin: Step) -> str:
        """Adds the steps for a node, and returns the name of their result."""
        attrs = {key: value for key, value in node.attrs.items() if value is not None}
        dialect = next((each for each in PLAIN_DIALECTS if each in self._dialects), "")
        if node.native:
            return self._step(origin.op, args, **vars(origin.attrs))
        if self._avoids_gather and node.op == "gather" and (by_tuples := plain_op("gather_nd", dialect)):
            return self._gather_by_tuples(node, args, by_tuples.name)
        if own := plain_op(node.op, dialect):
            return self._step(own.name, args, **attrs)
        match node.op:
            case "where":
                condition, x, y = (self._broadcast(arg, node.result.sizes) for arg in args)
                return self._step("jax.lax.select_n", [condition, y, x])
            case "size":
                return self._step("onnx.Shape", args, start=attrs["axis"], end=attrs["axis"] + 1)
            case "size_product":
                factor = self._integers([attrs["factor"]])
                return reduce(lambda a, b: self._step(step_name("mul"), [a, b]), args, factor)
            case "sizes":
                return self._shape(node, args)
            case "iota":
                limit = self._step("onnx.Squeeze", [self._shape(node, args)], axes=(0,))
                return self._step("onnx.Range", [self._integers(0), limit, self._integers(1)])
            case "reshape":
                return self._step("onnx.Reshape", [args[0], self._shape(node, args[1:])], allowzero=True)
            case "broadcast" if args[1:]:
                return self._step("onnx.Expand", [args[0], self._shape(node, args[1:])])
            case "cast":
                attrs["to"] = node.result.dtype
        is_integer = all(
            value.dtype[0] in "iu" or value.dtype == "bool" for value in (*node.args, node.result)
        )
        portable = step_name(node.op) in PORTABLE and (is_integer or node.op not in _NEIGHBOURS)
        return self._step(step_name(node.op) if portable else _NEIGHBOURS[node.op], args, **attrs)

    def _gather_by_tuples(self, node: Node, args: list[str], op: str) -> str:
        """Adds a gather as a GatherND of one-element tuples, with the axis moved to the front and back."""
        (data, indices), axis = node.args, node.attrs["axis"]
        table, tuples = args[0], self._step("onnx.Unsqueeze", [args[1]], axes=(indices.rank,))
        if not axis:
            return self._step(op, [table, tuples])
        table = self._step("onnx.Transpose", [table], perm=(axis, *range(axis), *range(axis + 1, data.rank)))
        picked, end = self._step(op, [table, tuples]), indices.rank + axis
        perm = (*range(indices.rank, end), *range(indices.rank), *range(end, node.result.rank))
        return self._step("onnx.Transpose", [picked], perm=perm)

    def _broadcast(self, name: str, shape: Sequence[int]) -> str:
        return self._step(step_name("broadcast"), [name], shape=tuple(shape))

    def _shape(self, node: Node, sizes: Sequence[str]) -> str:
        if not sizes:
            return self._integers(node.attrs["shape"])
        remaining = iter(sizes)
        parts = [next(remaining) if size is None else self._integers([size]) for size in node.attrs["shape"]]
        return self._step("onnx.Concat", parts, axis=0) if parts[1:] else parts[0]

    def _integers(self, values: Any) -> str:
        return self._constant(np.array(values, np.int64))

    def _constant(self, array: Array) -> str:
        self.inputs.append(Input(self._name("c"), Tensor.of(array), constant=True))
        return self.inputs[-1].name

    def _step(self, op: str, args: Sequence[str], /, **attrs: Any) -> str:
        contract = PORTABLE.get(op) or OPS[op]
        self.steps.append(Step(op, tuple(args), contract.Attrs(**attrs), self._name("v")))
        return self.steps[-1].out

    def _name(self, stem: str) -> str:
        self._taken.add(name := fresh_name(stem, self._taken))
        return name
