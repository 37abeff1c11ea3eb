"""The releases in which ONNX Runtime's contrib ops grew, all under one version of their domain."""

from collections.abc import Iterator

from conformance.core.program import Program
from conformance.ops.features import features

_BLOCK_QUANTIZED = "com.microsoft.GatherBlockQuantized"


def later_additions(program: Program) -> Iterator[tuple[str, str]]:
    """Yields each thing that the program needs of a contrib op, with the first release that has it."""
    for position, step in enumerate(program.steps):
        if step.op != _BLOCK_QUANTIZED:
            continue
        found = features(program.up_to(position))
        yield _BLOCK_QUANTIZED, "1.20"
        if found.get("dtype") == "uint8":
            yield "its uint8 data", "1.22"
        if step.attrs.bits != 4:
            yield f"its bits={step.attrs.bits}", "1.27" if step.attrs.bits == 2 else "1.23"
        if found.get("index_values") in ("out of range", "beyond 32 bits"):
            yield "its zeros for an index out of range", "1.31"
