"""`jax.numpy.where`"""

from collections.abc import Iterator, Sequence

from conformance.core import dtypes
from conformance.core.expectation import Breach
from conformance.core.tensor import Tensor
from conformance.ops.base import Attributes, Unmodelled
from conformance.ops.kinds.branches import BROADCAST, BranchSelect, verify_broadcast


class Where(BranchSelect[Attributes]):
    name = "jax.numpy.where"
    aliases = ("jnp.where",)
    params = ("condition", "x", "y")
    Attrs = Attributes
    rules = (BROADCAST,)

    def verify(self, args: Sequence[Tensor], attrs: Attributes) -> Iterator[Breach]:
        condition, x, y = args
        if x.dtype != y.dtype:
            raise Unmodelled(f"JAX would promote {x.dtype} and {y.dtype}; give x and y one dtype")
        if condition.dtype in dtypes.INEXACT:
            raise Unmodelled(f"the condition is {condition.dtype}; use bool or an integer dtype")
        return verify_broadcast(args)
