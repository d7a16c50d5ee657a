"""Reading and writing positions: a board and a tray, in any of the forms that people have them in."""

import re

from engine.blocks import RULE_SETS, Game, Rules
from engine.coach.notation import PositionError as PositionError
from engine.coach.notation import PositionFault
from engine.coach.position_json import is_json, read_json
from engine.coach.position_text import read_text

MAX_CHARACTERS = 2_000_000
MAX_POSITIONS = 10_000
MAX_CHAIN = 1_000_000


def read_positions(text: str, rules: Rules = 'classic', chain: int = 0, spare_moves: int | None = None) -> list[Game]:
    """Every position in a text, which may be JSON. Raises `PositionError`.

    The chain has all its spare moves unless `spare_moves` gives fewer.

    >>> [game] = read_positions('XX000000' + '/00000000' * 7 + '\\nTray: dot, ##/#., #.#')
    >>> game.rows[0], [piece.shape_id for piece in game.tray if piece]
    ('aa......', ['dot', 'ell2-nw', '#.#'])
    """
    if rules not in RULE_SETS:
        raise PositionError(f'unknown rules {rules!r:.40}: choose {" or ".join(RULE_SETS)}')
    if not 0 <= chain <= MAX_CHAIN:
        raise PositionError(f'the chain must be from 0 to {MAX_CHAIN:,}')
    if spare_moves is not None and not 0 <= spare_moves <= (most := RULE_SETS[rules].spare_moves):
        raise PositionError(f'under {rules} a chain has from 0 to {most} spare moves')
    if len(text) > MAX_CHARACTERS:
        raise PositionError(f'too large: the limit is {MAX_CHARACTERS:,} characters', PositionFault.TOO_LONG)

    text = re.sub(r'\r\n?', '\n', text)
    games: list[Game] = []
    for line, rows, tray in read_json(text) if is_json(text) else read_text(text):
        if len(games) == MAX_POSITIONS:
            raise PositionError(f'too many positions: the limit is {MAX_POSITIONS:,}', PositionFault.TOO_LONG).at(line)
        games.append(Game.from_rows(rows, tray, rules, chain=chain, spare_moves=spare_moves))
    if not games:
        raise PositionError('no position found: it is empty', PositionFault.EMPTY).at(1)
    return games


def write_position(game: Game) -> str:
    """The board and the pieces left, as `read_positions` reads them. Colours and empty slots are not kept."""
    rows = [re.sub('[a-g]', '#', row) for row in game.rows]
    return '\n'.join([*rows, f'tray: {" ".join(piece.shape_id for piece in game.tray if piece)}', ''])
