"""YAML in, cases out. docs/specs.md describes the format."""

from conformance.specs.discovery import bundled_suite
from conformance.specs.loading import cases_of, load_cases, load_selected
from conformance.specs.schema import spec_schema
from conformance.specs.selection import select_cases
from conformance.specs.writing import dump_spec, literal_spec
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
