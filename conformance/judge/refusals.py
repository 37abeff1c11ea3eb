"""The cause of a refusal: the gist of its message, less what varies from case to case."""

import re

from conformance.core.cause import Cause, CauseGroup, CauseKind

LONGEST_CAUSE = 160


# How runtimes and converters name the ops that they lack.
_MISSING = re.compile(
    r"No conversion rule found for operations: (?P<a>[\w.-]+(?:, [\w.-]+)*)"
    r"|Could not find an implementation for (?P<b>\w+)\("
    r"|No (?:translator found|plugins? registered) for (?:primitive )?'?(?P<c>[\w.-]+)"
)
_DTYPE = (
    r"\b(?:tensor\(\w+\)|(?:u?int|b?float|complex)\d+(?:_\w+)?|bool(?:ean)?"
    r"|(?:[iuf]|ui|bf)(?:8|16|32|64)(?:e\w+)?)(?!\w)"
)
# What runtimes wrap around the reason. Each goes only if something is left.
_WRAPPING = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r" Summary: .*|(?<!log:) -- \S+ with a message: .*", ""),
        (r"^.*?Failed operations detailed log: -- (\w+)\S* with a message: ", r"\1: "),
        (r"Exception happened during conversion of operation \w+ ", ""),
        (r"^.*?Non-zero status code returned while running (\w+) node\. .*?Status Message: ", r"\1: "),
        (r"(?:\[CPU\] )?(\w+) node with name '[^']*':? ", r"\1: "),
        (r"Node \S+ of type (\w+) ", r"\1: "),
        (r"(?:Converting|Loading) input model |Exception during \w+: |Load model from \S+ failed:", ""),
        (r"\b(?:RuntimeError|OpConversionFailure|[A-Z_]{4,}) ?: ", ""),
        (r"Check '.*?' failed: |Shape inference input shapes \{.*?\} ", ""),
        (r"^(?:\w+: )*(?:opset\d+|util)::", ""),  # the innermost op is the one that objects
        (r"(?<=[a-z')\]]{2})(?:\. [A-Z]|; |, `| This error arises).*|\.$", ""),
    )
]
_VARYING = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (_DTYPE, "<dtype>"),
        (r"[\[({][-\d\s,.?]*\d[-\d\s,.?]*[\])}]|\[[?,]*\]|\{\}", "[...]"),
        (r"(?<![A-Za-z\d])(?!(?<=>= )1\b|(?<=at least )1\b)[vcd]?-?\d+", "<n>"),
    )
]


def refusal_cause(message: str) -> Cause:
    if match := _MISSING.search(message):
        names = set(match[match.lastgroup or 0].split(", "))
        # The op under test comes first: the others only prepare its arguments.
        order = sorted(names, key=lambda name: (not re.search("(?i)gather|select|where", name), name))
        return Cause.all_of([Cause(CauseKind.MISSING_OP, name) for name in order])
    message = " ".join(message.split())
    for pattern, replacement in _WRAPPING:
        message = pattern.sub(replacement, message).strip() or message
    for pattern, replacement in _VARYING:
        message = pattern.sub(replacement, message)
    # As it will be read back, since a runtime may name what it lacks in our very words.
    return Cause.parse(one_line(message, LONGEST_CAUSE), [CauseGroup.REFUSAL])


def one_line(message: str, length: int = 2 * LONGEST_CAUSE) -> str:
    line = " ".join(message.split())
    return line if len(line) <= length else line[: length - 3] + "..."
