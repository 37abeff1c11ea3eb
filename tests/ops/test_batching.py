"""Under a long vmap, the lowering has a leading axis in place of a copy of the op for each row."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from conformance.core.program import Program
from conformance.judge.comparison import identical
from conformance.ops import oracle
from conformance.ops.lowering import graphs
from conformance.ops.lowering.interpreter import interpret
from conformance.ops.registry import FAMILY
from tests.ops.random_programs import programs, seeded

ROWS = 65


@pytest.mark.parametrize("name", [name for name, op in FAMILY.items() if op.copies])
@seeded(8)
@given(st.data())
def test_the_lowering_of_many_rows_is_short_and_equals_the_oracle(name, data):
    plain = data.draw(programs(name))
    axes = tuple(data.draw(st.sampled_from([0, -1, None])) for _ in plain.inputs)
    assume(any(axis is not None for axis in axes))
    inputs = []
    for position, (item, axis) in enumerate(zip(plain.inputs, axes, strict=True)):
        values, is_data = item.tensor.values, position in FAMILY[name].data_args(len(axes))
        rows = [np.roll(values, row) if is_data and values.ndim else values for row in range(ROWS)]
        inputs.append(item if axis is None else item.with_values(np.stack(rows, axis)))
    mapped = Program(tuple(inputs), (replace(plain.steps[0], vmap=axes),))
    graph = graphs.lower(mapped)
    assert len(graph.nodes) < 3 * ROWS
    assert identical(interpret(graph, graphs.feeds(mapped)), oracle.expect(mapped).values)
