"""JAX's names for ops."""

from conformance.ops.registry import FAMILY
from conformance.targets.vocabulary import Vocabulary

_OWN = [name for name, op in FAMILY.items() if op.dialect in ("jax", "stablehlo")]
_IN_NUMPY = {
    "Add": "add",
    "Sub": "subtract",
    "Mul": "multiply",
    "Min": "minimum",
    "Max": "maximum",
    "Mod": "mod",
    "Neg": "negative",
    "Relu": "maximum",
    "Equal": "equal",
    "Less": "less",
    "LessOrEqual": "less_equal",
    "Greater": "greater",
    "GreaterOrEqual": "greater_equal",
    "And": "logical_and",
    "Or": "logical_or",
    "Not": "logical_not",
    "Expand": "broadcast_to",
    "ReduceSum": "sum",
    "ReduceMax": "max",
    "Shape": "shape",
    "Pad": "pad",
    "QuantizeLinear": "round",
    "DequantizeLinear": "multiply",
}
_IN_LAX = {
    "Cast": "convert_element_type",
    "Reshape": "reshape",
    "Unsqueeze": "expand_dims",
    "Squeeze": "squeeze",
    "Transpose": "transpose",
    "Concat": "concatenate",
    "Slice": "slice",
    "Range": "iota",
    "TopK": "top_k",
    "Where": "select",
    **dict.fromkeys(("Gather", "GatherElements", "GatherND"), "gather"),
}

VOCABULARY = Vocabulary(
    names={
        **{name: name for name in _OWN},
        **{op: f"jax.numpy.{name}" for op, name in _IN_NUMPY.items()},
        **{op: f"jax.lax.{name}" for op, name in _IN_LAX.items()},
        "jax.numpy.index": "jax.Array.__getitem__",
    },
    primitives=dict.fromkeys(
        ("jax.numpy.take", "jax.numpy.take_along_axis", "jax.Array.__getitem__", "stablehlo.gather"),
        "jax.lax.gather",
    ),
    same_in_passes={"jax.lax.dynamic_slice": "jax.lax.gather"},  # XLA expands a gather into dynamic slices
)
