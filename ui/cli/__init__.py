"""The `eightfold` command. Each subcommand imports its heavy modules only when it runs."""

import typer

from ui.cli import drills, journey, operator, pack, records, serve, simulate, solve, upkeep
from ui.cli.terminal import encode_output, fail

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
cli.callback(invoke_without_command=True)(serve.serve)
cli.command()(records.replay)
cli.command()(records.review)
cli.command()(simulate.simulate)
cli.command()(solve.solve)
cli.command()(solve.read)
cli.add_typer(pack.pack, name='pack')
cli.add_typer(drills.drills, name='drills')
cli.add_typer(journey.journey, name='journey')
cli.add_typer(upkeep.entries, name='entries')
cli.command()(upkeep.prune)
cli.command()(operator.admin)
cli.command()(operator.backup)
cli.command()(operator.restore)
cli.command()(operator.retire_secret)


def main() -> None:
    encode_output()
    try:
        status = cli(prog_name='eightfold', standalone_mode=False)
    except typer.TyperException as error:  # a bad flag gets one line too, in place of Typer's usage block
        fail(error.format_message())
    raise SystemExit(status)
