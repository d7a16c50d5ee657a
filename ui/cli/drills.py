"""`eightfold drills`: build, check and export the drills."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ui.cli.terminal import fail, name_of, read_text, replacing

if TYPE_CHECKING:
    from engine.drills import Drill
    from engine.pipeline.workers import Run

drills = typer.Typer(help='Build, check and export the drills.', rich_markup_mode=None)

MAX_DRILLS = 20_000
MAX_LINE = 1_000

Jobs = Annotated[int | None, typer.Option(min=1, max=61, help='Processes to use.  [default: one a core]')]


@drills.command()
def build(
    seed: Annotated[str, typer.Option(help='The default makes the shipped drills.')] = 'eightfold',
    out: Annotated[Path, typer.Option(help='The file to write them to.')] = Path('build/drills.jsonl'),
    percent: Annotated[int, typer.Option(min=1, max=100, help='Mine only this share of the runs, as a trial.')] = 100,
    jobs: Jobs = None,
) -> None:
    """Mine drills from simulated runs, and write them if the brute force proves every one."""
    from engine.drills.drill import text_of
    from engine.drills.mining.miner import mine
    from engine.drills.mining.pack import choose, runs_to_mine
    from engine.pipeline.workers import progress_bar, workers

    if not seed.isprintable():
        fail('--seed must be printable text')
    goals, seeds = zip(*runs_to_mine(seed, percent), strict=True)
    with replacing(out) as stream, workers(jobs, prepare_nothing) as run:
        with progress_bar() as progress:
            mined = progress.track(run(mine, goals, seeds), len(seeds), description='Mining runs')
            chosen = choose(drill for found in mined for drill in found)
        _report(chosen, chosen, run)
        stream.write(text_of(chosen).encode())
    typer.echo(f'Written to {out}.')


@drills.command()
def check(
    file: Annotated[
        str | None, typer.Argument(help='Built or exported drills, or - for standard input.  [default: those shipped]')
    ] = None,
    prove: Annotated[int | None, typer.Option(min=0, help='Prove only so many, evenly spread.  [default: all]')] = None,
    jobs: Jobs = None,
) -> None:
    """Prove the drills by brute force, and see that no two are alike. Exit status 1 means that they are refused."""
    from engine.drills import shipped
    from engine.drills.mining.pack import sample
    from engine.pipeline.workers import workers

    pack = shipped() if file is None else _read(file)
    with workers(jobs, prepare_nothing) as run:
        _report(pack, sample(pack, prove), run)


@drills.command()
def export() -> None:
    """Print the shipped drills as JSON, one a line, without their answers."""
    from engine.drills import shipped

    typer.echo('\n'.join(json.dumps(drill.exported()) for drill in shipped()))


def prepare_nothing() -> None:
    """A worker needs no setting up. It is a named function since it must pickle."""


def _report(pack: Sequence['Drill'], to_prove: Sequence['Drill'], run: 'Run') -> None:
    """Print the counts and any faults. A fault ends the command."""
    from engine.drills import GOALS, GRADES
    from engine.drills.mining.pack import fault_of, faults_between
    from engine.pipeline.workers import progress_bar

    with progress_bar() as progress:
        proofs = progress.track(run(fault_of, to_prove), len(to_prove), description='Proving drills')
        faults = [*faults_between(pack), *(fault for fault in proofs if fault)]
    counts = Counter((drill.goal, drill.grade) for drill in pack)
    typer.echo(f'{"goal":<6}' + ''.join(f'{heading:>10}' for heading in (*GRADES, 'all')))
    for goal in GOALS:
        row = [counts[goal, grade] for grade in GRADES]
        typer.echo(f'{goal:<6}' + ''.join(f'{count:>10,}' for count in (*row, sum(row))))
    if faults:
        typer.echo('\n'.join([*faults, 'Refused.']))
        raise typer.Exit(1)
    typer.echo(f'Passed: {len(pack):,} drills, no two alike, {len(to_prove):,} proved.')


def _read(file: str) -> list['Drill']:
    from pydantic import ValidationError

    from engine.drills import Drill

    pack: list[Drill] = []
    for number, line in enumerate(read_text(file).split('\n'), start=1):
        if not line.strip():
            continue
        where = f'{name_of(file)}: line {number}'
        if len(line) > MAX_LINE:
            fail(f'{where}: not a drill: the limit is {MAX_LINE:,} characters a line')
        if len(pack) == MAX_DRILLS:
            fail(f'{where}: too many drills: the limit is {MAX_DRILLS:,}')
        try:
            pack.append(Drill.model_validate_json(line))
        except ValidationError as error:
            problem = error.errors()[0]
            field = f'"{problem["loc"][0]}": ' if problem['loc'] else ''
            fail(f'{where}: not a drill: {field}{problem["msg"]}')
    if not pack:
        fail(f'{name_of(file)}: no drill found: it is empty')
    return pack
