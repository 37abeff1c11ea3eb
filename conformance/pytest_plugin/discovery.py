"""Which files pytest collects as specs. Every project's pytest loads this, so it imports nothing heavy."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest

from conformance.core.spec_files import SUFFIXES, spec_files_in

_MOST_BYTES = 64 << 20  # no spec is larger
_CASES_KEY = re.compile(rb"""(?m)(^[^\w\n]*|[{,]\s*["']?)cases["']?\s*:""")
_OUR_OP = re.compile(
    rb"(?i)\b(jax|jnp|lax|stablehlo|onnx|openvino)\.\w|\b(select_n|dynamic_slice|GatherBlockQuantized)\b"
    rb"|\bgather\s*[\"',\]}#\r\n]|\bgather\s*\Z"
)
_OP_KEY = re.compile(rb"""\bop["']?\s*:""")
# The defaults of `norecursedirs`, which are there for Python's tests. `conformance run` enters these.
_SHUNNED_BY_PYTEST = ("*.egg", "_darcs", "build", "CVS", "dist", "venv", "{arch}")


class Discovery:
    """Finds what `conformance run` would, less the files that the user ignores or that aren't ours."""

    def __init__(self, session: pytest.Session) -> None:
        self.specs: set[Path] = set()
        self.passed_over: set[Path] = set()  # `conformance run` would try these
        self._session = session
        self._by_root: dict[Path, dict[Path, None]] = {}

    @staticmethod
    def of(session: pytest.Session) -> "Discovery":
        return session.stash.setdefault(_KEY, Discovery(session))

    def takes(self, path: Path) -> bool:
        """Tells whether a file was asked for and looks like a spec. Other plugins read YAML too."""
        if path.suffix.lower() not in SUFFIXES or not self._has_arguments():
            return False
        named = self._session.isinitpath(path)
        if not named and not any(path in files for files in self._files_of_named_folders(path.parent)):
            return False
        taken = _looks_like_a_spec(path, named=named)
        (self.specs if taken else self.passed_over).add(path)
        return taken

    def in_shunned_folders(self, parent: Path, entered: set[Path]) -> list[Path]:
        """Returns the files under those subfolders that pytest left out only for their names."""
        if not self._has_arguments() or not any(map(self._session.isinitpath, (parent, *parent.parents))):
            return []
        shunned = [
            folder
            for folder in sorted(parent.iterdir())
            if folder not in entered and any(map(folder.match, _SHUNNED_BY_PYTEST)) and folder.is_dir()
        ]
        files = {
            file: None
            for folder in shunned
            for files in self._files_of_named_folders(parent)
            for file in files
            if file.is_relative_to(folder)
        }
        with _without_shunning(self._session.config):
            return [file for file in files if not self._is_ignored(file, parent)]

    def _has_arguments(self) -> bool:
        return self._session.config.args_source is not pytest.Config.ArgsSource.INVOCATION_DIR

    def _files_of_named_folders(self, folder: Path) -> Iterator[dict[Path, None]]:
        for root in filter(self._session.isinitpath, (folder, *folder.parents)):
            if root not in self._by_root:
                self._by_root[root] = dict.fromkeys(spec_files_in(root))
            yield self._by_root[root]

    def _is_ignored(self, file: Path, parent: Path) -> bool:
        ask = self._session.gethookproxy(parent).pytest_ignore_collect
        steps = (file, *file.parents[: len(file.relative_to(parent).parents) - 1])
        return any(ask(collection_path=path, config=self._session.config) for path in steps)


_KEY = pytest.StashKey[Discovery]()


@contextmanager
def _without_shunning(config: pytest.Config) -> Iterator[None]:
    patterns: list[str] = config.getini("norecursedirs")
    before = list(patterns)
    patterns[:] = [pattern for pattern in before if pattern not in _SHUNNED_BY_PYTEST]
    try:
        yield
    finally:
        patterns[:] = before


def _looks_like_a_spec(path: Path, *, named: bool) -> bool:
    try:
        with path.open("rb") as file:
            text = file.read(_MOST_BYTES).replace(b"\0", b"")  # which makes UTF-16 searchable
    except OSError:
        return False
    has_cases = b"cases" in text and _CASES_KEY.search(text.replace(b"\r", b"\n")) is not None
    if named:
        return has_cases or not text.strip() or _OUR_OP.search(text) is not None
    return has_cases and _OP_KEY.search(text) is not None and _OUR_OP.search(text) is not None
