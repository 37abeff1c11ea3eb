import dataclasses
import functools
import json
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from click.testing import CliRunner

import conformance
from conformance.cli import main
from tests.planted.targets import planted

SPEC = """\
cases:
  - name: pick
    description: Two or three of three.
    op: onnx.Gather
    matrix: {length: [2, 3]}
    inputs:
      data: {dtype: float32, values: [1, 2, 3]}
      indices: {dtype: int64, shape: [$length]}
"""
ADAPTER = """\
import onnxruntime

from conformance import OnnxAdapter


class Mine(OnnxAdapter):
    def load(self, model):
        return onnxruntime.InferenceSession(model)

    def run(self, loaded, inputs):
        return loaded.run(None, inputs)[0]
"""
WRONG = planted("wrong-element")
X, IDS = np.zeros((6, 4), np.float32), np.zeros(3, np.int32)


@pytest.fixture(autouse=True)
def cases(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my.yaml").write_text(SPEC)
    return conformance.load_cases("my.yaml")


def test_a_run_and_its_folder_give_the_same_results(cases):
    run = conformance.run_cases(iter(cases), targets=["onnxruntime", WRONG], out="out", jobs=1)
    assert [(result.case, result.target, result.verdict, result.route) for result in run.results] == [
        (case.id, target, verdict, "native")
        for case in cases
        for target, verdict in [("onnxruntime", "pass"), (WRONG, conformance.Verdict.DIVERGED)]
    ]
    (finding,) = run.findings
    assert (finding.target, finding.cases) == (WRONG, ("my/pick[length=2]", "my/pick[length=3]"))
    assert (run.folder / "index.html").is_file()
    assert conformance.read_run("out") == run
    with pytest.raises(AssertionError, match=r"2 of 4 results fail:\n  my/pick\[length=2\]@.*: diverged: "):
        run.check()


def test_without_a_folder_nothing_stays(cases):
    run = conformance.run_cases(cases, targets=WRONG, jobs=1)
    assert (len(run.failures), run.folder, run.findings[0].repro) == (2, None, None)
    assert list(Path().iterdir()) == [Path("my.yaml")]


def test_the_commands_run_is_read_and_passes_only_if_complete():
    arguments = ["run", "my.yaml", "-t", "onnxruntime", "-j1", "--out", "out"]
    assert CliRunner().invoke(main, arguments, catch_exceptions=False).exit_code == 0
    run = conformance.read_run("out")
    run.check()
    record = json.loads(Path("out/run.json").read_text())
    assert run.versions == {"onnxruntime": record["targets"]["onnxruntime"]["versions"]["onnxruntime"]}
    Path("out/run.json").write_text(json.dumps(record | {"complete": False}))
    with pytest.raises(conformance.SetupError, match="not complete"):
        conformance.read_run("out").check()


def test_our_own_error_is_not_a_failure_of_the_target(cases):
    run = conformance.run_cases(cases[:1], targets=planted("harness-bug"))
    with pytest.raises(conformance.SetupError, match="errors of this tool"):
        run.check()


def test_an_adapter_may_import_its_base_class_from_the_top_level(cases, monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(tmp_path)
    Path("top_level_adapter.py").write_text(ADAPTER)
    run = conformance.run_cases(cases, targets="top_level_adapter.Mine", jobs=1)
    assert [result.verdict for result in run.results] == ["pass", "pass"]


def test_checking_a_function_fails_on_a_faulty_target_and_warns_of_what_it_skipped():
    small = X.astype(jnp.float8_e5m2fnuz)
    with (
        pytest.warns(UserWarning, match="not checked: lambda/gather: specs have no dtype float8_e5m2fnuz"),
        pytest.raises(AssertionError, match=r"lambda/lambda.gather\[indices=in_range\]@.*diverged"),
    ):
        conformance.check_function(lambda x, ids: (x[ids], jnp.asarray(small)[ids]), X, IDS, targets=WRONG)


def test_checking_a_function_warns_of_a_case_that_no_target_was_judged_on():
    with pytest.warns(UserWarning, match="not checked: .*gather.*: not_applicable: .*float8"):
        conformance.check_function(
            lambda x, ids: x[ids], X.astype(jnp.float8_e5m2), IDS, targets="onnxruntime"
        )


def test_a_function_of_jax_itself_is_not_placed_in_our_code():
    spec = conformance.import_function(functools.partial(jnp.take, axis=0), X, IDS)
    assert {case.description for case in spec.cases if "gather" in case.id} == {
        "From take/take/gather in take."
    }


@dataclasses.dataclass
class Layer:
    def __call__(self, params, ids):
        return params["table"][ids]


def look_up(params, ids, key="table"):
    return params[key][ids]


@pytest.mark.parametrize(
    ("function", "name"),
    [(Layer(), "Layer"), (jax.jit(look_up), "look_up"), (functools.partial(look_up, key="table"), "look_up")],
)
def test_any_callable_and_pytree_is_traced(function, name):
    spec = conformance.import_function(function, {"table": X}, jax.ShapeDtypeStruct((3,), np.int32))
    assert [case.id.partition("/")[0] for case in spec.cases] == [name, name]
    assert "shape: [6, 4]" in spec.text


def test_a_function_with_nothing_to_check_does_not_pass():
    with pytest.raises(conformance.UsageError, match="no gathers or selects"):
        conformance.check_function(lambda x: x + 1, X)


@pytest.mark.parametrize(
    ("call", "problem"),
    [
        (lambda cases: conformance.load_cases("mt.yaml"), "did you mean my.yaml"),
        (lambda cases: conformance.load_cases("my.yaml", tier="smok"), "did you mean 'smoke'"),
        (lambda cases: conformance.read_run("."), "is not a run folder"),
        (lambda cases: conformance.import_model("my.yaml"), "not a StableHLO module"),
        (lambda cases: conformance.import_model("m.onnx", sizes={"n": -1}), "an int of 1 or more, not -1"),
        (lambda cases: conformance.run_cases([]), "no cases"),
        (lambda cases: conformance.run_cases(cases * 2), "2 cases have the id my/pick"),
        (lambda cases: conformance.run_cases(cases, targets=[]), "no targets"),
        (lambda cases: conformance.run_cases(cases, targets="onxruntime"), "Did you mean onnxruntime"),
        (lambda cases: conformance.run_cases(cases, jobs=0), "`jobs` must be"),
        (lambda cases: conformance.run_cases(cases, timeout=float("nan")), "`timeout` must be"),
        (lambda cases: conformance.run_cases(cases, targets="onnxruntime", out="."), "holds other files"),
    ],
)
def test_bad_arguments_are_explained(cases, call, problem):
    with pytest.raises(conformance.UsageError, match=problem):
        call(cases)


@pytest.mark.parametrize("path", ["my.yaml", Path("my.yaml"), ["my.yaml"]])
def test_a_path_is_not_taken_for_cases(path):
    with pytest.raises(TypeError, match=r"expected cases, such as `load_cases\(path\)`"):
        conformance.run_cases(path)
