"""The `conformance` command. Each subcommand is a module here, imported only when it is used."""

import importlib
import sys
from typing import Any

import click

from conformance.cli import streams
from conformance.core.errors import as_problem

_COMMANDS = {
    "run": "Run cases on targets and write a report.",
    "list": "Check specs and print their case ids.",
    "targets": "Show each target's versions and settings, and check that it works.",
    "report": "Write one report from one run or many.",
    "shrink": "Make findings' cases smaller, or one case.",
    "baseline": "Write or update a file of known failures from a run.",
    "diff": "Show what changed between two runs.",
    "bisect": "Find the release in which a verdict changed.",
    "fuzz": "Search for failures beyond the suite.",
    "mutants": "Score specs by the faulty implementations that they catch.",
    "coverage": "List the features and passes that cases reach and miss.",
    "check": "Say whether a model's gathers and selects are safe on each target.",
    "import": "Write a spec file from a model's gathers and selects.",
    "export": "Write cases for use without this tool.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}_command").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        ctx.color = True  # or click would drop the escape sequences in a path, which we spell out
        with streams.visible_output():
            try:
                return super().invoke(ctx)
            except (click.ClickException, click.exceptions.Exit):
                raise
            except KeyboardInterrupt:
                click.echo("Interrupted.", err=True)
                sys.exit(130)
            except BrokenPipeError:
                streams.exit_on_closed_pipe()
            except Exception as error:
                problem = as_problem(error)
            # Out here, the frames that used up the memory have been let go.
            click.echo(f"Error: {problem}", err=True)
            sys.exit(problem.exit_code)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="gather-conformance", prog_name="conformance")
def main() -> None:
    """Test gather and select on JAX, ONNX Runtime and OpenVINO.

    Exit codes: 0 done, 1 a check failed, 2 bad usage or a bad spec, 3 a broken set-up or our own error.
    """
