"""An optimiser pass that matches a gather or select. Each runtime's package lists its own."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Pass:
    name: str  # as its runtime's worker records it
    group: str = ""  # it is recorded only under this name, which other passes may earn too
    excuse: str = ""  # why it can't fire here, or can't be seen

    @property
    def recorded_as(self) -> str:
        return self.group or self.name
