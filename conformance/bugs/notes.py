"""Notes that attach an upstream link or "known limitation" to bugs and findings."""

import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from conformance.bugs.grouping import TargetResults
from conformance.bugs.symptoms import broader_ids, id_parts, symptom_id
from conformance.core.errors import InputWarning
from conformance.core.result import Verdict
from conformance.specs.yaml.validation import read_model
from conformance.store.reading import Run
from conformance.store.records import BugKind, BugRecord, FindingRecord, Note
from conformance.targets.registry import target_id, target_pattern

FORMAT = 1
_LINK = r"^(https?://[^\s<>]+)?$"
BUNDLED = Path(__file__).with_name("notes.yaml")


class NoteRule(BaseModel):
    """A note, and what it is for. `*` in `bug`, `finding`, `target` and `cause` matches anything."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    bug: str = ""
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
        if not (self.bug or self.finding or self.cause):
            raise ValueError("say which findings it is for, with `bug`, `finding` or `cause`")
        if not (self.text or self.link or self.known_limitation):
            raise ValueError("give it `text`, `link` or `known_limitation: true`")
        return self

    def matches(self, finding: FindingRecord) -> bool:
        return (
            _matches(self.finding, *broader_ids(finding.id), *broader_ids(finding.canonical_id or finding.id))
            and _matches(self.bug, finding.bug)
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


def with_notes(run: Run, notes: Sequence[NoteRule] = ()) -> Run:
    """Gives each finding and bug the first of `notes` that matches, or else its own, or else a bundled one.

    A note matches a bug if it matches one of its findings.
    """
    if not run.findings:
        return run
    given, bundled = list(_matched(notes, run)), list(_matched(read_notes(BUNDLED), run))
    bugs = {
        bug.id: replace(bug, note=_on_bug(given, bug) or bug.note or _on_bug(bundled, bug))
        for bug in run.bugs
    }
    findings = []
    for finding in run.findings:
        note = _on_finding(given, finding) or finding.note or _on_finding(bundled, finding)
        if (bug := bugs.get(finding.bug)) and bug.kind is BugKind.LIMITATION:
            note = replace(note or Note(bug.title, next(iter(bug.links), "")), known_limitation=True)
        findings.append(replace(finding, note=note))
    return replace(run, findings=findings, bugs=list(bugs.values()))


_Match = tuple[Note, FindingRecord]


def _matched(rules: Sequence[NoteRule], run: Run) -> Iterator[_Match]:
    """Yields each rule's note with each finding that it is for, in the order of the rules."""
    for rule in rules:
        note = Note(rule.text, rule.link, rule.known_limitation)
        for target in run.record.targets:
            findings = [finding for finding in run.findings if finding.target == target]
            chosen = list(filter(rule.matches, findings)) or _renamed(rule, findings, run)
            yield from ((note, finding) for finding in chosen)


def _renamed(rule: NoteRule, findings: Sequence[FindingRecord], run: Run) -> list[FindingRecord]:
    """Returns the findings of one target that hold a case which another run could give the rule's id."""
    parts = id_parts(rule.finding)
    by_stem = rule.model_copy(update={"finding": symptom_id(rule.finding)})
    alike = list(filter(by_stem.matches, findings)) if parts else []
    if not alike:
        return []
    results = TargetResults(run, alike[0].target)
    return [
        finding
        for finding in alike
        if any(all(_is_among(part, known) for part in parts) for known in results.id_parts(finding))
    ]


def _is_among(part: str, known: set[str]) -> bool:
    unnumbered = re.sub(r"-\d+$", "", part)  # earlier releases numbered the ids that were still equal
    return _matches(part, *known) or unnumbered in known


def _on_finding(matches: Sequence[_Match], finding: FindingRecord) -> Note | None:
    return next((note for note, matched in matches if matched is finding), None)


def _on_bug(matches: Sequence[_Match], bug: BugRecord) -> Note | None:
    return next((note for note, matched in matches if matched.bug == bug.id), None)


def _is_glob(pattern: str) -> bool:
    return "*" in pattern or "?" in pattern


def _matches(pattern: str, *texts: str) -> bool:
    return not pattern or any(fnmatchcase(text, pattern.replace("[", "[[]")) for text in texts)
