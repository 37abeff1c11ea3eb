"""What is wrong with a spec, and where."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from conformance.core.errors import UsageError

MOST_CHOICES_LISTED = 20


@dataclass(frozen=True)
class Problem:
    file: str
    line: int  # 0 for the file as a whole
    key: str
    message: str
    mistake: str = ""  # what matrix rows have in common, where their messages differ
    advice: str = ""  # what to change in the spec

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        text = ": ".join(filter(None, (place, self.key, self.message)))
        return f"{text}; {self.advice}" if self.advice else text


class SpecError(UsageError):
    """Every problem found, one to a line."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Problems:
    """Lets checking go on after an error, and keeps one problem for each mistake."""

    def __init__(self) -> None:
        self._by_mistake: dict[tuple[str, int, str, str], Problem] = {}

    def add(self, *problems: Problem) -> None:
        for problem in problems:
            mistake = (problem.file, problem.line, problem.key, problem.mistake or problem.message)
            self._by_mistake.setdefault(mistake, problem)

    @contextmanager
    def collecting(self) -> Iterator[None]:
        try:
            yield
        except SpecError as error:
            self.add(*error.problems)

    def raise_any(self) -> None:
        if self._by_mistake:
            found = self._by_mistake.values()
            raise SpecError(*sorted(found, key=lambda problem: (problem.file, problem.line)))


def near_miss(word: str, choices: Iterable[str]) -> str | None:
    by_folded = {choice.casefold(): choice for choice in choices}
    close = difflib.get_close_matches(word.casefold()[:200], by_folded, n=1)
    return by_folded[close[0]] if close else None


def unknown(what: str, word: str, choices: Iterable[str]) -> str:
    """Says that `word` is none of the choices, and which one was probably meant."""
    known = list(choices)
    message = f"unknown {what} {quoted(word)}"
    if meant := near_miss(word, known):
        return f"{message}; did you mean {quoted(meant)}?"
    if not known:
        return f"{message}; there are none here"
    more = ", ..." if len(known) > MOST_CHOICES_LISTED else ""
    return f"{message}; expected one of {', '.join(known[:MOST_CHOICES_LISTED])}{more}"


def quoted(text: str) -> str:
    return repr(text if len(text) <= 120 else f"{text[:117]}...")
