import sys
from pathlib import Path

import click

from conformance.core.errors import SetupError, UsageError
from conformance.core.result import Verdict
from conformance.judge.diff import ChangeKind
from conformance.store.reading import read_run
from conformance.workflows.diff import WRITERS, compare, left_out


@click.command("diff")
@click.argument("old", type=click.Path(path_type=Path))
@click.argument("new", type=click.Path(path_type=Path), required=False)
@click.option("--format", "form", type=click.Choice(list(WRITERS)), default="text", show_default=True)
def command(old: Path, new: Path | None, form: str) -> None:
    """Show bugs, regressions, fixes and changed causes from the run OLD to the run NEW.

    With one run, compare the releases of each target in it, oldest first. Exits with 1 if a
    case that passed now fails, and with 2 if nothing could be compared.
    """
    runs = [read_run(folder) for folder in (old, new) if folder]
    comparisons = compare(runs[0], runs[1] if new else None)
    click.echo(WRITERS[form](comparisons), nl=False)
    if alone := left_out(runs, comparisons):
        click.echo(f"Warning: nothing was compared for {', '.join(alone)}.", err=True)
    for run in runs:
        if any(result.verdict is Verdict.HARNESS_ERROR for result in run.results):
            raise SetupError(
                f"{run.folder} has errors of this tool or its set-up, which may hide regressions."
            )
    for run in runs:
        if not run.record.complete:
            raise UsageError(
                f"{run.folder} is incomplete, which may hide regressions. Finish it with --resume."
            )
    if not any(each.diff.judged for each in comparisons):
        raise UsageError(
            "nothing was compared: no case was judged on both sides with the same id and program."
        )
    sys.exit(int(any(each.diff.of_kind(ChangeKind.REGRESSION) for each in comparisons)))
