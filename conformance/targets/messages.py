"""Strips from error messages what changes with the build, the process or the order of cases."""

import re

LONGEST = 600

_NOISE = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\x1b\[[0-9;]*m", ""),
        (r"(?:[A-Za-z]:)?[\w.+~/\\-]*[/\\]([\w.+-]+\.(?:cc|cpp|hpp|h|py|xml|bin))\b(?::\d+)*", r"\1"),
        (r"\b0x[0-9a-fA-F]{6,}\b", "0x…"),
        (r"\s+", " "),
    )
]


def without_noise(message: str, *patterns: tuple[str, str]) -> str:
    """`patterns` are a runtime's own (pattern, replacement) pairs, which apply first."""
    for own, replacement in patterns:
        message = re.sub(own, replacement, message)
    message = message[: LONGEST * 4]  # some runtimes append the whole program
    for pattern, replacement in _NOISE:
        message = pattern.sub(replacement, message)
    message = message.strip()
    return message if len(message) <= LONGEST else message[: LONGEST - 1] + "…"
