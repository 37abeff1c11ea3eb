"""Notes that attach an upstream link or "known limitation" to findings. They never change a verdict."""

from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from conformance.bugs.symptoms import broader_ids
from conformance.core.errors import UsageError
from conformance.core.result import Verdict
from conformance.specs.yaml.decoding import read_text
from conformance.specs.yaml.parsing import parse_documents
from conformance.specs.yaml.problems import Problems
from conformance.store.records import TOOL, FindingRecord, Note

FORMAT = 1
BUNDLED = Path(__file__).with_name("notes.yaml")


class NoteEntry(BaseModel):
    """A note, and which findings it is for. `*` in `finding`, `target` and `cause` matches anything."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    finding: str = ""
    target: str = ""
    verdict: Verdict | None = None
    cause: str = ""
    text: str = ""
    link: str = Field("", pattern=r"^(https?://[^\s<>]+)?$")
    known_limitation: bool = False

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if not (self.finding or self.cause):
            raise ValueError("say which findings it is for, with `finding` or `cause`")
        if not (self.text or self.link or self.known_limitation):
            raise ValueError("give it `text`, `link` or `known_limitation: true`")
        return self

    def matches(self, finding: FindingRecord) -> bool:
        return (
            _matches(self.finding, *broader_ids(finding.id))
            and _matches(self.target, finding.target, finding.target.partition(":")[0])
            and _matches(self.cause, finding.cause)
            and self.verdict in (None, finding.verdict)
        )


class NotesFile(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    format: int = Field(FORMAT, ge=FORMAT, le=FORMAT)
    notes: list[NoteEntry]


def read_notes(path: Path) -> list[NoteEntry]:
    problems = Problems()
    documents = parse_documents(read_text(path, str(path)), str(path), problems)
    problems.raise_any()
    content = documents[0].plain() if len(documents) == 1 else None
    content = content if isinstance(content, dict) else {}
    if (stated := content.get("format", FORMAT)) != FORMAT:
        raise UsageError(f"{path} has format {stated}; this release reads format {FORMAT}. Upgrade {TOOL}.")
    if not content.keys() <= NotesFile.model_fields.keys() or not isinstance(content.get("notes"), list):
        raise UsageError(f"{path}: expected a mapping with a `notes` list and nothing else")
    entries = []
    for node in documents[0].at("notes").value:
        try:
            entries.append(NoteEntry.model_validate(node.plain()))
        except ValidationError as error:
            raise UsageError(f"{path}:{node.line}: {_complaint(error)}") from None
    return entries


def with_notes(findings: Sequence[FindingRecord], notes: Sequence[NoteEntry] = ()) -> list[FindingRecord]:
    """Each gets the first of `notes` that matches, or else keeps its own, or else gets a bundled one."""
    bundled = read_notes(BUNDLED) if findings else []
    return [
        replace(finding, note=_first(notes, finding) or finding.note or _first(bundled, finding))
        for finding in findings
    ]


def _first(entries: Sequence[NoteEntry], finding: FindingRecord) -> Note | None:
    matching = (entry for entry in entries if entry.matches(finding))
    return next((Note(entry.text, entry.link, entry.known_limitation) for entry in matching), None)


def _matches(pattern: str, *texts: str) -> bool:
    return not pattern or any(fnmatchcase(text, pattern.replace("[", "[[]")) for text in texts)


def _complaint(error: ValidationError) -> str:
    problem = error.errors()[0]
    key = ".".join(map(str, problem["loc"]))
    if problem["type"] == "extra_forbidden":
        return f"a note has no key {key!r}; choose from {', '.join(NoteEntry.model_fields)}"
    if problem["type"] == "string_pattern_mismatch":
        return "link: expected an address that starts with https:// or http://"
    if problem["type"] == "model_type":
        return "a note is a mapping, such as {finding: ID, link: ADDRESS}"
    return ": ".join(filter(None, [key, problem["msg"].removeprefix("Value error, ")]))
