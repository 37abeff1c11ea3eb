"""What is the set-up's fault, what is the adapter's, and what is the runtime's."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import conformance
from conformance.core.observation import Crash, Hang, HarnessFault, Refusal
from conformance.runner.pool import Pool
from conformance.runner.prepared import Prepared
from conformance.targets import parse_target
from tests.builders import array, case, program

# It runs the statement that its data spells.
ADAPTER = """\
import concurrent.futures, os, signal, subprocess
import numpy as np
import fake_runtime
from conformance import OnnxAdapter

def child(command):
    subprocess.run(command, shell=True, check=True, capture_output=True)

def wrapped(command):
    try:
        child(command)
    except Exception as error:
        raise RuntimeError("the model is invalid") from error

def in_a_pool(work):
    with concurrent.futures.ProcessPoolExecutor(1) as pool:
        pool.submit(work).result()

def misspelled_key(inputs):
    return inputs["dta"]

def run(data, indices):
    exec(data.tobytes().decode())

class Obedient(OnnxAdapter):
    def load(self, model):
        return None

    def run(self, loaded, inputs):
        return run(*inputs.values())

def prepare(model, device):
    return type("Prepared", (), {"run": lambda self, inputs: run(*inputs)})()
"""
RUNTIME = """\
def attribute(): None.shape
def name(): misspelled
def call(): len()
"""
BACKEND = """\
import os
import numpy as np

runs = []

class prepare:
    def __init__(self, model, device):
        self.op = model.graph.node[0].op_type

    def run(self, inputs):
        runs.append(self)
        {statement}
        if self.op != "Gather":
            raise NotImplementedError(self.op)
        return np.asarray(np.take(*inputs))
