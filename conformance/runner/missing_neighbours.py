"""Tells a runtime that merely lacks a neighbour from one that refuses the gather or select."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from weakref import WeakKeyDictionary

from conformance.core.cause import Cause, CauseKind
from conformance.core.errors import NotApplicable
from conformance.core.expectation import Answer
from conformance.core.observation import Observation, Output, Refusal
from conformance.core.program import Input, Program, Step, own_symbol
from conformance.core.tensor import Tensor
from conformance.judge.refusals import refusal_cause
from conformance.ops.lowering import graphs
from conformance.ops.neighbours.outputs import Outputs
from conformance.ops.oracle import infer_until_invalid
from conformance.ops.registry import FAMILY
from conformance.runner.prepared import Prepared
from conformance.runner.worker import Worker
from conformance.targets.base import Excuse

# What each worker lacks, by job. A runtime without a gather would otherwise be asked in every context.
_LACKING: WeakKeyDictionary[Worker, dict[str, Refusal]] = WeakKeyDictionary()


def missing_neighbour(prepared: Prepared, seen: Observation, worker: Worker) -> Excuse | None:
    """Returns an excuse if a neighbour alone is refused as the program was, and no gather alone is."""
    program = prepared.program
    under_test = [step for step in program.steps if step.op in FAMILY]
    neighbours = [step for step in program.steps if step.op not in (*FAMILY, Outputs.name)]
    if not (neighbours and isinstance(prepared.expectation, Answer)):
        return None
    if not (isinstance(seen, Refusal) and seen.unimplemented):
        return None
    tensors, _ = infer_until_invalid(program)
    if not all(_is_supported(_observe(_alone(program, step, tensors), worker)) for step in under_test):
        return None
    # A dynamic input may make any axis of a later value dynamic.
    ways = (False,) if all(item.is_static for item in program.inputs) else (False, True)
    for dynamic, step in product(ways, neighbours):
        alone = _observe(_alone(program, step, tensors, dynamic=dynamic), worker)
        if isinstance(alone, Refusal) and alone.unimplemented and _explains(alone, seen):
            types = ", ".join(str(tensors[name]) for name in step.args)
            reason = f"the target lacks {step.op}({types}) even alone, which isn't under test"
            return Excuse(Cause(CauseKind.MISSING_NEIGHBOUR, step.op), reason)
    return None


def _is_supported(seen: Observation | None) -> bool:
    return isinstance(seen, Output) or (isinstance(seen, Refusal) and not seen.unimplemented)


def _explains(alone: Refusal, whole: Refusal) -> bool:
    return set(refusal_cause(alone).parts) <= set(refusal_cause(whole).parts)


def _alone(program: Program, step: Step, tensors: Mapping[str, Tensor], *, dynamic: bool = False) -> Program:
    """Returns the step as a program, with the values that it gets as its inputs."""

    def fed(name: str) -> Input:
        axes = range(tensors[name].rank) if dynamic else ()
        return Input(name, Tensor.of(tensors[name].values), dynamic={at: own_symbol(name, at) for at in axes})

    inputs = (program.input(name) or fed(name) for name in dict.fromkeys(step.args))
    return replace(program, inputs=tuple(inputs), steps=(step,))


def _observe(program: Program, worker: Worker) -> Observation | None:
    try:
        job = worker.target.translate(graphs.lower(program, worker.target.dialects))
    except NotApplicable:
        return None
    lacking = _LACKING.setdefault(worker, {})
    seen = lacking.get(job.key) or worker.execute(job, graphs.feeds(program))
    if isinstance(seen, Refusal) and seen.unimplemented:
        lacking[job.key] = seen
    return seen
