"""Builds each environment once, whole or not at all, however many runs ask for it."""

import hashlib
import importlib.metadata
import os
import platform
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

import platformdirs
from filelock import FileLock
from packaging.requirements import Requirement
from packaging.utils import canonicalize_version
from packaging.version import Version

from conformance.core.errors import SetupError
from conformance.targets.environments import Companion
from conformance.targets.environments.installer import PYTHONS, NoSolution, uv
from conformance.targets.environments.pins import package_of, pins_for, requirements_at

CACHE_VARIABLE = "CONFORMANCE_CACHE_DIR"
_RECIPE = 2  # of how releases are chosen. An environment from an earlier one may hold the wrong ones.


def cache_folder() -> Path:
    root = os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_dir("gather-conformance", False)
    return Path(root).expanduser().absolute() / "environments"


def interpreter_for(
    requirements: Sequence[str], version: Version, companions: Sequence[Companion] = ()
) -> str:
    """Returns the Python of an environment with the first requirement at that release. Raises SetupError."""
    version = _with_three_parts(version)
    package, wanted = package_of(requirements[0]), requirements_at(requirements, version, companions)
    key = (_RECIPE, wanted, sys.platform, platform.machine())
    digest = hashlib.sha256(repr(key).encode()).hexdigest()[:8]
    folder = cache_folder() / f"{package}-{version}-{digest}"
    try:
        if not _is_ready(folder, wanted):
            folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{folder}.lock"):
                if not _is_ready(folder, wanted):
                    print(f"Installing {package} {version} in {folder}", file=sys.stderr)
                    _build(folder, wanted, companions)
    except OSError as error:
        raise SetupError(
            f"can't write to {folder.parent}: {error.strerror}. Set {CACHE_VARIABLE} to another folder."
        ) from error
    except SetupError as error:
        raise SetupError(f"can't install {package} {version}.\n{error}") from error
    return os.fspath(_python_in(folder))


def _with_three_parts(version: Version) -> Version:
    """Pads a version, so that 2025.3 and 2025.3.0 share an environment."""
    short = canonicalize_version(version)
    return Version(short + ".0" * (2 - short.count("."))) if short.replace(".", "").isdecimal() else version


def _python_in(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def _is_ready(folder: Path, requirements: Sequence[str]) -> bool:
    # The Python that it links to may have gone, and anyone may have installed something else there.
    return _python_in(folder).exists() and not _unmet(folder, requirements)


def _unmet(folder: Path, requirements: Sequence[str]) -> list[str]:
    """Returns a line on each requirement that what is installed in an environment doesn't meet."""
    places = [*folder.glob("lib/python*/site-packages"), folder / "Lib/site-packages"]
    lines = []
    for wanted in map(Requirement, requirements):
        if wanted.marker is not None:  # only that environment's Python could evaluate it
            continue
        found = importlib.metadata.distributions(name=wanted.name, path=list(map(os.fspath, places)))
        version = next((each.version for each in found), None)
        if version is None or not wanted.specifier.contains(version, prereleases=True):
            lines.append(f"{wanted} was asked for, but {version or 'none'} was installed.")
    return lines


def _build(folder: Path, requirements: Sequence[str], companions: Sequence[Companion]) -> None:
    partial = Path(f"{folder}.partial")
    shutil.rmtree(partial, ignore_errors=True)  # a killed run may have left one
    try:
        pins = _create(partial, requirements, companions)
        options = ("--no-deps", "--only-binary=:all:", "--compile-bytecode")
        uv("pip install", "-r", "-", f"--python={_python_in(partial)}", *options, stdin="\n".join(pins))
        if unmet := _unmet(partial, requirements):
            raise SetupError("\n".join([*unmet, "Check what the package index serves."]))
        shutil.rmtree(folder, ignore_errors=True)
        partial.rename(folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _create(folder: Path, requirements: Sequence[str], companions: Sequence[Companion]) -> list[str]:
    """Makes an empty environment with the Python nearest to ours that has wheels, and gives the pins."""
    ours = sys.version_info.minor
    refusals: list[NoSolution] = []
    missing: dict[str, SetupError] = {}
    for minor in sorted(PYTHONS, key=lambda minor: abs(minor - ours)):
        try:
            pins = pins_for(requirements, companions, minor)
        except NoSolution as refusal:
            refusals.append(refusal)
            continue
        try:
            uv("venv", "--no-project", "--relocatable", f"--python={_find_python(minor)}", os.fspath(folder))
        except SetupError as error:
            missing[f"3.{minor}"] = error
            continue
        return pins
    if missing:
        raise SetupError(
            f"{next(iter(missing.values()))}\nIt needs Python {' or '.join(missing)}. Put one on the PATH."
        )
    raise SetupError(
        f"{refusals[0]}\nNor does it fit any other Python from 3.{PYTHONS[0]} on. "
        "Check the version, and that the package index has its wheels for this platform."
    )


def _find_python(minor: int) -> str:
    """Returns a path, or a version for uv to find or download. uv overlooks pyenv's inactive Pythons."""
    if minor == sys.version_info.minor:
        return sys.executable
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    return os.fspath(max(pyenv.glob(f"versions/3.{minor}.*[0-9]/bin/python"), default=f"3.{minor}"))
