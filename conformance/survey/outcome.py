"""What a finished run means for the caller."""

from conformance.core.result import Verdict
from conformance.store.reading import Run


def exit_code(run: Run, *, check: bool) -> int:
    if any(result.verdict is Verdict.HARNESS_ERROR for result in run.results):
        return 3
    return int(check and any(result.verdict.fails for result in run.results))
