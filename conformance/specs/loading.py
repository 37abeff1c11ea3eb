"""Spec files in, cases out."""

import gc
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from conformance.core.case import TIERS, Case
from conformance.core.errors import UsageError
from conformance.specs import limits
from conformance.specs.discovery import shown_path, spec_files
from conformance.specs.entries import Entry, fixed_tier, is_within, read_name, read_tier
from conformance.specs.forms import FORMAT, FileForm
from conformance.specs.matrix.labels import without_spaces
from conformance.specs.selection import Scope, select_cases
from conformance.specs.yaml.decoding import read_text
from conformance.specs.yaml.nodes import Node
from conformance.specs.yaml.parsing import parse_documents
from conformance.specs.yaml.problems import Problem, Problems, SpecError, unknown
from conformance.specs.yaml.validation import key_problems

_FILE_KEYS = [field.alias or name for name, field in FileForm.model_fields.items()]


def load_cases(paths: Sequence[Path], tier: str = "standard") -> list[Case]:
    """The cases of `tier` and the smaller tiers, in file order. A SpecError holds every problem found."""
    return _load(paths, tier, Scope())


def load_selected(
    paths: Sequence[Path], tier: str = "standard", keyword: str | None = None, ids: Sequence[str] = ()
) -> list[Case]:
    """`select_cases` of `load_cases`, without reading the files and rows that `ids` can't match."""
    if ids:
        with suppress(UsageError):  # the whole load says it better: it knows the near misses
            return select_cases(_load(paths, tier, Scope(ids)), keyword, ids)
    cases = load_cases(paths, tier)
    if not cases:
        raise UsageError(
            f"the {tier} tier selects no cases; name a larger --tier, or give cases `tier: {tier}`"
        )
    return select_cases(cases, keyword, ids)


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """Loading keeps nearly all that it allocates, and searching that for cycles took a sixth of its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_without_garbage_collection()
def _load(paths: Sequence[Path], tier: str, scope: Scope) -> list[Case]:
    if tier not in TIERS:
        raise UsageError(unknown("tier", tier, TIERS))
    problems = Problems()
    entries: list[Entry] = []
    for path in spec_files(paths, problems):
        with problems.collecting():
            entries += _entries_in(path, tier, scope, problems)
    return _expanded(entries, tier, scope, problems)


def cases_of(entry: Mapping[str, Any], stem: str) -> list[Case]:
    """The cases of one entry of `cases` that is given as plain data, whatever their tier."""
    node = Node(None, stem, 1, "").made_from(dict(entry))
    return _expanded([Entry(node, stem, read_name(node), "standard")], TIERS[-1], Scope(), Problems())


def _expanded(entries: list[Entry], tier: str, scope: Scope, problems: Problems) -> list[Case]:
    cases: dict[str, Case] = {}
    for entry in _within_limit(entries, problems):
        with problems.collecting():
            for case in entry.cases(tier, scope, problems):
                first = cases.setdefault(case.id, case)
                if first is not case:
                    problems.add(_repeated_id(entry.node, case, first))
                if len(cases) > limits.CASES:
                    raise _too_many(entry, len(cases))
    problems.raise_any()
    return list(cases.values())


def _within_limit(entries: list[Entry], problems: Problems) -> list[Entry]:
    """Counts before expanding anything, so that a refusal is quick."""
    counts: dict[Entry, int] = {}
    for entry in entries:
        with problems.collecting():
            counts[entry] = entry.most_cases()
    if sum(counts.values()) <= limits.CASES:
        return list(counts)
    problems.add(*_too_many(max(counts, key=counts.__getitem__), sum(counts.values())).problems)
    return []


def _too_many(largest: Entry, count: int) -> SpecError:
    many = f"up to {count:,}" if count < 10**15 else "countless"
    return largest.node.at("matrix").error(
        f"the specs expand to {many} cases, past the limit of {limits.CASES:,}; "
        "use fewer values or `combine: pairwise` here"
    )


def _repeated_id(entry: Node, case: Case, first: Case) -> Problem:
    if (first.file, first.line) == (case.file, case.line):
        advice = "remove a repeated value, or write the values as mappings with different `id`s"
        place = entry.at("matrix" if "matrix" in entry.value else "sizes")
        return place.problem(f"two rows have the id {case.id}; {advice}", "id")
    advice = "rename the case" if first.file == case.file else "rename one of the files or cases"
    return entry.at("name").problem(f"the id {case.id} is taken by {first.file}:{first.line}; {advice}", "id")


def _entries_in(path: Path, wanted_tier: str, scope: Scope, problems: Problems) -> Iterator[Entry]:
    file = shown_path(path)
    # macOS spells accents in file names differently.
    stem = without_spaces(unicodedata.normalize("NFC", path.stem))
    if not scope.may_hold(f"{stem}/"):
        return
    documents = parse_documents(read_text(path, file), file, problems)
    documents = [document for document in documents if document.value is not None]
    if not documents:
        raise SpecError(Problem(file, 1, "", "the file is empty; expected a `cases` list"))
    lines_by_name: dict[str, int] = {}
    for document in documents:
        for node, default_tier in _listed_in(document, problems):
            with problems.collecting():
                name = read_name(node)
                if name in lines_by_name:
                    raise node.at("name").error(
                        f"repeated name {name!r}; it is already on line {lines_by_name[name]}"
                    )
                lines_by_name[name] = node.at("name").line
                tier = fixed_tier(node, default_tier)
                if (tier is None or is_within(tier, wanted_tier)) and scope.may_hold(f"{stem}/{name}"):
                    yield Entry(node, stem, name, default_tier)


def _listed_in(document: Node, problems: Problems) -> list[tuple[Node, str]]:
    """Each entry, with the tier that it has if it gives none."""
    tier = "standard"
    with problems.collecting():
        document.mapping("a mapping with a `cases` list")
        if (stated := document.get("format")) and stated.value != FORMAT:
            raise stated.error(f"this release reads format {FORMAT}; for a later one, upgrade it")
        if "cases" not in document.value and "name" in document.value:
            raise document.error("expected a `cases` list; put this case in one")
        problems.add(*key_problems(document, "key", _FILE_KEYS, ["cases"]))
        if written := document.get("tier"):
            with problems.collecting():
                tier = read_tier(written)
        if "cases" in document.value:
            listed = document.at("cases")
            if not listed.sequence("a list of cases"):
                raise listed.error("the list is empty")
            return [(node, tier) for node in listed.value if not node.garbled]
    return []
