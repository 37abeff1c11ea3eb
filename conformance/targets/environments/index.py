"""Which releases the package index has."""

import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial

from packaging.version import Version

from conformance.core.errors import SetupError
from conformance.targets.environments.installer import PYTHONS, uv


@cache
def releases_of(package: str) -> tuple[Version, ...]:
    """Those with a wheel for this platform and any Python that can run a worker, oldest first."""
    with ThreadPoolExecutor() as threads:
        answers = list(threads.map(partial(_ask_pip, package), PYTHONS))
    found = {release for answer in answers if isinstance(answer, list) for release in answer}
    if not found:
        raise SetupError(f"can't list the releases of {package}.\n{answers[0]}")
    return tuple(sorted(found))


def _ask_pip(package: str, minor: int) -> list[Version] | SetupError:
    """uv can't list releases, so it runs pip for us."""
    index = os.environ.get("UV_DEFAULT_INDEX") or os.environ.get("UV_INDEX_URL")
    options = (f"--python-version=3.{minor}", "--only-binary=:all:", "--disable-pip-version-check")
    try:
        listing = uv(
            "tool run",
            *(f"--python={sys.executable}", "pip", "index", "versions", package, *options),
            variables={"PIP_INDEX_URL": index} if index else {},
        )
    except SetupError as error:
        if "No matching distribution" not in str(error):
            raise SetupError(f"can't list the releases of {package}.\n{error}") from error
        return error
    line = re.search(r"^Available versions: (.+)$", listing, re.MULTILINE)
    return [Version(text) for text in line[1].split(",")] if line else SetupError(listing)
