"""Reads a position from a screenshot of a block puzzle, by geometry and contrast alone.

Importing it loads neither Pillow nor NumPy; the first picture does. Every argument and result pickles.
"""

from io import BytesIO

from engine.screenshot.reading import MAX_BYTES, MAX_PIXELS, Reading, ScreenshotError, ScreenshotFault, is_picture

__all__ = ['MAX_BYTES', 'MAX_PIXELS', 'Reading', 'ScreenshotError', 'ScreenshotFault', 'is_picture', 'read_screenshot']


def read_screenshot(file: bytes | BytesIO) -> Reading:
    """The board and the tray in a PNG, JPEG or WebP file. Raises `ScreenshotError`."""
    from engine.screenshot.grid import find_grid
    from engine.screenshot.picture import open_picture
    from engine.screenshot.squares import read_squares
    from engine.screenshot.tray import read_tray

    picture = open_picture(file.getvalue() if isinstance(file, BytesIO) else file)
    grid = find_grid(picture)
    board, doubtful = read_squares(picture, grid)
    tray = read_tray(picture, grid)
    return Reading(board=board, tray=tray.drawings, doubtful=doubtful, doubtful_tray=tray.doubtful)
