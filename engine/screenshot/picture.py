"""Opens a picture within bounds, and shrinks it to the size at which it is read."""

import math
import warnings
from collections.abc import Callable
from io import BytesIO

import webp
from PIL import Image, ImageOps
from PIL.JpegImagePlugin import JpegImageFile

from engine.screenshot.reading import MAX_BYTES, MAX_PIXELS, NOT_A_PICTURE, TOO_MANY_BYTES, ScreenshotError, is_picture

FORMATS = ('PNG', 'JPEG', 'WEBP')
WORKING_PIXELS = 2_500_000
# Pillow holds a WebP four times over, which is 640 MB at the limit. The `webp` package holds it once.
LARGE_WEBP_PIXELS = 8_000_000
MAX_DECODER_BYTES = 170_000_000  # a little more than the largest PNG takes. It leaves a 512 MB host enough.
LOSSY_WEBP = 1  # libwebp's number for that format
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
        return _decode_webp(data) if data.startswith(b'RIFF') else _decode(data)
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


def _check_memory(pixels: int, bytes_a_pixel: float, kind: str) -> None:
    if pixels * bytes_a_pixel > MAX_DECODER_BYTES:
        most = MAX_DECODER_BYTES / bytes_a_pixel // 10**6
        raise ScreenshotError(f'the limit for {kind} is {most:.0f} megapixels: save it as a PNG or a plain JPEG')


def _decode(data: bytes) -> Image.Image:
    # Pillow warns of large pictures and of odd metadata, and the commands refuse in one line.
    with warnings.catch_warnings(action='ignore'), Image.open(BytesIO(data), formats=FORMATS) as picture:
        _check_size(*picture.size)
        if isinstance(picture, JpegImageFile) and picture.info.get('progressive'):
            # Its decoder holds two bytes for each sample, however small the picture that is asked for.
            samples = [across * down for _, across, down, _ in picture.layer]
            _check_memory(math.prod(picture.size), 2 * sum(samples) / max(*samples, 1), 'this progressive JPEG')
        factor = _shrinkage(*picture.size)
        picture.draft('RGB', (picture.width // factor, picture.height // factor))  # a JPEG shrinks as it is decoded
        small = _shrink(picture.size, lambda top, bottom: picture.crop((0, top, picture.width, bottom)))
        small.info['exif'] = picture.info.get('exif', b'')
        return ImageOps.exif_transpose(small)


def _decode_webp(data: bytes) -> Image.Image:
    file, header = webp.WebPData.from_buffer(data), webp.WebPDecoderConfig.new()
    header.read_features(file)
    size = header.input.width, header.input.height
    _check_size(*size)
    if math.prod(size) <= LARGE_WEBP_PIXELS:
        return _decode(data)
    if header.input.has_alpha or header.input.format != LOSSY_WEBP:
        _check_memory(math.prod(size), 7, 'a lossless or transparent WebP')
    pixels = file.decode(webp.WebPColorMode.RGB)
    return _shrink(size, lambda top, bottom: Image.fromarray(pixels[top:bottom]))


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
