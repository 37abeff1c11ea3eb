"""Runs a program as a mutant would, and asks the judge about the outcome."""

import math
from functools import cached_property

import numpy as np

from conformance.core import dtypes
from conformance.core.case import Case
from conformance.core.expectation import Answer, MustRefuse, Undefined
from conformance.core.observation import Crash, Observation, Output, Refusal
from conformance.core.program import Step
from conformance.core.tensor import Array, Tensor
from conformance.judge.verdicts import judge
from conformance.ops import oracle
from conformance.ops.base import NoAnswer, Refused, Unmodelled
from conformance.ops.vmap import op_of
from conformance.runner.prepared import Prepared
from conformance.tools.mutants.mutant import Fault, Mutant
from conformance.tools.mutants.site import Aborted, Crashed, Fused, Site


class Trial:
    """One case, ready for any number of mutants. `first` is the first case that shares its compile."""

    def __init__(self, case: Case, first: "Trial | None" = None) -> None:
        self._case, self._first = case, first
        self._sites: dict[str, Site] = {}

    @cached_property
    def _prepared(self) -> Prepared:
        return Prepared(self._case)

    @cached_property
    def _right_tensors(self) -> dict[str, Tensor]:
        return oracle.infer_until_invalid(self._prepared.program)[0]

    def catches(self, mutant: Mutant) -> bool:
        program, expectation = self._prepared.program, self._prepared.expectation
        if isinstance(expectation, Undefined):
            return False
        observation = self._observe(mutant)
        if observation is None:
            return False
        dtype = dtypes.name_of(expectation.values.dtype) if isinstance(expectation, Answer) else ""
        return judge(program, expectation, observation, self._case.tolerance.bounds(dtype)).verdict.fails

    def _observe(self, mutant: Mutant) -> Observation | None:
        """None if the mutant behaves as it should, or if nobody can say what comes of its fault."""
        expectation = self._prepared.expectation
        if isinstance(expectation, MustRefuse) and not expectation.by_values:
            broken = {breach.rule.name for breach in expectation.breaches}
            accepted = expectation.op == mutant.op and broken == {mutant.fault.unenforced_rule}
            return Output(np.zeros(())) if accepted else None
        try:
            with np.errstate(all="ignore"):
                values = self._run(mutant)
        except (Aborted, Refused) as problem:
            return Refusal("run", str(problem))
        except Crashed as problem:
            return Crash(str(problem))
        except (NoAnswer, Unmodelled):
            return None
        return None if values is None else Output(values)

    def _run(self, mutant: Mutant) -> Array | None:
        program = self._prepared.program
        tensors = {item.name: item.tensor for item in program.inputs}
        changed = False
        for step in program.steps:
            if step.out in tensors:  # fused into an earlier step
                continue
            op, args = op_of(step), [tensors[name] for name in step.args]
            for breach in op.verify(args, step.attrs) if changed else ():
                raise Aborted(str(breach))
            faulty = None
            if step.op == mutant.op:
                site = Site(program, step, args, dict(tensors)) if changed else self._site(step)
                faulty = _apply(mutant.fault, site)
            if isinstance(faulty, Fused):
                tensors[faulty.step.out] = Tensor.of(faulty.values)
            if faulty is not None and not isinstance(faulty, Fused):
                tensors[step.out] = Tensor.of(faulty)
            else:
                right = self._right_tensors[step.out]
                tensors[step.out] = Tensor.of(op.evaluate(args, step.attrs) if changed else right.values)
            changed |= faulty is not None
        return tensors[program.steps[-1].out].values if changed else None

    def _site(self, step: Step) -> Site:
        """The step with the args that it gets while nothing has gone wrong."""
        if step.out not in self._sites:
            program, tensors = self._prepared.program, self._right_tensors
            position = [other.out for other in program.steps].index(step.out)
            later = {other.out for other in program.steps[position:]}
            earlier = {name: tensor for name, tensor in tensors.items() if name not in later}
            args = [tensors[name] for name in step.args]
            self._sites[step.out] = Site(program, step, args, earlier, self._first_run(step, args))
        return self._sites[step.out]

    def _first_run(self, step: Step, args: list[Tensor]) -> Site | None:
        first = self._first
        if first is None or step.vmap is not None or not isinstance(first._prepared.expectation, Answer):
            return None
        site = first._site(step)
        # A change in an axis that stays static brings a new compile.
        static = site.op.static_axes(args, step.attrs)
        return (
            site if all(site.args[arg].shape[axis] == args[arg].shape[axis] for arg, axis in static) else None
        )


def _apply(fault: Fault, site: Site) -> Array | Fused | None:
    # Under vmap an op becomes another one, so only the faults of batching rules apply there.
    scope = "vmap" if site.step.vmap is not None else "elements" if math.prod(site.shape) else "empty"
    return fault.behaviour(site) if fault.scope == scope else None
