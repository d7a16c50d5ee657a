"""Opens a picture within bounds, and shrinks it to the size at which it is read."""

import math
import struct
import warnings
import zlib
from collections.abc import Callable
from io import BytesIO

import webp
from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile

from engine.screenshot.orientation import upright
from engine.screenshot.png import PngStrips, read_metadata
from engine.screenshot.reading import MAX_PIXELS, ScreenshotError, ScreenshotFault, check_file

WORKING_PIXELS = 2_500_000
# Pillow holds a WebP four times over, which is 640 MB at the limit. The `webp` package holds it once.
LARGE_WEBP_PIXELS = 8_000_000
MAX_DECODER_BYTES = 170_000_000  # a little more than the largest interlaced PNG takes
LOSSY_WEBP = 1  # libwebp's number for that format
MIN_SIDE = 80
MAX_SIDE = 16_384
STRIP_ROWS = 32


class _Jpeg(JpegImageFile):
    def _read_dpi_from_exif(self) -> None:
        """Pillow refuses the whole file for some odd resolutions, and the reader needs none."""


def open_picture(data: bytes) -> Image.Image:
    """The picture in a file: upright, in RGB, and of `WORKING_PIXELS` at most."""
    check_file(data)
    decode = _decode_webp if data.startswith(b'RIFF') else _decode_png if data.startswith(b'\x89') else _decode_jpeg
    try:
        # Pillow warns of odd metadata, and the commands refuse in one line.
        with warnings.catch_warnings(action='ignore'):
            return decode(data)
    except ScreenshotError:
        raise
    except (OSError, ValueError, SyntaxError, EOFError, struct.error, zlib.error, webp.WebPError):
        raise ScreenshotError('the picture is damaged or cut short', ScreenshotFault.DAMAGED) from None


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        most = MAX_PIXELS // 10**6
        message = f'the picture is too large: the limit is {most} megapixels'
        raise ScreenshotError(message, ScreenshotFault.TOO_MANY_PIXELS, most)
    if max(width, height) > MAX_SIDE:
        message = f'the picture is too long: the limit is {MAX_SIDE:,} pixels a side'
        raise ScreenshotError(message, ScreenshotFault.TOO_LONG, MAX_SIDE)
    if min(width, height) < MIN_SIDE:
        message = f'no board found: the picture is under {MIN_SIDE} pixels across'
        raise ScreenshotError(message, ScreenshotFault.NO_BOARD)


def _check_memory(pixels: int, bytes_a_pixel: float, kind: str) -> None:
    if pixels * bytes_a_pixel > MAX_DECODER_BYTES:
        most = int(MAX_DECODER_BYTES / bytes_a_pixel // 10**6)
        message = f'the limit for {kind} is {most} megapixels: save it as a PNG or a plain JPEG'
        raise ScreenshotError(message, ScreenshotFault.TOO_MANY_PIXELS, most)


def _decode_png(data: bytes) -> Image.Image:
    with PngImageFile(BytesIO(data)) as picture:
        _check_size(*picture.size)
        if not PngStrips.can_read(picture):
            return _shrink_whole(picture)
        strips = PngStrips(data, picture)
        return upright(_shrink(picture.size, lambda top, bottom: strips.take(bottom - top)), read_metadata(data).info)


def _decode_jpeg(data: bytes) -> Image.Image:
    with _Jpeg(BytesIO(data)) as picture:
        _check_size(*picture.size)
        if picture.info.get('progressive'):
            # Its decoder holds two bytes for each sample, however small the picture that is asked for.
            samples = [across * down for _, across, down, _ in picture.layer]
            _check_memory(math.prod(picture.size), 2 * sum(samples) / max(*samples, 1), 'this progressive JPEG')
        factor = _shrinkage(*picture.size)
        picture.draft('RGB', (picture.width // factor, picture.height // factor))  # it shrinks as it is decoded
        return _shrink_whole(picture)


def _decode_webp(data: bytes) -> Image.Image:
    file, header = webp.WebPData.from_buffer(data), webp.WebPDecoderConfig.new()
    header.read_features(file)
    size = header.input.width, header.input.height
    _check_size(*size)
    if header.input.has_animation:  # which only Pillow decodes
        _check_memory(math.prod(size), 16, 'an animated WebP')
    if header.input.has_animation or math.prod(size) <= LARGE_WEBP_PIXELS:
        return _shrink_whole(WebPImageFile(BytesIO(data)))
    if header.input.has_alpha or header.input.format != LOSSY_WEBP:
        _check_memory(math.prod(size), 7, 'a lossless or transparent WebP')
    info = WebPImageFile(BytesIO(data)).info
    pixels = file.decode(webp.WebPColorMode.RGB)
    return upright(_shrink(size, lambda top, bottom: Image.fromarray(pixels[top:bottom])), info)


def _shrinkage(width: int, height: int) -> int:
    return math.ceil(math.sqrt(width * height / WORKING_PIXELS))


def _shrink_whole(picture: Image.Image) -> Image.Image:
    small = _shrink(picture.size, lambda top, bottom: picture.crop((0, top, picture.width, bottom)))
    return upright(small, picture.info)


def _shrink(size: tuple[int, int], rows: Callable[[int, int], Image.Image]) -> Image.Image:
    """A strip of rows at a time, from the top down, since converting the whole would hold a large picture twice."""
    factor = _shrinkage(*size)
    small = Image.new('RGB', (size[0] // factor, size[1] // factor))
    for top in range(0, small.height, STRIP_ROWS):
        strip = rows(top * factor, min(top + STRIP_ROWS, small.height) * factor)
        if strip.mode == 'I;16':
            strip = strip.point(lambda level: level / 256)  # `convert` would clip it to white
        small.paste(strip.convert('RGB').reduce(factor), (0, top))
    return small
