import re
from pathlib import Path

import click

from conformance import models
from conformance.core.text import command_line
from conformance.store.folder import write_file


def _parse_sizes(ctx: click.Context, param: click.Parameter, texts: tuple[str, ...]) -> dict[str, int]:
    matches = [re.fullmatch(r"(.+)=([1-9][0-9]{0,9})", text) for text in texts]
    if not all(matches):
        raise click.BadParameter("expected NAME=N with N of 1 or more, such as batch_size=4")
    return {match[1]: int(match[2]) for match in matches if match}


@click.command("import")
@click.argument("model")
@click.option("--out", type=click.Path(path_type=Path), metavar="FILE", required=True, help="The spec file.")
@click.option(
    "--input",
    "inputs",
    metavar="DTYPE[SHAPE]",
    multiple=True,
    help="A JAX function's next argument, such as 'int32[batch,128]'. A name is a dynamic axis. Repeatable.",
)
@click.option(
    "--size",
    "sizes",
    metavar="NAME=N",
    multiple=True,
    callback=_parse_sizes,
    help="The size at which to run a dynamic axis. Repeatable.",
)
@click.option("--full-size", is_flag=True, help="Don't scale huge tensors down.")
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def command(
    model: str, out: Path, inputs: tuple[str, ...], sizes: dict[str, int], full_size: bool, force: bool
) -> None:
    """Write a spec file from a model's distinct gathers and selects. No weights are copied.

    MODEL is an ONNX file, a StableHLO module as text, or a JAX function named as module:function
    or file.py:function.
    """
    models.check_destination(out, model, force=force)
    imported = models.import_named(model, inputs=inputs, sizes=sizes, full_size=full_size)
    write_file(out, imported.text, replace=force)
    for line in imported.scaled:
        click.echo(f"{line} --full-size keeps it whole.")
    for line in imported.skipped:
        click.echo(f"Skipped {line}")
    click.echo(
        f"Wrote {out}. Gathers and selects: {imported.nodes}, distinct: {imported.entries}, "
        f"cases: {imported.cases}, skipped: {len(imported.skipped)}."
    )
    click.echo(f"Next: conformance run {command_line(out)}")
