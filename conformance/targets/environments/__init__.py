"""The cached environments behind `version=`. docs/releases.md describes them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Companion:
    """What some releases of a package need beside them, where their own metadata doesn't say."""

    package: str
    releases: str  # a version specifier
    needs: tuple[str, ...]  # requirements, in which `{release}` stands for the package's own
    only_beside: str | None = None  # it applies only to a target that also requires this package
