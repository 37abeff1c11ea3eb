from pathlib import Path

import click

from conformance.bugs.notes import read_notes
from conformance.cli import options
from conformance.core.errors import UsageError
from conformance.store.reading import REPORT
from conformance.workflows.report import write_report


@click.command("report")
@click.argument("runs", metavar="RUN...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The report's folder. An earlier report there is replaced; other files are left alone.",
)
@click.option("--junit", is_flag=True, help="Write junit.xml for several runs too. One run always gets it.")
@options.notes
def command(runs: tuple[Path, ...], out: Path, junit: bool, notes: Path | None) -> None:
    """Write one report from the run folders RUN: shards, releases or machines.

    The shards of one run are joined into a run folder. If one is missing, the report says so
    and the exit code is 2. The report holds no local paths, so it can be published.
    """
    sources = write_report(runs, out, junit=junit, notes=read_notes(notes) if notes else ())
    click.echo(f"Report: {out / REPORT}")
    for source in sources:
        if source.missing_shards:
            missing = ", ".join(source.missing_shards)
            raise UsageError(
                f"missing beside {source.run.folder}: shard {missing}. The report is incomplete."
            )
        if not source.run.record.complete:
            click.echo("Warning: a run is incomplete, and the report says so.", err=True)
