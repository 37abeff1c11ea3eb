"""`jax.lax.select_n`"""

from collections.abc import Iterator, Sequence

import numpy as np

from conformance.core import dtypes
from conformance.core.expectation import FILL, Breach, Rule
from conformance.core.graph import Value
from conformance.core.tensor import Array, Shape, Tensor
from conformance.ops.base import Attributes, require
from conformance.ops.indexing import IndexPolicy, IndexSpace
from conformance.ops.lowering.builder import Builder
from conformance.ops.movement import Movement

WHICH_TYPE = Rule("which-type", "which is bool or an integer")
WHICH_SHAPE = Rule("which-shape", "which is a scalar or has the cases' shape")
BOOL_CASES = Rule("bool-cases", "a bool which chooses between two cases at most")
SAME_SHAPE = Rule("same-shape", "all cases have the same shape")
SAME_TYPE = Rule("same-type", "all cases have the same dtype")


class SelectN(Movement[Attributes]):
    name = "jax.lax.select_n"
    aliases = ("select_n", "lax.select_n")
    params = ("which", "cases")
    variadic = True
    index_arg = 0
    Attrs = Attributes
    rules = (WHICH_TYPE, WHICH_SHAPE, BOOL_CASES, SAME_SHAPE, SAME_TYPE)
    twin_shapes = ((2,), (2,), (2,))

    def verify(self, args: Sequence[Tensor], attrs: Attributes) -> Iterator[Breach]:
        which, *cases = args
        how = f"which is {which} and the cases are {', '.join(dict.fromkeys(map(str, cases)))}"
        yield from require(which.dtype in ("bool", *dtypes.INTEGERS), WHICH_TYPE, how)
        yield from require(which.shape in ((), cases[0].shape), WHICH_SHAPE, how)
        yield from require(which.dtype != "bool" or len(cases) <= 2, BOOL_CASES, f"there are {len(cases)}")
        yield from require(len({case.shape for case in cases}) == 1, SAME_SHAPE, how)
        yield from require(len({case.dtype for case in cases}) == 1, SAME_TYPE, how)

    def result_type(self, args: Sequence[Tensor], attrs: Attributes) -> tuple[str, Shape]:
        return args[1].dtype, args[1].shape

    def policy(self, attrs: Attributes) -> IndexPolicy:
        return IndexPolicy("outside", "undefined")

    def index_space(self, args: Sequence[Tensor], attrs: Attributes) -> IndexSpace:
        return IndexSpace((len(args) - 1,))

    def plain_sources(self, args: Sequence[Tensor], attrs: Attributes, policy: IndexPolicy) -> Iterator[int]:
        which, *cases = args
        choices = which.values.ravel().tolist()
        for position in range(cases[0].size):
            case = policy.resolve(int(choices[position if which.rank else 0]), len(cases))
            yield FILL if case is None else case * cases[0].size + position

    def fast_sources(self, args: Sequence[Tensor], attrs: Attributes, policy: IndexPolicy) -> Array:
        which, first, *_ = args
        case, filled = policy.resolve_all(which.values, len(args) - 1)
        return np.where(filled, FILL, case * first.size + np.arange(first.size).reshape(first.shape))

    def lower(self, g: Builder, args: Sequence[Value], attrs: Attributes) -> Value:
        which, *cases = args
        stacked = g.stack(cases)
        for dims in zip(which.shape, cases[0].shape, strict=False):
            g.dims.tie(*dims)
        choices = g.broadcast(g.cast(which, "int64"), (1, *cases[0].shape))
        return g.squeeze(g.gather_elements(stacked, choices, 0), [0])
