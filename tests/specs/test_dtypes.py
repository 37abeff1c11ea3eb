"""Strings, 4-bit integers and inputs of unknown rank in specs."""

import json
from dataclasses import replace

import numpy as np
import pytest

from conformance.core import dtypes
from conformance.core.literals import from_tensor_record, tensor_record
from conformance.ops import oracle
from conformance.ops.features import features
from conformance.runner.identity import program_key, selection_digest
from conformance.specs import cases_of, dump_spec, literal_spec

AWKWARD = [
    "",
    "007",
    "true",
    "null",
    "nan",
    "iota",
    "$price",
    "(1, 2)",
    "a\n b\x85 ",
    "'\"\\",
    "é🙂",
    "x" * 300,
]


def gather(data, op="onnx.Gather", indices="{dtype: int64, values: [0]}"):
    return f"name: case\nop: {op}\ninputs:\n  data: {data}\n  indices: {indices}\n"


def data_of(cases):
    [case] = cases
    return case.program.inputs[0].tensor.values


@pytest.mark.parametrize(
    ("written", "values"),
    [
        ("values: [007, true, 1.50, null, '', !!str $price]", ["007", "true", "1.50", "null", "", "$price"]),
        ("shape: [2], values: word", ["word", "word"]),
        ("shape: [3], values: iota", ["0", "1", "2"]),
        ("values: [iota]", ["iota"]),
    ],
)
def test_strings_are_read_as_they_are_spelled(load, written, values):
    assert data_of(load(gather(f"{{dtype: string, {written}}}"))).tolist() == values


def test_generated_strings_differ_and_the_extremes_are_awkward(load):
    distinct = data_of(load(gather("{dtype: string, shape: [500]}"))).tolist()
    assert len(set(distinct)) == 500
    assert min(map(len, distinct)) < 16 < max(map(len, distinct))
    extremes = data_of(load(gather("{dtype: string, shape: [4], values: extremes}"))).tolist()
    assert [not extremes[0].isascii(), not extremes[1], len(extremes[2]) > 255, '"' in extremes[3]] == [
        True
    ] * 4


@pytest.mark.parametrize(("dtype", "lowest"), [("int4", -8), ("u4", 0)])
def test_generated_4_bit_values_take_every_value(load, dtype, lowest):
    values = data_of(load(gather(f"{{dtype: {dtype}, shape: [16]}}", "openvino.Gather")))
    assert sorted(values.tolist()) == list(range(lowest, lowest + 16))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (gather("{dtype: int4, values: [8]}", "openvino.Gather"), "holds integers from -8 to 7"),
        (gather("{dtype: int4, values: [7]}"), "data-type"),
        (gather('{dtype: string, values: ["a\\0"]}'), "can't hold NUL"),
        (gather("{dtype: string, values: [{a: b}]}"), "expected text"),
        (
            gather("{dtype: string, values: [a]}", "jax.numpy.take").replace("data:", "a:"),
            "has no dtype string",
        ),
        (
            gather("{dtype: int8, shape: [2]}", "openvino.Gather", "{dtype: int4, values: [0]}"),
            "4-bit indices",
        ),
        (gather("{dtype: string, values: [a]}") + "expect: {values: ['']}", "it gives 'a', not ''"),
    ],
)
def test_what_a_dtype_or_a_contract_lacks_is_an_error(problems, text, message):
    [problem] = problems(text)
    assert message in problem


def test_any_text_survives_a_written_spec_and_a_stored_record(load):
    [case] = load(gather(f"{{dtype: string, shape: [{len(AWKWARD)}]}}"))
    values = np.array(AWKWARD, dtypes.to_numpy("string"))
    case = replace(case, program=case.program.with_input(case.program.inputs[0].with_values(values)))
    assert data_of(load(dump_spec([literal_spec(case)]))).tolist() == AWKWARD
    assert data_of(cases_of(literal_spec(case), "spec")).tolist() == AWKWARD
    assert from_tensor_record(json.loads(json.dumps(tensor_record(values)))).tolist() == AWKWARD


def test_a_lone_string_that_names_a_pattern_is_written_back_as_a_string(load):
    cases = load(gather("{dtype: string, values: [distinct]}", indices="{dtype: int64, values: 0}"))
    [again] = load(dump_spec([literal_spec(cases[0])]))
    assert oracle.expect(again.program).values.tolist() == "distinct"


def test_long_strings_count_by_their_text_in_a_programs_identity(load):
    first, same, other = (
        load(gather(f"{{dtype: string, values: [{letter * 40}], constant: true}}")) for letter in "aab"
    )
    assert selection_digest(first) == selection_digest(same) != selection_digest(other)
    assert program_key(first[0].program) == program_key(same[0].program) != program_key(other[0].program)


def test_an_unknown_rank_makes_another_program_and_is_written_back(load):
    dynamic, hidden = (
        load(gather("{dtype: int8, shape: [2]}", indices=f"{{dtype: int64, values: 0, dynamic: {word}}}"))
        for word in ("true", "rank")
    )
    assert program_key(dynamic[0].program) != program_key(hidden[0].program)
    assert features(hidden[0].program)["shapes"] == "unknown rank"
    again = load(dump_spec([literal_spec(hidden[0])]))
    assert selection_digest(again) == selection_digest(hidden) != selection_digest(dynamic)
