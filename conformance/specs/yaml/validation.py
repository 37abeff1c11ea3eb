"""Checks a node against a pydantic model, and puts each error on its line."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from conformance.core.errors import check_format
from conformance.specs.yaml.nodes import Node
from conformance.specs.yaml.parsing import read_documents
from conformance.specs.yaml.problems import Problem, Problems, SpecError, near_miss, quoted, unknown

M = TypeVar("M", bound=BaseModel)

_EXPECTED = {
    "tuple_type": "a list",
    "list_type": "a list",
    "dict_type": "a mapping",
    "model_type": "a mapping",
}


def read_model(path: Path, model: type[M], what: str, format: int, *, all_text: bool = False) -> M:
    """Reads a YAML file that holds one `model`. `what` names such a file, as in "a baseline"."""
    problems = Problems()
    documents = read_documents(path, str(path), problems, all_text=all_text)
    problems.raise_any()
    keys = documents[0].value if len(documents) == 1 else None
    if not isinstance(keys, dict) or keys.keys().isdisjoint(model.model_fields):
        expected = " and ".join(f"`{key}`" for key in model.model_fields)
        raise SpecError(Problem(str(path), 0, "", f"not {what}: expected one mapping with {expected}"))
    if "format" in keys and keys["format"].text.isdecimal():
        check_format(path, int(keys["format"].text), format)
    return validated(documents[0], model)


def validated(node: Node, model: type[M]) -> M:
    result: M = node.derive(_validate, model)
    return result


def choice(node: Node, what: str, choices: Sequence[str]) -> str:
    """Reads one of a few words, in any letter case."""
    if not isinstance(node.value, str):
        raise node.mismatch(" or ".join(choices))
    if node.value.lower() not in choices:
        raise node.error(unknown(what, node.value, choices))
    return node.value.lower()


def key_problems(node: Node, what: str, known: Sequence[str], required: Sequence[str]) -> list[Problem]:
    """Finds unknown and missing keys. A misspelled key is one problem, not one of each."""
    given = node.mapping()
    strangers = [key for key in given if key not in known]
    meant = {near_miss(key, known) for key in strangers}
    missing = [key for key in required if key not in given and key not in meant]
    if len(strangers) == len(missing) == 1 and meant == {None}:
        return [
            given[strangers[0]].problem(f"unknown {what} {quoted(strangers[0])}; expected {missing[0]!r}")
        ]
    return [
        *(given[key].problem(unknown(what, key, known)) for key in strangers),
        *(node.problem(f"missing {what} {key!r}") for key in missing),
    ]


def _validate(node: Node, model: type[M]) -> M:
    node.mapping()
    try:
        return model.model_validate(node.plain())
    except ValidationError as error:
        # A union reports once for each of its members.
        by_place: dict[tuple[str, str], Problem] = {}
        for detail in error.errors():
            for problem in _problems(node, model, detail):
                about_keys = detail["type"] in ("missing", "extra_forbidden")
                by_place.setdefault((problem.key, problem.message if about_keys else ""), problem)
        raise SpecError(*by_place.values()) from None


def _problems(root: Node, model: type[BaseModel], detail: Any) -> Iterator[Problem]:
    kind, location = detail["type"], detail["loc"]
    if kind in ("missing", "extra_forbidden"):
        holder = _node_at(root, location[:-1])
        fields = {
            field.alias or name: field for name, field in _model_at(model, location).model_fields.items()
        }
        required = [name for name, field in fields.items() if field.is_required()]
        fallback = holder.problem(f"{location[-1]}: {detail['msg'].lower()}")
        found = key_problems(holder, "key", list(fields), required) if isinstance(holder.value, dict) else []
        yield from found or [fallback]
        return
    node = _node_at(root, location)
    if kind == "value_error":
        yield node.problem(detail["msg"].removeprefix("Value error, "))
    elif kind in _EXPECTED:
        yield from node.mismatch(_EXPECTED[kind]).problems
    elif detail["msg"].startswith("Input should be "):
        expected = detail["msg"].removeprefix("Input should be ").partition(", unable")[0]
        yield from node.mismatch(
            expected.partition(", got")[0].replace("a valid ", "a ").replace("a int", "an int")
        ).problems
    else:
        yield node.problem(detail["msg"])


def _node_at(node: Node, location: Sequence[str | int]) -> Node:
    for part in location:
        in_list = isinstance(node.value, list) and isinstance(part, int) and part < len(node.value)
        if in_list or (isinstance(node.value, dict) and part in node.value):
            node = node.value[part]
    return node


def _model_at(model: type[BaseModel], location: Sequence[str | int]) -> type[BaseModel]:
    """Returns the model that should hold the last key of `location`."""
    for part in location[:-1]:
        if part in model.model_fields:
            model = next(_models_in(model.model_fields[str(part)].annotation), model)
    return model


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    for argument in get_args(annotation):
        yield from _models_in(argument)
    if isinstance(annotation, type) and not get_args(annotation) and issubclass(annotation, BaseModel):
        yield annotation
