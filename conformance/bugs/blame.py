"""Which layer is at fault: experiments that each change one thing."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from conformance.bugs.own_ops import in_dialect
from conformance.bugs.probe import Probe, Witness
from conformance.bugs.reductions import alone
from conformance.core.expectation import Answer
from conformance.core.program import Program, own_symbol
from conformance.core.result import Route, Verdict
from conformance.ops.base import Unmodelled
from conformance.ops.registry import FAMILY
from conformance.targets import Target, parse_target
from conformance.targets.base import Experiment


def experiments(probe: Probe, witness: Witness) -> list[str]:
    """Returns a sentence for each experiment that could be made, those that remove the fault first."""
    offered = list(probe.target.experiments())
    found = [
        *_steps(probe, witness),
        *(_on_another_target(probe, witness, each) for each in offered if not each.dialect),
        *_inputs(probe, witness.program),
        *(_on_another_target(probe, witness, each) for each in offered if each.dialect),
    ]
    return sorted(filter(None, found), key=lambda sentence: sentence.startswith("It stays"))


def _outcome(probe: Probe, program: Program | None, how: str, target: Target | None = None) -> str:
    """Runs a changed program and says what becomes of the fault, or nothing if it can't be told."""
    with suppress(Unmodelled):
        result = probe.attempt(probe.prepare(program), target=target) if program else None
        if result and probe.symptom.fits(result):
            return f"It stays {how}."
        if result and result.verdict.passes:
            return f"It goes away {how}."
        if result and result.verdict.fails and result.verdict is not Verdict.HARNESS_ERROR:
            return f"It fails in another way {how} ({result.verdict}: {result.cause})."
    return ""


def _on_another_target(probe: Probe, witness: Witness, experiment: Experiment) -> str:
    program, how = witness.program, experiment.how
    if experiment.dialect:
        if same_ops := in_dialect(witness.prepared, experiment.dialect):
            program = same_ops
        else:  # our lowering does some of the work itself, which a frontend may leave to the runtime
            how += " (by our lowering)"
    return _outcome(probe, program, how, parse_target(experiment.target))


def _inputs(probe: Probe, program: Program) -> Iterator[str]:
    def changed(**changes: Any) -> Program:
        return replace(program, inputs=tuple(replace(item, **changes) for item in program.inputs))

    if any(item.constant for item in program.inputs):
        yield _outcome(probe, changed(constant=False), "with run-time inputs in place of constants")
    else:
        yield _outcome(probe, changed(constant=True), "with constants in place of run-time inputs")
    if any(item.hides_rank for item in program.inputs):
        yield _outcome(probe, changed(unknown_rank=False), "with every input's rank declared")
    fed = [item for item in program.inputs if not item.constant and item.tensor.rank]
    if any(item.dynamic for item in fed):
        yield _outcome(probe, changed(dynamic={}, unknown_rank=False), "with static shapes")
    elif fed:
        for item in fed:
            axes = {axis: own_symbol(item.name, axis) for axis in range(item.tensor.rank)}
            program = program.with_input(replace(item, dynamic=axes))
        yield _outcome(probe, program, "with dynamic shapes")


def _steps(probe: Probe, witness: Witness) -> Iterator[str]:
    program = witness.program
    if len(program.steps) == 1 or not isinstance(witness.prepared.expectation, Answer):
        return
    position, result = len(program.steps) - 1, witness.result
    for earlier in range(position):
        seen = probe.attempt(probe.prepare(program.up_to(earlier)))
        # A wrong result on the way can end in any failure.
        if seen.verdict is probe.symptom.verdict or seen.verdict is Verdict.DIVERGED:
            position, result = earlier, seen
            break
    step = program.steps[position]
    neighbour = "" if step.op in FAMILY else ", which is no gather or select"
    how = "" if probe.symptom.fits(result) else f" ({result.verdict}: {result.cause})"
    yield f"Step {position + 1} of {len(program.steps)} is the first to go wrong: {step.op}{neighbour}{how}."
    if not how and len((prefix := program.up_to(position)).steps) > 1:
        yield _outcome(probe, alone(prefix), f"when {step.op} runs alone on the same values")


def route_sentence(witness: Witness) -> str:
    """Says whether the target fails its own op, or only a graph that we built."""
    ops = " and ".join(dict.fromkeys(step.op for step in witness.program.steps if step.op in FAMILY))
    if witness.result.route is Route.LOWERED:
        return f"The target fails a valid graph that we built from {ops}, which isn't its own op."
    together = " in a program of several steps" if len(witness.program.steps) > 1 else ""
    return f"The target fails its own op{together}: {ops}."
