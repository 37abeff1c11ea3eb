"""Both fronts find the same spec files."""

import json
from pathlib import Path

import pytest
import yaml

from conformance.ops.registry import FAMILY
from conformance.pytest_plugin.discovery import _looks_like_a_spec
from tests.fronts.test_pytest_plugin import ORT, run_pytest


def put(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def collected(*args):
    lines = run_pytest(*args, ORT, "--collect-only").stdout.splitlines()
    return sorted(line.partition("::")[2].partition("@")[0] for line in lines if "::" in line)


def test_pytest_collects_what_the_command_lists(cli, spec):
    text = spec.read_text()
    found = [
        "specs/plain.yaml",
        "specs/build/built.yaml",
        "specs/a/dist/build/deep.yml",
        "elsewhere/linked.yaml",
    ]
    hidden = [
        "specs/.own.yaml",
        "specs/baselines/known.yaml",
        "specs/node_modules/js.yaml",
        "specs/venv/py.yaml",
    ]
    for name in found + hidden:
        put(name, text)
    put("specs/venv/pyvenv.cfg", "")
    put("specs/line.json", json.dumps({"format": 1, **yaml.safe_load(text)}))
    put("specs/late.yaml", "# padding\n" * 120_000 + text)
    put("specs/build/conftest.py", "raise SystemExit('pytest keeps out of build/')")
    put("specs/build/test_built.py", "def test_built(): pass")
    for link, place in (("link", "../elsewhere"), ("loop", ".."), ("second.yaml", "plain.yaml")):
        Path("specs", link).symlink_to(place)
    listed = sorted(cli("list", "specs").output.split())
    assert {case.partition("/")[0] for case in listed} == {"plain", "built", "deep", "linked", "line", "late"}
    assert collected("specs") == listed
    ignoring = collected("specs", "--ignore=specs/build", "--ignore-glob=*/deep.yml")
    assert ignoring == [case for case in listed if not case.startswith(("built/", "deep/"))]


def test_a_file_that_is_passed_over_is_named(spec):
    put("typo.yaml", spec.read_text().replace("cases:", "case:"))
    done = run_pytest(".", ORT, "-k", "scalar")
    assert "look like specs (1):\n  typo.yaml" in done.stdout


@pytest.mark.parametrize(
    "form",
    [
        "cases:\n- op: {}",
        "cases: [{{op: $op, matrix: {{op: [{}]}}}}]",
        '{{"tier":"full","cases":[{{"op":"{}"}}]}}',
    ],
)
def test_every_spelling_of_an_op_marks_a_spec(tmp_path, form):
    path = tmp_path / "my.yaml"
    for name in [*(name for op in FAMILY.values() for name in (op.name, *op.aliases)), "add"]:
        path.write_text(form.format(name))
        assert _looks_like_a_spec(path, named=False) == (name != "add"), name
