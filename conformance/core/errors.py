"""Failures that a user can act on, each with its exit code."""

import traceback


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


def as_problem(error: Exception) -> ConformanceError:
    """Returns any exception as a problem with an exit code. That is never 1, which means a failed check."""
    if isinstance(error, ConformanceError):
        return error
    if isinstance(error, MemoryError):
        return SetupError("this tool ran out of memory. Use fewer jobs, or fewer or smaller cases.")
    trace = "".join(traceback.format_exception(error)).rstrip()
    return ConformanceError(f"this tool failed, and no target is to blame. Please report this:\n{trace}")


def check_format(file: object, stated: object, readable: int) -> None:
    """Raises UsageError for a stored file whose format this release doesn't read."""
    if stated != readable:
        raise UsageError(
            f"{file} has format {stated}; this release reads format {readable}. Upgrade gather-conformance."
        )
