import json
import runpy
from pathlib import Path

import jsonschema
import pytest
import yaml

from conformance.bugs.notes import BUNDLED
from tests.planted.targets import planted

FOLDER = Path(__file__).parents[2] / "docs/schemas"


def published(name):
    return json.loads((FOLDER / f"{name}.schema.json").read_text())


def test_the_published_schemas_are_current():
    schemas = runpy.run_path(str(FOLDER / "generate.py"))["schemas"]()
    assert {name: published(name) for name in schemas} == schemas, "run docs/schemas/generate.py"


def test_what_we_write_fits_its_schema(cli, spec, stored):
    cli("run", spec, "--target", "onnxruntime", "--target", planted("rounding"), "--out", "old")
    cli("baseline", "old", "--out", "known.yaml")
    cli("export", spec, "--format", "onnx", "--out", "exported")
    cli("run", spec, "--target", "onnxruntime", "--out", "new")
    cli("run", spec, "--target", planted("fail"), "--no-shrink", "--out", "worse")
    diff = json.loads(cli("diff", "new", "worse", "--format", "json").stdout)
    assert diff["comparisons"][0]["changes"]
    documents = {
        "run": [stored("old", "run.json")],
        "case": stored("old", "cases.jsonl"),
        "result": stored("old", "results.jsonl"),
        "bugs": [stored("old", "bugs.json")],
        "findings": [stored("old", "findings.json")],
        "baseline": [yaml.safe_load(Path("known.yaml").read_text())],
        "notes": [yaml.safe_load(BUNDLED.read_text())],
        "export-index": stored("exported", "index.jsonl"),
        "diff": [diff],
    }
    for name, written in documents.items():
        assert written[0], name
        for document in written:
            jsonschema.validate(document, published(name))


def test_newer_notes_are_refused(cli, spec):
    Path("notes.yml").write_text("format: 2\nnotes: []\n")
    result = cli("run", spec, "--notes", "notes.yml")
    assert (result.exit_code, "Upgrade" in result.output) == (2, True)


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.json")), ids=lambda path: path.stem)
def test_each_is_a_valid_schema(path):
    jsonschema.Draft202012Validator.check_schema(json.loads(path.read_text()))
