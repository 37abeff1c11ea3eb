"""Markdown in which text from specs and runtimes stays text."""

import re

from conformance.core.text import visible

_MARKUP = r"[\\`*\[\]<>&#@~|$]|(?<![^\W_])_|_(?![^\W_])"  # an underscore inside a word is text


def plain(text: str) -> str:
    """Keeps text from becoming markup, a link or a mention."""
    return re.sub(_MARKUP, r"\\\g<0>", visible(" ".join(text.split())))


def listed(items: list[str]) -> str:
    return "\n".join(f"- {plain(item)}" for item in items)


def fenced(text: str, language: str = "text") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{visible(text.rstrip())}\n{fence}"
