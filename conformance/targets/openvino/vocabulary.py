"""OpenVINO's names for ops, and its documented limitations."""

from dataclasses import replace

from conformance.core import need
from conformance.targets.jax.vocabulary import VOCABULARY as JAX
from conformance.targets.vocabulary import Limitation, Vocabulary

_CPU_DEVICE = "https://docs.openvino.ai/2024/openvino-workflow/running-inference/inference-devices-and-modes/cpu-device.html"
_SAVE_MODEL = "https://docs.openvino.ai/2024/api/ie_python_api/_autosummary/openvino.save_model.html"
_SELECT_SHAPES = (
    "https://github.com/openvinotoolkit/openvino/blob/master/"
    "src/core/shape_inference/include/select_shape_inference.hpp"
)
_ROUNDABLE = (need.FLOAT32_DIGITS, need.SUBNORMALS, need.NON_FINITE, need.LARGE_INTEGERS)

_LIMITATIONS = (
    Limitation(
        "int32",
        "The CPU plugin computes 64-bit and unsigned 32-bit integers as int32",
        _CPU_DEVICE,
        need.WIDE_INTEGERS,
    ),
    Limitation("float32", "The CPU plugin computes float64 as float32", _CPU_DEVICE, need.FLOAT64_DIGITS),
    Limitation(
        "select-broadcast", "Select broadcasts all three inputs", _SELECT_SHAPES, rule="condition-broadcast"
    ),
    *(
        Limitation(
            "fp16-weights",
            "Saving with compress_to_fp16 rounds constants",
            _SAVE_MODEL,
            each,
            options=("ir",),
        )
        for each in _ROUNDABLE
    ),
    *(
        Limitation(
            "low-precision",
            "A 16-bit inference precision rounds values",
            _CPU_DEVICE,
            each,
            options=("precision",),
        )
        for each in _ROUNDABLE
    ),
)

OPSET = Vocabulary(
    names={
        "Cast": "Convert",
        "Sub": "Subtract",
        "Mul": "Multiply",
        "Min": "Minimum",
        "Max": "Maximum",
        "Mod": "FloorMod",
        "Neg": "Negative",
        "Where": "Select",
        "Expand": "Broadcast",
        "Shape": "ShapeOf",
        "LessOrEqual": "LessEqual",
        "GreaterOrEqual": "GreaterEqual",
        "And": "LogicalAnd",
        "Or": "LogicalOr",
        "Not": "LogicalNot",
        "QuantizeLinear": "FakeQuantize",
        "DequantizeLinear": "Convert+Multiply",
        "Identity": "Result",
    },
    limitations=_LIMITATIONS,
)
ONNX_FRONTEND = Vocabulary(frontend="ONNX frontend", limitations=_LIMITATIONS)
JAX_FRONTEND = replace(
    JAX,
    frontend="JAX frontend",
    caveat="OpenVINO calls its JAX frontend experimental.",
    limitations=_LIMITATIONS,
)
