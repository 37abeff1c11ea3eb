"""The standard tier, then ten copies of it: time, and the memory of the main process and the workers.

python benchmarks/scale.py [TARGET...]

The default target is ONNX Runtime, whose compiles cost least, so that our own growth shows most.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from measuring import CONFORMANCE

from conformance.specs import bundled_suite


def watch(command: list[str | Path]) -> str:
    started, own, workers, cpu = time.perf_counter(), 0, 0, 0.0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        try:
            own, cpu = max(own, process.memory_info().rss), sum(process.cpu_times()[:2])
            workers = max([workers, *(child.memory_info().rss for child in process.children(recursive=True))])
        except psutil.NoSuchProcess:
            pass
        time.sleep(0.25)
    if process.returncode:
        sys.exit(f"the run ended with {process.returncode}")
    return (
        f"{time.perf_counter() - started:.0f} s; main process {cpu:.0f} s of CPU and {own >> 20} MB; "
        f"largest worker {workers >> 20} MB"
    )


def main(targets: list[str], folder: Path) -> None:
    for copies in (1, 10):
        specs, out = folder / f"specs-{copies}", folder / f"run-{copies}"
        specs.mkdir()
        for path in bundled_suite().glob("*.yaml"):
            for copy in range(copies):
                (specs / f"{path.stem}-{copy}.yaml").write_bytes(path.read_bytes())
        flags = [f"--target={target}" for target in targets]
        cost = watch([*CONFORMANCE, "run", specs, *flags, "--no-shrink", "--out", out])
        count = (out / "cases.jsonl").read_bytes().count(b"\n")
        print(f"{count} cases: {cost}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1:] or ["onnxruntime"], Path(scratch))
