"""The cause of a refusal: the gist of its message, less what varies from case to case."""

import re

from conformance.core.cause import Cause, CauseGroup, CauseKind
from conformance.core.observation import Refusal

LONGEST_CAUSE = 160


_DTYPE = (
    r"\b(?:tensor\(\w+\)|(?:u?int|b?float|complex)\d+(?:_\w+)?|bool(?:ean)?"
    r"|(?:[iuf]|ui|bf)(?:8|16|32|64)(?:e\w+)?)(?!\w)"
)
# What any runtime may put around its reason. Each goes only if something is left.
_WRAPPING = [
    re.compile(r"\b(?:RuntimeError|[A-Z_]{4,}) ?: "),
    re.compile(r"(?<=[a-z')\]]{2})(?:\. [A-Z]|; |, `| This error arises).*|\.$"),  # all but the first clause
]
_VARYING = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (_DTYPE, "<dtype>"),
        (r"[\[({][-\d\s,.?]*\d[-\d\s,.?]*[\])}]|\[[?,]*\]|\{\}", "[...]"),
        (r"(?<![A-Za-z\d])(?!(?<=>= )1\b|(?<=at least )1\b)[vcd]?-?\d+", "<n>"),
    )
]


def refusal_cause(refusal: Refusal) -> Cause:
    """Returns the ops that the target says it lacks, or else the gist of its reason."""
    if names := set(refusal.missing_ops):
        # The op under test comes first: the others only prepare its arguments.
        order = sorted(names, key=lambda name: (not re.search("(?i)gather|select|where", name), name))
        return Cause.all_of([Cause(CauseKind.MISSING_OP, name) for name in order])
    message = " ".join((refusal.reason or refusal.message).split())
    for pattern in _WRAPPING:
        message = pattern.sub("", message).strip() or message
    for pattern, replacement in _VARYING:
        message = pattern.sub(replacement, message)
    # As it will be read back, since a runtime may name what it lacks in our very words.
    return Cause.parse(one_line(message, LONGEST_CAUSE), [CauseGroup.REFUSAL])


def one_line(message: str, length: int = 2 * LONGEST_CAUSE) -> str:
    line = " ".join(message.split())
    return line if len(line) <= length else line[: length - 3] + "..."
