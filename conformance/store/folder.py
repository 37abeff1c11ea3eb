"""The one way in which files are written: whole, inside their folder, and never over a file of the user's."""

import os
import secrets
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from conformance.core.errors import ConformanceError, UsageError

PARTIAL = ".conformance-partial"  # starts the name of whatever is still being written


@dataclass(frozen=True)
class Folder:
    """Takes files by their paths inside it. Those may come from a stranger's run, so each is checked."""

    path: Path
    failure: type[ConformanceError] = UsageError  # raised when the system refuses
    advice: str = ""  # ends that error's message

    def check(self, names: Collection[str], ours: Collection[str] = ()) -> None:
        """Raises UsageError unless these files can be written, replacing none but `ours`."""
        for name in ours:
            self._inside(name)
        for name in names:
            taken = os.path.lexists(self._inside(name)) and name not in ours
            if taken or any((self.path / parent).is_file() for parent in Path(name).parents):
                raise UsageError(
                    f"{self.path / name} can't be written: a file that isn't ours is in the way. Move it."
                )

    def write(self, files: Mapping[str, str | bytes]) -> None:
        """Adds or replaces files. A link is replaced too, and never written through."""
        for name, content in files.items():
            path = self._inside(name)
            partial = path.with_name(f"{PARTIAL}-{secrets.token_hex(8)}")
            with self.writing():
                path.parent.mkdir(parents=True, exist_ok=True)
                try:
                    partial.write_bytes(_encoded(content))
                    partial.replace(path)
                finally:
                    partial.unlink(missing_ok=True)

    def append(self, name: str, text: str) -> None:
        with self.writing(), self._inside(name).open("ab") as file:
            file.write(_encoded(text))

    def remove(self, names: Iterable[str]) -> None:
        """Deletes files, and the folders that this leaves empty."""
        for name in names:
            with self.writing():
                self._inside(name).unlink(missing_ok=True)
            for parent in Path(name).parents[:-1]:
                with suppress(OSError):
                    (self.path / parent).rmdir()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Turns the system's error into one that names the folder."""
        try:
            yield
        except OSError as error:
            raise self.failure(
                f"can't write to {self.path}: {error.strerror}. {self.advice}".strip()
            ) from None

    def _inside(self, name: str) -> Path:
        path = self.path / name
        if not path.resolve().is_relative_to(self.path.resolve()):
            raise UsageError(f"{name} lies outside the folder {self.path}")
        return path


def write_file(path: Path, text: str, *, replace: bool) -> None:
    """Writes one file that the user named. If that is a link, it stays one."""
    real = path.resolve()
    folder = Folder(real.parent)
    folder.check([real.name], ours=[real.name] if replace else [])
    folder.write({real.name: text})


def _encoded(content: str | bytes) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content
