"""What the reader takes and gives. The server imports this, so it uses neither Pillow nor NumPy."""

import re
from dataclasses import dataclass
from enum import Enum, auto

SIZE = 8
MAX_BYTES = 20 * 2**20
MAX_PIXELS = 40_000_000
TOO_MANY_BYTES = f'the file is too large: the limit is {MAX_BYTES // 2**20} MB'
NOT_A_PICTURE = 'not a PNG, JPEG or WebP picture'
ONLY_ONE_SIZE = f'only pictures of {SIZE}×{SIZE} boards are read: write the board as text, or paint it in the solver'

_SIGNATURE = re.compile(rb'\x89PNG\r\n\x1a\n|\xff\xd8\xff|RIFF....WEBP', re.DOTALL)


class ScreenshotFault(Enum):
    """Why a picture cannot be read."""

    NOT_A_PICTURE = auto()
    DAMAGED = auto()
    NO_BOARD = auto()
    OTHER_BOARD = auto()  # it has more rows and columns
    TOO_MANY_BYTES = auto()  # the limit is in MB
    TOO_MANY_PIXELS = auto()  # the limit is in megapixels
    TOO_LONG = auto()  # the limit is in pixels a side


class ScreenshotError(ValueError):
    """A picture that cannot be read. The message is one line of English; a page words `fault` and `limit` itself."""

    def __init__(self, message: str, fault: ScreenshotFault = ScreenshotFault.DAMAGED, limit: int = 0) -> None:
        super().__init__(message)
        self.fault = fault
        self.limit = limit


@dataclass(frozen=True)
class Reading:
    """The position that a screenshot shows."""

    board: tuple[str, ...]  # eight rows of # and .
    tray: tuple[str, ...]  # up to three drawings such as ##/#., from left to right or from top to bottom
    doubtful: tuple[tuple[int, int], ...]  # the row and column of each square that a person should check
    doubtful_tray: bool = False  # whether a person should check the pieces

    @property
    def position(self) -> str:
        """As text that `read_positions` reads."""
        return '\n'.join([*self.board, ' '.join(['tray:', *self.tray]), ''])


def is_picture(data: bytes) -> bool:
    """Whether a file begins as a PNG, JPEG or WebP file does. Twelve bytes are enough."""
    return _SIGNATURE.match(data) is not None


def check_file(data: bytes) -> None:
    """Refuse what can be refused without decoding it."""
    if len(data) > MAX_BYTES:
        raise ScreenshotError(TOO_MANY_BYTES, ScreenshotFault.TOO_MANY_BYTES, MAX_BYTES // 2**20)
    if not is_picture(data):
        raise ScreenshotError(NOT_A_PICTURE, ScreenshotFault.NOT_A_PICTURE)
