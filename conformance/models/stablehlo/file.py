"""A StableHLO module's file: parsing it, and running it on a feed. Importing this module imports JAX."""

import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from jax.interpreters import mlir
from jaxlib.mlir import ir

from conformance.core.errors import UsageError
from conformance.core.tensor import Array
from conformance.models.graph import MOST_KEPT_VALUES, Depth, ModelGraph, ModelNode, Role, RunFailed
from conformance.models.stablehlo.reader import ModuleWalk, role_of
from conformance.models.stablehlo.runner import run_entry

# A constant too long to be indices that we keep. Parsing it would take several times its size in memory.
_WEIGHTS = re.compile(rb'dense<"0x([0-9A-Fa-f]{%d,}+)">' % (MOST_KEPT_VALUES * 16 + 1))
_ELIDED = re.compile(r"dense_resource<from_(\d+)_to_(\d+)>")
# These are in StableHLO's own test files. JAX's parser has neither the `check` dialect nor `quant`.
_SPLIT = re.compile(r"^// -----\s*?$", re.MULTILINE)
_CHECK = re.compile(r"^[ \t]*check\.\w+[^:]*:.*", re.MULTILINE)
_COMMENT = re.compile(r"^[ \t]*//.*", re.MULTILINE)
_QUANTISED = "its module has quantised types, which specs lack"
_OP_NAME = re.compile(r'= "?(\w+\.(\w+))')


class ModuleFile:
    def __init__(self, path: Path, depth: Depth) -> None:
        self._path, self._depth = path, depth
        self._context = mlir.make_ir_context()
        self._context.allow_unregistered_dialects = True
        self._modules: list[Any] = []  # which own the ops that a walk holds

    def graph(self) -> ModelGraph:
        content = _WEIGHTS.sub(
            lambda match: b"dense_resource<from_%d_to_%d>" % match.span(1), self._path.read_bytes()
        )
        with self._context:
            return self._walk(content, self._depth).builder.finished()

    def run(self, feed: Mapping[str, Array], wanted: Collection[str]) -> dict[str, Array]:
        with self._context, ir.Location.unknown():
            # Neighbours' steps add values, but change no other value's key.
            walk = self._walk(self._path.read_bytes(), Depth.SITES)
            if walk.entry is None:
                raise RunFailed("the module has no function that JAX can read")
            return run_entry(walk, feed, wanted)

    def _walk(self, content: bytes, depth: Depth) -> ModuleWalk:
        walk = ModuleWalk(depth, self._elided)
        try:
            lines_before = 0
            for part in _SPLIT.split(content.decode("utf-8-sig")):
                text = "\n" * lines_before + _CHECK.sub(lambda match: "\n" * match[0].count("\n"), part)
                lines_before += part.count("\n")
                if "!quant." in text and "!quant." in (code := _COMMENT.sub("", text)):
                    walk.builder.graph.nodes += _unparsed_nodes(code)
                else:
                    self._modules.append(ir.Module.parse(text))
                    walk.module(self._modules[-1].operation)
        except (ir.MLIRError, UnicodeDecodeError) as error:
            lines = [line.removeprefix("error: ") for line in str(error).splitlines()]
            cause = re.sub(r'^"-":(\d+):\d+', r"line \1", lines[min(1, len(lines) - 1)])[:300]
            problem = "is cut short or is not a valid StableHLO module"
            raise UsageError(f"{self._path} {problem}: {cause}") from None
        return walk

    def _elided(self, attribute: Any) -> bytes:
        """Returns the bytes of a constant that was left out of the parsed text."""
        match = _ELIDED.match(str(attribute))
        if match is None:
            raise ValueError("the module itself leaves this constant out")
        with self._path.open("rb") as file:
            file.seek(int(match[1]))
            return bytes.fromhex(file.read(int(match[2]) - int(match[1])).decode())


def _unparsed_nodes(text: str) -> Iterator[ModelNode]:
    """Yields the gathers, selects and scatters in the text of a module that has quantised types."""
    for number, line in enumerate(text.split("\n"), 1):
        for kind, name in _OP_NAME.findall(line):
            if (role := role_of(kind)) is not Role.OTHER:
                yield ModelNode(name, kind, (), (), role, problem=_QUANTISED, place=f"line {number}")
