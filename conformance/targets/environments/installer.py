"""Runs uv."""

import os
import subprocess
import sys
from collections.abc import Sequence

from conformance.core.errors import SetupError
from conformance.targets.environments.pip_settings import pip_settings, uv_arguments, uv_variables

PYTHONS = range(10, max(15, sys.version_info.minor) + 1)  # the minor versions that can run a worker

# These speak of the caller's own environment, whose pins would forbid any other release.
_NOT_PASSED = ("UV_CONSTRAINT", "UV_OVERRIDE", "UV_PYTHON", "UV_REQUIRE_HASHES", "VIRTUAL_ENV")


class NoSolution(SetupError):
    """The index answered, and has nothing that fits."""


def uv(command: str, *arguments: str, stdin: str = "") -> str:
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
    """Pins, as lines of a requirements file. Raises NoSolution."""
    quiet = ("--no-header", "--no-annotate")
    return uv("pip compile", "-", *quiet, *options, stdin="\n".join(requirements)).splitlines()
