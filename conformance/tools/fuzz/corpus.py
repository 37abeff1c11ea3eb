"""The programs that are worth editing further: those that fired a rare pass, and the suite's own."""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterable

from conformance.core.case import Case
from conformance.core.program import Program
from conformance.core.result import Result
from conformance.ops.describe import step_under_test
from conformance.ops.drawing import Dice

FiredPass = tuple[str, str]  # a target, and the name of a pass of its runtime

_MOST_KEPT = 24  # for each op and pass
_RARE = 0.1  # the share of all programs that a rare pass fires in, at most
_FEW = 3


class Corpus:
    """Holds programs by their op. What it gives depends only on what it was told, and in which order."""

    def __init__(self) -> None:
        self.fired: Counter[FiredPass] = Counter()
        self._seen = 0
        self._kept: dict[str, dict[FiredPass, deque[Program]]] = defaultdict(dict)
        self._regions: dict[str, dict[str, list[Program]]] = defaultdict(dict)

    def add_regions(self, cases: Iterable[Case]) -> None:
        """Takes the cases of several steps, by their entry, so that a large matrix counts no more."""
        for case in cases:
            if len(case.program.steps) > 1:
                regions = self._regions[step_under_test(case.program).op]
                regions.setdefault(f"{case.file}/{case.name}", []).append(case.program)

    def record(self, program: Program, results: Collection[Result]) -> None:
        """Counts the passes that a program fired, and keeps it for each that is rare.

        A program that fails isn't kept, since most of its edits would show the same fault again.
        """
        passes = {(result.target, name) for result in results for name in result.evidence.get("passes", ())}
        self._seen += 1
        self.fired.update(passes)
        if any(result.verdict.fails for result in results):
            return
        kept = self._kept[step_under_test(program).op]
        for each in sorted(passes):
            if self._is_rare(each):
                kept.setdefault(each, deque(maxlen=_MOST_KEPT)).append(program)

    def _is_rare(self, fired: FiredPass) -> bool:
        return self.fired[fired] <= max(_FEW, _RARE * self._seen)

    def draw_kept(self, dice: Dice, op: str) -> Program | None:
        """Draws a kept program of the op. The rarer its pass, the likelier it is."""
        passes = [each for each in self._kept[op] if self._is_rare(each)]
        if not passes:
            return None
        rarest = min((dice.pick(passes) for _ in range(3)), key=self.fired.__getitem__)
        return dice.pick(self._kept[op][rarest])

    def draw_from_region(self, dice: Dice, op: str) -> Program | None:
        regions = list(self._regions[op].values())
        return dice.pick(dice.pick(regions)) if regions else None
