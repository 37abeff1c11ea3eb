"""What a release needs beside it, where its own metadata doesn't say."""

from collections.abc import Sequence

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import Version

# A package, its releases, and what they need. Every row that matches applies.
_NEEDS = (
    ("openvino", "<2024.3", ("numpy<2",)),
    ("onnxruntime", "<1.19", ("numpy<2",)),
    ("onnx", "<1.17", ("numpy<2",)),
    ("jax", "<0.4.26", ("numpy<2", "scipy<1.13")),
    ("jax", "<0.6", ("numpy<2.3", "absl-py")),  # jax.export imports absl without requiring it
)

# OpenVINO's JAX frontend reads JAX's internals, so it gets a JAX of its own time. The first match applies.
_JAX_FOR_OPENVINO = (
    ("<2025.1", "0.4.35"),
    ("<2026", "0.5.3"),
)


def package_of(requirement: str) -> str:
    return canonicalize_name(Requirement(requirement).name)


def requirements_at(requirements: Sequence[str], version: Version) -> list[str]:
    """A target's requirements, with the first one at that release."""
    first, others = Requirement(requirements[0]), list(requirements[1:])
    first.specifier = SpecifierSet(f"=={version}")
    package = package_of(requirements[0])
    needs = _needs(package, version)
    if package == "openvino" and "jax" in others:
        for jax in [jax for releases, jax in _JAX_FOR_OPENVINO if _within(version, releases)][:1]:
            needs += [f"jax=={jax}", *_needs("jax", Version(jax))]
    return [str(first), *sorted({"numpy", *others, *needs})]


def _needs(package: str, version: Version) -> list[str]:
    rows = (needs for name, releases, needs in _NEEDS if name == package and _within(version, releases))
    return [need for needs in rows for need in needs]


def _within(version: Version, releases: str) -> bool:
    return SpecifierSet(releases).contains(version, prereleases=True)
