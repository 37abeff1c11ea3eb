"""Text from outside, as people are shown it. Records keep the original."""

import os
import re
import shlex
from collections.abc import Mapping

# Controls but tab and newline, marks that reorder a line, and what XML or UTF-8 can't hold.
_UNSHOWABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_STRAY_BYTES = range(0xDC80, 0xDD00)  # how Python holds the bytes of a path that aren't UTF-8


def visible(text: str) -> str:
    r"""Returns text with each control character, and each byte that isn't UTF-8, spelled as in `\x1b`."""
    return _UNSHOWABLE.sub(_spelled, text.replace("\r\n", "\n"))


def command_line(*words: object) -> str:
    """Returns words for a shell, quoted so that they mean the same after `visible` has spelled them."""
    return " ".join(_quoted(str(word)) for word in words)


def _quoted(word: str) -> str:
    if visible(word) == word:
        return shlex.quote(word)
    plain = re.sub(r"[\\']", r"\\\g<0>", word)
    spelled = _UNSHOWABLE.sub(lambda match: "".join(map(r"\x{:02x}".format, os.fsencode(match[0]))), plain)
    return f"$'{spelled}'"


def _spelled(match: re.Match[str]) -> str:
    code = ord(match[0])
    return f"\\x{code & 0xFF:02x}" if code < 0x100 or code in _STRAY_BYTES else f"\\u{code:04x}"


def unchecked_sentence(counts: Mapping[str, int]) -> str:
    """Says how many nodes a model has of each indexing op that we don't model."""
    if not counts:
        return "The model has no scatters or other unchecked indexing ops."
    return f"Not checked: {', '.join(f'{count} {op}' for op, count in counts.items())}."
