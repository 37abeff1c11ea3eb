import os
import subprocess
import sys
import venv
import warnings
from pathlib import Path

import pytest

from conformance.core.errors import InputWarning
from tests.planted.targets import planted

ORT = ("--target", "onnxruntime")


def test_a_run_writes_its_folder_and_says_where(cli, spec, stored):
    result = cli("run", spec, *ORT, "--out", "out")
    assert result.exit_code == 0
    assert str(Path("out/index.html")) in result.output
    record = stored("out", "run.json")
    assert (record["format"], record["complete"]) == (1, True)
    assert record["targets"]["onnxruntime"]["versions"]["onnxruntime"]
    assert (
        stored("out", "cases.jsonl")[-1]["inputs"]["indices"].items()
        >= {"shape": [], "constant": False}.items()
    )
    assert [(line["verdict"], line["route"]) for line in stored("out", "results.jsonl")] == [
        ("pass", "native")
    ] * 4
    assert stored("out", "findings.json") == []
    assert Path("out/index.html").read_text().lower().startswith("<!doctype html>")


@pytest.mark.parametrize(
    ("fault", "flags", "code"),
    [
        ("wrong-shape", [], 0),
        ("wrong-shape", ["--check"], 1),
        ("none", ["--check"], 0),
        ("harness-bug", [], 3),
    ],
)
def test_exit_codes(cli, spec, fault, flags, code):
    assert cli("run", spec, "--target", planted(fault), "--no-shrink", *flags).exit_code == code


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["--target", "onnxruntim"], "onnxruntime"),
        (["-k", "nothing"], "nothing"),
        (["--tier", "smoke", "--check"], "smoke tier selects no cases"),
        (["--shard", "3/2"], "I/N"),
        (["--resume"], "no run"),
        (["--timeout", "nan"], "seconds"),
        (["missing.yaml"], "missing.yaml"),
    ],
)
def test_bad_usage_names_its_cause_and_writes_nothing(cli, spec, args, words):
    result = cli("run", spec, *args)
    assert result.exit_code == 2
    assert words in result.output
    assert list(Path().iterdir()) == [spec]


def test_a_missing_runtime_is_a_set_up_problem_with_a_remedy(cli, spec):
    venv.create("bare")
    for command in (["run", spec, "--out", "out"], ["targets"]):
        result = cli(*command, "--target", "onnxruntime:python=bare/bin/python")
        assert result.exit_code == 3
        assert "pip install" in result.output
    assert not Path("out").exists()


def test_targets_shows_versions_and_effective_settings(cli):
    result = cli("targets", "openvino", "onnxruntime:optimize=false")
    assert result.exit_code == 0
    assert all(words in result.output for words in ("openvino: ok", "precision=f32", "ORT_DISABLE_ALL"))


def test_targets_tells_an_adapter_that_cannot_add(cli):
    result = cli("targets", planted("wrong-element"))
    assert (result.exit_code, "BROKEN" in result.output) == (3, True)


def test_list_prints_ids_and_imports_no_runtime(spec):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "conformance", "list", spec, "--case", "*[length=?]"],
        capture_output=True,
        text=True,
        check=True,
    )
    assert done.stdout.split() == [f"my/pick[length={length}]" for length in (2, 3, 4)]
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "numpy" in imported
    assert not imported & {"jax", "onnx", "onnxruntime", "openvino"}


def test_every_command_has_help(cli):
    names = [
        line.split()[0] for line in cli("--help").output.partition("Commands:")[2].strip("\n").splitlines()
    ]
    assert {"run", "list", "targets"} <= set(names)
    assert [name for name in names if cli(name, "--help").exit_code] == []


@pytest.mark.parametrize(("key", "code"), [("onnxruntim", 2), ("openvino:ir=fp16", 0), ("my-runtime", 0)])
def test_a_misspelled_target_in_a_tolerance_is_an_error(cli, spec, key, code):
    spec.write_text(spec.read_text() + f"    tolerance: {{by_target: {{'{key}': {{atol: 1}}}}}}\n")
    result = cli("list", spec)
    assert (result.exit_code, "did you mean 'onnxruntime'" in result.output) == (code, code == 2)


def test_only_our_own_run_folders_hide_their_files(cli, spec):
    Path("specs").mkdir()
    spec.rename("specs/my.yaml")
    Path("specs/run.json").write_text(Path("specs/my.yaml").read_text())
    cli("run", "specs/my.yaml", "--target", planted("wrong-shape"), "--no-shrink", "--out", "specs/out")
    assert {line.partition("/")[0] for line in cli("list", "specs").output.split()} == {"my", "run"}


@pytest.mark.parametrize(
    ("error", "words"),
    [(MemoryError(), "ran out of memory"), (KeyError(7), "KeyError: 7"), (EOFError(), "EOF")],
)
def test_a_failure_of_ours_is_no_failed_check(cli, spec, monkeypatch, error, words):
    def fail(*args, **more):
        raise error

    monkeypatch.setattr("conformance.runner.prepared.Prepared.record", fail)
    result = cli("run", spec, *ORT, "--check")
    assert (result.exit_code, words in result.stderr) == (3, True)
    assert ("Traceback" in result.stderr) != isinstance(error, MemoryError)


def test_a_closed_pipe_is_no_failed_check(spec):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "conformance", "list", spec]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_only_warnings_about_input_are_reworded(cli, monkeypatch):
    def warn(*args):
        warnings.warn("about your file", InputWarning, stacklevel=1)
        warnings.warn("a library's own", RuntimeWarning, stacklevel=1)
        return []

    monkeypatch.setattr("conformance.cli.options.selected_cases", warn)
    with pytest.warns(RuntimeWarning, match="a library's own"):
        assert cli("list").stderr == "Warning: about your file\n"
