"""Interrupted runs, and folders that aren't ours."""

import json
import os
import resource
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from conformance.core.errors import UsageError
from conformance.store.reading import read_run
from conformance.store.writing import RunFolder
from tests.planted.targets import planted

ORT = ("--target", "onnxruntime")
STALLING = ("--target", planted("stall-on-scalars"), "--jobs", "1")


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@contextmanager
def stalled_run(spec):
    """A run that has finished three cases of four, and the process id of its worker."""
    Path("stall").touch()
    command = [sys.executable, "-m", "conformance", "run", spec, *STALLING, "--out", "out"]
    with subprocess.Popen(
        command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler)
    ) as host:
        try:
            wait_until(lambda: Path("stall").read_text() and len(read_run(Path("out")).results) == 3)
            yield host, int(Path("stall").read_text())
        finally:
            host.kill()
    Path("stall").unlink()


def is_alive(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
    return bool(state.strip()) and not state.strip().startswith("Z")


@pytest.mark.parametrize("death", [signal.SIGINT, signal.SIGKILL])
def test_a_killed_run_resumes_to_the_same_results(cli, spec, stored, death):
    with stalled_run(spec) as (host, worker):
        assert "another run" in cli("run", spec, *ORT, "--out", "out").output
        host.send_signal(death)
        assert host.wait(60) != 0
        wait_until(lambda: not is_alive(worker))
    assert not read_run(Path("out")).record.complete
    assert cli("run", spec, *STALLING, "--out", "out", "--resume").exit_code == 0
    assert cli("run", spec, *STALLING, "--out", "unbroken").exit_code == 0
    for name in ("cases.jsonl", "results.jsonl", "findings.json"):
        assert stored("out", name) == stored("unbroken", name)
    assert stored("out", "run.json")["complete"]


def test_a_full_disk_keeps_what_was_finished(cli, spec):
    def leave_little_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2500, 2500))

    command = [sys.executable, "-B", "-m", "conformance", "run", spec, *ORT, "--out", "out"]
    done = subprocess.run(command, preexec_fn=leave_little_room, capture_output=True, text=True)
    assert (done.returncode, "--resume" in done.stderr) == (3, True)
    broken = read_run(Path("out"))
    assert 0 < len(broken.results) < 4
    assert not broken.record.complete
    assert cli("run", spec, *ORT, "--out", "out", "--resume").exit_code == 0
    assert len(read_run(Path("out")).results) == 4


def edit_record(change):
    record = json.loads(Path("out/run.json").read_text())
    change(record)
    Path("out/run.json").write_text(json.dumps(record))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda: Path("my.yaml").write_text(Path("my.yaml").read_text().replace("0.3", "0.4")), "specs"),
        (
            lambda: edit_record(lambda run: run["targets"]["onnxruntime"]["versions"].update(numpy="1")),
            "versions",
        ),
        (lambda: edit_record(lambda run: run.update(format=2)), "Upgrade"),
    ],
)
def test_resume_refuses_after_a_change_and_keeps_the_run(cli, spec, change, words):
    cli("run", spec, *ORT, "--out", "out")
    change()
    before = {path: path.read_bytes() for path in Path("out").glob("*.*[ln]")}
    result = cli("run", spec, *ORT, "--out", "out", "--resume")
    assert (result.exit_code, words in result.output) == (2, True)
    assert {path: path.read_bytes() for path in before} == before


@pytest.mark.parametrize("name", ["index.html", "run.json"])
def test_a_folder_that_is_not_ours_is_left_alone(cli, spec, name):
    Path("out").mkdir()
    Path("out", name).write_text("{}")
    assert cli("run", spec, *ORT, "--out", "out").exit_code == 2
    assert {path.name: path.read_text() for path in Path("out").iterdir()} == {name: "{}"}


def test_a_second_run_replaces_only_our_files(cli, spec, stored):
    cli("run", spec, "--target", planted("wrong-shape"), "--out", "out", "--no-shrink")
    ours = stored("out", "findings.json")[0]["spec"]
    Path("out/notes.txt").write_text("mine")
    assert cli("run", spec, *ORT, "-k", "scalar", "--out", "out").exit_code == 0
    assert len(stored("out", "results.jsonl")) == 1
    assert not Path("out", ours).exists()
    assert Path("out/notes.txt").read_text() == "mine"


def test_nothing_is_written_or_deleted_outside_the_folder(cli, spec):
    cli("run", spec, *ORT, "--out", "out")
    with RunFolder(Path("out")) as folder, pytest.raises(UsageError, match="outside"):
        folder.write({"../escaped": ""})
    edit_record(lambda run: run["files"].append("../my.yaml"))
    assert cli("run", spec, *ORT, "--out", "out").exit_code == 2
    assert sorted(os.listdir()) == ["my.yaml", "out"]  # noqa: PTH208


def test_shards_split_a_run_without_loss(cli, spec, stored):
    cli("run", spec, *ORT, "--out", "whole")
    parts = []
    for index in (1, 2, 3):
        assert cli("run", spec, *ORT, "--shard", f"{index}/3", "--out", f"part{index}").exit_code == 0
        parts += read_run(Path(f"part{index}")).results
    assert sorted(parts, key=lambda result: result.case) == read_run(Path("whole")).results
