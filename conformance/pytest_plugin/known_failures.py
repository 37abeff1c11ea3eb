"""Which baseline applies to a test, and what it makes of the result."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from conformance.baselines.gate import Baseline, caveat, load_baseline
from conformance.core.case import Case
from conformance.core.result import Result
from conformance.runner.schedule import DEFAULT_TIMEOUT
from conformance.store.machine import processor
from conformance.store.records import CaseRecord, TargetRecord
from conformance.workflows.baselines import gone_cases
from conformance.workflows.second_try import SecondTry

if TYPE_CHECKING:
    from conformance.pytest_plugin.execution import Test

# Found from the spec's own path, so that it also serves a checkout or a copy of the suite.
_SHIPPED = Path("baselines", "bundled.yaml")


class KnownFailures:
    def __init__(self, config: pytest.Config) -> None:
        self._off = config.getoption("--conformance-no-baseline")
        self._load = cache(load_baseline)
        self._asked = [
            config.invocation_params.dir / path for path in config.getoption("--conformance-baseline")
        ]
        self._baselines: dict[Path, list[Baseline]] = {}  # by spec file
        self._ids: dict[Path, set[str]] = {}
        self._gone: dict[Path, set[str]] = {}
        self._met: set[tuple[Path, str]] = set()
        self._remarks: list[tuple[str, str]] = []
        self._second_try = SecondTry(config.getoption("--conformance-timeout") or DEFAULT_TIMEOUT)
        config.add_cleanup(self._second_try.close)

    def add_file(self, spec: Path, cases: Sequence[Case]) -> None:
        """Raises UsageError."""
        shipped = [folder / _SHIPPED for folder in spec.parents if (folder / _SHIPPED).is_file()]
        paths = [] if self._off else self._asked or shipped[:1]
        self._baselines[spec] = [self._load(path) for path in paths]
        self._ids[spec] = {case.id for case in cases}

    def reason(self, test: "Test", record: TargetRecord, case: CaseRecord, result: Result) -> str | None:
        """Why the test's failure is expected, if it is."""
        baselines = self._baselines[test.path]
        if not baselines:
            return None
        name = f"{result.case}@{result.target}"
        knowing = [
            (baseline, section) for baseline in baselines if (section := baseline.section(result.target))
        ]
        if not knowing:
            self._remark("Baseline", caveat(None, result.target, record, processor()))
            return None
        baseline, section = next((pair for pair in knowing if pair[1].entry(case)), knowing[0])
        if (test.path, result.target) not in self._met:
            self._met.add((test.path, result.target))
            self._remark("Baseline", caveat(section, result.target, record, processor()))
            for gone in self._gone_from(test.path) & section.failures.keys():
                self._remark("Stale in the baseline", f"{gone}@{result.target}")
        review = baseline.review({case.id: case}, [result])
        self._remark("Fixed since the baseline", name if review.fixed else None)
        self._remark("Stale in the baseline", name if review.stale else None)
        if not review.fails:
            return str(section.entry(case)) if review.known else None
        excuse = self._second_try.excuse(test.case, test.target, record, section, result)
        self._remark("Unsteady, and not in the baseline", excuse and f"{name}: {excuse}")
        return excuse

    def take_remarks(self) -> list[tuple[str, str]]:
        """Lines for the session's summary, each with its heading."""
        remarks, self._remarks = self._remarks, []
        return remarks

    def _remark(self, heading: str, line: str | None) -> None:
        if line:
            self._remarks.append((heading, line))

    def _gone_from(self, spec: Path) -> set[str]:
        if spec not in self._gone:
            sections = (
                section for baseline in self._baselines[spec] for section in baseline.sections.values()
            )
            listed = {case for section in sections for case in section.failures}
            self._gone[spec] = gone_cases(listed, self._ids[spec], [spec])
        return self._gone[spec]
