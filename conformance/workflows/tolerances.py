"""Checks the target names in specs, which the loader knows nothing of."""

from collections.abc import Iterable

from conformance.core.case import Case
from conformance.core.errors import UsageError
from conformance.targets.registry import misspelled_target


def check_tolerances(cases: Iterable[Case]) -> None:
    """A misspelled `by_target` key would turn a tolerated error into a failure, without a word."""
    users = {key.partition(":")[0]: case for case in cases for key in case.tolerance.by_target}
    problems = [
        f"{case.file}:{case.line}: tolerance.by_target: unknown target {name!r}; did you mean {meant!r}?"
        for name, case in users.items()
        if (meant := misspelled_target(name))
    ]
    if problems:
        raise UsageError("\n".join(problems))
