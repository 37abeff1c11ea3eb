"""Faults that change the elements on their way, or choose the wrong branch of any select."""

from collections.abc import Callable

import numpy as np

from conformance.core import dtypes
from conformance.core.expectation import FILL
from conformance.core.tensor import Array
from conformance.ops.faults import copies, fault, is_gather, is_select
from conformance.ops.site import Aborted, Site


def _through(site: Site, dtype: str, *affected: str) -> Array | None:
    if site.dtype not in affected:
        return None
    return site.answer.astype(dtypes.to_numpy(dtype)).astype(site.answer.dtype)


def _floats_changed(site: Site, change: Callable[[Array], Array]) -> Array | None:
    if site.dtype not in dtypes.FLOATS:
        return None
    return np.asarray(change(site.answer.astype(np.float64))).astype(site.answer.dtype)


@fault(copies)
def int32_through_float32(site: Site) -> Array | None:
    """Moves 32-bit integers as float32, which rounds 2^24+1."""
    return _through(site, "float32", "int32", "uint32")


@fault(copies)
def int64_through_float64(site: Site) -> Array | None:
    """Moves 64-bit integers as float64, which rounds 2^53+1."""
    return _through(site, "float64", "int64", "uint64")


@fault(copies)
def int64_through_int32(site: Site) -> Array | None:
    """Keeps the low 32 bits of 64-bit integers."""
    return _through(site, "int32", "int64", "uint64")


@fault(copies)
def float64_through_float32(site: Site) -> Array | None:
    """Moves float64 as float32."""
    return _through(site, "float32", "float64")


@fault(copies)
def float32_through_bfloat16(site: Site) -> Array | None:
    """Moves float32 as bfloat16, as a default inference precision would."""
    return _through(site, "bfloat16", "float32")


@fault(copies)
def bfloat16_through_float16(site: Site) -> Array | None:
    """Moves bfloat16 as float16, which has less range."""
    return _through(site, "float16", "bfloat16")


@fault(copies)
def unsigned_saturated_as_signed(site: Site) -> Array | None:
    """Moves unsigned integers in the signed type of their width, with saturation."""
    if site.dtype not in dtypes.UNSIGNED:
        return None
    return np.asarray(np.minimum(site.answer, dtypes.integer_limits(site.dtype[1:])[1]))


@fault(copies)
def subnormals_flushed(site: Site) -> Array | None:
    """Flushes subnormal floats to zero."""
    return _floats_changed(
        site, lambda x: np.where(np.abs(x) < float(dtypes.float_info(site.dtype).smallest_normal), x * 0, x)
    )


@fault(copies)
def negative_zero_lost(site: Site) -> Array | None:
    """Adds each element to a zeroed result, so -0.0 becomes 0.0."""
    return _floats_changed(site, lambda x: x + 0.0)


@fault(copies)
def infinities_saturated(site: Site) -> Array | None:
    """Stores floats with saturation, so an infinity becomes the largest finite value."""
    if site.dtype not in dtypes.FLOATS:
        return None
    largest = float(dtypes.float_info(site.dtype).max)
    return _floats_changed(site, lambda x: np.clip(x, -largest, largest))


@fault(copies, is_gather)
def gather_by_one_hot_product(site: Site) -> Array | None:
    """Multiplies the flat data by one-hot rows, so NaN or infinity spreads from elements not taken."""
    if site.dtype not in dtypes.FLOATS or np.isfinite(site.data[0].astype(np.float64)).all():
        return None
    return _floats_changed(site, lambda x: np.where(np.isfinite(x) & (site.sources != FILL), np.nan, x))


@fault(copies)
def bool_comes_back_as_uint8(site: Site) -> Array | None:
    """Moves bool as uint8, and doesn't cast back."""
    return site.answer.astype(np.uint8) if site.dtype == "bool" else None


@fault()
def no_two_byte_kernel(site: Site) -> None:
    """Dispatches on the element's size, and has no kernel for two bytes."""
    if site.data[0].itemsize == 2:
        raise Aborted("unsupported element size")


@fault(copies, lambda op: op.dialect not in ("onnx", "openvino"))  # whose runtimes refuse complex data
def imaginary_part_dropped(site: Site) -> Array | None:
    """Copies only the real part of a complex element."""
    return site.answer.real.astype(site.answer.dtype) if site.dtype in dtypes.COMPLEX else None


@fault(is_select)
def condition_read_by_columns(site: Site) -> Array:
    """Walks a condition of rank 2 or more in column-major order."""
    return site.read(site.indices.ravel("F").reshape(site.indices.shape))


@fault(is_select)
def scalar_condition_not_broadcast(site: Site) -> Array | None:
    """Applies a scalar condition to the first element, and reads zeros beyond it."""
    if site.indices.ndim:
        return None
    condition = np.zeros(site.shape, site.indices.dtype)
    condition.flat[0] = site.indices
    return site.read(condition)


@fault(is_select)
def select_by_arithmetic(site: Site) -> Array | None:
    """Multiplies each branch by its mask and adds, so NaN or infinity in the other branch spreads."""
    if site.dtype not in dtypes.FLOATS:
        return None
    spoilt = np.zeros(site.shape, bool)
    for branch in site.data:
        spoilt |= ~np.isfinite(branch.astype(np.float64))
    return np.where(spoilt & np.isfinite(site.answer), np.array(np.nan, site.answer.dtype), site.answer)


@fault(is_select)
def select_by_interpolation(site: Site) -> Array | None:
    """Computes y + c * (x - y), which rounds."""
    if site.dtype not in dtypes.FLOATS or len(site.data) != 2:
        return None
    base = site.read(np.zeros_like(site.indices))
    return np.asarray(base + (site.answer - base))
