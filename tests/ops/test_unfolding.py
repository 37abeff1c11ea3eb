import pytest

from conformance.core.expectation import Answer
from conformance.judge.comparison import identical
from conformance.ops import oracle
from conformance.ops.lowering.unfolding import in_other_ops, is_foreign, unfolded
from conformance.ops.registry import FAMILY
from conformance.specs import bundled_suite, load_cases


@pytest.fixture(scope="module")
def valid():
    files = [bundled_suite() / f"{name}.yaml" for name in ("smoke", "dynamic")]
    programs = [case.program.loaded() for case in load_cases(files, "standard")]
    return [(each, answer) for each in programs if isinstance(answer := oracle.expect(each), Answer)]


@pytest.mark.parametrize("dialects", [{"onnx", "com.microsoft"}, {"openvino"}, {"jax", "stablehlo"}], ids=min)
def test_an_unfolded_program_has_the_same_answer_in_the_targets_own_ops(valid, dialects):
    foreign = [pair for pair in valid if any(is_foreign(step, dialects) for step in pair[0].steps)]
    assert len(foreign) > 50
    for program, answer in foreign:
        own = unfolded(program, dialects)
        assert not any(is_foreign(step, dialects) for step in own.steps)
        assert identical(oracle.expect(own).values, answer.values)


def test_an_op_written_in_others_has_the_same_answer(valid):
    for program, answer in valid:
        step = next(step for step in program.steps if step.op in FAMILY)
        for other in in_other_ops(program, step, {"onnx"}):
            assert identical(oracle.expect(other).values, answer.values)