"""


@pytest.fixture(scope="module", params=["obedient.Obedient", "onnx-backend:module=obedient"])
def outcome_of(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("adapter")
    (folder / "obedient.py").write_text(ADAPTER)
    (folder / "fake_runtime.py").write_text(RUNTIME)
    with pytest.MonkeyPatch.context() as patch, Pool([], timeout=60) as pool:
        patch.syspath_prepend(folder)
        patch.setenv("PYTHONPATH", str(folder))
        target = parse_target(request.param)

        def outcome_of(statement):
            data = array(np.frombuffer(statement.encode(), np.uint8).tolist(), "uint8")
            prepared = Prepared(case(program("onnx.Gather", data, array([0], "int64"))))
            with pool.worker(target) as worker:
                return worker.execute(target.translate(prepared.graph(target.dialects)), prepared.feeds)

        yield outcome_of
    for module in ("obedient", "fake_runtime"):
        sys.modules.pop(module, None)


@pytest.mark.parametrize(
    ("statement", "kind"),
    [
        ("misspelled", HarnessFault),
        ("data.tkae(indices)", HarnessFault),
        ("np.tkae(data, indices)", HarnessFault),
        ("import absent", HarnessFault),
        ("child()", HarnessFault),
        ("fake_runtime.call(1)", HarnessFault),
        ("data.take(indices, axes=0)", HarnessFault),
        ("data.shape()", HarnessFault),
        ("subprocess.run(['./absent'])", HarnessFault),
        ("child('./absent')", HarnessFault),
        ("misspelled_key({})", HarnessFault),
        ("{}[str(data.dtype)]", Refusal),
        ("in_a_pool(os.abort)", Crash),
        ("raise AttributeError('no such op')", Refusal),
        ("raise TypeError('Gather takes 2 arguments')", Refusal),
        ("data.take(indices + 0.5)", Refusal),
        ("data.take(indices + 999)", Refusal),
        ("fake_runtime.attribute()", Refusal),
        ("fake_runtime.name()", Refusal),
        ("fake_runtime.call()", Refusal),
        ("subprocess.run(['sleep', '60'], timeout=0.01)", Hang),
        ("child('exit 1')", Refusal),
        ("child('exit 255')", Refusal),
    ],
)
def test_an_adapters_own_mistake_is_no_refusal(outcome_of, statement, kind):
    assert type(outcome_of(statement)) is kind


@pytest.mark.parametrize(
    ("statement", "crash"),
    [
        ("child('echo why >&2; kill -SEGV $$')", Crash("SIGSEGV", "why")),
        ("child('exit 134')", Crash("SIGABRT")),
        ("wrapped('kill -KILL $$')", Crash("SIGKILL")),
    ],
)
def test_a_child_killed_by_a_signal_is_a_crash(outcome_of, statement, crash):
    assert outcome_of(statement) == crash


def test_a_childs_words_count_and_its_command_line_does_not(outcome_of):
    said = outcome_of("child('echo Gather is not supported >&2; exit 1')")
    assert (said.unimplemented, "Gather is not supported" in said.message) == (True, True)
    assert not outcome_of("child('exit 1 # not supported')").unimplemented


@pytest.fixture
def backend(spec, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path.cwd()))

    def backend(statement):
        Path("mine.py").write_text(BACKEND.format(statement=statement))
        return "onnx-backend:module=mine"

    return backend


@pytest.mark.parametrize(
    ("statement", "verdict"),
    [
        ("pass", "pass"),
        ("self.op == 'Gather' or self.misspelled", "pass"),
        ("inputs[0] = inputs[0] + 100", "diverged"),
        ("os.abort()", "crash"),
        ("raise RuntimeError('broken')", "error"),
    ],
)
def test_a_young_or_faulty_runtime_is_judged(backend, spec, statement, verdict):
    (scalar,) = [each for each in conformance.load_cases(spec) if each.id == "my/scalar"]
    (result,) = conformance.run_cases([scalar], targets=backend(statement), jobs=1).results
    assert result.verdict == verdict


def test_the_first_case_gets_a_fresh_process(backend):
    target = parse_target(backend("return np.array(len(runs))"))
    prepared = Prepared(case(program("onnx.Gather", array([1]), array(0, "int64"))))
    with Pool([target], timeout=60) as pool:
        pool.start()
        with pool.worker(target) as worker:
            assert (
                worker.execute(target.translate(prepared.graph(target.dialects)), prepared.feeds).values == 1
            )


def test_an_adapter_that_never_works_stops_the_run(backend, cli, spec):
    done = cli("run", spec, "-t", backend("self.misspelled"), "--out", "out")
    assert (done.exit_code, Path("out").exists()) == (3, False)
    assert "harness_error: RuntimeError: the adapter is broken: AttributeError" in done.output


@pytest.fixture
def break_runtime(spec, monkeypatch):
    """Leaves ONNX Runtime able to start, and unable to run anything."""

    def break_runtime():
        Path("sitecustomize.py").write_text(
            "import onnxruntime\nonnxruntime.InferenceSession.disable_fallback = 0"
        )
        monkeypatch.setenv("PYTHONPATH", str(Path.cwd()), prepend=":")

    return break_runtime


@pytest.mark.parametrize("command", [("run", "my.yaml"), ("fuzz", "--count", 1)], ids=lambda each: each[0])
def test_no_command_judges_a_runtime_that_runs_nothing(break_runtime, cli, command):
    break_runtime()
    done = cli(*command, "-t", "onnxruntime", "--out", "out")
    assert (done.exit_code, Path("out").exists()) == (3, False)
    assert "an addition: error: the target refused to compile it: TypeError" in done.output
    assert "Install releases of onnxruntime that work together" in done.output


def test_nor_does_the_api(break_runtime, spec):
    break_runtime()
    with pytest.raises(conformance.SetupError, match="failed its self-check"):
        conformance.run_cases(conformance.load_cases(spec), targets="onnxruntime")


def test_nor_does_pytest(break_runtime, spec):
    break_runtime()
    command = [sys.executable, "-m", "pytest", spec, "--conformance-target=onnxruntime"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, "failed its self-check" in done.stdout + done.stderr) == (3, True)


def test_nor_does_shrink(backend, cli, spec):
    cli("run", spec, "-t", backend("inputs[0] = inputs[0] + 100"), "--no-shrink", "--out", "out")
    backend("self.misspelled")
    done = cli("shrink", "out")
    assert (done.exit_code, "failed its self-check" in done.output) == (3, True)


def test_a_release_below_the_floor_is_not_judged(cli, spec, monkeypatch):
    Path("sitecustomize.py").write_text("import openvino\nopenvino.get_version = lambda: '2023.2.0-1'")
    monkeypatch.setenv("PYTHONPATH", str(Path.cwd()))
    done = cli("run", spec, "-t", "openvino", "--out", "out")
    assert (done.exit_code, "openvino 2023.2.0.\nUse 2023.3 or later" in done.output) == (3, True)
