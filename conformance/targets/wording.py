"""How to read a runtime's error messages."""

import re
from dataclasses import dataclass

from conformance.core.observation import Refusal

LONGEST = 600

Rewrites = tuple[tuple[str, str], ...]  # patterns and their replacements, applied in order

_NOISE: Rewrites = (
    (r"\x1b\[[0-9;]*m", ""),
    (r"(?:[A-Za-z]:)?[\w.+~/\\-]*[/\\]([\w.+-]+\.(?:cc|cpp|hpp|h|py|xml|bin))\b(?::\d+)*", r"\1"),
    (r"\b0x[0-9a-fA-F]{6,}\b", "0x…"),
    (r"\s+", " "),
)


@dataclass(frozen=True)
class Wording:
    """Regular expressions for one runtime's messages."""

    # Says that the runtime lacks something, in any case of letters.
    unimplemented: str = r"not implemented|unimplemented|NotImplementedError"
    noise: Rewrites = ()  # removes what changes with the build, the process or the order of cases
    wrapping: Rewrites = ()  # removes what surrounds the reason. Finding ids depend on what is left.
    missing_ops: tuple[str, ...] = ()  # each captures the names of ops that the runtime lacks
    then: "Wording | None" = None  # of a runtime behind this one, which tidies the message once more

    def tidy(self, message: str) -> str:
        """Returns the message in a form that is the same in every run."""
        for pattern, replacement in self.noise:
            message = re.sub(pattern, replacement, message)
        message = message[: LONGEST * 4]  # some runtimes append the whole program
        for pattern, replacement in _NOISE:
            message = re.sub(pattern, replacement, message)
        message = message.strip()
        if len(message) > LONGEST:
            message = message[: LONGEST - 1] + "…"
        return self.then.tidy(message) if self.then else message

    def refusal(
        self, stage: str, message: str, stated_shape: tuple[int | None, ...] | None = None
    ) -> Refusal:
        """Returns the refusal that a raw error message stands for."""
        reason = message = self.tidy(message)
        for pattern, replacement in self.wrapping:
            reason = re.sub(pattern, replacement, reason).strip() or reason
        matches = [match for pattern in self.missing_ops if (match := re.search(pattern, message))]
        missing = min(matches, key=re.Match.start)[1].split(", ") if matches else []
        unimplemented = re.search(self.unimplemented, message, re.IGNORECASE) is not None
        return Refusal(stage, message, unimplemented, stated_shape, reason, tuple(missing))
