import sys
from pathlib import Path

import click

from conformance.cli import options, terminal
from conformance.tools.export import FORMATS, export
from conformance.tools.export.folder import INDEX

_MOST_LISTED = 10


@click.command("export")
@options.specs
@click.option(
    "--format",
    "kind",
    type=click.Choice(FORMATS, case_sensitive=False),
    required=True,
    help="Literal spec files, ONNX test data, self-checking StableHLO modules, or OpenVINO IR.",
)
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="DIR",
    required=True,
    help="A new or empty folder, or an earlier export's, which is replaced.",
)
@options.tier
@options.keyword
@options.case_ids
@options.jobs
@options.timeout
def command(
    specs: tuple[Path, ...],
    kind: str,
    out: Path,
    tier: str,
    keyword: str | None,
    case_ids: tuple[str, ...],
    jobs: int | None,
    timeout: float,
) -> None:
    """Write cases for use without this tool. With no SPEC, the bundled suite.

    The folder's index says where each case is, or why the format can't hold it.
    """
    cases = options.selected_cases(specs, tier, keyword, case_ids)
    with terminal.progress_bar() as progress:
        lines = export(cases, kind, out, jobs=jobs, timeout=timeout, progress=progress)
    skipped = [line for line in lines if line.skipped]
    ours = [line for line in skipped if line.harness_error]
    for line in skipped if len(skipped) <= _MOST_LISTED else ours[:_MOST_LISTED]:
        click.echo(f"Skipped {line.case}: {line.skipped}")
    click.echo(f"Exported {len(lines) - len(skipped)} of {len(lines)} cases to {out}")
    click.echo(f"Index{', with the reason for each skipped case' if skipped else ''}: {out / INDEX}")
    sys.exit(3 if ours else 0)
