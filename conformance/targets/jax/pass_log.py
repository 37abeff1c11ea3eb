"""Reads which of XLA's passes fired from its dumps. Worker side."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partialmethod
from pathlib import Path
from unittest import mock

import jax

_DUMP_NAME = re.compile(r"(?P<module>.+)\.\d{4}\.[^.]+\.after_(?P<name>[^.]+)\.before_.*\.txt")
_INSTRUCTION = re.compile(r"(\S+) = \S+ (gather|select|dynamic-slice)\(")
_SIMPLIFIER = "algsimp"  # it changes most programs, so it is told apart by what it replaces


@contextmanager
def recording(fired: set[str]) -> Iterator[None]:
    """Has each compile dump its module after every pass that reports a change."""
    with tempfile.TemporaryDirectory() as folder:
        options = {"xla_dump_to": folder, "xla_dump_hlo_pass_re": ".*"}
        dumping = partialmethod(jax.stages.Lowered.compile, compiler_options=options)
        try:
            with mock.patch.object(jax.stages.Lowered, "compile", dumping):
                yield
        finally:
            fired.update(_passes_in(Path(folder)))


def _passes_in(folder: Path) -> Iterator[str]:
    """Yields each pass after which the module's text differs."""
    dumps = [dump for file in sorted(folder.iterdir()) if (dump := _DUMP_NAME.fullmatch(file.name))]
    latest: dict[str, str] = {}
    for dump in dumps:
        after = (folder / dump[0]).read_text(errors="replace")
        before = latest.get(dump["module"], after)
        latest[dump["module"]] = after
        if before != after and dump["name"] != "pipeline-start":
            yield dump["name"]
            if dump["name"] == _SIMPLIFIER:
                gone = set(_INSTRUCTION.findall(before)) - set(_INSTRUCTION.findall(after))
                yield from (f"{_SIMPLIFIER}:{opcode}" for _, opcode in gone)
