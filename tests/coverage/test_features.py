"""The model of features, what counts towards it, and the cases that complete it."""

from pathlib import Path

import pytest

from conformance.specs import load_cases
from conformance.tools.coverage import model
from conformance.tools.coverage.combinations import feature_coverage
from conformance.tools.coverage.generation import generated_files
from tests.builders import array, case, program

DATA = array([[1, 2], [3, 4], [5, 6]])


def legal(op, **wanted):
    return any(wanted.items() <= dict(point.values).items() for point in model.legal_points(op))


@pytest.mark.parametrize(
    ("op", "values", "expected"),
    [
        ("onnx.Gather", {"index_values": "negative", "axis_length": "1"}, True),
        ("onnx.Gather", {"index_values": "out of range"}, False),
        ("openvino.Gather", {"index_values": "out of range", "empty_axis": "indexed"}, True),
        ("jax.numpy.take", {"index_values": "out of range", "empty_axis": "indexed"}, False),
        ("jax.lax.gather", {"mode": "fill", "index_values": "out of range"}, True),
        ("jax.lax.gather", {"mode": "promise_in_bounds", "index_values": "negative"}, False),
        ("onnx.GatherElements", {"index_rank": "0"}, False),
        ("onnx.GatherND", {"index_rank": "0"}, True),
        ("onnx.Gather", {"index_rank": "0", "empty_axis": "indices"}, False),
    ],
)
def test_the_contracts_decide_what_is_legal(op, values, expected):
    assert legal(op, **values) == expected


@pytest.mark.parametrize(
    ("indices", "options", "plain", "small"),
    [
        ([0, 2], {}, 1, 15),  # any four of its six axes
        ([0, -1], {}, 0, 15),
        ([0, 2], {"constant": [0]}, 0, 15),
        ([], {}, 0, 5),  # no indices have no values
        ([0, 3], {}, 0, 0),  # invalid
        ([0, 1], {"vmap": (None, 0)}, 0, 0),
    ],
)
def test_a_case_reaches_only_what_it_has(indices, options, plain, small):
    (found,) = feature_coverage([case(program("onnx.Gather", DATA, array(indices, "int64"), **options))])
    assert (found.plain.reached, found.small.reached) == (plain, small)


def test_generated_cases_complete_the_model_and_keep_their_ids(spec):
    def generate(cases):
        for stem, text in generated_files(cases).items():
            Path(f"{stem}.yaml").write_text(text)
        return load_cases([Path("plain.yaml"), Path("combinations.yaml")])

    own = load_cases([spec])
    first = generate(own)
    second = generate(first)  # the spec's own cases have gone, so more are needed
    assert {each.id for each in first} < {each.id for each in second}
    for cases in ([*own, *first], second):
        (found,) = feature_coverage(cases)
        assert found.plain.missed == found.small.missed == []


def test_the_command_lists_what_is_missed_without_a_runtime(spec, cli):
    brief, whole = (cli("coverage", spec, "--features-only", *more).output for more in ([], ["--missed"]))
    assert "onnx.Gather 1 of 64 " in " ".join(brief.split())
    assert "more, which --missed lists" in brief
    assert "  onnx.Gather: dtype=float16, index_dtype=int32, shapes=dynamic\n" in whole
    assert "dtype=float32, index_dtype=int64, shapes=static" not in whole
    assert "Passes" not in whole
    assert cli("coverage", spec, "--features-only", "-t", "jax").exit_code == 2
