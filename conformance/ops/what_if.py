"""A program's result under another treatment of its indices than the contract's."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from conformance.core import dtypes
from conformance.core.expectation import FILL
from conformance.core.program import Program
from conformance.core.tensor import Array, Tensor
from conformance.ops.base import NoAnswer
from conformance.ops.indexing import IndexPolicy
from conformance.ops.movement import Movement, pick
from conformance.ops.vmap import op_of


@dataclass(frozen=True)
class Treatment:
    policy: Callable[[IndexPolicy], IndexPolicy] = lambda policy: policy
    # Given the indices and their extents, the indices that the runtime is supposed to have used.
    indices: Callable[[Array, Array], Array] = lambda indices, extents: indices
    zero_fill: bool = False


def replay(program: Program, treatment: Treatment) -> Array | None:
    """For a program whose types are valid. None if the treatment leaves it without an answer."""
    tensors = {item.name: item.tensor for item in program.inputs}
    for step in program.steps:
        op, args = op_of(step), [tensors[name] for name in step.args]
        try:
            if isinstance(op, Movement) and args[op.index_arg].dtype != "bool":
                indices = args[op.index_arg].values
                extents = op.index_space(args, step.attrs).extents_for(indices)
                args[op.index_arg] = Tensor.of(treatment.indices(indices, extents))
                data = [args[position] for position in op.data_args(len(args))]
                zero = np.zeros((), dtypes.to_numpy(data[0].dtype))
                fill = None if treatment.zero_fill else op.used_fill(data[0].dtype, step.attrs)
                sources = op.sources(args, step.attrs, treatment.policy(op.policy(step.attrs)))
                if not data[0].size and (sources != FILL).any():  # there is nothing to clamp to
                    return None
                values = pick([part.values for part in data], sources, zero if fill is None else fill)
            else:
                values = op.evaluate(args, step.attrs)
        except (NoAnswer, ZeroDivisionError):
            return None
        tensors[step.out] = Tensor.of(values)
    return tensors[program.steps[-1].out].values
