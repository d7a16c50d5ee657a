"""`eightfold simulate`: let a simulated player play, and print the records or their medians."""

import json
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from statistics import median
from typing import Annotated, NamedTuple, cast, get_args

import typer

from engine.blocks import Game, Move, Record, Rules
from engine.blocks.record import MAX_MOVES, MAX_SEED
from engine.coach import Player, play_run
from ui.cli.options import BOARDS
from ui.cli.own_player import load_player, play_own
from ui.cli.terminal import fail

MAX_GAMES = 1_000_000


class SimulatedRun(NamedTuple):
    score: int
    moves: int
    lost: bool


def simulate(
    player: Annotated[
        str, typer.Option(help='careless, thinking, coach, or your own as module:function.')
    ] = 'thinking',
    rules: Annotated[
        Rules, typer.Option(case_sensitive=False, help=f'The rule set. Its board is {BOARDS}.')
    ] = 'classic',
    games: Annotated[int, typer.Option(help=f'How many games, up to {MAX_GAMES:,}.')] = 25,
    seed: Annotated[str, typer.Option(help='Game i, from 0, has the seed <SEED><i>.')] = 'sim',
    max_moves: Annotated[int, typer.Option(help='Stop a game here, since the coach hardly ever loses.')] = 1000,
    as_json: Annotated[bool, typer.Option('--json', help='Print one record a line, as JSON.')] = False,
) -> None:
    """Play games with a simulated player and print their medians."""
    if not 1 <= games <= MAX_GAMES:
        fail(f'--games must be from 1 to {MAX_GAMES:,}')
    if not 1 <= max_moves <= MAX_MOVES:
        fail(f'--max-moves must be from 1 to {MAX_MOVES:,}')
    if len(f'{seed}{games - 1}') > MAX_SEED:
        fail(f"--seed is too long: with the game's number, the limit is {MAX_SEED} characters")
    if not seed.isprintable():
        fail('--seed must be printable text')

    player, results = player if ':' in player else player.lower(), []
    quiet = as_json and sys.stdout.isatty()  # records on the screen show progress, and would run into the bar
    for game, moves in _play(player, rules, games, seed, max_moves, quiet):
        results.append(SimulatedRun(game.score, game.played, game.over))
        if as_json:
            typer.echo(json.dumps(Record(rules=rules, seed=game.seed, moves=tuple(moves)).model_dump()))
    if not as_json:
        typer.echo(_table(player, rules, results, max_moves))


def _play(
    player: str, rules: Rules, games: int, seed: str, max_moves: int, quiet: bool
) -> Iterator[tuple[Game, list[Move]]]:
    """Each game's last position and moves, under a progress bar if someone is watching standard error."""
    from rich.console import Console
    from rich.progress import Progress

    console, play = Console(stderr=True), _find_player(player)
    with Progress(
        console=console, transient=True, redirect_stdout=False, disable=quiet or not console.is_terminal
    ) as bar:
        task = bar.add_task(f'{player}, {games:,} games', total=games)
        for number in range(games):
            moves = []
            for move, game in islice(play(rules, f'{seed}{number}'), max_moves):
                moves.append(move)
                if game.played % 100 == 0:
                    bar.update(task, completed=number + game.played / max_moves)
            bar.update(task, completed=number + 1)
            yield game, moves


def _find_player(name: str) -> Callable[[Rules, str], Iterator[tuple[Move, Game]]]:
    if ':' in name:
        return partial(play_own, load_player(name))
    if name not in get_args(Player):
        fail(f'--player must be careless, thinking, coach or module:function, not {name!r}')
    return partial(play_run, cast(Player, name))


def _table(player: str, rules: Rules, results: list[SimulatedRun], max_moves: int) -> str:
    lost = sum(result.lost for result in results)
    heading = f'{player}, {rules}: {lost:,} of {len(results):,} games lost'
    if lost < len(results):
        heading += f', {len(results) - lost:,} stopped at move {max_moves:,}'
    lines = [heading, f'{"":13}{"median":>13}{"lowest":>13}{"highest":>13}']
    for name, values in (
        ('score', [result.score for result in results]),
        ('moves', [result.moves for result in results]),
        ('points a move', [result.score / result.moves for result in results]),
    ):
        figures = (f'{figure:,.1f}'.removesuffix('.0') for figure in (median(values), min(values), max(values)))
        lines.append(f'{name:13}' + ''.join(f'{figure:>13}' for figure in figures))
    return '\n'.join(lines)
