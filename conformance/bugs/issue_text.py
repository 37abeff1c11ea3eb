"""A finding as Markdown for an upstream tracker. We never post it."""

import shlex

from conformance.bugs.markdown import fenced, listed, plain
from conformance.core.expectation import Answer
from conformance.ops.describe import step_under_test
from conformance.ops.oracle import infer_until_invalid
from conformance.ops.registry import FAMILY
from conformance.runner.prepared import Prepared
from conformance.store.records import FindingRecord, RunRecord
from conformance.targets.registry import target_id

_LONGEST_SPEC = 4000  # characters
_NEGATIVE = {
    "wrap": "A negative index counts from the end of its axis.",
    "outside": "A negative index is out of range.",
    "undefined": "A negative index is undefined.",
}
_OUTSIDE = {
    "clamp": "An index out of range is clamped.",
    "fill": "An index out of range gives {fill}.",
    "modulo": "An index out of range wraps around.",
    "refuse": "An index out of range is an error.",
    "undefined": "An index out of range is undefined, and this program has none.",
}


def issue_text(
    finding: FindingRecord, run: RunRecord, prepared: Prepared, script: str | None, spec: str | None
) -> str:
    target = run.targets[finding.target]
    facts = [f"{name} {version}" for name, version in target.versions.items()]
    facts += [f"{key}: {value}" for key, value in target.settings.items()]
    facts += [f"OS: {run.os}", f"CPU: {run.cpu}", f"Found by {run.tool} {run.tool_version}"]
    count = len(finding.cases)
    observed = [f"{count} {'cases fail' if count > 1 else 'case fails'} in this way."]
    if finding.condition:
        observed.append(f"What sets them apart from passing ones: {finding.condition}.")
    if finding.repeats is False:
        observed.append("It didn't repeat in a fresh process.")
    parts = [
        f"# {plain(finding.title)}",
        "## What happens",
        fenced(finding.call),
        fenced(finding.detail),
        "## The contract",
        plain(contract_text(prepared)),
        "## What narrows it down",
        listed(observed + finding.blame),
        "## To reproduce",
    ]
    if script:
        parts += ["This script exits with 0 once the fault is gone.", fenced(script, "python")]
    if spec and len(spec) <= _LONGEST_SPEC:
        command = f"conformance run case.yaml --check --target {shlex.quote(_shareable(finding.target))}"
        parts += [
            f"With {run.tool}, save this as `case.yaml`:",
            fenced(spec, "yaml"),
            fenced(command, "sh"),
        ]
    elif not script:
        parts.append(f"The case is too large to paste: {plain(finding.example)}.")
    return "\n\n".join([*parts, "## Environment", listed(facts)]) + "\n"


def contract_text(prepared: Prepared) -> str:
    """Says what the op's contract demands of the program."""
    expectation = prepared.expectation
    if not isinstance(expectation, Answer):
        breach = expectation.breaches[0]
        return (
            f"{expectation.op} requires that {breach.rule.text} (rule {breach.rule.name}). "
            f"Here {breach.how}, so the program must be refused with an error."
        )
    step = step_under_test(prepared.program)
    if (op := FAMILY.get(step.op)) is None:
        return f"The program is valid under the specification of {step.op}."
    sentences = [
        f"The program is valid under the specification of {step.op}, which copies elements unchanged."
    ]
    if not op.is_select:
        policy = op.policy(step.attrs)
        fill = op.used_fill(infer_until_invalid(prepared.program)[0][step.out].dtype, step.attrs)
        sentences += [_NEGATIVE[policy.negative], _OUTSIDE[policy.outside].format(fill=fill)]
    if not expectation.values.size:
        sentences.append(f"Its shape rule gives an empty result, of shape {list(expectation.values.shape)}.")
    return " ".join(sentences)


def _shareable(target: str) -> str:
    """Returns the target without an interpreter's path, which means nothing on another machine."""
    identity = target_id(target)
    return str(identity.without_release) if "python" in dict(identity.options) else target
