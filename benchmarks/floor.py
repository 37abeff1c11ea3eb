"""500 distinct programs on the three runtimes: by bare calls on every core, by us, and by a pytest loop.

python benchmarks/floor.py [ROUNDS]
"""

import pickle
import shutil
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any

from measuring import CONFORMANCE, CORES, PYTEST, measure, summary

from conformance.core.case import Case
from conformance.core.expectation import Answer
from conformance.runner.prepared import Prepared
from conformance.specs import load_cases
from conformance.targets import parse_target

HERE = Path(__file__).parent
TARGETS = ("jax", "onnxruntime", "openvino")

LOOP = """\
import pickle, pathlib, numpy, pytest, bare_calls

@pytest.mark.parametrize("runtime", bare_calls.RUNTIMES)
@pytest.mark.parametrize("program", pickle.loads(pathlib.Path(__file__).with_name("programs").read_bytes()))
def test_gather(program, runtime):
    numpy.testing.assert_array_equal(bare_calls.run(runtime, program), program["expected"])
"""


def ready_made(case: Case) -> dict[str, Any]:
    """Returns the very source that each target's worker runs, with its data and the answer."""
    prepared = Prepared(case)
    assert isinstance(prepared.expectation, Answer)
    program: dict[str, Any] = {"expected": prepared.expectation.values}
    for target in map(parse_target, TARGETS):
        job = target.translate(prepared.graph(target.dialects))
        source = "\n".join(block.code for block in (*job.compile, *job.run) if not block.states_shape)
        data = {**dict(zip(job.inputs, prepared.feeds, strict=True)), **job.data}
        program[target.name] = target.set_up_source(), source, data
    return program


def main(rounds: int, folder: Path) -> None:
    spec, programs = folder / "static.yaml", folder / "programs"
    spec.write_text((HERE / "random-gathers.yaml").read_text().replace("[false, true]", "[false]"))
    cases = load_cases([spec])
    programs.write_bytes(pickle.dumps(list(map(ready_made, cases))))
    bare = shutil.copy(HERE / "bare_calls.py", folder)
    (folder / "test_loop.py").write_text(LOOP)
    targets = [f"--target={target}" for target in TARGETS]
    ways = {
        "floor": [(sys.executable, bare, programs, str(core), str(CORES)) for core in range(CORES)],
        "conformance run": [(*CONFORMANCE, "run", spec, *targets, "--no-shrink", "--out", folder / "run")],
        "pytest, our plugin": [(*PYTEST, spec, *(f"--conformance-target={name}" for name in TARGETS))],
        "pytest, a loop": [(*PYTEST, folder / "test_loop.py")],
    }
    seconds: dict[str, list[float]] = {way: [] for way in ways}
    for _ in range(rounds):
        for way, commands in ways.items():
            seconds[way].append(measure(*commands))
    print(f"{len(cases)} programs, {CORES} cores, {rounds} rounds")
    for way, times in seconds.items():
        ratio = statistics.median(times) / statistics.median(seconds["floor"])
        print(f"{way}: {summary(times)}, {ratio:.2f} times the floor")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if sys.argv[1:] else 3, Path(scratch))
