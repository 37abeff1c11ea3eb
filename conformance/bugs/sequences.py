"""The fewest runs, in one process, that show a failure which needs history."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from conformance.bugs.probe import Probe, Witness
from conformance.core.observation import Refusal
from conformance.core.result import Result
from conformance.ops.lowering import graphs
from conformance.runner.history import shortest
from conformance.runner.prepared import Prepared
from conformance.targets.replay import Call

_TRIES = 3  # whether damage to the heap shows is partly chance


@dataclass(frozen=True)
class _Run:
    prepared: Prepared
    call: Call


def replayed(probe: Probe, cases: Sequence[Prepared]) -> Witness | None:
    """Returns the run of the last case that goes wrong, with the calls that must come before it."""
    earlier = [run for case in cases[:-1] for run in _runs(probe, case)]
    own = _runs(probe, cases[-1])
    for _ in range(_TRIES):
        for place, last in enumerate(own):
            if whole := _witness(probe, earlier + own[:place], last):
                return _shortened(probe, earlier + own[:place], last) or whole
    return None


def _shortened(probe: Probe, before: Sequence[_Run], last: _Run) -> Witness | None:
    return _witness(probe, shortest(before, lambda some: bool(_witness(probe, some, last))), last)


def _runs(probe: Probe, case: Prepared) -> list[_Run]:
    """Returns the runs that a trial makes of a case: its own values, other ones, and its own again."""
    case = case.as_put_to(probe.target)
    job = probe.target.translate(case.graph(probe.target.dialects))
    return [_Run(each, Call(job, each.feeds)) for each in (case, case.other_values, case) if each]


def _witness(probe: Probe, before: Sequence[_Run], last: _Run) -> Witness | None:
    target, prepared = probe.target, last.prepared
    with probe.pool.worker(target) as worker:
        worker.restart()
        calls = tuple(
            replace(run.call, refused=isinstance(worker.execute(run.call.job, run.call.feeds), Refusal))
            for run in before
        )
        found = prepared.judge(worker.execute(last.call.job, last.call.feeds), target.id)
        worker.restart()
    if found.verdict is not probe.symptom.verdict:
        return None
    route = graphs.route(prepared.program, target.dialects)
    result = Result(
        prepared.case.id, target.text, found.verdict, route, found.cause, found.detail, found.evidence
    )
    return Witness(prepared, result, calls)
