"""The values on which every runtime must agree, so that a neighbour's rounding is never charged."""

import numpy as np

from conformance.core import dtypes
from conformance.core.expectation import Rule
from conformance.core.tensor import Array, Tensor
from conformance.ops.base import NoAnswer

EXACT = Rule("exact-arithmetic", "runtimes agree on arithmetic only where it is finite and exact")

NUMBERS = (*dtypes.SIGNED, *dtypes.UNSIGNED, "float16", "bfloat16", "float32", "float64")
# Some runtimes do integer and float64 arithmetic in float32, which is no fault of a gather.
_LARGEST_SAFE = 2.0**24


def plain_numbers(tensor: Tensor) -> Array:
    """Returns the values as float64. Raises NoAnswer unless any runtime's arithmetic can take them."""
    with np.errstate(invalid="ignore"):
        numbers = tensor.values.astype(np.float64)
    magnitudes = np.abs(numbers)
    if not ((magnitudes <= _LARGEST_SAFE) & ((magnitudes >= 1 / _LARGEST_SAFE) | (numbers == 0))).all():
        raise NoAnswer(EXACT, "an operand is NaN, or too large or too small")
    return _without_negative_zero(numbers)


def _without_negative_zero(numbers: Array) -> Array:
    if (np.signbit(numbers) & (numbers == 0)).any():
        raise NoAnswer(EXACT, "it meets or makes -0.0")
    return numbers


def exactly(numbers: Array, dtype: str) -> Array:
    """Returns the numbers in `dtype`. Raises NoAnswer if it, or float32, would round one."""
    numbers = np.asarray(numbers)
    if dtype in dtypes.FLOATS:
        _without_negative_zero(numbers)
    with np.errstate(all="ignore"):
        result = numbers.astype(dtypes.to_numpy(dtype))
        held = (result.astype(np.float64) == numbers) & (numbers.astype(np.float32) == numbers)
    if dtype in dtypes.FLOATS:
        held &= (numbers == 0) | (np.abs(numbers) >= float(dtypes.float_info(dtype).smallest_normal))
    if not held.all():
        raise NoAnswer(EXACT, f"{numbers[~held][0]} is not exact in both {dtype} and float32")
    return result


def comparable(tensor: Tensor) -> Array:
    """Returns the values as float64. Raises NoAnswer unless they keep their order in any runtime.

    A runtime may hold them in 32 bits, and may flush subnormals.
    """
    with np.errstate(all="ignore"):
        numbers = tensor.values.astype(np.float64)
        if tensor.dtype in dtypes.FLOATS:
            least = max(float(dtypes.float_info(name).smallest_normal) for name in (tensor.dtype, "float32"))
            normal = (numbers == 0) | (np.abs(numbers) >= least)
            held = np.isnan(numbers) | (normal & (numbers.astype(np.float32) == numbers))
        else:
            held = (numbers >= -(2**31)) & (numbers < 2**31)
    if not held.all():
        raise NoAnswer(EXACT, "an operand is subnormal, or needs more than 32 bits")
    return numbers
