"""Reads which of XLA's passes fired from its dumps. Worker side."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest import mock

import jax

_DUMP_NAME = re.compile(r"(?P<module>.+)\.\d{4}\.[^.]+\.after_(?P<name>[^.]+)\.before_.*\.txt")
_INSTRUCTION = re.compile(r"(\S+) = \S+ (gather|select|dynamic-slice)\(")
_SIMPLIFIER = "algsimp"  # it changes most programs, so it is told apart by what it replaces


@contextmanager
def recording(fired: set[str]) -> Iterator[None]:
    """Has each compile dump its module after every pass that reports a change."""
    with tempfile.TemporaryDirectory() as folder:
        plain_compile = jax.stages.Lowered.compile

        def dumping(lowered: Any, compiler_options: dict[str, Any] | None = None) -> Any:
            return plain_compile(lowered, (compiler_options or {}) | dumping_to(folder))

        try:
            with mock.patch.object(jax.stages.Lowered, "compile", dumping):
                yield
        finally:
            fired.update(_passes_in(Path(folder)))


def dumping_to(folder: str) -> dict[str, Any]:
    """Returns the compiler's options for a dump after every pass that reports a change."""
    return {"xla_dump_to": folder, "xla_dump_hlo_pass_re": ".*"}


def changes_in(folder: Path) -> Iterator[tuple[str, str, str]]:
    """Yields each pass after which the module's text differs, with the text before and after it."""
    dumps = [dump for file in sorted(folder.iterdir()) if (dump := _DUMP_NAME.fullmatch(file.name))]
    latest: dict[str, str] = {}
    for dump in dumps:
        after = (folder / dump[0]).read_text(errors="replace")
        before = latest.get(dump["module"], after)
        latest[dump["module"]] = after
        if before != after and dump["name"] != "pipeline-start":
            yield dump["name"], before, after


def _passes_in(folder: Path) -> Iterator[str]:
    for name, before, after in changes_in(folder):
        yield name
        if name == _SIMPLIFIER:
            gone = set(_INSTRUCTION.findall(before)) - set(_INSTRUCTION.findall(after))
            yield from (f"{_SIMPLIFIER}:{opcode}" for _, opcode in gone)
