"""Standard output and error, made safe for text from specs, paths and runtimes."""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, NoReturn, TextIO

from conformance.core.errors import InputWarning
from conformance.core.text import visible

_CLOSED_PIPE = 141  # what a shell reports for SIGPIPE


class _VisibleStream:
    """Spells out control characters, and bytes that aren't UTF-8."""

    def __init__(self, stream: TextIO) -> None:
        self.unfiltered = stream

    def write(self, text: str) -> int:
        if not isinstance(text, str):  # click tells a text stream by this error
            raise TypeError("write() takes text")
        self.unfiltered.write(visible(text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.unfiltered, name)


@contextmanager
def visible_output() -> Iterator[None]:
    """Filters all that is printed, and prints a warning about a user's file as one plain line."""
    out: Any = _VisibleStream(sys.stdout)
    errors: Any = _VisibleStream(sys.stderr)
    with redirect_stdout(out), redirect_stderr(errors), warnings.catch_warnings():
        show_others = warnings.showwarning

        def show(message: Warning | str, category: type[Warning], *where: Any, **more: Any) -> None:
            if issubclass(category, InputWarning):
                print(f"Warning: {message}", file=sys.stderr)
            else:
                show_others(message, category, *where, **more)

        warnings.simplefilter("default", InputWarning)
        warnings.showwarning = show
        yield


def unfiltered(stream: TextIO) -> TextIO:
    """Returns the stream itself, for a writer that needs control characters of its own."""
    return getattr(stream, "unfiltered", stream)


def exit_on_closed_pipe() -> NoReturn:
    """Ends quietly, as after `| head`. click and rich would exit with 1, which means a failed check."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes it once more
    sys.exit(_CLOSED_PIPE)
