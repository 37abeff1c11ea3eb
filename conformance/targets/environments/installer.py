"""Asks the package index for releases, and installs them with uv."""

import re
import subprocess
import sys
import tomllib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from functools import partial

from packaging.version import Version

from conformance.core.errors import SetupError
from conformance.targets.environments.index import configured_index

PYTHONS = range(10, max(15, sys.version_info.minor) + 1)  # the minor versions that can run a worker


class NoSolution(SetupError):
    """The index answered, and has nothing that fits."""


def uv(command: str, *arguments: str, stdin: str = "") -> str:
    """Runs a command of uv, and returns its output. Raises SetupError."""
    from uv import find_uv_bin

    index = configured_index()
    options = ["--no-config", "--quiet", "--color=never", *(["--no-index"] if index.links_only else [])]
    try:
        done = subprocess.run(
            [find_uv_bin(), *command.split(), *options, *arguments],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env=index.variables,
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


def upload_time(pin: str, *options: str) -> datetime | None:
    """Returns when a release's wheels reached the index, if the index tells. Raises NoSolution."""
    lock = tomllib.loads("\n".join(resolve([pin], "--no-deps", "--format=pylock.toml", *options)))
    wheels = [wheel for package in lock["packages"] for wheel in package.get("wheels", ())]
    return max((wheel["upload-time"] for wheel in wheels if "upload-time" in wheel), default=None)


def releases_of(package: str) -> list[Version]:
    """Returns those with a wheel for this platform and any Python that can run a worker, oldest first."""
    for variables in configured_index().for_pip():
        with ThreadPoolExecutor() as threads:
            answers = list(threads.map(partial(_ask_pip, package, variables), PYTHONS))
        if lines := re.findall(r"^Available versions: (.+)$", "\n".join(answers), re.MULTILINE):
            return sorted({Version(text) for line in lines for text in line.split(",")})
    raise SetupError(f"can't list the releases of {package}.\n{quoted(answers[0])}")


def _ask_pip(package: str, variables: dict[str, str], minor: int) -> str:
    """Returns pip's list of the releases for one Python, since uv has no such command."""
    options = (f"--python-version=3.{minor}", "--only-binary=:all:", "--disable-pip-version-check")
    return subprocess.run(
        [sys.executable, "-m", "pip", "index", "versions", package, *options],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        env=variables,
    ).stdout
