"""The HTML report and the other outputs."""

from collections.abc import Sequence

from conformance.store.reading import Run


def render_report(runs: Sequence[Run]) -> dict[str, str]:
    """The report's files, by their paths inside its folder."""
    return {}
