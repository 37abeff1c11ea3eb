"""A valid program close to an invalid one. A refusal earns credit only if the twin runs."""

from dataclasses import replace
from itertools import product

import numpy as np

from conformance.core.expectation import Answer, MustRefuse
from conformance.core.program import Input, Program, Step
from conformance.core.tensor import Tensor
from conformance.ops.base import Unmodelled
from conformance.ops.oracle import expect, infer_until_invalid
from conformance.ops.registry import FAMILY


def valid_twin(program: Program, refusal: MustRefuse) -> Program | None:
    """Returns the program with its indices zeroed if that mends it, or else the op on small tensors."""
    step, repaired = program.steps[refusal.step], program
    if refusal.by_values:
        for position in FAMILY[step.op].index_args(len(step.args)):
            if item := program.input(step.args[position]):
                repaired = repaired.with_input(item.with_values(np.zeros_like(item.tensor.values)))
        if _is_valid(repaired):
            return repaired
    return _small_twin(program, step)


def _small_twin(program: Program, step: Step) -> Program | None:
    """Returns the op on small tensors, keeping what is valid of the dtypes, attributes and constants."""
    op = FAMILY[step.op]
    tensors, _ = infer_until_invalid(program)
    attrs = op.Attrs.model_validate({**step.attrs.model_dump(), **op.twin_attrs})
    index_dtype = op.indices([tensors[name] for name in step.args]).dtype
    index_args = op.index_args(len(op.twin_shapes))
    data_dtype = tensors[step.args[op.data_args(len(step.args))[0]]].dtype
    for data, index in product((data_dtype, "float32"), (index_dtype, "int64", "bool")):
        inputs = []
        for position, values in enumerate(op.twin_args(data, index)):
            original = program.input(step.args[min(position, len(step.args) - 1)])
            dynamic = {0: "n"} if original and original.dynamic and position not in index_args else {}
            inputs.append(
                Input(f"arg{position}", Tensor.of(values), bool(original and original.constant), dynamic)
            )
        twin = Program(
            tuple(inputs), (replace(step, args=tuple(i.name for i in inputs), attrs=attrs, vmap=None),)
        )
        if _is_valid(twin):
            return twin
    return None


def _is_valid(program: Program) -> bool:
    try:
        return isinstance(expect(program), Answer)
    except Unmodelled:
        return False
