import itertools

import pytest

from conformance.core.expectation import Answer
from conformance.ops import oracle
from conformance.ops.kinds.window_layout import Layout
from conformance.ops.kinds.window_samples import all_layouts, sample_layouts
from tests.builders import array, given

ENTRY = """
name: a
op: %s
matrix: {layout: {generate: layouts, %s}}
inputs:
  operand: {shape: $layout.operand, dtype: float32}
  start_indices: {shape: $layout.indices, dtype: int32}
attrs: $layout.attrs
"""


def test_there_are_1553_with_an_id_each():
    layouts = list(all_layouts())
    assert len(layouts) == len({layout.id for layout in layouts}) == 1553


def test_they_are_exactly_those_that_the_constraints_allow():
    def lists(size):
        return [found for count in range(size + 1) for found in itertools.permutations(range(size), count)]

    operand = given("operand", array([[0, 0], [0, 0]])).tensor
    allowed = set()
    for collapsed, batching, index_map, pairs, offsets in itertools.product(*map(lists, (2, 2, 2, 1, 3))):
        indices = given("indices", array([[0] * len(index_map)] * 2, "int32")).tensor
        layout = Layout(offsets, collapsed, index_map, batching, pairs, 1, (1, 1))
        if index_map and not any(layout.breaches(operand, indices)):
            allowed.add((collapsed, batching, index_map, pairs, offsets))
    assert allowed == {
        (tuple(one.axes("c")), tuple(one.axes("b")), one.index_map, one.pairs, one.offset_dims)
        for one in all_layouts([2], [1])
    }


def test_a_sample_is_seeded_and_grows_at_its_end():
    small, large = (sample_layouts(count, 3, [4, 5]) for count in (10, 40))
    assert large[:10] == small != sample_layouts(10, 4, [4, 5])
    assert len(set(large)) == 40


def test_a_sample_larger_than_the_space_is_the_space():
    assert set(sample_layouts(500, 0, [1, 2], [0, 1])) == set(all_layouts([1, 2], [0, 1]))


@pytest.mark.parametrize("shapes", ["unequal", "equal", "whole", "ones", "zeros"])
@pytest.mark.parametrize(
    ("op", "places"),
    [("jax.lax.gather", ""), ("stablehlo.gather", ", index_vector_dim: [first, middle, last, implicit]")],
)
def test_every_fitted_layout_has_an_answer(op, places, shapes, load):
    cases = load(ENTRY % (op, f"rank: [1, 2, 3, 4], sample: 15, shapes: [{shapes}]{places}"))
    assert len(cases) >= 15
    for case in cases:
        answer = oracle.expect(case.program)
        assert isinstance(answer, Answer), case.id
        assert (answer.values.size == 0) == (shapes == "zeros"), case.id


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("rank: [8]", "more than the limit of 20,000 values; take a `sample`"),
        ("batch_rank: [0], index_vector_dim: [middle]", "none of these layouts has such"),
        ("smaple: 3", "did you mean 'sample'?"),
    ],
)
def test_mistakes(options, message, problems):
    [found] = problems(ENTRY % ("stablehlo.gather", options))
    assert message in found
