"""Runs the inquiries into a run's findings, on every core and within a time budget."""

import math
import time
import traceback
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, replace
from functools import partial

from conformance.core.case import Case
from conformance.findings.grouping import TargetResults
from conformance.findings.inquiry import Inquiry
from conformance.runner.pool import Pool
from conformance.store.reading import Run
from conformance.store.records import CUT_SHORT, FindingRecord

Progress = Callable[[str, int, int], None]


@dataclass(frozen=True)
class Investigator:
    run: Run
    cases: Mapping[str, Case]
    pool: Pool
    jobs: int
    progress: Progress

    def complete(
        self, findings: Sequence[FindingRecord], *, shrink_seconds: float
    ) -> tuple[list[FindingRecord], dict[str, str]]:
        """All of a run's findings, with those investigated whose case and target are at hand."""
        placed, targets = folders(findings), {target.text for target in self.pool.targets}
        at_hand = {
            folder: finding
            for folder, finding in placed.items()
            if finding.example in self.cases and finding.target in targets
        }
        done, files = self.investigate(at_hand, shrink_seconds=shrink_seconds)
        return list((placed | done).values()), files

    def investigate(
        self, findings: Mapping[str, FindingRecord], *, shrink_seconds: float, own_ops: bool = True
    ) -> tuple[dict[str, FindingRecord], dict[str, str]]:
        """Takes findings by the folder for their files, and gives them back completed, with the files."""
        targets = {target.text: target for target in self.pool.targets}
        results = {text: TargetResults(self.run, text) for text in targets}
        inquiries = {
            folder: Inquiry(
                each,
                self.run,
                results[each.target],
                self.cases[each.example],
                targets[each.target],
                self.pool,
            )
            for folder, each in findings.items()
        }
        everyone = list(inquiries.values())
        self._each("Confirming findings", [(each, partial(_confirm, each, own_ops)) for each in everyone])
        if shrink_seconds:
            self._shrink([each for each in everyone if each.can_shrink], shrink_seconds)
        self._each(
            "Trying reproducers",
            [(each, partial(each.conclude, folder)) for folder, each in inquiries.items()],
        )
        files = {path: text for each in everyone for path, text in each.files.items()}
        return {folder: each.finding for folder, each in inquiries.items()}, files

    def _shrink(self, inquiries: Sequence[Inquiry], seconds: float) -> None:
        """The worst findings go first, and none may take more than twice its share of what is left."""
        end = time.monotonic() + seconds
        waiting = [each for each in inquiries if not each.hangs or seconds == math.inf]

        def shrink(inquiry: Inquiry, left: int) -> None:
            now = time.monotonic()
            if now < end:
                deadline = now + (end - now) * min(1, 2 * self.jobs / left)
                inquiry.shrink(lambda: time.monotonic() > deadline)

        tasks = [(each, partial(shrink, each, len(waiting) - done)) for done, each in enumerate(waiting)]
        self._each("Shrinking", tasks)

    def _each(self, phase: str, tasks: Sequence[tuple[Inquiry, Callable[[], None]]]) -> None:
        threads = ThreadPoolExecutor(self.jobs)
        try:
            futures = {threads.submit(task): inquiry for inquiry, task in tasks}
            self.progress(phase, 0, len(tasks))
            for done, future in enumerate(as_completed(futures), start=1):
                if error := future.exception():
                    _own_up(futures[future], phase, error)
                self.progress(phase, done, len(tasks))
        finally:
            threads.shutdown(wait=False, cancel_futures=True)  # or Ctrl-C would wait for them all


def folders(findings: Sequence[FindingRecord]) -> dict[str, FindingRecord]:
    """By a folder of its own for each, though releases of one target share ids."""
    seen: Counter[str] = Counter()
    placed = {}
    for finding in findings:
        seen[finding.id] += 1
        placed[f"findings/{finding.id}" + f".{seen[finding.id]}" * (seen[finding.id] > 1)] = finding
    return placed


def _confirm(inquiry: Inquiry, own_ops: bool) -> None:
    inquiry.confirm()
    if own_ops:
        inquiry.prefer_own_op()


def _own_up(inquiry: Inquiry, phase: str, error: BaseException) -> None:
    """A fault of ours in one inquiry mustn't cost the run its report, nor pass unseen."""
    what = traceback.format_exception_only(error)[-1].strip()
    sentence = f"{CUT_SHORT} the step '{phase}': {what}"
    inquiry.finding = replace(inquiry.finding, blame=[*inquiry.finding.blame, sentence])
