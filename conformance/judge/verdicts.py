"""From what the oracle expects and what a target did, a verdict."""

from conformance.core.case import Bounds
from conformance.core.cause import NO_CAUSE, Cause, CauseKind
from conformance.core.expectation import Answer, Expectation, MustRefuse, Undefined
from conformance.core.literals import MOST_STORED_VALUES, tensor_record
from conformance.core.observation import Crash, Hang, HarnessFault, Observation, Output, Refusal
from conformance.core.program import Program
from conformance.core.result import Judgement, Result, Verdict
from conformance.core.tensor import Tensor
from conformance.judge.answers import judge_answer, judge_stated_shape
from conformance.judge.refusals import one_line, refusal_cause

_SEEN = {
    Verdict.CRASH: "crash",
    Verdict.TIMEOUT: "hang",
    Verdict.ERROR: "error",
    Verdict.UNSUPPORTED: "error",
}


def judge(program: Program, expectation: Expectation, observation: Observation, bounds: Bounds) -> Judgement:
    """Returns the verdict. A `pass` for a refusal stands only once the target has run a valid twin."""
    if isinstance(observation, HarnessFault):
        return harness_error(observation.message)
    if isinstance(expectation, Undefined):
        seen = _without_expectation(observation)
        detail = f"{expectation.breaches[0]}; {seen.detail}"
        return Judgement(
            Verdict.UNDEFINED,
            Cause(CauseKind.UNDEFINED_BY_RULE, expectation.breaches[0].rule.name),
            detail,
            seen.evidence,
        )
    if isinstance(observation, Crash | Hang):
        return _without_expectation(observation)
    if isinstance(expectation, MustRefuse):
        return _judge_invalid(expectation, observation)
    return _judge_valid(program, expectation, observation, bounds)


def harness_error(message: str) -> Judgement:
    last_line = message.strip().rpartition("\n")[2]
    return Judgement(Verdict.HARNESS_ERROR, Cause(CauseKind.HARNESS_FAULT), last_line, {"message": message})


def not_applicable(cause: Cause, detail: str) -> Judgement:
    return Judgement(Verdict.NOT_APPLICABLE, cause, detail)


def needing_history(failure: Judgement | Result, kind: CauseKind, when: str) -> Judgement:
    """Restates a failure that a first run in a fresh process doesn't show, under a cause of that kind.

    Its values are left out, since they may belong to another case or to other inputs.
    """
    if failure.verdict is Verdict.HARNESS_ERROR:
        return Judgement(failure.verdict, failure.cause, failure.detail, failure.evidence)
    seen = _SEEN.get(failure.verdict, "wrong answer")
    if failure.cause.kind in (CauseKind.DIED, CauseKind.WHEN_RUN_AGAIN, CauseKind.WITH_OTHER_VALUES):
        seen = failure.cause.parameter
    words = {key: value for key, value in failure.evidence.items() if key in ("stage", "message")}
    return Judgement(failure.verdict, Cause(kind, seen), f"{when}: {failure.detail}", words)


def _judge_valid(
    program: Program, answer: Answer, observation: Output | Refusal, bounds: Bounds
) -> Judgement:
    if isinstance(observation, Output):
        judgement = judge_answer(program, answer, observation.values, bounds)
    else:
        judgement = _without_expectation(observation)
    contradiction = judge_stated_shape(answer, observation.stated_shape)
    if contradiction is None or judgement.verdict is Verdict.DIVERGED:
        return judgement
    return contradiction.with_evidence(**judgement.evidence)


def _judge_invalid(refusal: MustRefuse, observation: Output | Refusal) -> Judgement:
    seen, breach = _without_expectation(observation), refusal.breaches[0]
    if isinstance(observation, Refusal):
        return Judgement(Verdict.PASS, Cause(CauseKind.REFUSED), f"{breach}; {seen.detail}", seen.evidence)
    cause = Cause(CauseKind.RULE_NOT_ENFORCED, breach.rule.name)
    return Judgement(Verdict.ACCEPTED_INVALID, cause, f"{breach}; {seen.detail}", seen.evidence)


def _without_expectation(observation: Output | Refusal | Crash | Hang) -> Judgement:
    """Describes what happened. Anything but an answer gets the verdict that it has on a valid program."""
    if isinstance(observation, Output):
        actual = tensor_record(observation.values, most_values=MOST_STORED_VALUES)
        return Judgement(
            Verdict.PASS, NO_CAUSE, f"the target gave {Tensor.of(observation.values)}", {"actual": actual}
        )
    if isinstance(observation, Refusal):
        verdict = Verdict.UNSUPPORTED if observation.unimplemented else Verdict.ERROR
        evidence = {"stage": observation.stage, "message": observation.message}
        detail = f"the target refused to {observation.stage} it: {one_line(observation.message)}"
        return Judgement(verdict, refusal_cause(observation), detail, evidence)
    if isinstance(observation, Crash):
        crash = Judgement(
            Verdict.CRASH, Cause(CauseKind.DIED, observation.how), f"the process died: {observation.how}"
        )
        return crash.with_evidence(message=observation.log)
    hang = Judgement(
        Verdict.TIMEOUT, Cause(CauseKind.HANG), f"no answer within {observation.seconds:g} seconds"
    )
    return hang.with_evidence(message=observation.log)
