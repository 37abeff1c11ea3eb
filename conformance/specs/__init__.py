"""YAML in, cases out. docs/specs.md describes the format."""

from conformance.specs.json_schema import spec_schema
from conformance.specs.loader import bundled_suite, cases_of, load_cases, load_selected
from conformance.specs.selection import select_cases
from conformance.specs.writer import dump_spec, literal_spec
from conformance.specs.yaml.problems import Problem, SpecError

__all__ = [
    "Problem",
    "SpecError",
    "bundled_suite",
    "cases_of",
    "dump_spec",
    "literal_spec",
    "load_cases",
    "load_selected",
    "select_cases",
    "spec_schema",
]
