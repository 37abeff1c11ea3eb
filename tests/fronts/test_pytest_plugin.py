import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.planted.targets import planted

ORT = "--conformance-target=onnxruntime"
ROUNDING = f"--conformance-target={planted('rounding')}"


def run_pytest(*args):
    return subprocess.run(
        [sys.executable, "-m", "pytest", "-q", *map(str, args)], capture_output=True, text=True
    )


def closing_line(done):
    return done.stdout.strip().splitlines()[-1].partition(" in ")[0]


def test_one_test_for_each_case_and_target(spec):
    done = run_pytest(spec, "--collect-only", "-k", "scalar")
    targets = ("jax", "onnxruntime", "openvino", "openvino-onnx", "openvino-jax")
    assert done.stdout.split()[:5] == [f"my.yaml::my/scalar@{target}" for target in targets]


def test_a_failure_shows_the_call_the_expected_and_the_actual(spec):
    done = run_pytest(spec, ORT, ROUNDING, "--junitxml=junit.xml")
    assert (done.returncode, closing_line(done)) == (1, "3 failed, 5 passed")
    for words in (
        "onnx.Gather(data, indices)",
        "expected:",
        "actual:",
        "0.099975586",
        "rounded through float16",
    ):
        assert words in done.stdout
    junit = ElementTree.parse("junit.xml")
    assert len(junit.findall(".//failure")) == 3
    assert "my/pick[length=2]@onnxruntime" in [test.get("name") for test in junit.iter("testcase")]
    assert closing_line(run_pytest(spec, ORT, ROUNDING, "--lf")) == "3 failed, 5 deselected"
    assert closing_line(run_pytest("my.yaml::my/pick[length=2]@onnxruntime", ORT)) == "1 passed"


@pytest.mark.parametrize("flags", [[], ["-n", "2"]], ids=["plain", "xdist"])
def test_it_writes_the_same_run_folder(cli, spec, stored, flags):
    cli("run", spec, "--target", "onnxruntime", "--target", planted("rounding"), "--out", "by-run")
    run_pytest(spec, ORT, ROUNDING, "--conformance-out=by-pytest", *flags)
    for name in ("cases.jsonl", "results.jsonl"):
        assert stored("by-pytest", name) == stored("by-run", name)
    assert [each["id"] for each in stored("by-pytest", "findings.json")] == [
        each["id"] for each in stored("by-run", "findings.json")
    ]
    assert stored("by-pytest", "run.json")["complete"]
    assert Path("by-pytest/index.html").exists()


def test_a_run_that_stops_early_is_marked_incomplete(spec, stored):
    run_pytest(spec, ROUNDING, "-x", "--conformance-out=out")
    assert not stored("out", "run.json")["complete"]


@contextmanager
def socket_worker(folder):
    folder.mkdir()
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    command = [sys.executable, "-u", "-m", "execnet.script.socketserver", address]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as server:
        try:
            server.stdout.readline()  # it speaks once it listens
            yield f"--tx=socket={address}"
        finally:
            server.kill()


def test_workers_on_other_machines_send_back_one_run_folder(cli, spec, stored, tmp_path_factory):
    Path("specs").mkdir()
    spec = spec.rename("specs/my.yaml")
    cli("run", spec, "--target", "onnxruntime", "--out", "by-run")
    machines = tmp_path_factory.mktemp("machines")
    with ExitStack() as stack:
        workers = [stack.enter_context(socket_worker(machines / name)) for name in ("first", "second")]
        specs = Path("specs").resolve()
        done = run_pytest(specs, ORT, "--dist=load", *workers, "--rsyncdir=specs", "--conformance-out=out")
    assert closing_line(done).startswith("4 passed")
    assert len(list(machines.glob("*/**/my.yaml"))) == 2
    assert not list(machines.glob("**/run.json"))
    assert stored("out", "results.jsonl") == stored("by-run", "results.jsonl")
    assert stored("out", "run.json")["complete"]


def test_a_bad_spec_is_a_collection_error_with_its_line(spec):
    spec.write_text(spec.read_text().replace("matrix", "matrx"))
    done = run_pytest(spec)
    assert (done.returncode, "my.yaml:4" in done.stdout) == (2, True)


@pytest.mark.parametrize("flags", [[], ["-n", "1"]], ids=["plain", "xdist"])
def test_a_broken_set_up_stops_the_session(spec, flags):
    done = run_pytest(spec, "--conformance-target=onnxruntime:python=nowhere", *flags)
    assert (done.returncode, "nowhere" in done.stdout) == (3, True)


def test_other_projects_pay_nothing_and_keep_their_yaml(spec):
    Path("tests").mkdir()
    Path("tests/fixture.yaml").write_text("cases:\n  - {op: add}\n")
    Path("tests/test_light.py").write_text(
        "import sys\ndef test_light():\n    assert not {'numpy', 'yaml', 'pydantic'} & set(sys.modules)\n"
    )
    only_ours = ("--disable-plugin-autoload", "-p", "conformance.pytest_plugin")  # others import NumPy
    assert [closing_line(run_pytest(*only_ours, *args)) for args in ([], ["tests"])] == ["1 passed"] * 2


@pytest.mark.parametrize("flags", [[], ["-n", "1"]], ids=["plain", "xdist"])
def test_the_summary_prints_ids_that_can_be_rerun(spec, flags):
    done = run_pytest(spec, ROUNDING, "-k", "2", *flags)
    (line,) = (line for line in done.stdout.splitlines() if line.startswith("FAILED "))
    assert line.split()[1] == f"my.yaml::my/pick[length=2]@{planted('rounding')}"


@pytest.mark.parametrize(
    ("place", "fault", "flags", "words"),
    [
        ("runner.schedule.try_case", "raise MemoryError", [], "ran out of memory"),
        ("pytest_plugin.items.load_cases", "raise MemoryError", ["-n", "1"], "ran out of memory"),
        ("pytest_plugin.recording.finish", "raise KeyError(7)", ["--conformance-out=out"], "KeyError: 7"),
        ("pytest_plugin.execution.Execution.outcome", "os._exit(9)", ["-n", "1"], "an xdist process died"),
    ],
)
def test_a_failure_of_ours_is_no_failed_test(spec, place, fault, flags, words):
    Path("conftest.py").write_text(
        f"import os, pytest\ndef fail(*args, **more):\n    {fault}\n"
        f"def pytest_configure():\n    pytest.MonkeyPatch().setattr('conformance.{place}', fail)\n"
    )
    done = run_pytest(spec, ORT, "-k", "scalar", *flags)
    assert (done.returncode, words in done.stdout) == (3, True)


def test_a_bad_spec_is_no_failed_test_under_xdist(spec):
    spec.write_text(spec.read_text().replace("matrix", "matrx"))
    assert run_pytest(spec, "-n", "1").returncode == 2
