"""Chooses the releases that go beside an old one: its companions, and the rest as of its date."""

import contextlib
import re
import sys
from collections.abc import Iterator, Sequence
from datetime import timedelta

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import Version

from conformance.targets.environments import Companion
from conformance.targets.environments.installer import NoSolution, resolve, upload_time

_GRACE = timedelta(days=1)  # the packages of one release don't reach the index all at once


def package_of(requirement: str) -> str:
    return canonicalize_name(Requirement(requirement).name)


def requirements_at(
    requirements: Sequence[str], version: Version, companions: Sequence[Companion]
) -> list[str]:
    """Returns a target's requirements, with the first one at that release and with its companions."""
    first, others = Requirement(requirements[0]), requirements[1:]
    first.specifier = SpecifierSet(f"=={version}")
    applying = [companion for companion in companions if companion.only_beside in (None, *others)]
    needs = _needs_of(f"{package_of(first.name)}=={version}", applying)
    return [str(first), *sorted({"numpy", *others, *needs})]


def pins_for(requirements: Sequence[str], companions: Sequence[Companion], minor: int) -> list[str]:
    """Returns all that one Python needs, as of the first requirement's date. Raises NoSolution."""
    options = (f"--python-version=3.{minor}", f"--python={sys.executable}", "--only-binary=:all:")
    if uploaded := upload_time(requirements[0], *options):
        # A companion may be younger than the release, or on an index that tells no dates.
        with contextlib.suppress(NoSolution):
            return _pins(
                requirements, companions, *options, f"--exclude-newer={(uploaded + _GRACE).isoformat()}"
            )
    return _pins(requirements, companions, *options)


def _pins(requirements: Sequence[str], companions: Sequence[Companion], *options: str) -> list[str]:
    """Resolves the requirements, and again if a release that was chosen has companions of its own."""
    options = (*options, "--no-emit-package=openvino-telemetry")
    pins = resolve(requirements, *options)
    applying = [companion for companion in companions if companion.only_beside is None]
    more = {need for pin in pins for need in _needs_of(pin, applying)} - set(requirements)
    return resolve([*requirements, *sorted(more)], *options) if more else pins


def _needs_of(requirement: str, companions: Sequence[Companion]) -> Iterator[str]:
    """Yields the companions of a requirement that pins a release, and theirs."""
    if not (pin := re.fullmatch(r"([\w.-]+)==([\w.+!]+)", requirement)):
        return
    package, release = pin.groups()
    for companion in companions:
        if companion.package == package and SpecifierSet(companion.releases).contains(
            release, prereleases=True
        ):
            for need in companion.needs:
                yield need.format(release=release)
                yield from _needs_of(need.format(release=release), companions)
