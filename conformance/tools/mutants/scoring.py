"""Which mutants some cases catch."""

from collections.abc import Sequence
from dataclasses import dataclass

from conformance.core.case import Case
from conformance.runner.identity import group_by_program
from conformance.tools.mutants.faults import MUTANTS
from conformance.tools.mutants.mutant import Mutant
from conformance.tools.mutants.running import Trial


@dataclass(frozen=True)
class Score:
    caught: dict[Mutant, str]  # with the id of a case that catches each
    survivors: list[Mutant]
    untested_ops: list[str]  # no case uses these, and their mutants are in neither of the above

    @property
    def mutants(self) -> list[Mutant]:
        return [*self.caught, *self.survivors]


def score(cases: Sequence[Case], mutants: Sequence[Mutant] = MUTANTS) -> Score:
    used = {step.op for case in cases for step in case.program.steps}
    alive = {op: [mutant for mutant in mutants if mutant.op == op] for op in used}
    caught: dict[Mutant, str] = {}
    # Small cases first: few mutants are left for the costly ones.
    for group in sorted(group_by_program(cases), key=lambda group: max(map(_size, group))):
        first = None
        for case in group:
            trial = Trial(case, first)
            first = first or trial
            for op in {step.op for step in case.program.steps}:
                caught |= {mutant: case.id for mutant in alive[op] if trial.catches(mutant)}
                alive[op] = [mutant for mutant in alive[op] if mutant not in caught]
    return Score(
        caught,
        [mutant for mutant in mutants if mutant.op in used and mutant not in caught],
        list(dict.fromkeys(mutant.op for mutant in mutants if mutant.op not in used)),
    )


def _size(case: Case) -> int:
    return sum(item.tensor.size for item in case.program.inputs)
