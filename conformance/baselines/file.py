"""A baseline as YAML. docs/baselines.md describes the format."""

import math
import re
from collections.abc import Iterable, Mapping
from itertools import product
from pathlib import Path
from typing import Any, Literal

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from conformance.baselines.entries import Entry, MissingOp, Section
from conformance.core.errors import UsageError
from conformance.core.result import Verdict, parse_cause
from conformance.store.records import TOOL

FORMAT = 1
_HEADER = """\
# Known failures. To update: conformance baseline RUN --out FILE
# An update keeps the `reason` that you give an entry, and drops comments.
"""

Failure = Literal["epsilon", "diverged", "accepted_invalid", "unsupported", "error", "crash", "timeout"]


class _Form(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class KnownFailure(_Form):
    verdict: Failure
    sometimes: list[Literal["pass", Failure]] = []
    """Other verdicts that chance or the processor may give."""
    cause: str = ""
    """Renewed by each update."""
    reason: str = ""
    """Yours. Updates keep it, and pytest shows it."""
    cases: list[str]
    """Case ids. `a/b[x=1|2]` stands for `a/b[x=1]` and `a/b[x=2]`."""


class UnsupportedOp(_Form):
    count: int = Field(0, ge=0)
    """How many cases the line stood for when it was written."""
    reason: str = ""
    exceptions: list[str] = Field([], alias="except")
    """The op's cases that pass all the same."""


class TargetBaseline(_Form):
    versions: dict[str, str] = {}
    processors: list[str] = []
    unsupported_ops: dict[str, UnsupportedOp] = {}
    """Ops that the target lacks altogether."""
    failures: list[KnownFailure] = []


class BaselineFile(_Form):
    """Known failures, by target, case and verdict."""

    format: int = Field(ge=FORMAT, le=FORMAT)
    targets: dict[str, TargetBaseline]


class _Loader(getattr(yaml, "CBaseLoader", yaml.BaseLoader)):  # type: ignore[misc]
    """Reads every scalar as text, so that release 1.20 doesn't become 1.2."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"{key.value} is given twice", problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def read_sections(path: Path) -> dict[str, Section]:
    content = _read_yaml(path)
    if not isinstance(content, dict) or not {"format", "targets"} & set(content):
        raise UsageError(f"{path} is not a baseline: it has no `format` and `targets`")
    stated = str(content.get("format"))
    if stated.isdecimal() and int(stated) > FORMAT:
        raise UsageError(f"{path} has format {stated}; this release reads format {FORMAT}. Upgrade {TOOL}.")
    try:
        targets = BaselineFile.model_validate(content).targets
        return {text: _section(text, form) for text, form in targets.items()}
    except ValidationError as error:
        problem = error.errors()[0]
        raise UsageError(f"{path}: {'.'.join(map(str, problem['loc']))}: {problem['msg']}") from None
    except ValueError as error:
        raise UsageError(f"{path}: {error}") from None


def _read_yaml(path: Path) -> Any:
    try:
        return yaml.load(path.read_bytes(), _Loader)
    except OSError as error:
        raise UsageError(f"can't read the baseline {path}: {error.strerror}") from None
    except yaml.MarkedYAMLError as error:
        line = f":{error.problem_mark.line + 1}" if error.problem_mark else ""
        raise UsageError(f"{path}{line}: {error.problem}") from None
    except (yaml.YAMLError, RecursionError) as error:
        raise UsageError(f"{path} is not a baseline: {str(error).splitlines()[0]}") from None


def _section(target: str, form: TargetBaseline) -> Section:
    failures: dict[str, Entry] = {}
    for item in form.failures:
        verdict = Verdict(item.verdict)
        entry = Entry(
            verdict, parse_cause(item.cause, verdict), item.reason, frozenset(map(Verdict, item.sometimes))
        )
        for case in _ids(item.cases):
            if failures.setdefault(case, entry) != entry:
                raise ValueError(f"{case} has two entries for {target}; `sometimes` allows a second verdict")
    missing = {
        op: MissingOp(item.count, item.reason, frozenset(_ids(item.exceptions)))
        for op, item in form.unsupported_ops.items()
    }
    return Section(form.versions, frozenset(form.processors), missing, failures)


def _ids(lines: list[str]) -> list[str]:
    return [case for line in lines for case in unfold(line)]


class _OneLine(dict[str, Any]):
    pass


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


_Dumper.add_representer(
    _OneLine, lambda out, data: out.represent_mapping("tag:yaml.org,2002:map", data, True)
)
_Dumper.add_representer(tuple, lambda out, data: out.represent_sequence("tag:yaml.org,2002:seq", data, True))


def dump_sections(sections: Mapping[str, Section]) -> str:
    targets = {text: _plain_section(sections[text]) for text in sorted(sections)}
    content = {"format": FORMAT, "targets": targets}
    return _HEADER + yaml.dump(content, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1 << 20)


def _plain_section(section: Section) -> dict[str, Any]:
    cases: dict[Entry, list[str]] = {}
    for case in sorted(section.failures):
        cases.setdefault(section.failures[case], []).append(case)
    entries = sorted(cases, key=lambda entry: (entry.verdict, str(entry.cause), cases[entry][0]))
    return _present(
        versions=_OneLine(sorted(section.versions.items())),
        processors=tuple(sorted(section.processors)),
        unsupported_ops={op: _plain_op(section.missing_ops[op]) for op in sorted(section.missing_ops)},
        failures=[
            _present(
                verdict=entry.verdict.value,
                sometimes=tuple(verdict.value for verdict in Verdict if verdict in entry.sometimes),
                cause=str(entry.cause),
                reason=entry.reason,
                cases=fold(cases[entry]),
            )
            for entry in entries
        ],
    )


def _plain_op(missing: MissingOp) -> dict[str, Any]:
    plain = _present(count=missing.count, reason=missing.reason)
    return plain | {"except": fold(missing.exceptions)} if missing.exceptions else _OneLine(plain)


def _present(**fields: Any) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}


_MOST_IDS_IN_A_LINE = 100_000
_AXIS = r"[^\[\],=]+=[^\[\],=]+"
_WITH_AXES = re.compile(rf"(.+)\[({_AXIS}(?:,{_AXIS})*)\]")

Box = tuple[frozenset[str], ...]  # the values of each axis, in all their combinations


def unfold(line: str) -> list[str]:
    """Raises ValueError."""
    entry, axes, box = _parse(line)
    if math.prod(map(len, box)) > _MOST_IDS_IN_A_LINE:
        raise ValueError(f"{entry}[...] stands for more than {_MOST_IDS_IN_A_LINE:,} cases")
    return [_spell(entry, axes, row) for row in product(*map(sorted, box))]


def fold(ids: Iterable[str]) -> list[str]:
    entries: dict[tuple[str, tuple[str, ...]], set[Box]] = {}
    for entry, axes, box in map(_parse, ids):
        entries.setdefault((entry, axes), set()).add(box)
    return sorted(
        _spell(entry, axes, ["|".join(sorted(values)) for values in box])
        for (entry, axes), boxes in entries.items()
        for box in _merge(boxes, len(axes))
    )


def _merge(boxes: set[Box], rank: int) -> set[Box]:
    while True:
        fewest = min((_merge_along(boxes, axis) for axis in range(rank)), key=len, default=boxes)
        if len(fewest) == len(boxes):
            return boxes
        boxes = fewest


def _merge_along(boxes: set[Box], axis: int) -> set[Box]:
    values: dict[tuple[Box, Box], set[str]] = {}
    for box in boxes:
        values.setdefault((box[:axis], box[axis + 1 :]), set()).update(box[axis])
    return {(*before, frozenset(merged), *after) for (before, after), merged in values.items()}


def _parse(line: str) -> tuple[str, tuple[str, ...], Box]:
    match = _WITH_AXES.fullmatch(line)
    if match is None:
        return line, (), ()
    settings = [setting.split("=") for setting in match[2].split(",")]
    return match[1], tuple(axis for axis, _ in settings), tuple(frozenset(v.split("|")) for _, v in settings)


def _spell(entry: str, axes: tuple[str, ...], values: Iterable[str]) -> str:
    row = ",".join(f"{axis}={value}" for axis, value in zip(axes, values, strict=True))
    return f"{entry}[{row}]" if row else entry
