"""How much of all cores' time a run without shrinking spends inside the runtimes, and what it compiles.

python benchmarks/utilisation.py OUT [TIER]
"""

import resource
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any
from unittest import mock

STARTED = time.perf_counter()  # our imports count against us

from measuring import CORES  # noqa: E402

from conformance.runner.worker import Worker  # noqa: E402
from conformance.specs import bundled_suite, load_cases  # noqa: E402
from conformance.targets import Job  # noqa: E402
from conformance.workflows.run import Plan, parse_targets, run_plan  # noqa: E402


def main(tier: str, folder: Path) -> None:
    workers: set[Worker] = set()
    compiles: dict[str, Counter[str]] = defaultdict(Counter)
    died: dict[str, set[str]] = defaultdict(set)
    execute = Worker.execute

    def counting(worker: Worker, job: Job, feeds: Any) -> Any:
        workers.add(worker)
        before = worker.compiles
        observation = execute(worker, job, feeds)
        compiles[worker.target.text][job.key] += worker.compiles - before
        if not worker.warm:
            died[worker.target.text].add(job.key)
        return observation

    cases = load_cases([bundled_suite()], tier)
    with mock.patch.object(Worker, "execute", counting):
        run_plan(Plan(cases, parse_targets(()), folder, tier=tier, shrink=False))
    seconds = time.perf_counter() - STARTED
    usage = resource.getrusage(resource.RUSAGE_SELF)
    inside = sum(worker.runtime_seconds for worker in workers)
    print(f"{len(cases)} cases in {seconds:.0f} s on {CORES} cores")
    print(f"inside the runtimes: {inside / seconds / CORES:.1%}")
    print(f"main process: {(usage.ru_utime + usage.ru_stime) / seconds / CORES:.1%}")
    for target, counts in compiles.items():
        again = {key for key, count in counts.items() if count > 1}
        own = sum(worker.runtime_seconds for worker in workers if worker.target.text == target)
        print(
            f"{target}: {own:.0f} s, {len(counts)} programs, {counts.total()} compiles; "
            f"{len(again)} programs more than once, {len(again & died[target])} of them for a crash"
        )


if __name__ == "__main__":
    main(sys.argv[2] if sys.argv[2:] else "standard", Path(sys.argv[1]))
