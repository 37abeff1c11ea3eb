"""Which baselines apply to a test."""

from pathlib import Path

import pytest

from conformance.core.result import Result
from conformance.store.records import CaseRecord, TargetRecord


class KnownFailures:
    def __init__(self, config: pytest.Config) -> None:
        pass

    def look_beside(self, spec: Path) -> None:
        pass

    def reason(self, spec: Path, target: TargetRecord, case: CaseRecord, result: Result) -> str | None:
        return None

    def is_fixed(self, spec: Path, target: TargetRecord, case: CaseRecord, result: Result) -> bool:
        return False
