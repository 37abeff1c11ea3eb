"""GatherBlockQuantized, against answers that were worked out by hand."""

import numpy as np
import pytest

from conformance.bugs.reductions import shorter_axes
from conformance.core.expectation import Answer, Undefined
from conformance.ops import oracle
from conformance.ops.base import Unmodelled
from tests.builders import array, program

OP = "com.microsoft.GatherBlockQuantized"
FIRST_ROW = array([0], "int64")


def lookup(data, indices, *settings, **attrs):
    return program(OP, data, indices, *settings, block_size=16, **attrs)


def answer(*args, **attrs):
    return oracle.expect(lookup(*args, **attrs)).values


def test_each_row_of_packed_zero_points_starts_with_a_new_byte():
    data, zero_points = np.full((2, 24), 0x99, np.uint8), array([[0x21, 0x03], [0x54, 0x06]], "uint8")
    found = answer(data, array([1, -2], "int32"), np.ones((2, 3), np.float32), zero_points)
    assert found[:, ::16].tolist() == [[5, 4, 3], [8, 7, 6]]


@pytest.mark.parametrize(
    ("dtype", "stored", "bits", "numbers"),
    [
        ("int4", -8, 4, [-8]),
        ("uint4", 15, 4, [15]),
        ("uint8", 0xE4, 8, [100]),
        ("uint8", 0xE4, 4, [-4, 6]),
        ("uint8", 0xE4, 2, [-2, -1, 0, 1]),
    ],
)
def test_the_low_bits_come_first_and_only_uint8_is_centred_by_default(dtype, stored, bits, numbers):
    found = answer(array([[stored]], dtype), FIRST_ROW, array([[0.5]], "float16"), bits=bits)
    assert (found.dtype, (2 * found).tolist()) == (np.float16, [numbers])


def test_a_partial_block_on_the_gathered_axis_has_its_own_scale_and_a_stray_index_gives_zeros():
    data, scales = np.full((17, 1), 3).astype(array([], "int4").dtype), array([[2], [5]])
    found = answer(data, array([15, 16, 17, -18], "int64"), scales, quantize_axis=0)
    assert found.tolist() == [[6], [15], [0], [0]]


@pytest.mark.parametrize("scale", [array([[0.1]]), array([[1023]], "float16"), array([[-1]])])
def test_a_product_that_could_be_rounded_or_be_minus_zero_has_no_answer(scale):
    assert isinstance(oracle.expect(lookup(array([[7, 0]], "int4"), FIRST_ROW, scale)), Undefined)


def test_float8_data_is_not_judged():
    with pytest.raises(Unmodelled, match="integer data only"):
        answer(array([[1]], "float8_e5m2"), FIRST_ROW, array([[1]]))


def test_the_scales_and_zero_points_shrink_with_the_table():
    whole = lookup(
        np.ones((1, 40), np.uint8), FIRST_ROW, np.ones((1, 5), np.float32), np.ones((1, 3), np.uint8)
    )
    valid = [each for each in shorter_axes(whole) if isinstance(oracle.expect(each), Answer)]
    shapes = [[item.tensor.shape for item in each.inputs] for each in valid]
    assert [(1, 20), (1,), (1, 3), (1, 2)] in shapes
