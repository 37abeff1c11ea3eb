from pathlib import Path

import click

from conformance.baselines.update import update_baseline
from conformance.core.errors import SetupError
from conformance.core.result import Verdict
from conformance.store.reading import read_run


@click.command("baseline")
@click.argument("folders", metavar="RUN...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="FILE", help="The baseline.")
@click.option(
    "--prune", is_flag=True, help="Keep nothing from FILE but your reasons for these runs' failures."
)
def command(folders: tuple[Path, ...], out: Path, prune: bool) -> None:
    """Write the runs' failures to a file of known failures, or update that file.

    Entries for cases and targets that the runs didn't try are kept. Where the runs disagree
    on a case, its entry allows each of their verdicts.
    """
    runs = [read_run(folder) for folder in folders]
    ours = sum(result.verdict is Verdict.HARNESS_ERROR for run in runs for result in run.results)
    click.echo("\n".join([*update_baseline(runs, out, prune=prune), f"Baseline: {out}"]))
    for run in runs:
        if not run.record.complete:
            click.echo(f"Warning: {run.folder} is incomplete.", err=True)
    if ours:
        raise SetupError(
            f"{ours} results are errors of this tool or its set-up. A baseline never lists those."
        )
