"""Keeps chance and the processor from failing a check on the very release that a baseline describes."""

from collections import Counter
from collections.abc import Iterator
from typing import Self

from conformance.baselines.entries import Section, processor_kind
from conformance.core.case import Case
from conformance.core.result import Result, Verdict
from conformance.runner.prepared import Prepared
from conformance.runner.trial import run_trial
from conformance.runner.worker import Worker
from conformance.store.machine import processor
from conformance.store.records import TargetRecord
from conformance.targets import Target

_ENOUGH_CONFIRMED = 5  # by then a target's check has failed, and more tries would only cost time


class SecondTry:
    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._workers: dict[tuple[str, str], Worker] = {}
        self._confirmed: Counter[str] = Counter()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        for worker in self._workers.values():
            worker.close()

    def excuse(
        self, case: Case, target: Target, record: TargetRecord, section: Section | None, result: Result
    ) -> str | None:
        """Why a failure that the section doesn't allow is no regression, if it isn't."""
        # A build of one's own may carry a release's number.
        if (
            not section
            or not section.versions
            or section.other_releases(record)
            or "python" in target.options
        ):
            return None
        if result.verdict is Verdict.HARNESS_ERROR or self._confirmed[target.text] >= _ENOUGH_CONFIRMED:
            return None
        prepared = Prepared(case)
        entry = section.entry(prepared.record())
        for how, variant in _variants(target, section):
            verdict = self._in_fresh_process(prepared, variant, how)
            if verdict in (Verdict.PASS, Verdict.TOLERATED) or (entry and entry.allows(verdict)):
                return f"{result.verdict}: {result.cause}, but {verdict} {how}"
        self._confirmed[target.text] += 1
        return None

    def _in_fresh_process(self, prepared: Prepared, target: Target, how: str) -> Verdict:
        worker = self._workers.setdefault((target.text, how), Worker(target, timeout=self._timeout))
        worker.restart()
        return run_trial(prepared, target, worker).verdict


def _variants(target: Target, section: Section) -> Iterator[tuple[str, Target]]:
    yield "in a fresh process", target
    ours = processor_kind(processor())
    held_back = target.on_avx2_kernels()
    if held_back and "avx2" in ours and "avx2" in section.processors and ours not in section.processors:
        yield "on the AVX2 kernels that the baseline was taken on", held_back
