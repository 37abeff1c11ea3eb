"""Tells a broken set-up from a wrong answer, by programs that any working target gets right."""

from dataclasses import dataclass

import numpy as np

from conformance.core.case import Case
from conformance.core.errors import SetupError
from conformance.core.observation import TargetInfo
from conformance.core.program import Input, Program, Step
from conformance.core.result import Result, Verdict
from conformance.core.tensor import Tensor
from conformance.ops.registry import OPS
from conformance.runner.pool import Pool
from conformance.runner.prepared import Prepared
from conformance.runner.trial import run_trial
from conformance.targets import Target


@dataclass(frozen=True)
class SelfCheck:
    target: Target
    info: TargetInfo | None = None
    problem: str | None = None  # why the set-up is broken
    gather: Result | None = None  # a first verdict, which is the runtime's own affair


def self_check(target: Target, pool: Pool) -> SelfCheck:
    data, indices = np.array([1.5, -2, 3], np.float32), np.array([2, 0], np.int64)
    with pool.worker(target) as worker:
        try:
            info = worker.start()
        except SetupError as error:
            return SelfCheck(target, problem=str(error))
        addition = run_trial(_prepared("onnx.Add", data, data * 2), target, worker)
        gather = run_trial(_prepared("onnx.Gather", data, indices), target, worker)
    if gather.verdict is Verdict.HARNESS_ERROR:
        return SelfCheck(target, info, gather.detail)
    # Either will do: a young runtime may have nothing but gathers.
    if Verdict.PASS not in (addition.verdict, gather.verdict):
        problem = f"it can't add two vectors either: {addition.verdict}: {addition.detail}"
        return SelfCheck(target, info, problem, gather)
    return SelfCheck(target, info, gather=gather)


def _prepared(op: str, *arrays: np.ndarray) -> Prepared:
    inputs = tuple(Input(name, Tensor.of(array)) for name, array in zip(OPS[op].params, arrays, strict=True))
    return Prepared(
        Case("self-check", "self-check", Program(inputs, (Step(op, OPS[op].params, OPS[op].Attrs()),)))
    )
