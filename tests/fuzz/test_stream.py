import itertools
from collections import Counter

import pytest

from conformance.core import dtypes
from conformance.core.expectation import Answer, MustRefuse
from conformance.ops.describe import step_under_test
from conformance.ops.drawing import Dice
from conformance.ops.features import features
from conformance.ops.registry import FAMILY, OPS
from conformance.runner.identity import program_key, selection_digest
from conformance.runner.prepared import Prepared
from conformance.specs import cases_of, dump_spec, literal_spec, load_cases
from conformance.targets.onnx.model import OLDEST_PORTABLE_OPSET
from conformance.tools.fuzz import draw_cases
from conformance.tools.fuzz.calls import draw_entry
from conformance.tools.fuzz.editor import Editor, NoFit
from conformance.tools.fuzz.variations import resize


def first(count, seed, *ops):
    return list(itertools.islice(draw_cases(seed, ops), count))


def op_of(drawn):
    return step_under_test(drawn.case.program).op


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
    among = [each for each in sample if op_of(each) == "onnx.GatherND"]
    assert digest(first(len(among), 1, "onnx.GatherND")) == digest(among)


def test_the_cases_spread_over_every_axis(sample):
    assert len({each.case.id for each in sample}) == len(sample)
    for op in FAMILY:
        entries = [each for each in sample if op_of(each) == op]
        alone = [each.case.program for each in entries if len(each.case.program.steps) == 1]
        assert 0 < len(alone) < len(entries), op
        assert any(item.dynamic for each in entries for item in each.case.program.inputs), op
        constants = {tuple(item.constant for item in each.case.program.inputs[:2]) for each in entries}
        assert len(constants) > 2, op
    assert any(len(each.entry.get("sizes", ())) > 1 for each in sample)


def test_an_op_alone_is_drawn_with_every_dtype():
    entries = (draw_entry(Dice(seed), FAMILY["onnx.Gather"], everyday=False) for seed in range(300))
    assert {entry["inputs"]["data"]["dtype"] for entry in entries} == set(dtypes.KNOWN)


def test_every_neighbour_is_drawn_and_many_stand_on_each_side(sample):
    sides = {side: set() for side in ("data", "indices", "after")}
    longest = Counter()
    for program in (each.case.program for each in sample):
        step = step_under_test(program)
        op, places = FAMILY[step.op], {other.out: place for place, other in enumerate(program.steps)}
        chains = {"after": program.steps[places[step.out] + 1 :]}
        for side, args in (("data", op.data_args), ("indices", op.index_args)):
            made = [places[step.args[at]] for at in args(len(step.args)) if step.args[at] in places]
            chains[side] = program.up_to(made[0]).steps if made else ()
        for side, chain in chains.items():
            sides[side].update(other.op for other in chain)
            longest[side] = max(longest[side], len(chain))
    drawn = {name for name, op in OPS.items() if getattr(op, "draw_weight", 1)}
    assert {step.op for each in sample for step in each.case.program.steps} == drawn
    assert all(len(names - set(FAMILY)) > 15 for names in sides.values())
    assert sides["data"] & sides["indices"] & set(FAMILY)
    assert min(longest.values()) >= 4


def test_some_intermediates_are_shared_and_some_gathers_have_siblings(sample):
    shared = siblings = 0
    for steps in (each.case.program.steps for each in sample):
        users = Counter(arg for step in steps for arg in set(step.args))
        shared += any(users[step.out] > 1 for step in steps)
        calls = Counter((step.op, step.args[0]) for step in steps if step.op in FAMILY)
        siblings += max(calls.values()) > 1
    assert min(shared, siblings) > len(sample) / 30


def test_most_programs_have_several_steps_and_indices_in_range(sample):
    grown = [each.case.program for each in sample if len(each.case.program.steps) > 1]
    outside = [program for program in grown if "out of range" in features(program).get("index_values", "")]
    assert len(grown) > 0.75 * len(sample)
    assert 0 < len(outside) < 0.15 * len(grown)


def test_an_edit_is_given_up_before_it_makes_a_huge_tensor():
    inputs = {"data": {"dtype": "float32", "shape": [1, 1, 1, 1]}, "indices": {"dtype": "int64", "shape": []}}
    (case,) = cases_of({"name": "small", "op": "onnx.Gather", "inputs": inputs}, "edits")
    editor = Editor(case.program, Dice(1))
    with pytest.raises(NoFit):
        resize(editor, [("data", axis) for axis in range(4)], 257)
    assert editor.tensors["data"].size == 257


def test_a_grown_program_fits_into_one_onnx_model(sample):
    grown = [each.case.program.steps for each in sample if len(each.case.program.steps) > 1]
    opsets = [{step.attrs.opset for step in steps if hasattr(step.attrs, "opset")} for steps in grown]
    assert max(map(len, opsets)) == 1
    assert min(set().union(*opsets)) >= OLDEST_PORTABLE_OPSET


def test_a_resized_case_shares_its_compile(sample):
    programs = {each.case.id: each.case.program for each in sample}
    resized = [name for name in programs if name.endswith("-resized")]
    assert resized
    for name in resized:
        assert program_key(programs[name]) == program_key(programs[name.removesuffix("-resized")])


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
