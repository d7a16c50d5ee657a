"""What the reader takes and gives. The server imports this, so it uses neither Pillow nor NumPy."""

import re
from dataclasses import dataclass

SIZE = 8
MAX_BYTES = 20 * 2**20
MAX_PIXELS = 40_000_000
TOO_MANY_BYTES = f'the file is too large: the limit is {MAX_BYTES // 2**20} MB'
NOT_A_PICTURE = 'not a PNG, JPEG or WebP picture'

_SIGNATURE = re.compile(rb'\x89PNG\r\n\x1a\n|\xff\xd8\xff|RIFF....WEBP', re.DOTALL)


class ScreenshotError(ValueError):
    """A picture that cannot be read. The message is one line, and names the cause."""


@dataclass(frozen=True)
class Reading:
    """The position that a screenshot shows."""

    board: tuple[str, ...]  # eight rows of # and .
    tray: tuple[str, ...]  # up to three drawings such as ##/#., from left to right or from top to bottom
    doubtful: tuple[tuple[int, int], ...]  # the row and column of each square that a person should check

    @property
    def position(self) -> str:
        """As text that `read_positions` reads."""
        return '\n'.join([*self.board, ' '.join(['tray:', *self.tray]), ''])


def is_picture(data: bytes) -> bool:
    """Whether a file begins as a PNG, JPEG or WebP file does. Twelve bytes are enough."""
    return _SIGNATURE.match(data) is not None
