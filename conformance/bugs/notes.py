"""Notes that attach an upstream link or "known limitation" to findings. They never change a verdict."""

import re
import warnings
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from conformance.bugs.symptoms import broader_ids
from conformance.core.errors import InputWarning
from conformance.core.result import Verdict
from conformance.specs.yaml.validation import read_model
from conformance.store.records import FindingRecord, Note
from conformance.targets.registry import target_id, target_pattern

FORMAT = 1
_LINK = r"^(https?://[^\s<>]+)?$"
BUNDLED = Path(__file__).with_name("notes.yaml")


class NoteRule(BaseModel):
    """A note, and which findings it is for. `*` in `finding`, `target` and `cause` matches anything."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    finding: str = ""
    target: str = ""
    verdict: Verdict | None = None
    cause: str = ""
    text: str = ""
    link: str = Field("", json_schema_extra={"pattern": _LINK})
    known_limitation: bool = False

    @field_validator("link")
    @classmethod
    def _is_address(cls, link: str) -> str:
        if not re.fullmatch(_LINK, link):
            raise ValueError("expected an address that starts with https:// or http://")
        return link

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if not (self.finding or self.cause):
            raise ValueError("say which findings it is for, with `finding` or `cause`")
        if not (self.text or self.link or self.known_limitation):
            raise ValueError("give it `text`, `link` or `known_limitation: true`")
        return self

    def matches(self, finding: FindingRecord) -> bool:
        return (
            _matches(self.finding, *broader_ids(finding.id), *broader_ids(finding.canonical_id or finding.id))
            and self._is_for(finding.target)
            and _matches(self.cause, finding.cause)
            and self.verdict in (None, finding.verdict)
        )

    def _is_for(self, target: str) -> bool:
        identity = target_id(target)
        if _is_glob(self.target):
            return _matches(self.target.lower(), target.lower(), str(identity).lower(), identity.name.lower())
        return not self.target or target_pattern(self.target).matches(identity)


class NotesFile(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    format: int = Field(FORMAT, ge=FORMAT, le=FORMAT)
    notes: list[NoteRule]


def read_notes(path: Path) -> list[NoteRule]:
    """Reads a notes file, and warns of each `target` that seems mistyped. Raises UsageError."""
    rules = read_model(path, NotesFile, "a notes file", FORMAT).notes
    for position, rule in enumerate(rules):
        if not _is_glob(rule.target) and (problem := target_pattern(rule.target).problem):
            warnings.warn(f"{path}: notes[{position}].target: {problem}", InputWarning, stacklevel=1)
    return rules


def with_notes(findings: Sequence[FindingRecord], notes: Sequence[NoteRule] = ()) -> list[FindingRecord]:
    """Gives each finding the first of `notes` that matches, or else its own, or else a bundled one."""
    bundled = read_notes(BUNDLED) if findings else []
    return [
        replace(finding, note=_first(notes, finding) or finding.note or _first(bundled, finding))
        for finding in findings
    ]


def _first(rules: Sequence[NoteRule], finding: FindingRecord) -> Note | None:
    matching = (rule for rule in rules if rule.matches(finding))
    return next((Note(rule.text, rule.link, rule.known_limitation) for rule in matching), None)


def _is_glob(pattern: str) -> bool:
    return "*" in pattern or "?" in pattern


def _matches(pattern: str, *texts: str) -> bool:
    return not pattern or any(fnmatchcase(text, pattern.replace("[", "[[]")) for text in texts)
