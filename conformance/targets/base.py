"""What the host side of every adapter provides."""

import hashlib
import json
import os
import re
import shutil
import sys
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from conformance.core.errors import SetupError
from conformance.core.graph import Graph
from conformance.targets.messages import without_noise

WORKERS = Path(__file__).parent / "workers"


@dataclass(frozen=True)
class Option:
    default: str
    choices: tuple[str, ...] = ()  # none: any text, which the worker checks as it starts


SWITCHED_ON = Option("true", ("true", "false"))


@dataclass(frozen=True, eq=False)
class Job:
    """A translated program without its run-time values: JSON data and raw bytes."""

    program: dict[str, Any]
    buffers: tuple[bytes, ...] = ()

    @cached_property
    def key(self) -> str:
        """Jobs with one key can share a compile."""
        lengths = [len(buffer) for buffer in self.buffers]
        digest = hashlib.sha256(json.dumps([self.program, lengths], sort_keys=True).encode())
        for buffer in self.buffers:
            digest.update(buffer)
        return digest.hexdigest()[:32]


class Target(ABC):
    """A runtime, a way into it and its options. `parse_target` makes one."""

    dialects: ClassVar[frozenset[str]]  # the prefixes of the op names that it takes natively
    worker_file: ClassVar[Path]  # sets RUNTIME to a subclass of workers.runtime.Runtime
    requirements: ClassVar[tuple[str, ...]] = ()  # what pip must install for the worker
    known_options: ClassVar[dict[str, Option]] = {}
    unimplemented_wording: ClassVar[str] = r"not implemented|unimplemented|NotImplementedError"

    def __init__(self, text: str, name: str, options: dict[str, str]) -> None:
        self.text = text
        self.name = name
        self.options = {key: option.default for key, option in self.known_options.items()} | options

    def __repr__(self) -> str:
        return f"<target {self.text}>"

    @abstractmethod
    def translate(self, graph: Graph) -> Job:
        """Raises NotApplicable if the graph can't be put to this target."""

    def upstream(self, job: Job) -> Job | None:
        """For a converter: the same program, run by the framework that it converts from."""
        return None

    def interpreter(self) -> str:
        """The Python that runs this target's workers."""
        asked = self.options.get("python")
        if asked is None:
            return sys.executable
        found = shutil.which(Path(asked).expanduser())
        if found is None:
            raise SetupError(
                f"{self.text}: {asked} is not an executable file.\n"
                "Give python= the path of an interpreter, such as .venv/bin/python."
            )
        # Following a link would lead out of its virtual environment.
        return os.fspath(Path(found).absolute())

    def tidy(self, message: str) -> str:
        """The runtime's error message in a form that is the same in every run."""
        return without_noise(message)

    def is_unimplemented(self, message: str) -> bool:
        return re.search(self.unimplemented_wording, message, re.IGNORECASE) is not None
