"""What a player is told about a screenshot or a text that cannot be read, or is of another size."""

from http import HTTPStatus

from engine.blocks import Game
from engine.coach import PositionError, PositionFault
from engine.screenshot import ScreenshotFault
from ui.blocks.titles import rules_name
from ui.language import Translator

NO_ANSWER = 0  # stands for the HTTP status of an upload that got no response
PIECES_LABEL = 'pieces:'  # not translated, since the parser knows only the English


def screenshot_words(t: Translator, fault: ScreenshotFault, limit: int = 0) -> str:
    match fault:
        case ScreenshotFault.NOT_A_PICTURE:
            return t('That file is not a PNG, JPEG or WebP picture.')
        case ScreenshotFault.DAMAGED:
            return t('That picture is damaged. Please take a new screenshot.')
        case ScreenshotFault.NO_BOARD:
            return t('No board found. Use a screenshot that shows the whole 8×8 board.')
        case ScreenshotFault.OTHER_BOARD:
            return t('We only read pictures of 8×8 boards. Choose your rules, then tap squares to fill them.')
        case ScreenshotFault.TOO_MANY_BYTES:
            return t('That picture is too big: the limit is {limit} MB.', limit=limit)
        case ScreenshotFault.TOO_MANY_PIXELS:
            return t('That picture is too big: the limit is {limit} megapixels.', limit=limit)
        case ScreenshotFault.TOO_LONG:
            return t('That picture is too long: the limit is {limit} pixels.', limit=limit)


def status_words(t: Translator, status: int) -> str:
    """For an upload that the reader did not answer: the server's limits did, or a proxy, or nobody."""
    if status == NO_ANSWER:
        return t('The picture did not reach the server. Check your connection and try again.')
    if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
        return t('That picture is too big for this site. Please use a smaller one.')
    if status in (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.GATEWAY_TIMEOUT):
        return t('That took too long. Please try again.')
    if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        return t('The server is busy. Try again in a moment.')
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return t('The server had a problem (error {status}). Please try again.', status=str(status))
    return t(
        'The server did not take the picture (answer {status}). Reload the page and try again.', status=str(status)
    )


def position_words(t: Translator, error: PositionError) -> str:
    if error.fault is PositionFault.EMPTY:
        return t('The box is empty. Paste a board and its pieces first.')
    # Translators: A line of the text that was pasted. A sentence that names the mistake follows.
    return t.sentences(t('Check line {number} of the text.', number=error.line), _mistake(t, error))


def new_rules_words(t: Translator, game: Game) -> str:
    """For a position that was not of the page's size."""
    rules = rules_name(t, game.rules)
    return t('This board is {size}×{size}, so the rules are now {rules}.', size=game.size, rules=rules)


def _mistake(t: Translator, error: PositionError) -> str:
    match error.fault:
        case PositionFault.NOT_A_SQUARE:
            found = t.name(error.found)
            return t('“{found}” is not a square. Use # for a filled square and a dot for an empty one.', found=found)
        case PositionFault.ROW_LENGTH:
            return t.plural(
                'This row has {count} square. It needs {size}.',
                'This row has {count} squares. It needs {size}.',
                error.count,
                size=error.size,
            )
        case PositionFault.ROW_COUNT | PositionFault.OTHER_SIZE:
            return t.plural(
                'The board has {count} row. It needs {size}.',
                'The board has {count} rows. It needs {size}.',
                error.count,
                size=error.size,
            )
        case PositionFault.UNCLEAR_BOARD:
            return t('We can’t tell where the board starts. Write 0 in its empty squares.')
        case PositionFault.NO_TRAY | PositionFault.TRAY_SIZE:
            return t('After the board, write “{label}” and one, two or three pieces.', label=t.name(PIECES_LABEL))
        case PositionFault.NOT_A_PIECE:
            return t('We don’t know the piece “{found}”.', found=t.name(error.found))
        case PositionFault.UNCLEAR_TRAY:
            return t('This could be one long piece or some single squares. Write a long piece like this: ###')
        case _:
            return t('We can’t read it.')
