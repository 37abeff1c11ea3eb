"""A score in words."""

from collections import Counter, defaultdict

from conformance.tools.mutants.mutant import Fault
from conformance.tools.mutants.scoring import Score


def summary(score: Score, case_count: int) -> str:
    return "\n".join([*_survivors(score), *_by_op(score), *_totals(score, case_count)])


def _survivors(score: Score) -> list[str]:
    ops: dict[Fault, list[str]] = defaultdict(list)
    for mutant in score.survivors:
        ops[mutant.fault].append(mutant.op)
    lines = [f"  {fault.name}: {fault.description}\n    in {', '.join(ops[fault])}" for fault in ops]
    return ["Survivors:", *lines, ""] if lines else []


def _by_op(score: Score) -> list[str]:
    caught = Counter(mutant.op for mutant in score.caught)
    totals = Counter(mutant.op for mutant in score.mutants)
    lines = [f"{op:<26}{caught[op]:>4} of {totals[op]}" for op in sorted(totals)]
    if score.untested_ops:
        lines.append(f"Not scored, as no case uses them: {', '.join(sorted(score.untested_ops))}")
    return [*lines, ""]


def _totals(score: Score, case_count: int) -> list[str]:
    if not score.mutants:
        return ["No case uses a gather or a select, so there is nothing to score."]
    faults = {mutant.fault for mutant in score.mutants}
    everywhere = faults - {mutant.fault for mutant in score.survivors}
    percent = 100 * len(score.caught) // len(score.mutants)
    cases = "1 case catches" if case_count == 1 else f"{case_count:,} cases catch"
    return [
        f"{cases} {len(score.caught)} of {len(score.mutants)} mutants ({percent}%).",
        f"A mutant is one fault in one op: {len(everywhere)} of {len(faults)} faults are caught in every op.",
    ]
