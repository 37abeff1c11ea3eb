import itertools
from collections import Counter

import pytest

from conformance.core import dtypes
from conformance.core.expectation import Answer, MustRefuse
from conformance.ops.registry import FAMILY
from conformance.runner.identity import selection_digest
from conformance.runner.prepared import Prepared
from conformance.specs import dump_spec, literal_spec, load_cases
from conformance.tools.fuzz import draw_cases


def first(count, seed, *ops):
    return list(itertools.islice(draw_cases(seed, ops), count))


def digest(drawn):
    return selection_digest(each.case for each in drawn)


@pytest.fixture(scope="module")
def sample():
    return first(500, 1)


def test_a_seed_gives_the_same_cases_whatever_the_count(sample):
    assert digest(first(40, 1)) == digest(sample[:40])


def test_another_seed_gives_other_programs(sample):
    ours, theirs = ([each.entry["inputs"] for each in drawn] for drawn in (sample[:40], first(40, 2)))
    assert not any(inputs in ours for inputs in theirs)


def test_an_op_alone_gets_the_cases_that_it_gets_among_all(sample):
    among = [each for each in sample if each.entry["op"] == "onnx.GatherND"]
    assert digest(first(len(among), 1, "onnx.GatherND")) == digest(among)


def test_the_cases_spread_over_every_axis(sample):
    assert len({each.case.id for each in sample}) == len(sample)
    for op in FAMILY:
        entries = [each for each in sample if each.entry["op"] == op]
        alone = [each.case.program for each in entries if "context" not in each.entry]
        assert 0 < len(alone) < len(entries), op
        assert any(item.dynamic for each in entries for item in each.case.program.inputs), op
        assert len({tuple(item.constant for item in program.inputs[:2]) for program in alone}) > 1, op
    assert {item.tensor.dtype for each in sample for item in each.case.program.inputs} == set(dtypes.ALL)
    assert len({name for each in sample for name in each.entry.get("context", ())}) > 30
    assert any(len(each.entry.get("sizes", ())) > 1 for each in sample)


def test_every_case_has_a_verdict_to_give_and_a_sound_lowering(sample):
    prepared = [Prepared(each.case) for each in sample]
    kinds = Counter(type(each.expectation) for each in prepared)
    assert set(kinds) == {Answer, MustRefuse}
    assert kinds[Answer] > 0.85 * len(sample)
    assert [each.case.id for each in prepared if each.lowering_fault] == []


def test_literal_specs_and_entries_load_back_to_the_same_cases(sample, tmp_path):
    small = [each for each in sample[:200] if sum(item.tensor.size for item in each.case.program.inputs) < 60]
    single = [each for each in small if "sizes" not in each.entry]
    path = tmp_path / "fuzz.yaml"
    for drawn, entries in (
        (single, [each.entry for each in single]),
        (small, [literal_spec(each.case) for each in small]),
    ):
        path.write_text(dump_spec(entries))
        assert selection_digest(load_cases([path])) == digest(drawn)
