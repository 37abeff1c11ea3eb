"""A spec file as a collector, with one test for each case and target."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from conformance.core.errors import ConformanceError
from conformance.core.result import Verdict
from conformance.pytest_plugin.execution import Execution, Test
from conformance.pytest_plugin.messages import failure_text
from conformance.specs import load_cases


class SpecFile(pytest.File):
    def collect(self) -> Iterator["CaseItem"]:
        try:
            execution = Execution.of(self.config)
            cases = load_cases([self.path], self.config.getoption("--conformance-tier"))

            execution.add_file(self.path, cases)
        except ConformanceError as error:
            raise self.CollectError(str(error)) from None
        for case in cases:
            for target in execution.targets:
                name = f"{case.id}@{target.text}"
                # Without a nodeid in text, pytest 9.2's --lf doesn't recognise a name with brackets.
                item = CaseItem.from_parent(self, name=name, nodeid=f"{self.nodeid}::{name}")
                item.case, item.target = case, target
                yield item


class _Failure(Exception):
    pass


class CaseItem(Test):
    def runtest(self) -> None:
        try:
            outcome = Execution.of(self.config).outcome(self)
        except ConformanceError as error:
            raise _Failure(str(error)) from None
        result = outcome.result
        self.user_properties += [("verdict", str(result.verdict)), ("route", str(result.route))]
        if result.verdict in (Verdict.NOT_APPLICABLE, Verdict.UNDEFINED):
            raise pytest.skip.Exception(f"{result.verdict}: {result.detail}", _use_item_location=True)
        if outcome.known is not None:
            pytest.xfail(outcome.known)
        if result.verdict.fails:
            raise _Failure(failure_text(outcome.case, result))

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, _Failure | pytest.xfail.Exception):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, max(self.case.line - 1, 0), self.name
