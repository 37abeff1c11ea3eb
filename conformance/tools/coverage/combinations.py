"""Which of the model's combinations some cases reach."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from conformance.core.case import Case
from conformance.ops.base import InvalidValues, NoAnswer
from conformance.ops.features import site_under_test
from conformance.ops.registry import FAMILY
from conformance.ops.site import Site
from conformance.tools.coverage import axes, model
from conformance.tools.coverage.axes import Combination


@dataclass(frozen=True)
class Tally:
    legal: int
    missed: list[Combination]

    @property
    def reached(self) -> int:
        return self.legal - len(self.missed)


@dataclass(frozen=True)
class OpCoverage:
    op: str
    plain: Tally
    small: Tally


def feature_coverage(cases: Iterable[Case]) -> list[OpCoverage]:
    """Returns the coverage of each op that the cases use."""
    cases = list(cases)
    plain, small = set(), set()
    for site in _counted_sites(cases):
        small.add((site.step.op, axes.values_at(site, axes.SMALL_AXES)))
        if axes.is_plain(site):
            plain.add(Combination(site.step.op, axes.values_at(site, axes.PLAIN_AXES)))
    reached = {each for op, values in small for each in axes.small_combinations(op, values)}
    used = {step.op for case in cases for step in case.program.steps}
    return [
        OpCoverage(
            op,
            _tally(model.legal_plain_combinations(op), plain),
            _tally(model.legal_small_combinations(op), reached),
        )
        for op in FAMILY
        if op in used
    ]


def _tally(legal: set[Combination], reached: set[Combination]) -> Tally:
    return Tally(len(legal), sorted(legal - reached))


def _counted_sites(cases: Iterable[Case]) -> Iterator[Site]:
    """Yields the ops that stand alone and have an answer. Beside a neighbour, one may never run as it is."""
    for case in cases:
        step, *others = case.program.steps
        if others or step.op not in FAMILY or step.vmap is not None:
            continue
        site = site_under_test(case.program)
        if step.out in site.tensors:
            with suppress(InvalidValues, NoAnswer):
                site.op.check_values(site.args, site.attrs)
                yield site
