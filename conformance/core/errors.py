"""Failures that a user can act on, each with its exit code."""


class ConformanceError(Exception):
    """A problem whose message is complete without a traceback."""

    exit_code = 3


class UsageError(ConformanceError):
    """A bad argument or a bad input file."""

    exit_code = 2


class SetupError(ConformanceError):
    """The machine or a runtime isn't ready. The message includes the remedy."""

    exit_code = 3


class InputWarning(UserWarning):
    """A mistake in a user's file that earlier releases let pass, so that the file must still open."""


class NotApplicable(Exception):
    """The program or its contract can't be put to a target. The message says why."""


def check_format(file: object, stated: object, readable: int) -> None:
    """Raises UsageError for a stored file whose format this release doesn't read."""
    if stated != readable:
        raise UsageError(
            f"{file} has format {stated}; this release reads format {readable}. Upgrade gather-conformance."
        )
