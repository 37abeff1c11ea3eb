"""Asks the package index for releases, and installs them with uv."""

import os
import re
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from packaging.version import Version

from conformance.core.errors import SetupError
from conformance.targets.environments.pip_settings import pip_settings, uv_arguments, uv_variables

PYTHONS = range(10, max(15, sys.version_info.minor) + 1)  # the minor versions that can run a worker

# These speak of the caller's own environment, whose pins would forbid any other release.
_NOT_PASSED = ("UV_CONSTRAINT", "UV_OVERRIDE", "UV_PYTHON", "UV_REQUIRE_HASHES", "VIRTUAL_ENV")


class NoSolution(SetupError):
    """The index answered, and has nothing that fits."""


def uv(command: str, *arguments: str, stdin: str = "") -> str:
    """Runs a command of uv, and returns its output. Raises SetupError."""
    from uv import find_uv_bin

    settings = pip_settings()
    inherited = {key: text for key, text in os.environ.items() if key not in _NOT_PASSED}
    try:
        done = subprocess.run(
            [
                find_uv_bin(),
                *command.split(),
                *uv_arguments(settings),
                "--quiet",
                "--color=never",
                *arguments,
            ],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env=inherited | uv_variables(settings),
        )
    except OSError as error:
        raise SetupError(f"can't run uv ({error}). Try: pip install --force-reinstall uv") from error
    if done.returncode:
        kind = NoSolution if "No solution found" in done.stderr else SetupError
        raise kind(quoted(done.stderr or f"uv ended with status {done.returncode}"))
    return done.stdout


def quoted(output: str) -> str:
    return "\n".join(f"  | {line}" for line in output.strip().splitlines()[-12:])


def resolve(requirements: Sequence[str], *options: str) -> list[str]:
    """Returns pins, as lines of a requirements file. Raises NoSolution."""
    quiet = ("--no-header", "--no-annotate")
    return uv("pip compile", "-", *quiet, *options, stdin="\n".join(requirements)).splitlines()


def releases_of(package: str) -> list[Version]:
    """Returns those with a wheel for this platform and any Python that can run a worker, oldest first."""
    with ThreadPoolExecutor() as threads:
        answers = list(threads.map(partial(_ask_pip, package), PYTHONS))
    lines = re.findall(r"^Available versions: (.+)$", "\n".join(answers), re.MULTILINE)
    if not lines:
        raise SetupError(f"can't list the releases of {package}.\n{quoted(answers[0])}")
    return sorted({Version(text) for line in lines for text in line.split(",")})


def _ask_pip(package: str, minor: int) -> str:
    """Returns pip's list of the releases for one Python, since uv has no such command."""
    index = os.environ.get("UV_DEFAULT_INDEX") or os.environ.get("UV_INDEX_URL")
    options = (f"--python-version=3.{minor}", "--only-binary=:all:", "--disable-pip-version-check")
    return subprocess.run(
        [sys.executable, "-m", "pip", "index", "versions", package, *options],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        env=os.environ | ({"PIP_INDEX_URL": index} if index else {}),
    ).stdout
