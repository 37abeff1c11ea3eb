"""The known bugs that ship with the suite. It names what experiments have found, and joins nothing."""

import tomllib
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from packaging.version import Version
from pydantic import TypeAdapter

from conformance.specs import KNOWN_BUGS, bundled_suite
from conformance.store.records import BugKind, BugRecord, Presence


@dataclass(frozen=True)
class KnownBug:
    title: str
    target: str  # on which its case shows it
    links: list[str] = field(default_factory=list)
    releases: dict[str, Presence] = field(default_factory=dict)  # what became of its case on each


def facts_file() -> Path:
    return bundled_suite() / f"{KNOWN_BUGS}.toml"


def case_id(bug: str) -> str:
    return f"{KNOWN_BUGS}/{bug}"


@cache
def known_bugs() -> dict[str, KnownBug]:
    """Returns the catalogue by the bugs' ids. Without its file, every bug is new."""
    if not facts_file().exists():
        return {}
    return TypeAdapter(dict[str, KnownBug]).validate_python(tomllib.loads(facts_file().read_text("utf-8")))


def named(bug: BugRecord) -> BugRecord:
    """Returns the bug with what the catalogue knows of it."""
    if (known := known_bugs().get(bug.id)) is None:
        return bug
    releases = known.releases | bug.releases
    without = sorted((each for each in known.releases if releases[each] is Presence.ABSENT), key=Version)
    moving = f"Use {bug.runtime} {without[-1]}." if without and bug.kind is BugKind.BUG else None
    return replace(
        bug,
        known=True,
        title=known.title,
        links=list(dict.fromkeys([*bug.links, *known.links])),
        releases=releases,
        workaround=bug.workaround or moving,
    )
