"""Tells a runtime that merely lacks a neighbour from one that refuses the gather or select."""

from collections.abc import Mapping
from dataclasses import replace
from weakref import WeakKeyDictionary

from conformance.core.cause import Cause, CauseKind
from conformance.core.errors import NotApplicable
from conformance.core.expectation import Answer
from conformance.core.observation import Observation, Output, Refusal
from conformance.core.program import Input, Program, Step
from conformance.core.tensor import Tensor
from conformance.judge.refusals import refusal_cause
from conformance.ops.lowering import graphs
from conformance.ops.oracle import infer_until_invalid
from conformance.ops.registry import FAMILY
from conformance.runner.prepared import Prepared
from conformance.runner.worker import Worker
from conformance.targets.base import Excuse

# What each worker lacks, by job. A runtime without a gather would otherwise be asked in every context.
_LACKING: WeakKeyDictionary[Worker, dict[str, Refusal]] = WeakKeyDictionary()


def missing_neighbour(prepared: Prepared, seen: Observation, worker: Worker) -> Excuse | None:
    """Returns an excuse if a neighbour alone is refused as the program was, and each gather alone runs."""
    program = prepared.program
    under_test = [step for step in program.steps if step.op in FAMILY]
    neighbours = [step for step in program.steps if step.op not in FAMILY]
    if not (neighbours and isinstance(prepared.expectation, Answer)):
        return None
    if not (isinstance(seen, Refusal) and seen.unimplemented):
        return None
    tensors, _ = infer_until_invalid(program)
    if not all(isinstance(_observe(_alone(program, step, tensors), worker), Output) for step in under_test):
        return None
    for step in neighbours:
        alone = _observe(_alone(program, step, tensors), worker)
        if isinstance(alone, Refusal) and alone.unimplemented and _explains(alone, seen):
            types = ", ".join(str(tensors[name]) for name in step.args)
            reason = f"the target lacks {step.op}({types}) even alone, which isn't under test"
            return Excuse(Cause(CauseKind.MISSING_NEIGHBOUR, step.op), reason)
    return None


def _explains(alone: Refusal, whole: Refusal) -> bool:
    return set(refusal_cause(alone).parts) <= set(refusal_cause(whole).parts)


def _alone(program: Program, step: Step, tensors: Mapping[str, Tensor]) -> Program:
    """Returns the step as a program, with the values that it gets as its inputs."""
    inputs = (
        program.input(name) or Input(name, Tensor.of(tensors[name].values))
        for name in dict.fromkeys(step.args)
    )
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
