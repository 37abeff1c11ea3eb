"""What the host side of every adapter provides."""

import hashlib
import json
import os
import re
import shutil
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from packaging.version import InvalidVersion, Version

from conformance.core.cause import Cause
from conformance.core.errors import SetupError, UsageError
from conformance.core.graph import Graph
from conformance.core.observation import TargetInfo
from conformance.core.program import Program
from conformance.core.result import Verdict
from conformance.core.target_id import (
    TargetId,
)
from conformance.targets.messages import without_noise

WORKERS = Path(__file__).parent / "workers"
LATEST = "latest"


@dataclass(frozen=True)
class Option:
    default: str
    choices: tuple[str, ...] = ()  # none: any text, which the worker checks as it starts
    canonical: Callable[[str], str] = str  # gives one spelling for all that mean the same


SWITCHED_ON = Option("true", ("true", "false"))


@dataclass(frozen=True)
class Excuse:
    """Why a failure isn't charged to the target."""

    cause: Cause
    reason: str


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
    requirements: ClassVar[tuple[str, ...]] = ()  # what the worker needs; `version=` pins the first
    known_options: ClassVar[dict[str, Option]] = {}
    unimplemented_wording: ClassVar[str] = r"not implemented|unimplemented|NotImplementedError"

    def __init__(self, text: str, name: str, options: dict[str, str]) -> None:
        self.text = text
        self.name = name
        self.options = {key: option.default for key, option in self.known_options.items()} | options
        if "version" in options:
            self._check_version(options["version"])

    @cached_property
    def id(self) -> TargetId:
        from conformance.targets.registry import target_id  # which imports every target

        return target_id(self.text)

    def __repr__(self) -> str:
        return f"<target {self.text}>"

    @abstractmethod
    def translate(self, graph: Graph) -> Job:
        """Raises NotApplicable if the graph can't be put to this target."""

    def upstream(self, job: Job) -> Job | None:
        """For a converter: the same program, run by the framework that it converts from."""
        return None

    def excuse(
        self, job: Job, verdict: Verdict, stage: str | None, verdict_of: Callable[[Job], Verdict]
    ) -> Excuse | None:
        """Returns an excuse if a failure is another's, such as the runtime's behind an exporter.

        `stage` is where the target refused, if it did. `verdict_of` judges a variant of the job.
        """
        return None

    def never_promised(self, program: Program, info: TargetInfo) -> str | None:
        """Why the release that `info` describes can't be held to this program, if it can't."""
        return None

    def on_avx2_kernels(self) -> "Target | None":
        """The same target held to the kernels of an AVX2 processor, if it has a way to be."""
        return None

    def interpreter(self) -> str:
        """The Python that runs this target's workers. Raises SetupError."""
        if "version" in self.options:
            return self._interpreter_of_release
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

    def _check_version(self, version: str) -> None:
        if "python" in self.options:
            raise UsageError(f"{self.text}: give version= or python=, not both.")
        if not self.requirements:
            raise UsageError(f"{self.text}: {self.name} names no package to install. Use python= instead.")
        if version != LATEST:
            parse_version(version)

    @cached_property
    def _interpreter_of_release(self) -> str:
        from conformance.targets.environments import cache, companions, index  # most runs need none

        asked, package = self.options["version"], companions.package_of(self.requirements[0])
        try:
            version = index.releases_of(package)[-1] if asked == LATEST else parse_version(asked)
            return cache.interpreter_for(self.requirements, version)
        except SetupError as error:
            raise SetupError(f"{self.text}: {error}") from error


def parse_version(text: str) -> Version:
    try:
        return Version(text)
    except InvalidVersion:
        raise UsageError(f"{text!r} is not a release. Give a number such as 2025.3.0, or {LATEST}.") from None


def is_older(info: TargetInfo, package: str, than: str) -> bool:
    """A build on the way to a release counts as that release, and one without a number as new."""
    numbers = re.match(r"\d+(\.\d+)+", info.versions.get(package, ""))
    return numbers is not None and Version(numbers[0]) < Version(than)
