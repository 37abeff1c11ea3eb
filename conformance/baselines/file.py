"""A baseline as YAML. docs/baselines.md describes the format."""

import math
import re
import string
import unicodedata
from collections.abc import Collection, Iterable
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import quote, unquote

import yaml
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from conformance.baselines.known_failures import Baseline, KnownFailure, MissingOp, Section
from conformance.core.result import Verdict, parse_cause
from conformance.core.text import visible
from conformance.specs.yaml.validation import read_model

FORMAT = 1
_HEADER = """\
# Known failures. To update: conformance baseline RUN --out FILE
# An update keeps the `reason` that you give an entry, and drops comments.
"""

Failure = Literal["epsilon", "diverged", "accepted_invalid", "unsupported", "error", "crash", "timeout"]


_MOST_IDS_IN_A_LINE = 100_000
_AXIS = r"[^\[\],=]+=[^\[\],=]+"
_WITH_AXES = re.compile(rf"(.+)\[({_AXIS}(?:,{_AXIS})*)\]")
_UNQUOTED = string.punctuation.replace("%", "")

Box = tuple[frozenset[str], ...]  # the values of each axis, in all their combinations


class _Form(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class ExactIdForm(_Form):
    """One case whose id a plain line would misstate, such as that of a case named `b[x=1|2]`."""

    id: str
    """`%` and what isn't printable ASCII are written as in a URL."""


def _ids(lines: list[str | ExactIdForm]) -> list[str]:
    return [
        case
        for line in lines
        for case in (unfold(line) if isinstance(line, str) else [unquote(line.id, errors="surrogateescape")])
    ]


def _lines(ids: Collection[str]) -> list[str | dict[str, str]]:
    exact = set(filter(_needs_exact_form, ids))
    quoted = (quote(case, _UNQUOTED, errors="surrogateescape") for case in sorted(exact))
    return [*fold(case for case in ids if case not in exact), *({"id": text} for text in quoted)]


def _needs_exact_form(case: str) -> bool:
    axes = _WITH_AXES.fullmatch(case)
    # Reading a file normalises its accents.
    survives_reading = case.isprintable() and unicodedata.is_normalized("NFC", case)
    return not survives_reading or (axes is not None and "|" in axes[2])


def _within_limit(lines: list[str | ExactIdForm]) -> list[str | ExactIdForm]:
    for name, _, box in (_parse(line) for line in lines if isinstance(line, str)):
        if math.prod(map(len, box)) > _MOST_IDS_IN_A_LINE:
            raise ValueError(f"{name}[...] stands for more than {_MOST_IDS_IN_A_LINE:,} cases")
    return lines


_Lines = Annotated[list[str | ExactIdForm], AfterValidator(_within_limit)]


class FailureForm(_Form):
    verdict: Failure
    sometimes: list[Literal["pass", Failure]] = []
    """Other verdicts that chance or the processor may give."""
    cause: str = ""
    """Renewed by each update."""
    reason: str = ""
    """Yours, or else the id and title of the bug. Updates keep it, and pytest shows it."""
    cases: _Lines
    """Case ids. `a/b[x=1|2]` stands for `a/b[x=1]` and `a/b[x=2]`."""

    def known(self) -> KnownFailure:
        verdict, sometimes = Verdict(self.verdict), frozenset(map(Verdict, self.sometimes))
        return KnownFailure(verdict, parse_cause(self.cause, verdict), self.reason, sometimes)


class MissingOpForm(_Form):
    count: int = Field(0, ge=0)
    """How many cases the line stood for when it was written."""
    reason: str = ""
    exceptions: _Lines = Field([], alias="except")
    """The op's cases that pass all the same."""


class SectionForm(_Form):
    versions: dict[str, str] = {}
    processors: list[str] = []
    allow_unrepeated: bool = False
    """Yours. Lets through a failure that was seen once, and couldn't be repeated."""
    unsupported_ops: dict[str, MissingOpForm] = {}
    """Ops that the target lacks altogether."""
    failures: list[FailureForm] = []

    @model_validator(mode="after")
    def _lists_each_case_once(self) -> Self:
        first: dict[str, FailureForm] = {}
        for item in self.failures:
            for case in _ids(item.cases):
                if first.setdefault(case, item) is not item and first[case].known() != item.known():
                    raise ValueError(f"{case} is listed twice; `sometimes` allows a second verdict")
        return self


class BaselineFile(_Form):
    """Known failures, by target, case and verdict."""

    format: int = Field(ge=FORMAT, le=FORMAT)
    targets: dict[str, SectionForm]


def read_baseline(path: Path) -> Baseline:
    """Reads a baseline's file. Raises UsageError."""
    # As text, or release 1.20 would become 1.2.
    targets = read_model(path, BaselineFile, "a baseline", FORMAT, all_text=True).targets
    return Baseline({text: _section(form) for text, form in targets.items()})


def _section(form: SectionForm) -> Section:
    missing = {
        op: MissingOp(item.count, item.reason, frozenset(_ids(item.exceptions)))
        for op, item in form.unsupported_ops.items()
    }
    failures: dict[str, KnownFailure] = {}
    for item in form.failures:
        failures |= dict.fromkeys(_ids(item.cases), item.known())
    return Section(form.versions, frozenset(form.processors), missing, failures, form.allow_unrepeated)


class _OneLine(dict[str, Any]):
    pass


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


_Dumper.add_representer(
    _OneLine, lambda out, data: out.represent_mapping("tag:yaml.org,2002:map", data, True)
)
_Dumper.add_representer(tuple, lambda out, data: out.represent_sequence("tag:yaml.org,2002:seq", data, True))


def dump_baseline(baseline: Baseline) -> str:
    targets = {visible(text): _plain_section(baseline.sections[text]) for text in sorted(baseline.sections)}
    content = {"format": FORMAT, "targets": targets}
    return _HEADER + yaml.dump(content, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1 << 20)


def _plain_section(section: Section) -> dict[str, Any]:
    cases: dict[KnownFailure, list[str]] = {}
    for case in sorted(section.failures):
        cases.setdefault(section.failures[case], []).append(case)
    in_order = sorted(cases, key=lambda known: (known.verdict, str(known.cause), cases[known][0]))
    return _present(
        versions=_OneLine((name, visible(text)) for name, text in sorted(section.versions.items())),
        processors=tuple(sorted(section.processors)),
        allow_unrepeated=section.allow_unrepeated,
        unsupported_ops={op: _plain_op(section.missing_ops[op]) for op in sorted(section.missing_ops)},
        failures=[
            _present(
                verdict=known.verdict.value,
                sometimes=tuple(verdict.value for verdict in Verdict if verdict in known.sometimes),
                cause=visible(str(known.cause)),
                reason=known.reason,
                cases=_lines(cases[known]),
            )
            for known in in_order
        ],
    )


def _plain_op(missing: MissingOp) -> dict[str, Any]:
    plain = _present(count=missing.count, reason=missing.reason)
    return plain | {"except": _lines(missing.exceptions)} if missing.exceptions else _OneLine(plain)


def _present(**fields: Any) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}


def unfold(line: str) -> list[str]:
    """Returns the ids that a line stands for: two for `a/b[x=1|2,y=3]`."""
    name, axes, box = _parse(line)
    return [_spell(name, axes, row) for row in product(*map(sorted, box))]


def fold(ids: Iterable[str]) -> list[str]:
    """Writes many ids in few lines, without loss."""
    named: dict[tuple[str, tuple[str, ...]], set[Box]] = {}
    for name, axes, box in map(_parse, ids):
        named.setdefault((name, axes), set()).add(box)
    return sorted(
        _spell(name, axes, ["|".join(sorted(values)) for values in box])
        for (name, axes), boxes in named.items()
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


def _spell(name: str, axes: tuple[str, ...], values: Iterable[str]) -> str:
    row = ",".join(f"{axis}={value}" for axis, value in zip(axes, values, strict=True))
    return f"{name}[{row}]" if row else name
