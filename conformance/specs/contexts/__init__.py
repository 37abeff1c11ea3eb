"""An entry's `context`: the steps that are put around its gather or select.

From Python, give `specs.cases_of` an entry whose `context` is one of CONTEXTS, or a matrix axis of them. A
context that fits no row is a SpecError.
"""

from collections.abc import Callable, Sequence
from functools import partial

from conformance.core.expectation import Undefined
from conformance.core.program import Program
from conformance.ops import oracle
from conformance.ops.base import Unmodelled
from conformance.specs import limits
from conformance.specs.contexts import after, before
from conformance.specs.contexts.editor import DoesNotFit, ProgramEditor, need
from conformance.specs.inputs import InputSpec
from conformance.specs.steps import ProgramSpec
from conformance.specs.values.index_inputs import index_spaces_of
from conformance.specs.yaml.nodes import Node
from conformance.specs.yaml.validation import choice

Context = Callable[[ProgramEditor], None]
_InputRewrite = Callable[[ProgramEditor, InputSpec], None]
_ORDINARY = (None, "distinct", "in_range")  # patterns that are made to suit the steps


def _data(rewrite: _InputRewrite) -> Context:
    """Returns a context that rewrites each input that the data comes from."""

    def context(editor: ProgramEditor) -> None:
        for item in editor.data():
            rewrite(editor, item)

    return context


def _indices(rewrite: _InputRewrite) -> Context:
    """Returns a context that rewrites each input that the indices come from."""

    def context(editor: ProgramEditor) -> None:
        for item in {item.name: item for item in editor.indices().values()}.values():
            rewrite(editor, item)

    return context


def _around(rewrite: _InputRewrite, then: Context) -> Context:
    def context(editor: ProgramEditor) -> None:
        _data(rewrite)(editor)
        then(editor)

    return context


def _range_data(editor: ProgramEditor) -> None:
    before.range_of(editor, editor.data()[0], start=5, delta=3)


def _range_indices(editor: ProgramEditor) -> None:
    """Makes the indices a Range up to the axis's end: from the front, or from behind for `negative`."""
    types = editor.types()
    spaces = index_spaces_of(editor.main_step.to_step(), types)
    for position, item in editor.indices().items():
        size, extent = types[item.name].size, min(spaces[position].extents, default=0)
        need(size <= extent and item.dtype != "bool", "integer indices, no more than there are positions")
        starts = {None: extent - size, "in_range": extent - size, "negative": -size}
        before.range_of(editor, item, start=starts.get(item.pattern, extent - size + 1), delta=1)


CONTEXTS: dict[str, Context] = {
    "alone": lambda editor: None,
    "add-before": _data(before.add),
    "neg-before": _data(before.neg),
    "relu-before": _data(before.relu),
    "cast-before": _data(before.cast_data),
    "scale-before": _data(partial(before.dequantise, axis=-1, zero_point=False)),
    "dequantise-before": _data(partial(before.dequantise, axis=0, zero_point=True)),
    "transpose-before": _data(before.transpose),
    "reshape-before": _data(before.reshape),
    "unsqueeze-before": _data(before.unsqueeze),
    "concat-before": _data(partial(before.concat, first=True)),
    "concat-last-before": _data(partial(before.concat, first=False)),
    "gather-before": _data(before.gather),
    "select-before": _data(before.select),
    "range-data": _range_data,
    "shape-data": lambda editor: before.shape_of(editor, editor.data()[0]),
    "add-indices": _indices(before.add),
    "neg-indices": _indices(before.neg),
    "cast-indices": _indices(before.cast_indices),
    "transpose-indices": _indices(before.transpose),
    "reshape-indices": _indices(before.reshape),
    "unsqueeze-indices": _indices(before.unsqueeze),
    "concat-indices": _indices(partial(before.concat, first=True)),
    "range-indices": _range_indices,
    "add-after": after.add,
    "residual-after": after.residual,
    "mul-after": after.mul,
    "neg-after": partial(after.unary, op="onnx.Neg"),
    "relu-after": partial(after.unary, op="onnx.Relu"),
    "cast-after": after.cast,
    "sum-after": partial(after.reduce, op="onnx.ReduceSum", axis=0),
    "max-after": partial(after.reduce, op="onnx.ReduceMax", axis=-1),
    "transpose-after": after.transpose,
    "reshape-after": after.reshape,
    "unsqueeze-after": after.unsqueeze,
    "squeeze-after": after.squeeze,
    "transpose-around": _around(before.transpose, after.transpose),
    "reshape-around": _around(before.reshape, after.reshape),
    "twice": partial(after.twice, same_indices=False),
    "twice-same": partial(after.twice, same_indices=True),
    "siblings": partial(after.siblings, joined=False),
    "siblings-concat": partial(after.siblings, joined=True),
    "vmap": partial(after.vmap, data_axis=0, index_axis=0),
    "vmap-data": partial(after.vmap, data_axis=0, index_axis=None),
    "vmap-indices": partial(after.vmap, data_axis=None, index_axis=0),
    "vmap-last": partial(after.vmap, data_axis=-1, index_axis=0),
}


def read_context(node: Node) -> tuple[str, ...]:
    """Returns the names of the contexts to apply, in order."""
    written = node.value if isinstance(node.value, list) else [node]
    if not all(isinstance(one.value, str) for one in written):
        raise node.mismatch("a context's name, such as add-after, or a list of them")
    names = [choice(one, "context", tuple(CONTEXTS)) for one in written]
    return tuple(name for name in names if name != "alone")


def in_context(names: Sequence[str], spec: ProgramSpec, node: Node) -> ProgramSpec:
    """Returns the program, whose types must be valid, with the contexts applied. Raises DoesNotFit."""
    editor = ProgramEditor(spec, node)
    try:
        for name in names:
            CONTEXTS[name](editor)
            need(len(editor.steps) <= limits.STEPS, f"more than the limit of {limits.STEPS} steps")
        editor.types()
    except Unmodelled as error:
        raise DoesNotFit(str(error)) from None
    return ProgramSpec(tuple(editor.steps), tuple(editor.inputs.values())).without_unused()


def check_defined(program: Program, own: ProgramSpec) -> None:
    """Raises DoesNotFit if a context's step has no answer, as Relu has none for NaN."""
    ordinary = all(item.literal is None and item.pattern in _ORDINARY for item in own.inputs)
    if ordinary or sum(item.tensor.size for item in program.inputs) > limits.ELEMENTS_EVALUATED:
        return
    found = oracle.expect(program)
    if isinstance(found, Undefined) and program.steps[found.step].out not in {step.out for step in own.steps}:
        raise DoesNotFit(f"{found.op} would have no answer: {found.breaches[0]}")
