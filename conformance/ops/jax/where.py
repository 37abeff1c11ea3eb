"""`jax.numpy.where`"""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from conformance.core import dtypes
from conformance.core.expectation import Breach
from conformance.core.tensor import Array, Tensor
from conformance.ops.base import Attributes, Unmodelled
from conformance.ops.faults import fault
from conformance.ops.kinds.branches import BROADCAST, BranchSelect, verify_broadcast
from conformance.ops.site import Site


class Where(BranchSelect[Attributes]):
    name = "jax.numpy.where"
    aliases = ("jnp.where",)
    params = ("condition", "x", "y")
    Attrs = Attributes
    rules = (BROADCAST,)
    index_dtypes: ClassVar = {"bool": 6, "int32": 1, "uint8": 1}
    is_plain = True

    def verify(self, args: Sequence[Tensor], attrs: Attributes) -> Iterator[Breach]:
        condition, x, y = args
        if x.dtype != y.dtype:
            raise Unmodelled(f"JAX would promote {x.dtype} and {y.dtype}; give x and y one dtype")
        if condition.dtype in dtypes.INEXACT:
            raise Unmodelled(f"the condition is {condition.dtype}; use bool or an integer dtype")
        return verify_broadcast(args)


@fault(Where)
def condition_compared_with_one(site: Site) -> Array:
    """Takes an integer condition for true only if it is 1."""
    return site.read(site.indices == 1)
