"""What a finished run means for the caller: a baseline's review, and the exit code."""

from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass

from conformance.baselines.gate import Gate, Ruling, Standing
from conformance.baselines.known_failures import Baseline
from conformance.core.result import Verdict
from conformance.core.text import command_line
from conformance.store.reading import Run
from conformance.workflows.run import Plan

_MOST_LISTED = 20
_RARE = (Standing.UNREPEATED, Standing.OTHER_KERNELS)  # counted only if there are any


@dataclass(frozen=True)
class Review:
    """How a run differs from a baseline."""

    fails: bool
    lines: list[str]


def exit_code(run: Run, *, check: bool, allow_unrepeated: bool = False, review: Review | None = None) -> int:
    if any(result.verdict is Verdict.HARNESS_ERROR for result in run.results):
        return 3
    if review is not None:
        return int(review.fails)
    return int(check and any(result.fails_check(allow_unrepeated=allow_unrepeated) for result in run.results))


def hold_to_baseline(run: Run, baseline: Baseline, plan: Plan, *, allow_unrepeated: bool) -> Review:
    """Puts each of a run's results to the gate, and sums up its rulings."""
    cases = {case.id: case for case in plan.cases}
    targets = {target.text: target for target in plan.targets}
    rulings: dict[Standing, list[Ruling]] = defaultdict(list)
    with closing(Gate([baseline], plan.timeout, allow_unrepeated=allow_unrepeated)) as gate:
        for result in run.results:
            case, target = result.case, result.target
            if ruling := gate.rule(
                result, cases[case], run.cases[case], targets[target], run.record.targets[target]
            ):
                rulings[ruling.standing].append(ruling)
        rulings[Standing.STALE] += gate.gone(targets, run.cases, plan.specs)
        caveats = [gate.caveat(target, record) for target, record in run.record.targets.items()]
    fails = any(standing.fails for standing in rulings)
    lines = [*_summary(rulings), *filter(None, caveats)]
    if fails or rulings[Standing.FIXED] or rulings[Standing.STALE]:
        lines.append(f"To accept these: conformance baseline {command_line(run.folder)} --out FILE")
    return Review(fails, lines)


def _summary(rulings: dict[Standing, list[Ruling]]) -> list[str]:
    """Returns a line of counts, then the first few rulings of each standing."""
    shown = {each: rulings.get(each, []) for each in Standing if each in rulings or each not in _RARE}
    lines = ["Baseline: " + ", ".join(f"{len(found)} {standing}" for standing, found in shown.items())]
    del shown[Standing.KNOWN]
    for standing, found in shown.items():
        lines += [f"  {standing}: {ruling}" for ruling in found[:_MOST_LISTED]]
        if len(found) > _MOST_LISTED:
            lines.append(f"  {standing}: and {len(found) - _MOST_LISTED} more")
    return lines
