"""Opens a picture within bounds, and shrinks it to the size at which it is read."""

import math
import warnings
from collections.abc import Callable
from io import BytesIO

import webp
from PIL import Image, ImageOps

from engine.screenshot.reading import MAX_BYTES, MAX_PIXELS, NOT_A_PICTURE, TOO_MANY_BYTES, ScreenshotError, is_picture

FORMATS = ('PNG', 'JPEG', 'WEBP')
WORKING_PIXELS = 2_500_000
# Pillow holds a WebP four times over, which is 640 MB at the limit. The `webp` package holds it once.
LARGE_WEBP_PIXELS = 8_000_000
MIN_SIDE = 80
MAX_SIDE = 16_384
STRIP_ROWS = 64
TOO_MANY_PIXELS = f'the picture is too large: the limit is {MAX_PIXELS // 10**6} megapixels'


def open_picture(data: bytes) -> Image.Image:
    """The picture in a file: upright, in RGB, and of `WORKING_PIXELS` at most."""
    if len(data) > MAX_BYTES:
        raise ScreenshotError(TOO_MANY_BYTES)
    if not is_picture(data):
        raise ScreenshotError(NOT_A_PICTURE)
    try:
        # Pillow warns of large pictures and of odd metadata, and the commands refuse in one line.
        with warnings.catch_warnings(action='ignore'), Image.open(BytesIO(data), formats=FORMATS) as picture:
            _check_size(*picture.size)
            return _decode(picture, data)
    except ScreenshotError:
        raise
    except Image.DecompressionBombError:
        raise ScreenshotError(TOO_MANY_PIXELS) from None
    except (OSError, ValueError, SyntaxError, EOFError, webp.WebPError):
        raise ScreenshotError('the picture is damaged or cut short') from None


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise ScreenshotError(TOO_MANY_PIXELS)
    if max(width, height) > MAX_SIDE:
        raise ScreenshotError(f'the picture is too long: the limit is {MAX_SIDE:,} pixels a side')
    if min(width, height) < MIN_SIDE:
        raise ScreenshotError(f'no board found: the picture is under {MIN_SIDE} pixels across')


def _decode(picture: Image.Image, data: bytes) -> Image.Image:
    if picture.format == 'WEBP' and picture.width * picture.height > LARGE_WEBP_PIXELS:
        pixels = webp.WebPData.from_buffer(data).decode(webp.WebPColorMode.RGB)
        small = _shrink(picture.size, lambda top, bottom: Image.fromarray(pixels[top:bottom]))
    else:
        factor = _shrinkage(*picture.size)
        picture.draft('RGB', (picture.width // factor, picture.height // factor))  # a JPEG shrinks as it is decoded
        small = _shrink(picture.size, lambda top, bottom: picture.crop((0, top, picture.width, bottom)))
    small.info['exif'] = picture.info.get('exif', b'')
    return ImageOps.exif_transpose(small)


def _shrinkage(width: int, height: int) -> int:
    return math.ceil(math.sqrt(width * height / WORKING_PIXELS))


def _shrink(size: tuple[int, int], rows: Callable[[int, int], Image.Image]) -> Image.Image:
    """A strip of rows at a time, since converting the whole would hold a large picture twice."""
    factor = _shrinkage(*size)
    small = Image.new('RGB', (size[0] // factor, size[1] // factor))
    for top in range(0, small.height, STRIP_ROWS):
        strip = rows(top * factor, min(top + STRIP_ROWS, small.height) * factor)
        if strip.mode == 'I;16':
            strip = strip.point(lambda level: level / 256)  # `convert` would clip it to white
        small.paste(strip.convert('RGB').reduce(factor), (0, top))
    return small
