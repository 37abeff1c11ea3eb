"""The opsets and type constraints that ONNX's ops share."""

from collections.abc import Iterator
from typing import Any

from conformance.core import dtypes
from conformance.core.expectation import Breach, Rule
from conformance.core.tensor import Tensor
from conformance.ops.base import require
from conformance.ops.drawing import Dice

DEFAULT_OPSET = 17
LATEST_OPSET = 29  # the newest whose text the oracle follows
OLDEST_PORTABLE_OPSET = 13  # in which we can write neighbours and lowered steps

DATA_TYPE = Rule("data-type", "the op's opset allows the data's dtype")
INDEX_TYPE = Rule("index-type", "the indices are int64, or int32 where the opset allows it")


def verify_data_type(data: Tensor, opset: int, *, bfloat16_since: int) -> Iterator[Breach]:
    never = (*dtypes.FLOAT8, *dtypes.FOUR_BIT)
    allowed = data.dtype not in never and (data.dtype != "bfloat16" or opset >= bfloat16_since)
    return require(allowed, DATA_TYPE, f"it is {data.dtype} at opset {opset}")


def verify_index_type(indices: Tensor, *, int32: bool = True) -> Iterator[Breach]:
    allowed = indices.dtype == "int64" or (int32 and indices.dtype == "int32")
    return require(allowed, INDEX_TYPE, f"they are {indices.dtype}")


def draw_opset(dice: Dice, *older: int) -> dict[str, Any]:
    """Draws the attribute `opset`: mostly left out, or else one at which the op changed, or a recent one."""
    return {"opset": dice.pick((*older, 21))} if dice.one_in(4) else {}
