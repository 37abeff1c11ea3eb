"""What a bug doesn't show without."""

from dataclasses import dataclass, field


@dataclass(frozen=True, order=True)
class Need:
    key: str  # bugs' ids hash it, so it must never change
    words: str = field(compare=False)  # follows "with" or "It needs"
    is_rare: bool = field(default=False, compare=False)  # an everyday program lacks it


WIDE_INTEGERS = Need("wide-integers", "an integer that int32 can't hold", is_rare=True)
LARGE_INTEGERS = Need("large-integers", "an integer beyond 2^24", is_rare=True)
FLOAT64_DIGITS = Need(
    "float64-digits", "a float64 that is infinite, or that float32 can't hold", is_rare=True
)
FLOAT32_DIGITS = Need("float32-digits", "a number that 16 bits can't hold")
SUBNORMALS = Need("subnormal", "a subnormal number", is_rare=True)
NEGATIVE_ZERO = Need("negative-zero", "-0.0", is_rare=True)
NON_FINITE = Need("non-finite", "a NaN or an infinity", is_rare=True)

OUT_OF_RANGE = Need("out-of-range", "an index out of range", is_rare=True)
NEGATIVE_INDEX = Need("negative-index", "a negative index")
HIGH_UNSIGNED_INDEX = Need("high-unsigned-index", "an unsigned index with its highest bit set", is_rare=True)
NARROW_INDEX = Need("narrow-index", "an axis too long for the indices' dtype")

EMPTY_THROUGHOUT = Need("empty", "an empty input and result", is_rare=True)
EMPTY_INPUT = Need("empty-input", "an empty input", is_rare=True)
EMPTY_RESULT = Need("empty-result", "an empty result", is_rare=True)
