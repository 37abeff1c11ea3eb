"""Which releases the package index has."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from packaging.version import Version

from conformance.core.errors import SetupError
from conformance.targets.environments.installer import PYTHONS, quoted


def releases_of(package: str) -> list[Version]:
    """Those with a wheel for this platform and any Python that can run a worker, oldest first."""
    with ThreadPoolExecutor() as threads:
        answers = list(threads.map(partial(_ask_pip, package), PYTHONS))
    lines = re.findall(r"^Available versions: (.+)$", "\n".join(answers), re.MULTILINE)
    if not lines:
        raise SetupError(f"can't list the releases of {package}.\n{quoted(answers[0])}")
    return sorted({Version(text) for line in lines for text in line.split(",")})


def _ask_pip(package: str, minor: int) -> str:
    """uv can't list releases."""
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
