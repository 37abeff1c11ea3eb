"""What a finished run means for the caller."""

import shlex

from conformance.baselines.gate import Baseline, Review, caveat, review_lines
from conformance.core.result import Verdict
from conformance.store.reading import Run
from conformance.workflows.baselines import gone_cases
from conformance.workflows.run import Plan
from conformance.workflows.second_try import SecondTry


def exit_code(run: Run, *, check: bool, review: Review | None = None) -> int:
    if any(result.verdict is Verdict.HARNESS_ERROR for result in run.results):
        return 3
    if review is not None:
        return int(review.fails)
    return int(check and any(result.verdict.fails for result in run.results))


def hold_to_baseline(run: Run, baseline: Baseline, plan: Plan) -> tuple[Review, list[str]]:
    """How the run differs from the baseline, and that in words."""
    review = baseline.review(run.cases, run.results)
    _excuse_unsteady(review, run, baseline, plan)
    sections = {target: baseline.section(target) for target in run.record.targets}
    listed = {target: set(section.failures) for target, section in sections.items() if section}
    gone = gone_cases(set().union(*listed.values()), run.cases, plan.specs)
    review.stale += sorted(f"{case}@{target}" for target, cases in listed.items() for case in cases & gone)
    lines = review_lines(review)
    for target, record in run.record.targets.items():
        lines += filter(None, [caveat(sections[target], target, record, run.record.cpu)])
    if review.fails or review.fixed or review.stale:
        lines.append(f"To accept these: conformance baseline {shlex.quote(str(run.folder))} --out FILE")
    return review, lines


def _excuse_unsteady(review: Review, run: Run, baseline: Baseline, plan: Plan) -> None:
    cases = {case.id: case for case in plan.cases}
    targets = {target.text: target for target in plan.targets}
    with SecondTry(plan.timeout) as second_try:
        for result in [*review.new, *(result for result, _ in review.changed)]:
            section, record = baseline.section(result.target), run.record.targets[result.target]
            if reason := second_try.excuse(
                cases[result.case], targets[result.target], record, section, result
            ):
                review.unsteady.append((result, reason))
    excused = {(result.case, result.target) for result, _ in review.unsteady}
    review.new = [result for result in review.new if (result.case, result.target) not in excused]
    review.changed = [pair for pair in review.changed if (pair[0].case, pair[0].target) not in excused]
