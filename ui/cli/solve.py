"""`eightfold read` prints the position in a screenshot, and `eightfold solve` the coach's plan for a position."""

import json
from typing import Annotated

import typer

from engine.blocks import RULE_SETS, Game, Rules, Turn
from engine.blocks.board import squares_of
from engine.coach import Plan, PositionError, PositionFault, plan, read_positions
from engine.coach.notation import RULES_BY_SIZE, some
from engine.coach.positions import MAX_CHAIN, MAX_CHARACTERS, USUAL_RULES, larger_size
from engine.screenshot import MAX_BYTES, Reading, ScreenshotError, is_picture, read_screenshot
from engine.screenshot.reading import NOT_A_PICTURE, ONLY_ONE_SIZE, SIZE
from ui.cli.options import BOARDS
from ui.cli.terminal import decode, draw_board, fail, is_binary, name_of, read_bytes


def read(
    images: Annotated[list[str], typer.Argument(metavar='IMAGE...', help='PNG, JPEG or WebP; - is standard input.')],
    as_json: Annotated[bool, typer.Option('--json', help='Print one position a line, as JSON.')] = False,
) -> None:
    """Read the board and the tray from screenshots of an 8×8 block puzzle."""
    # All are read first, so that no output is partial. `solve` reads the text form, and needs a tray.
    readings = [read_picture(file, read_bytes(file, MAX_BYTES), needs_tray=not as_json) for file in images]
    if as_json:
        typer.echo('\n'.join(json.dumps({'board': reading.board, 'tray': reading.tray}) for reading in readings))
    else:
        typer.echo('\n'.join(reading.position for reading in readings), nl=False)


def read_picture(file: str, data: bytes, *, needs_tray: bool) -> Reading:
    """What a file shows. What is doubtful is named on standard error, and a failure ends the command."""
    try:
        reading = read_screenshot(data)
    except ScreenshotError as error:
        fail(f'{name_of(file)}: {error}')
    if needs_tray and not reading.tray:
        fail(f'{name_of(file)}: found a board, but no pieces beside it; `eightfold read --json` prints the board')
    if reading.doubtful:
        squares = ' '.join(f'{row},{col}' for row, col in reading.doubtful)
        typer.echo(f'eightfold: {name_of(file)}: check these squares (row,column from 0): {squares}', err=True)
    if reading.doubtful_tray:
        typer.echo(f'eightfold: {name_of(file)}: check the pieces: one may be missing, cut off or misread', err=True)
    return reading


def solve(
    files: Annotated[
        list[str],
        typer.Argument(metavar='FILE...', help='Positions, or screenshots of 8×8 boards; - is standard input.'),
    ],
    rules: Annotated[
        Rules | None,
        typer.Option(
            case_sensitive=False,
            help=f'The rule set. Its board is {BOARDS}.',
            show_default="the first of the board's size",
        ),
    ] = None,
    chain: Annotated[int, typer.Option(help='The length of the chain of clears that is under way.')] = 0,
    spare_moves: Annotated[
        int | None,
        typer.Option(help='Under arcade, the quiet moves that the chain can still survive.', show_default='2'),
    ] = None,
    as_json: Annotated[bool, typer.Option('--json', help='Print one plan a line, as JSON.')] = False,
) -> None:
    """Find the best way to place the tray in each position."""
    if not 0 <= chain <= MAX_CHAIN:
        fail(f'--chain must be from 0 to {MAX_CHAIN:,}')
    if spare_moves is not None and not 0 <= spare_moves <= (most := RULE_SETS[rules or USUAL_RULES].spare_moves):
        fail(f'--spare-moves must be from 0 to {most} under {rules or USUAL_RULES}')
    games: list[Game] = []
    for file in files:  # all are read first, so that a mistake is reported at once and no output is partial
        games += _positions_in(file, rules, chain, spare_moves)
    for number, game in enumerate(games, start=1):
        best = plan(game)
        if as_json:
            typer.echo(json.dumps({'placed': best.placed, 'moves': best.moves, 'points': best.points}))
        else:
            typer.echo(_describe(number, game, best))


def _positions_in(file: str, rules: Rules | None, chain: int, spare_moves: int | None) -> list[Game]:
    text = _text_of(file, rules)
    try:
        games = read_positions(text, rules, chain, spare_moves)
    except PositionError as error:
        advice = ' with --rules' if error.fault is PositionFault.OTHER_SIZE else ''
        fail(f'{name_of(file)}: {error}{advice}')
    size = games[0].size
    if larger := larger_size(text, size):
        doubt = f'read as {size}×{size} with a blank margin. If the board is {larger}×{larger}, give'
        typer.echo(f'eightfold: {name_of(file)}: {doubt} --rules {RULES_BY_SIZE[larger][0]}', err=True)
    return games


def _text_of(file: str, rules: Rules | None) -> str:
    data = read_bytes(file, MAX_BYTES)
    if is_picture(data):
        if rules and (size := RULE_SETS[rules].size) != SIZE:
            fail(f'{name_of(file)}: {rules} is played on {size}×{size}, and {ONLY_ONE_SIZE}')
        return read_picture(file, data, needs_tray=True).position
    if is_binary(data):
        fail(f'{name_of(file)}: not UTF-8 text, and {NOT_A_PICTURE}')
    if len(data) > MAX_CHARACTERS:
        fail(f'{name_of(file)}: too large: the limit for text is {MAX_CHARACTERS:,} bytes')
    return decode(file, data)


def _describe(number: int, game: Game, best: Plan) -> str:
    names = [piece.shape_id if piece else '' for piece in game.tray]
    tray = [name for name in names if name]
    heading = f'Position {number}: {best.placed} of {len(tray)} can be placed, for {some(best.points, "point")}'
    if game.size != RULE_SETS[USUAL_RULES].size:  # the rules may have been taken from the size
        heading += f' under {game.rules}'
    steps, boards = [], []
    for step, move in enumerate(best.moves, start=1):
        turn = game.turn(move)
        lines = [f'row {row}' for row in turn.rows] + [f'column {col}' for col in turn.cols]
        lines += [_box_name(game, box) for box in turn.cleared.boxes]
        clears = f', clearing {" and ".join(lines)}' if lines else ''
        clears += ', emptying the board' if RULE_SETS[game.rules].empty_board_points and not turn.game.board else ''
        points = some(turn.points, 'point')
        steps.append(f'{step}. {names[move.slot]} at row {move.row}, column {move.col}{clears}: {points}')
        boards.append(_draw(turn, step))
        game, names[move.slot] = turn.game, ''
    if any(names):
        steps.append(f'No room for: {", ".join(name for name in names if name)}')
    elif game.chain and RULE_SETS[game.rules].spare_moves:
        steps.append(f'For the next tray: --chain {game.chain} --spare-moves {game.spare_moves}')
    return '\n'.join([heading, *steps, *('    '.join(rows) for rows in zip(*boards, strict=True)), ''])


def _box_name(game: Game, box: int) -> str:
    row, col = divmod(min(squares_of(game.geometry.box_masks[box])), game.size)
    return f'the box at row {row}, column {col}'


def _draw(turn: Turn, step: int) -> list[str]:
    """The board as the piece lands, before any clear, with the piece drawn as the number of its step."""
    filled, size = turn.game.board | turn.emptied, turn.game.size
    marks = [str(step) if turn.placed >> square & 1 else '.#'[filled >> square & 1] for square in range(size**2)]
    return draw_board([marks[start : start + size] for start in range(0, size**2, size)], turn.game.rule_set.box_side)
