"""From what the oracle expects and what a target did, a verdict."""

from conformance.core.case import Bounds
from conformance.core.expectation import Answer, Expectation, MustRefuse, Undefined
from conformance.core.literals import MOST_STORED_VALUES, tensor_record
from conformance.core.observation import Crash, Hang, HarnessFault, Observation, Output, Refusal
from conformance.core.program import Program
from conformance.core.result import Judgement, Verdict
from conformance.core.tensor import Tensor
from conformance.judge.answers import judge_answer, judge_stated_shape
from conformance.judge.refusals import one_line, refusal_cause


def judge(program: Program, expectation: Expectation, observation: Observation, bounds: Bounds) -> Judgement:
    """A `pass` for a refusal is provisional: the caller must see the target run a valid twin."""
    if isinstance(observation, HarnessFault):
        return harness_error(observation.message)
    if isinstance(expectation, Undefined):
        seen = _without_expectation(observation)
        detail = f"{expectation.breaches[0]}; {seen.detail}"
        return Judgement(Verdict.UNDEFINED, expectation.breaches[0].rule.name, detail, seen.evidence)
    if isinstance(observation, Crash | Hang):
        return _without_expectation(observation)
    if isinstance(expectation, MustRefuse):
        return _judge_invalid(expectation, observation)
    return _judge_valid(program, expectation, observation, bounds)


def harness_error(message: str) -> Judgement:
    last_line = message.strip().rpartition("\n")[2]
    return Judgement(Verdict.HARNESS_ERROR, "harness fault", last_line, {"message": message})


def not_applicable(cause: str, detail: str) -> Judgement:
    return Judgement(Verdict.NOT_APPLICABLE, cause, detail)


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
        return Judgement(Verdict.PASS, "refused", f"{breach}; {seen.detail}", seen.evidence)
    cause = f"rule {breach.rule.name} not enforced"
    return Judgement(Verdict.ACCEPTED_INVALID, cause, f"{breach}; {seen.detail}", seen.evidence)


def _without_expectation(observation: Output | Refusal | Crash | Hang) -> Judgement:
    """What happened, with the verdict that it gets on a valid program if it is no answer."""
    if isinstance(observation, Output):
        actual = tensor_record(observation.values, most_values=MOST_STORED_VALUES)
        return Judgement(
            Verdict.PASS, "", f"the target gave {Tensor.of(observation.values)}", {"actual": actual}
        )
    if isinstance(observation, Refusal):
        verdict = Verdict.UNSUPPORTED if observation.unimplemented else Verdict.ERROR
        evidence = {"stage": observation.stage, "message": observation.message}
        detail = f"the target refused to {observation.stage} it: {one_line(observation.message)}"
        return Judgement(verdict, refusal_cause(observation.message), detail, evidence)
    if isinstance(observation, Crash):
        crash = Judgement(Verdict.CRASH, observation.how, f"the process died: {observation.how}")
        return crash.with_evidence(message=observation.log)
    hang = Judgement(Verdict.TIMEOUT, "hang", f"no answer within {observation.seconds:g} seconds")
    return hang.with_evidence(message=observation.log)
