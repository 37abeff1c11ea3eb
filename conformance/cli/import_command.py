from pathlib import Path

import click

from conformance import models
from conformance.cli import options
from conformance.core.text import command_line, unchecked_sentence
from conformance.store.folder import write_file


@click.command("import")
@click.argument("model")
@click.option("--out", type=click.Path(path_type=Path), metavar="FILE", required=True, help="The spec file.")
@options.model_inputs
@options.model_sizes
@click.option("--context", is_flag=True, help="Keep the ops around each, as `conformance check` does.")
@click.option("--full-size", is_flag=True, help="Don't scale huge tensors down.")
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def command(
    model: str,
    out: Path,
    inputs: tuple[str, ...],
    sizes: dict[str, int],
    context: bool,
    full_size: bool,
    force: bool,
) -> None:
    """Write a spec file from a model's distinct gathers and selects. No weights are copied.

    MODEL is an ONNX file, OpenVINO IR, a StableHLO module as text, or a JAX function named as
    module:function or file.py:function.
    """
    models.check_destination(out, model, force=force)
    imported = models.import_named(model, inputs=inputs, sizes=sizes, full_size=full_size, context=context)
    write_file(out, imported.text, replace=force)
    for line in imported.scaled:
        click.echo(f"{line} --full-size keeps it whole.")
    for line in imported.skipped:
        click.echo(f"Skipped {line}")
    click.echo(unchecked_sentence(imported.unchecked))
    click.echo(
        f"Wrote {out}. Gathers and selects: {imported.nodes}, distinct: {imported.entries}, "
        f"cases: {imported.cases}, skipped: {len(imported.skipped)}."
    )
    click.echo(f"Next: conformance run {command_line(out)}")
