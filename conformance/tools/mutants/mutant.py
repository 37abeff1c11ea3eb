"""A fault is one way to go wrong. A mutant is one fault in one op."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from conformance.core.tensor import Array
from conformance.tools.mutants.site import Fused, Site

# The faulty result, or None where the fault lies dormant.
Behaviour = Callable[[Site], Array | Fused | None]
# What a behaviour is shown: ops whose result has elements, ops whose result has none, or ops under vmap.
Scope = Literal["elements", "empty", "vmap"]

LAX_GATHER, STABLEHLO_GATHER = "jax.lax.gather", "stablehlo.gather"
TAKE, TAKE_ALONG_AXIS = "jax.numpy.take", "jax.numpy.take_along_axis"
SELECT_N, JAX_WHERE = "jax.lax.select_n", "jax.numpy.where"

WINDOWS = (LAX_GATHER, STABLEHLO_GATHER)
SLICES = (TAKE, "onnx.Gather", "openvino.Gather")
ELEMENTS = (TAKE_ALONG_AXIS, "onnx.GatherElements", "openvino.GatherElements")
TUPLES = ("onnx.GatherND", "openvino.GatherND")
BRANCHES = (JAX_WHERE, "onnx.Where", "openvino.Select")
ALONG_AXIS = SLICES + ELEMENTS
WRAPPING = ALONG_AXIS + TUPLES
GATHERS = WINDOWS + WRAPPING
SELECTS = (SELECT_N, *BRANCHES)
EVERY_OP = GATHERS + SELECTS

JAX_GATHERS = (LAX_GATHER, TAKE, TAKE_ALONG_AXIS)
ONNX_GATHERS = ("onnx.Gather", "onnx.GatherElements", "onnx.GatherND")
BOUNDED = (*JAX_GATHERS, STABLEHLO_GATHER, *ONNX_GATHERS, "openvino.Gather")  # any index has a meaning
ANY_INDEX_DTYPE = (*JAX_GATHERS, STABLEHLO_GATHER, "openvino.Gather", "openvino.GatherND")


@dataclass(frozen=True)
class Fault:
    name: str
    description: str
    ops: tuple[str, ...]
    behaviour: Behaviour = lambda site: None
    scope: Scope = "elements"
    unenforced_rule: str | None = None


@dataclass(frozen=True)
class Mutant:
    fault: Fault
    op: str

    def __str__(self) -> str:
        return f"{self.fault.name}@{self.op}"


def fault(*ops: str, scope: Scope = "elements") -> Callable[[Behaviour], Fault]:
    """Makes a fault of a function, which gives it its name and, by its docstring, its description."""
    return lambda behaviour: Fault(
        behaviour.__name__.replace("_", "-"), behaviour.__doc__ or "", ops, behaviour, scope
    )
