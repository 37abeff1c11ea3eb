"""The JSON Schema of spec files, for editors."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from conformance.ops import registry
from conformance.specs.contexts import CONTEXTS
from conformance.specs.schema import FileSchema
from conformance.specs.values.data_patterns import DATA_PATTERNS
from conformance.specs.values.index_patterns import INDEX_PATTERNS
from conformance.specs.yaml.nodes import MERGE

_REFERENCE = {"$ref": "#/$defs/Reference"}
_ANNOTATIONS = ("description", "default", "examples")


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def spec_schema() -> dict[str, Any]:
    """Returns the JSON Schema. It checks keys and types: only loading checks what a spec means."""
    models: list[type[BaseModel]] = [FileSchema, *(op.Attrs for op in registry.OPS.values())]
    references, schema = models_json_schema(
        [(model, "validation") for model in models], schema_generator=_Untitled
    )
    definitions = schema["$defs"]
    root = definitions.pop("FileSchema")
    definitions["InputSchema"]["properties"]["values"]["examples"] = [*DATA_PATTERNS, *INDEX_PATTERNS]
    definitions["EntrySchema"]["properties"]["context"]["examples"] = list(CONTEXTS)
    definitions = {name: _with_references(definition) for name, definition in definitions.items()}
    by_op = [
        {
            "if": {"properties": {"op": {"enum": [op.name, *op.aliases]}}, "required": ["op"]},
            "then": {"properties": {"attrs": _or_reference(references[op.Attrs, "validation"])}},
        }
        for op in registry.OPS.values()
    ]
    definitions["Call"] = {"properties": {"op": {"examples": list(registry.OPS)}}, "allOf": by_op}
    for name in ("EntrySchema", "StepSchema"):
        definitions[name]["allOf"] = [{"$ref": "#/$defs/Call"}]
    definitions["Reference"] = {"type": "string", "pattern": r"^\$", "description": "A matrix axis's value."}
    return {"$schema": GenerateJsonSchema.schema_dialect, **root, "title": "Spec file", "$defs": definitions}


def _with_references(schema: dict[str, Any]) -> dict[str, Any]:
    """Returns the schema with `$axis` allowed in place of each value inside it."""
    result = dict(schema)
    if "properties" in schema:
        result["properties"] = {key: _or_reference(part) for key, part in schema["properties"].items()}
        result["properties"][MERGE] = {}
    if "required" in schema:
        # A merged mapping may bring the required keys.
        result["if"] = {"not": {"required": [MERGE]}}
        result["then"] = {"required": result.pop("required")}
    for key in ("items", "additionalProperties"):
        if isinstance(schema.get(key), dict):
            result[key] = _or_reference(schema[key])
    if "anyOf" in schema:
        result["anyOf"] = [_with_references(member) for member in schema["anyOf"]]
    return result


def _or_reference(schema: dict[str, Any]) -> dict[str, Any]:
    """Returns the schema with `$axis` allowed in place of the value itself too."""
    notes = {key: schema[key] for key in _ANNOTATIONS if key in schema}
    rest = _with_references({key: part for key, part in schema.items() if key not in notes})
    return notes | {"anyOf": [*rest.get("anyOf", [rest]), _REFERENCE]} if rest else notes
