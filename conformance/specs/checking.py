"""Puts a program to the oracle, doing no more work than its spec calls for."""

from collections.abc import Iterable, Sequence

from conformance.core.expectation import MustRefuse
from conformance.core.program import Input, Program
from conformance.core.tensor import Tensor
from conformance.ops import oracle, vmap
from conformance.ops.base import NoAnswer, Refused, Unmodelled
from conformance.ops.movement import Movement
from conformance.specs import limits
from conformance.specs.expectations import Pin, check_pin, check_unevaluated, unexpected_refusal
from conformance.specs.inputs import Declared, check_size
from conformance.specs.steps import Placed
from conformance.specs.values.generation import Generator


def checked_tensors(
    inputs: Sequence[Declared], steps: Sequence[Placed], pin: Pin | None
) -> dict[str, Tensor]:
    """The inputs' tensors, once the oracle has agreed with what the spec says of the program."""
    bare_steps = tuple(placed.step() for placed in steps)
    generator = Generator(inputs, bare_steps)
    tensors = generator.tensors()
    program = Program(tuple(Input(name, tensor) for name, tensor in tensors.items()), bare_steps)
    try:
        _check(program, generator, steps, pin)
    except Unmodelled as error:
        place = steps[0].node.at("op") if len(steps) == 1 else steps[0].node
        raise place.error(f"the oracle can't judge this program: {error}", "unmodelled") from error
    return tensors


def _check(program: Program, generator: Generator, steps: Sequence[Placed], pin: Pin | None) -> None:
    types = oracle.infer(program)
    if isinstance(types, MustRefuse):
        generator.learn_types({})
        _check_refusal(types, steps, pin)
        return
    generator.learn_types(types)
    for placed in steps:
        check_size(placed.node.at("op"), "the result", types[placed.out].dtype, types[placed.out].shape)
    if refusal := _refusal_by_values(program, types, generator, steps):
        _check_refusal(refusal, steps, pin)
    elif pin is not None and _is_small(types.values()):
        check_pin(pin, oracle.expect(program))
    elif pin is not None:
        check_unevaluated(pin, types[steps[-1].out])


def _check_refusal(refusal: MustRefuse, steps: Sequence[Placed], pin: Pin | None) -> None:
    if pin is None:
        raise unexpected_refusal(refusal, steps[refusal.step].node)
    check_pin(pin, refusal)


def _is_small(tensors: Iterable[Tensor]) -> bool:
    return sum(tensor.size for tensor in tensors) <= limits.ELEMENTS_EVALUATED


def _refusal_by_values(
    program: Program, types: dict[str, Tensor], generator: Generator, steps: Sequence[Placed]
) -> MustRefuse | None:
    """Only indices can make valid types invalid, so the data is not made."""
    for position, step in enumerate(program.steps):
        op, args = vmap.op_of(step), [types[name] for name in step.args]
        if (
            not isinstance(op, Movement)
            or not op.can_refuse_values(step.attrs)
            or generator.always_in_range(step)
        ):
            continue
        if not _is_small([args[op.index_arg]]):
            limit = f"{limits.ELEMENTS_EVALUATED:,}"
            raise steps[position].node.error(f"past the limit of {limit} indices to check; use `in_range`")
        try:
            op.check_values(args, step.attrs)
        except NoAnswer:
            return None
        except Refused as problem:
            # A step before it may already leave the result undefined.
            if position and _is_small(types.values()):
                found = oracle.expect(program)
                return found if isinstance(found, MustRefuse) else None
            return MustRefuse(step.op, position, (problem.breach,), by_values=True)
    return None
