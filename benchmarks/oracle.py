"""The oracle beside the runtimes, on operands of 100 MB.

python benchmarks/oracle.py
"""

import time
from dataclasses import replace
from typing import Any

import measuring  # noqa: F401  (turns telemetry off)

from conformance.core.observation import Output
from conformance.ops import oracle
from conformance.runner.pool import Pool
from conformance.runner.prepared import Prepared
from conformance.specs.loader import cases_of
from conformance.workflows.run import parse_targets

TABLE = {"shape": [32768, 768], "dtype": "float32"}
ROWS = {"offset_dims": [1], "collapsed_slice_dims": [0], "start_index_map": [0]}
ENTRIES: list[dict[str, Any]] = [
    {
        "name": f"{count}-rows",
        "op": "jax.lax.gather",
        "inputs": {"operand": TABLE, "start_indices": {"shape": [count, 1], "dtype": "int32"}},
        "attrs": {"dimension_numbers": ROWS, "slice_sizes": [1, 768], "mode": "clip"},
    }
    for count in (512, 32768)
]


def main() -> None:
    with Pool(parse_targets(["jax", "onnxruntime", "openvino"]), timeout=120) as pool:
        pool.start()
        for entry in ENTRIES:
            (case,) = cases_of(entry, "large")
            case = replace(case, program=case.program.loaded())
            started = time.perf_counter()
            oracle.expect(case.program)
            times = {"oracle": time.perf_counter() - started}
            prepared = Prepared(case)
            for target in pool.targets:
                job = target.translate(prepared.graph(target.dialects))
                with pool.worker(target) as worker:
                    before, started = worker.runtime_seconds, time.perf_counter()
                    assert isinstance(worker.execute(job, prepared.feeds), Output)
                    times[f"{target.text} with transfer"] = time.perf_counter() - started
                    times[f"{target.text} alone"] = worker.runtime_seconds - before
            print(
                f"{case.name}: " + ", ".join(f"{name} {value * 1000:.0f} ms" for name, value in times.items())
            )


if __name__ == "__main__":
    main()
