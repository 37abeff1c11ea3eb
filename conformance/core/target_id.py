"""Which target is meant, however it was typed. `targets.registry` makes these from text."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

Options = tuple[tuple[str, str], ...]  # keys and values
RELEASE_OPTIONS = ("version", "python")  # they choose a release, and change nothing else


@dataclass(frozen=True)
class TargetId:
    """Equal for all spellings of one target. `str` gives the canonical one."""

    name: str
    options: Options = ()  # sorted, and only those that differ from their defaults
    defaults: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)

    def with_options(self, **changes: str) -> "TargetId":
        merged = dict(self.options) | changes
        kept = sorted((key, value) for key, value in merged.items() if value != self.defaults.get(key))
        return replace(self, options=tuple(kept))

    @property
    def without_release(self) -> "TargetId":
        """What all releases of this target have in common."""
        return replace(self, options=tuple(pair for pair in self.options if pair[0] not in RELEASE_OPTIONS))

    def __str__(self) -> str:
        return join_target(self.name, self.options)


@dataclass(frozen=True)
class TargetPattern:
    """The targets of one name that have some options in effect, as a tolerance or a note picks them."""

    text: str  # as typed
    name: str
    options: Options = ()
    problem: str = ""  # why it can match no bundled target, if it is meant for one

    def matches(self, target: TargetId) -> bool:
        in_effect = {**target.defaults, **dict(target.options)}
        return self.name == target.name and all(in_effect.get(key) == value for key, value in self.options)

    def closeness(self, target: TargetId) -> tuple[int, int]:
        """Ranks the patterns that match a target. An option that is only its default counts least."""
        return len(set(self.options) & set(target.options)), len(self.options)

    def __str__(self) -> str:
        return self.text


def split_target(text: str) -> tuple[str, Options]:
    """Returns the name and the options of `NAME:key=value,key=value`, unchecked and as typed."""
    name, colon, settings = text.partition(":")
    pairs = (setting.partition("=") for setting in settings.split(",") if colon)
    return name, tuple((key, value) for key, _, value in pairs)


def join_target(name: str, options: Options) -> str:
    return f"{name}:{','.join(f'{key}={value}' for key, value in options)}" if options else name
