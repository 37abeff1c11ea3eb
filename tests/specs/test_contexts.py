from pathlib import Path

import numpy as np
import pytest

from conformance.core.expectation import Answer
from conformance.ops import oracle
from conformance.specs import SpecError, cases_of
from conformance.specs.contexts import CONTEXTS

TABLE = {"dtype": "float32", "values": [[1, 2, 3], [4, 5, 6], [7, 8, 9]]}
ROWS = {"dtype": "int64", "values": [[2, -3]]}
PICKED = np.array([[[7, 8, 9], [1, 2, 3]]])


def gather(context, data=TABLE, indices=ROWS, **more):
    inputs = {"data": data, "indices": indices}
    return cases_of({"name": "a", "op": "onnx.Gather", "inputs": inputs, "context": context} | more, "spec")


def answer(context):
    [case] = gather(context)
    return oracle.expect(case.program).values


def test_every_context_gives_a_program_of_its_own_with_an_answer():
    matrix = {"context": {"generate": "contexts"}, "data": [[4], [5, 1, 3]], "indices": [[3], [1, 2]]}
    data, indices = {"shape": "$data", "dtype": "float32"}, {"shape": "$indices", "dtype": "int64"}
    cases = gather("$context", data, indices, matrix=matrix)
    assert {case.axes["context"] for case in cases} == set(CONTEXTS)
    assert all(isinstance(oracle.expect(case.program), Answer) for case in cases)
    largest = [case for case in cases if (case.axes["data"], case.axes["indices"]) == ("5x1x3", "1x2")]
    assert len({repr(case.program.steps) for case in largest}) == len(largest)


@pytest.mark.parametrize(
    "context",
    [
        *(f"{op}-before" for op in ("add", "neg", "cast", "transpose", "reshape", "concat", "concat-last")),
        *(f"{op}-indices" for op in ("add", "neg", "cast", "transpose", "reshape", "unsqueeze", "concat")),
    ],
)
def test_literal_values_arrive_at_the_op_as_written(context):
    [case] = gather(context)
    assert len(case.program.steps) == 2
    assert answer(context).tolist() == PICKED.tolist()


@pytest.mark.parametrize(
    ("context", "expected"),
    [
        ("alone", PICKED),
        ("add-after", PICKED + 3),
        ("sum-after", PICKED.sum(0)),
        ("max-after", PICKED.max(-1)),
        ("transpose-after", PICKED.transpose(1, 2, 0)),
        ("vmap-last", np.stack([PICKED, PICKED])),
        (["neg-after", "add-after", "reshape-after"], 3 - PICKED.ravel()),
    ],
)
def test_the_result(context, expected):
    assert answer(context).tolist() == expected.tolist()


@pytest.mark.parametrize(("pattern", "indices"), [("in_range", [2, 3, 4]), ("negative", [-3, -2, -1])])
def test_a_range_follows_the_pattern(pattern, indices):
    data = {"shape": [5], "dtype": "int32", "values": "iota"}
    [case] = gather("range-indices", data, {"shape": [3], "dtype": "int64", "values": pattern})
    assert oracle.expect(case.program.up_to(0)).values.tolist() == indices


def test_arithmetic_after_a_fill_stays_defined():
    inputs = {"a": TABLE, "indices": {"dtype": "int32", "values": [3]}}
    entry = {"name": "a", "op": "jnp.take", "inputs": inputs, "attrs": {"axis": 0}, "context": "add-after"}
    [case] = cases_of(entry, "spec")
    assert oracle.expect(case.program).values.tolist() == [[12, 12, 12]]


def test_a_row_that_does_not_fit_is_left_out():
    cases = gather("transpose-before", {"shape": "$shape", "dtype": "f32"}, matrix={"shape": [[3], [3, 2]]})
    assert [case.id for case in cases] == ["spec/a[shape=3x2]"]


@pytest.mark.parametrize(
    ("context", "more", "message"),
    [
        ("add-aftre", {}, "did you mean 'add-after'?"),
        ({"a": 1}, {}, "expected a context's name"),
        ("unsqueeze-before", {}, "fits no case here: it needs a static axis of size 1"),
        (
            "relu-after",
            {"data": {"shape": [3, 3], "dtype": "f32", "values": "extremes"}},
            "would have no answer",
        ),
        ("add-after", {"expect": {"shape": [1, 2, 3]}}, "a context changes the answer"),
        ("add-after", {"attrs": {"axis": 2}}, "onnx.Gather must refuse this program"),
        (["neg-after"] * 70, {}, "limit of 64 steps"),
    ],
)
def test_mistakes(context, more, message):
    with pytest.raises(SpecError) as raised:
        gather(context, **more)
    assert message in str(raised.value)


def test_the_manual_names_every_context():
    manual = (Path(__file__).parents[2] / "docs/specs.md").read_text(encoding="utf-8")
    assert [name for name in CONTEXTS if f"`{name}`" not in manual] == []
