"""Others' runtimes: the tutorial as it is written, ONNX backends, and adapters with mistakes."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from conformance.cli import main
from conformance.core.result import Verdict
from conformance.runner.pool import Pool
from conformance.runner.prepared import Prepared
from conformance.runner.trial import run_trial
from conformance.store.reading import read_run
from conformance.targets import parse_target
from tests import builders
from tests.targets import programs

TUTORIAL = (Path(__file__).parents[2] / "docs/adapters.md").read_text()


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", TUTORIAL, re.DOTALL | re.MULTILINE)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Holds the tutorial's files. The main process can import from it, and workers can't."""
    (tmp_path / "toy.py").write_text(*blocks("python"))
    (tmp_path / "picks.yaml").write_text(*blocks("yaml"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    yield tmp_path
    for module in tmp_path.glob("*.py"):
        sys.modules.pop(module.stem, None)


def check(target):
    return CliRunner().invoke(main, ["targets", target], catch_exceptions=False)


def register(folder, package, points):
    info = folder / f"{package}-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
    lines = [f"{name} = {value}\n" for name, value in points["conformance.targets"].items()]
    (info / "entry_points.txt").write_text("[conformance.targets]\n" + "".join(lines))


@pytest.mark.parametrize("session", blocks("console"), ids=["backend", "self-check", "run"])
def test_the_tutorials_commands_print_what_it_says(folder, session):
    command, *lines = session.splitlines()
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        command.removeprefix("$ "),
        shell=True,
        capture_output=True,
        text=True,
        env=os.environ | {"PATH": path},
    )
    assert done.returncode == 0, done.stderr
    for line in lines:
        assert any(printed.startswith(line) for printed in done.stdout.splitlines()), done.stdout


def test_an_entry_point_gives_a_short_name(folder):
    register(folder, "toy", tomllib.loads(*blocks("toml"))["project"]["entry-points"])
    done = check("toy")
    assert (done.exit_code, done.output.splitlines()[0]) == (0, "toy: ok")
    assert "versions: onnx " in done.output
    assert "Did you mean toy?" in check("tooy").output


def test_entry_points_that_clash_or_are_broken_are_explained(folder):
    register(
        folder, "one", {"conformance.targets": {"twice": "toy:Toy", "gone": "nowhere:A", "jax": "toy:Toy"}}
    )
    register(folder, "two", {"conformance.targets": {"twice": "other:Toy"}})
    twice, gone = check("twice"), check("gone")
    assert (twice.exit_code, gone.exit_code) == (2, 3)
    assert "other.Toy, toy.Toy" in twice.output
    assert "reinstall the package" in gone.output
    assert parse_target("jax").dialects == {"jax", "stablehlo"}


@pytest.mark.parametrize(
    ("member", "code", "message"),
    [
        ("def run(self, loaded, inputs): return [super().run(loaded, inputs)]", 3, "one array, not a list"),
        ("def load(self, model): import absent_runtime", 3, "the adapter is broken"),
        ("def run(self, loaded, inputs): return inputs['data']", 3, "can't add two vectors either"),
        ("def __init__(self): raise OSError('no licence')", 3, "no licence"),
        ("def __init__(self): raise SystemExit('no device')", 3, "SystemExit: no device"),
        ("raise SystemExit(0)", 2, "Can't import the target 'toy.Faulty': SystemExit"),
        (
            "def load(self, model): raise OSError('not currently registered or supported')",
            3,
            "r: unsupported",
        ),
        ("requirements = ('absent-runtime',)", 3, "absent-runtime isn't installed"),
        ("requirements = 'onnx'", 2, "must be a tuple"),
        ("run = OnnxAdapter.run", 2, "with a run method"),
    ],
)
def test_the_self_check_names_an_adapters_mistake(folder, member, code, message):
    (folder / "toy.py").write_text(f"{blocks('python')[0]}\n\nclass Faulty(Toy):\n    {member}\n")
    done = check("toy.Faulty")
    assert done.exit_code == code
    assert message in done.output


def test_an_entry_points_spelling_is_corrected(folder):
    assert "An adapter's path has a dot: toy.Toy." in check("toy:Toy").output


def test_an_adapters_crash_is_a_verdict(folder):
    dying = "import os\n\nclass Dying(Toy):\n    def run(self, loaded, inputs): os.abort()\n"
    (folder / "toy.py").write_text(f"{blocks('python')[0]}\n{dying}")
    args = ["run", "picks.yaml", "--target=toy.Dying", "--no-shrink", "--jobs=1", "--out=out"]
    assert CliRunner().invoke(main, args, catch_exceptions=False).exit_code == 0
    results = map(json.loads, Path("out/results.jsonl").read_text().splitlines())
    assert sorted(result["verdict"] for result in results) == ["crash", "crash", "unsupported"]


def test_an_adapters_fault_gets_a_script_that_calls_it(folder):
    args = ["run", "picks.yaml", "--target=toy.Toy", "--no-shrink", "--jobs=1", "--out=out"]
    assert CliRunner().invoke(main, args, catch_exceptions=False).exit_code == 0
    (script,) = Path("out").glob("findings/*/repro.py")

    def run():
        return subprocess.run([sys.executable, script], env=os.environ | {"PYTHONPATH": "."}).returncode

    assert run() == 1
    Path("toy.py").write_text(blocks("python")[0].replace('mode="clip"', 'mode="raise"'))
    assert run() == 0


def test_a_real_backend_gets_the_verdicts_of_its_runtime():
    targets = [parse_target(text) for text in ("onnxruntime", "onnx-backend:module=onnxruntime.backend")]
    minus_zero = builders.array([-0.0])
    named = (
        programs.family() | programs.family("constant") | programs.variants("dynamic") | programs.empties()
    )
    named["invalid"] = programs.invalid()["onnx"]
    named["known fault"] = programs.single("onnx.Where", builders.array([1], "bool"), minus_zero, minus_zero)
    verdicts = {}
    with Pool(targets, timeout=60) as pool:
        for target in targets:
            with pool.worker(target) as worker:
                verdicts[target.name] = {
                    name: run_trial(Prepared(builders.case(program)), target, worker).verdict
                    for name, program in named.items()
                }
    assert verdicts["onnx-backend"] == verdicts["onnxruntime"]
    assert verdicts["onnx-backend"].pop("known fault") is Verdict.EPSILON
    assert set(verdicts["onnx-backend"].values()) == {Verdict.PASS}


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        ("", 2, "name a module"),
        (":module=a/b.py", 2, "name a module"),
        (":module=onnxruntime.backend,version=1.0", 2, "python="),
        (":module=absent_backend", 3, "can't import absent_backend"),
        (":module=json", 3, "no function prepare"),
        (":module=onnxruntime.backend,device=TPU", 3, "doesn't support the device TPU"),
    ],
)
def test_a_backend_that_cant_work_is_explained(options, code, message):
    done = check(f"onnx-backend{options}")
    assert done.exit_code == code
    assert message in done.output


CHANGED = """
class BigEndian(Toy):
    def run(self, *args):
        right = super().run(*args)
        return right.astype(right.dtype.newbyteorder(">"))

class Exiting(Toy):
    def run(self, *args):
        __import__("os")._exit(0)
"""


def run_changed(folder, *targets):
    (folder / "toy.py").write_text(blocks("python")[0] + CHANGED)
    flags = [f"--target=toy.{target}" for target in targets]
    assert (
        CliRunner().invoke(main, ["run", "picks.yaml", *flags, "--no-shrink", "--out", "run"]).exit_code == 0
    )
    return read_run(folder / "run")


def test_a_big_endian_answer_is_judged_by_its_values(folder):
    outcomes = [(each.verdict, each.cause) for each in run_changed(folder, "Toy", "BigEndian").results]
    assert outcomes[::2] == outcomes[1::2]


def test_a_script_that_exits_with_0_at_the_fault_is_not_offered(folder):
    crashes = [each for each in run_changed(folder, "Exiting").findings if each.verdict == "crash"]
    assert {(each.cause, each.repro) for each in crashes} == {("exit code 0", None)}
