"""What the speed benchmarks share."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

CORES = len(os.sched_getaffinity(0))
CONFORMANCE = (sys.executable, "-m", "conformance")
PYTEST = (sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider")

os.environ |= {"ORT_DISABLE_TELEMETRY": "1", "OPENVINO_TELEMETRY_OPTOUT": "1", "CI": "true"}
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def measure(*commands: Sequence[str | Path]) -> float:
    """The seconds that the commands take, run at the same time. Each must succeed."""
    started = time.perf_counter()
    for process in [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]:
        if process.wait():
            sys.exit(f"{process.args} ended with {process.returncode}")
    return time.perf_counter() - started


def summary(seconds: Sequence[float]) -> str:
    return f"{statistics.median(seconds):.2f} s ({min(seconds):.2f} to {max(seconds):.2f})"
