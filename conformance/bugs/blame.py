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
from conformance.core.target_id import (
    RELEASE_OPTIONS,
)
from conformance.ops.base import Unmodelled
from conformance.ops.registry import FAMILY
from conformance.targets import Target, parse_target
from conformance.targets.openvino_targets import OpenVinoJax, OpenVinoOnnx

# An option, its plainest value, and the words for that.
_SETTINGS = (
    ("optimize", "false", "with the optimiser off"),
    ("jit", "false", "without jit"),
    ("ir", "none", "without the saved IR file"),
    ("precision", "f32", "at f32 precision"),
)


def experiments(probe: Probe, witness: Witness) -> list[str]:
    """A sentence for each that could be made, those that remove the fault first."""
    found = [*_steps(probe, witness), *_settings(probe, witness), *_inputs(probe, witness.program)]
    found += _own_opset(probe, witness)
    return sorted(filter(None, found), key=lambda sentence: sentence.startswith("It stays"))


def _outcome(probe: Probe, program: Program | None, how: str, target: Target | None = None) -> str:
    with suppress(Unmodelled):
        result = probe.attempt(probe.prepare(program), target=target) if program else None
        if result and probe.symptom.fits(result):
            return f"It stays {how}."
        if result and result.verdict.passes:
            return f"It goes away {how}."
        if result and result.verdict.fails and result.verdict is not Verdict.HARNESS_ERROR:
            return f"It fails in another way {how} ({result.verdict}: {result.cause})."
    return ""


def _variant(target: Target, name: str, **changes: str) -> Target:
    release = {key: target.options[key] for key in RELEASE_OPTIONS if key in target.options}
    return parse_target(str(replace(target.id, name=name).with_options(**changes, **release)))


def _settings(probe: Probe, witness: Witness) -> Iterator[str]:
    target = probe.target
    for key, plain, how in _SETTINGS:
        option = target.known_options.get(key)
        if option and plain in option.choices and target.options[key] != plain:
            yield _outcome(probe, witness.program, how, _variant(target, target.name, **{key: plain}))


def _inputs(probe: Probe, program: Program) -> Iterator[str]:
    def changed(**changes: Any) -> Program:
        return replace(program, inputs=tuple(replace(item, **changes) for item in program.inputs))

    if any(item.constant for item in program.inputs):
        yield _outcome(probe, changed(constant=False), "with run-time inputs in place of constants")
    else:
        yield _outcome(probe, changed(constant=True), "with constants in place of run-time inputs")
    fed = [item for item in program.inputs if not item.constant and item.tensor.rank]
    if any(item.dynamic for item in fed):
        yield _outcome(probe, changed(dynamic={}), "with static shapes")
    elif fed:
        for item in fed:
            axes = {axis: own_symbol(item.name, axis) for axis in range(item.tensor.rank)}
            program = program.with_input(replace(item, dynamic=axes))
        yield _outcome(probe, program, "with dynamic shapes")


def _own_opset(probe: Probe, witness: Witness) -> Iterator[str]:
    if not isinstance(probe.target, OpenVinoOnnx | OpenVinoJax):
        return
    same_ops = in_dialect(witness.prepared, "openvino")
    how = "through OpenVINO's own opset in place of the frontend"
    # Our lowering does some of the work itself, so it could spare the plugin what the frontend doesn't.
    how += "" if same_ops else " (by our lowering)"
    yield _outcome(probe, same_ops or witness.program, how, _variant(probe.target, "openvino"))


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
    ops = " and ".join(dict.fromkeys(step.op for step in witness.program.steps if step.op in FAMILY))
    if witness.result.route is Route.LOWERED:
        return f"The target fails a valid graph that we built from {ops}, which isn't its own op."
    together = " in a program of several steps" * (len(witness.program.steps) > 1)
    return f"The target fails its own op{together}: {ops}."
