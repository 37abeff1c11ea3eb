import json

import jsonschema
import pytest

from conformance.core import dtypes
from conformance.core.literals import to_literal
from conformance.specs import dump_spec, literal_spec, load_cases, spec_schema
from conformance.specs.yaml.parsing import read_documents
from conformance.specs.yaml.problems import Problems


def test_literal_specs_load_back_bit_for_bit(load, sample, contents):
    cases = load_cases([sample])
    text = dump_spec([literal_spec(case) for case in cases])
    assert list(map(contents, load(text, file=sample.name))) == list(map(contents, cases))
    assert text.count("expect:") == len(cases)


@pytest.mark.parametrize("dump", [dump_spec, lambda entries: json.dumps({"cases": to_literal(entries)})])
def test_every_dtypes_values_survive(dump, load, contents):
    cases = load(f"""
        name: "1e5"
        op: jax.numpy.where
        matrix: {{dtype: [{", ".join(dtypes.ALL)}]}}
        inputs:
          condition: {{shape: [24], dtype: bool}}
          x: {{shape: [24], dtype: $dtype, values: extremes}}
          y: {{shape: [24], dtype: $dtype}}
    """)
    again = load(dump([literal_spec(case) for case in cases]))
    assert list(map(contents, again)) == list(map(contents, cases))


@pytest.mark.parametrize(
    ("old", "new", "valid"),
    [
        ("", "", True),
        ("tolerance:", "tolerence:", False),
        ("fill_value:", "fill:", False),
        ("shape: [4, 3]", "shape: 4", False),
        ("args: [sum]", "out: x", False),
    ],
)
def test_the_schema_accepts_axes_and_catches_mistakes(old, new, valid, sample, tmp_path):
    (tmp_path / "edited.yaml").write_text(
        sample.read_text(encoding="utf-8").replace(old, new), encoding="utf-8"
    )
    [document] = read_documents(tmp_path / "edited.yaml", "", Problems())
    schema = spec_schema()
    jsonschema.Draft202012Validator.check_schema(schema)
    assert jsonschema.Draft202012Validator(schema).is_valid(document.plain()) == valid
