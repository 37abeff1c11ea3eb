"""Compiles and runs ready-made programs with nothing but the runtimes. floor.py prepares them.

python benchmarks/bare_calls.py PROGRAMS.pickle I N
"""

import pickle
import sys
from functools import cache
from pathlib import Path
from typing import Any

RUNTIMES = ("jax", "onnxruntime", "openvino")


@cache
def set_up(source: str) -> dict[str, Any]:
    names: dict[str, Any] = {}
    exec(source, names)
    return names


def run(runtime: str, program: dict[str, Any]) -> Any:
    set_up_source, source, data = program[runtime]
    names = set_up(set_up_source) | data
    exec(source, names)
    return names["result"]


if __name__ == "__main__":
    path, index, count = sys.argv[1:]
    for each in pickle.loads(Path(path).read_bytes())[int(index) :: int(count)]:
        for runtime in RUNTIMES:
            run(runtime, each)
