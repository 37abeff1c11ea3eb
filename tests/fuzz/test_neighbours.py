import numpy as np
import pytest

from conformance.ops.base import NoAnswer, Unmodelled
from conformance.ops.drawing import Dice
from conformance.ops.neighbours.base import Neighbour
from conformance.ops.registry import OPS

NEIGHBOURS = [name for name, op in OPS.items() if isinstance(op, Neighbour) and op.draw_weight]
TYPES = [
    (dtype, shape)
    for dtype in ("float32", "int64", "int8", "bool")
    for shape in ((), (1,), (2,), (3, 1), (2, 3, 4))
]


def answers(op, draw):
    """Yields each tensor for which a call was drawn that has an answer, with the call and the answer."""
    for seed in range(6):
        for dtype, shape in TYPES:
            dice = Dice(seed, dtype, *shape)
            tensor = dice.tensor(dtype, shape)
            try:
                if call := draw(dice, tensor):
                    attrs = op.Attrs(**call.attrs)
                    if not any(op.verify(call.args, attrs)):
                        yield tensor, call, np.asarray(op.evaluate(call.args, attrs))
            except (Unmodelled, NoAnswer):
                continue


@pytest.mark.parametrize("name", NEIGHBOURS)
def test_a_call_that_is_drawn_after_a_tensor_takes_it(name):
    found = list(answers(OPS[name], OPS[name].draw_after))
    assert found
    assert all(tensor in call.args for tensor, call, _ in found)


@pytest.mark.parametrize("name", NEIGHBOURS)
def test_a_call_that_is_drawn_before_a_tensor_gives_its_type(name):
    found = list(answers(OPS[name], OPS[name].draw_before))
    assert found
    assert all(
        (str(answer.dtype), answer.shape) == (tensor.dtype, tensor.shape) for tensor, _, answer in found
    )


@pytest.mark.parametrize(
    "name", ["Add", "Neg", "Not", "Transpose", "Reshape", "Concat", "Slice", "ReduceSum"]
)
def test_indices_keep_their_values_behind_a_neighbour_that_loses_nothing(name):
    op = OPS[f"onnx.{name}"]
    found = [each for each in answers(op, op.draw_before) if each[0].dtype in ("int64", "bool")]
    assert found
    assert all(np.array_equal(answer, tensor.values) for tensor, _, answer in found)
