"""Where OpenVINO specifies the ops that we build."""

_ROOT = "https://docs.openvino.ai/2026/documentation/openvino-ir-format/operation-sets/operation-specs"
_PAGES = {
    "Add": "arithmetic/add-1",
    "Broadcast": "movement/broadcast-3",
    "Concat": "movement/concat-1",
    "Constant": "infrastructure/constant-1",
    "Convert": "type/convert-1",
    "Equal": "comparison/equal-1",
    "FakeQuantize": "quantization/fake-quantize-1",
    "FloorMod": "arithmetic/floormod-1",
    "Gather": "movement/gather-8",
    "GatherElements": "movement/gather-elements-6",
    "GatherND": "movement/gather-nd-8",
    "Greater": "comparison/greater-1",
    "GreaterEqual": "comparison/greater-equal-1",
    "Less": "comparison/less-1",
    "LessEqual": "comparison/lessequal-1",
    "LogicalAnd": "logical/logical-and-1",
    "LogicalNot": "logical/logical-not-1",
    "LogicalOr": "logical/logical-or-1",
    "Maximum": "arithmetic/maximum-1",
    "Minimum": "arithmetic/minimum-1",
    "Multiply": "arithmetic/multiply-1",
    "Negative": "arithmetic/negative-1",
    "Pad": "movement/pad-12",
    "Parameter": "infrastructure/parameter-1",
    "Range": "generation/range-1",
    "ReduceMax": "reduction/reduce-max-1",
    "ReduceSum": "reduction/reduce-sum-1",
    "Relu": "activation/relu-1",
    "Reshape": "shape/reshape-1",
    "Result": "infrastructure/result-1",
    "Select": "condition/select-1",
    "ShapeOf": "shape/shape-of-3",
    "Slice": "movement/slice-8",
    "Squeeze": "shape/squeeze-1",
    "Subtract": "arithmetic/subtract-1",
    "TopK": "sort/top-k-11",
    "Transpose": "movement/transpose-1",
    "Unsqueeze": "shape/unsqueeze-1",
}


def specification(op: str) -> str | None:
    """Returns the address for a name such as `Gather`, in the version that we build unless told otherwise."""
    page = _PAGES.get(op.removeprefix("openvino."))
    return None if page is None else f"{_ROOT}/{page}.html"
