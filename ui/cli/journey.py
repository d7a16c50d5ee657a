"""`eightfold journey`: build, check and export the Journey's levels."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ui.cli.drills import Jobs, prepare_nothing
from ui.cli.terminal import fail, name_of, read_text, replacing

journey = typer.Typer(help="Build, check and export the Journey's levels.", rich_markup_mode=None)

MAX_PACK_BYTES = 2**20


@journey.command()
def build(
    seed: Annotated[str, typer.Option(help='The default makes the shipped pack.')] = 'eightfold',
    out: Annotated[Path, typer.Option(help='The file to write it to.')] = Path('build/journey.jsonl'),
    levels: Annotated[
        str | None, typer.Option(help='Make only these, such as 7,21-40, and copy the rest from the shipped pack.')
    ] = None,
    jobs: Jobs = None,
) -> None:
    """Make the levels from their designs, and write the pack if the harness passes it."""
    from engine.journey.level import LEVELS, pack
    from engine.journey.making.designs import DesignError, designs
    from engine.journey.making.maker import make
    from engine.pipeline.workers import progress_bar, workers

    if not seed.isprintable():
        fail('--seed must be printable text')
    numbers = range(1, LEVELS + 1) if levels is None else _numbers(levels, LEVELS)
    built = {} if levels is None else {level.number: level for level in pack()}
    with replacing(out) as stream:
        try:
            chosen = [design for design in designs() if design.number in numbers]
            with workers(jobs, prepare_nothing) as run, progress_bar() as progress:
                for made in progress.track(run(partial(make, seed), chosen), len(chosen), description='Making levels'):
                    built[made.level.number] = made.level
        except DesignError as error:
            fail(str(error))
        lines = [level.model_dump_json() for level in built.values()]
        _report(lines)
        stream.write(''.join(f'{line}\n' for line in lines).encode())
    typer.echo(f'Written to {out}.')


@journey.command()
def check(
    file: Annotated[
        str | None,
        typer.Argument(help='A built or exported pack, or - for standard input.  [default: the shipped one]'),
    ] = None,
) -> None:
    """Prove every level, and measure it with simulated players. Exit status 1 means that the pack is refused."""
    from engine.journey.level import PACK_FILE

    file = str(PACK_FILE) if file is None else file
    text = read_text(file, MAX_PACK_BYTES)
    if not text.strip():
        fail(f'{name_of(file)}: no level found: it is empty')
    _report(text.split('\n'))


@journey.command()
def export() -> None:
    """Print the shipped levels as JSON, one a line."""
    from engine.journey.level import pack

    typer.echo('\n'.join(level.model_dump_json() for level in pack()))


def _numbers(text: str, most: int) -> set[int]:
    """The levels that `--levels` names.

    >>> sorted(_numbers('7, 2-4', 200))
    [2, 3, 4, 7]
    """
    known = {str(number): number for number in range(1, most + 1)}
    numbers: set[int] = set()
    for part in text.split(','):
        ends = [known.get(end.strip(), 0) for end in part.split('-', 1)]
        if not 0 < ends[0] <= ends[-1]:
            fail(f'--levels takes numbers from 1 to {most} and ranges, such as 7,21-40, and not {part[:20]!r}')
        numbers.update(range(ends[0], ends[-1] + 1))
    return numbers


def _report(lines: list[str]) -> None:
    """Print each chapter's win rates, and any faults. A fault ends the command."""
    from engine.journey import harness
    from engine.pipeline.workers import progress_bar

    with progress_bar() as progress:
        task = progress.add_task('Checking levels', total=None)
        report = harness.check(lines, lambda done, total: progress.update(task, completed=done, total=total))
    if report.chapters:
        typer.echo(''.join(f'{heading:>10}' for heading in ('chapter', 'careless', 'casual', 'careful', 'at par')))
        for number, *rates in report.chapters:
            typer.echo(f'{number:>10}' + ''.join(f'{rate:>10.1%}' for rate in rates))
        typer.echo('These are the win rates of simulated players. No people have checked them.')
    if report.faults:
        typer.echo('\n'.join([*map(str, report.faults), 'Refused.']))
        raise typer.Exit(1)
    typer.echo(f'Passed: {report.proved} levels, each proved winnable.')
