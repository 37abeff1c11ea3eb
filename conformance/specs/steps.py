"""An entry's `op` and `attrs`, or its `steps`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from conformance.core.program import Step
from conformance.ops import registry
from conformance.ops.base import Op
from conformance.specs import limits
from conformance.specs.inputs import InputSpec
from conformance.specs.schema import StepSchema
from conformance.specs.yaml.nodes import Node
from conformance.specs.yaml.problems import Problems, SpecError, near_miss, unknown
from conformance.specs.yaml.validation import key_problems, validated

RESULT = "output"
# What the names of the ops that write by index contain, in lower case and without underscores.
_SCATTERS = ("scatter", "dynamicupdate", "indexput", "putalongaxis")


@dataclass(frozen=True, eq=False)
class Call:
    """What a step applies, before its args are known."""

    op: Op[Any]
    attrs: Any
    vmap: tuple[int | None, ...] | None


@dataclass(frozen=True)
class StepSpec:
    """A step as its spec gives it, with the node at which to report its problems."""

    call: Call
    args: tuple[str, ...]
    out: str
    node: Node = field(compare=False)

    def to_step(self) -> Step:
        return Step(self.call.op.name, self.args, self.call.attrs, self.out, self.call.vmap)


@dataclass(frozen=True)
class ProgramSpec:
    """A program as its spec gives it, before any values are generated."""

    steps: tuple[StepSpec, ...]
    inputs: tuple[InputSpec, ...]

    def without_unused(self) -> "ProgramSpec":
        """Returns only the steps and inputs that the result depends on."""
        needed = {self.steps[-1].out}
        for step in reversed(self.steps):
            if step.out in needed:
                needed.update(step.args)
        return ProgramSpec(
            tuple(step for step in self.steps if step.out in needed),
            tuple(item for item in self.inputs if item.name in needed),
        )


def read_op(node: Node) -> Op[Any]:
    if not isinstance(node.value, str):
        raise node.mismatch("an op's name")
    if op := registry.find_op(node.value):
        return op
    if any(word in node.value.lower().replace("_", "") for word in _SCATTERS):
        raise node.error(
            f"{node.describe()} is a scatter, and scatter isn't covered: only gathers and selects are"
        )
    by_last_part = {name.rpartition(".")[2]: name for name in reversed(registry.OPS)}
    if "." not in node.value and (meant := near_miss(node.value, by_last_part)):
        raise node.error(f"unknown op {node.describe()}; did you mean {by_last_part[meant]!r}?")
    raise node.error(unknown("op", node.value, registry.OPS))


def read_call(holder: Node) -> Call:
    """Returns the `op`, `attrs` and `vmap` of an entry or a step. Equal rows get the same object."""
    op_node = holder.at("op")
    attrs = holder.get("attrs") or op_node.derive(_no_attrs)
    return op_node.derive(_call, attrs, holder.get("vmap"))


def _no_attrs(op_node: Node) -> Node:
    return replace(op_node.holding({}), key=f"{op_node.key.removesuffix('op')}attrs")


def _call(op_node: Node, attrs: Node, vmap: Node | None) -> Call:
    op = read_op(op_node)
    axes = None if vmap is None else vmap.sequence("a list of `in_axes`, one for each arg")
    for axis in axes or ():
        if axis.value is not None and type(axis.value) is not int:
            raise axis.mismatch("an axis or null")
    return Call(op, validated(attrs, op.Attrs), None if axes is None else tuple(axis.value for axis in axes))


def check_input_names(inputs: Node, op: Op[Any]) -> None:
    required = op.params[: len(op.params) - op.optional]
    if found := key_problems(inputs, f"{op.name} input", op.params, required):
        raise SpecError(*found)


def short_form(entry: Node, groups: Mapping[str, Sequence[InputSpec]]) -> ProgramSpec:
    """Reads an entry that has one `op`. Its inputs go by the op's own names, in the op's order."""
    call = read_call(entry)
    op = call.op
    inputs: list[InputSpec] = []
    for param in op.params:
        members = groups.get(param, ())
        if not members and param in op.params[: len(op.params) - op.optional]:
            raise entry.at("inputs").at(param).error("needs at least one input")
        if op.variadic and param == op.params[-1]:
            inputs += [replace(member, name=f"{param}[{i}]") for i, member in enumerate(members)]
        elif members and members[0].name != param:
            raise entry.at("inputs").at(param).error(f"{op.name} takes one {param}, not a list or a `count`")
        else:
            inputs += members
    step = _step_spec(call, tuple(item.name for item in inputs), RESULT, entry)
    return ProgramSpec((step,), tuple(inputs))


def read_calls(steps: Node) -> list[Call]:
    nodes = steps.sequence("a list of steps")
    if not 1 <= len(nodes) <= limits.STEPS:
        raise steps.error(f"expected from 1 to {limits.STEPS} steps, got {len(nodes)}")
    problems = Problems()
    calls = []
    for node in nodes:
        with problems.collecting():
            validated(node, StepSchema)
        with problems.collecting():
            if isinstance(node.value, dict) and isinstance(node.at("op").value, str):
                calls.append(read_call(node))
    problems.raise_any()
    return calls


def long_form(steps: Node, groups: Mapping[str, Sequence[InputSpec]]) -> ProgramSpec:
    """Reads an entry that has `steps`. An arg that names a list of inputs stands for them all."""
    meanings = {key: [member.name for member in members] for key, members in groups.items()}
    for key, members in groups.items():
        for member in members:
            if member.name != key and member.name in groups:
                raise member.node.error(f"two inputs are named {member.name}")
            meanings[member.name] = [member.name]
    problems = Problems()
    specs = []
    for node, call in zip(steps.value, steps.derive(read_calls), strict=True):
        undefined = [arg for arg in node.at("args").value if arg.value not in meanings]
        problems.add(
            *(arg.problem(unknown("input or earlier `out`", arg.value, meanings)) for arg in undefined)
        )
        args = [name for arg in node.at("args").value for name in meanings.get(arg.value, [arg.value])]
        out = _out(node, node is steps.value[-1], meanings, problems)
        meanings[out] = [out]
        with problems.collecting():
            specs.append(_step_spec(call, tuple(args), out, node))
    problems.raise_any()
    return ProgramSpec(tuple(specs), tuple(member for members in groups.values() for member in members))


def _out(node: Node, last: bool, taken: Mapping[str, object], problems: Problems) -> str:
    """Returns the name of a step's result. Only the last step may leave it out."""
    out = validated(node, StepSchema).out
    if out is None:
        if not last:
            problems.add(node.problem("needs `out`, the name by which later steps use its result"))
        out = RESULT
        while out in taken:
            out += "_"
    elif out in taken:
        problems.add(node.at("out").problem(f"{out!r} already names an input or an earlier `out`"))
    return out


def _step_spec(call: Call, args: tuple[str, ...], out: str, node: Node) -> StepSpec:
    op = call.op
    if not op.takes(len(args)):
        wanted = f"{', '.join(op.params)}{', ...' if op.variadic else ''}"
        raise node.at("args").error(f"{op.name} takes ({wanted}), got {len(args)} args", "count")
    if call.vmap is not None and len(call.vmap) != len(args):
        raise node.at("vmap").error(f"expected an axis or null for each of the {len(args)} args", "count")
    return StepSpec(call, args, out, node)
