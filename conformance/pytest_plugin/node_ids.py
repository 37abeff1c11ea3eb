"""The ids of our tests, as in `my.yaml::my/pick[length=2]@jax`."""

import re
from dataclasses import is_dataclass, replace
from typing import Any

import pytest

_OURS = re.compile(r"(?is).*\.(ya?ml|json)::[^/]+/[^/@]+@.+")


def is_ours(nodeid: str) -> bool:
    """Tells our tests from others by id, which is all that xdist's controller knows of them."""
    return _OURS.fullmatch(nodeid) is not None


def print_as_they_are(config: pytest.Config) -> None:
    """Keeps pytest 9.2 from taking an id's brackets for parameters, and ending the id with another."""
    relative = config.cwd_relative_nodeid

    def whole(nodeid: Any) -> Any:
        shown: Any = relative(nodeid)
        if not is_dataclass(nodeid) or not is_ours(str(nodeid)):  # earlier releases pass text
            return shown
        return replace(shown, names=(str(nodeid).partition("::")[2],), params=None)

    config.cwd_relative_nodeid = whole  # type: ignore[method-assign]
