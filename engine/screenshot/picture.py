"""Opens a picture within bounds, and shrinks it to the size at which it is read."""

import logging
import math
import re

import pyvips
from PIL import Image

from engine.screenshot.reading import MAX_PIXELS, ScreenshotError, ScreenshotFault, check_file

WORKING_PIXELS = 2_500_000
MAX_DECODER_BYTES = 170_000_000  # a little more than the largest interlaced PNG of 8 bits takes
WEBP_BYTES_A_PIXEL, WEBP_OTHER_BYTES = 5, 64_000_000  # measured, for a lossless one with transparency
MIN_SIDE = 80
MAX_SIDE = 16_384
# libvips has one kind of error, so only the words of its decoders tell a lack of memory from damage.
_OUT_OF_MEMORY = re.compile(r'out of memory|insufficient memory|unable to allocate|creating thread', re.IGNORECASE)

# libvips chooses a decoder by a file's content, and has many more than these three.
pyvips.operation_block_set('VipsForeignLoad', True)
for _form in ('Png', 'Jpeg', 'Webp'):
    pyvips.operation_block_set(f'VipsForeignLoad{_form}Buffer', False)
pyvips.cache_set_max(0)  # it would keep a visitor's picture
pyvips.concurrency_set(1)  # each thread holds its own rows
logging.getLogger('pyvips').setLevel(logging.ERROR)  # it warns of each row of a damaged file


def open_picture(data: bytes) -> Image.Image:
    """The picture in a file: upright, in RGB, and of `WORKING_PIXELS` at most.

    Raises `ScreenshotError` if the file is at fault, and `MemoryError` if there is no room to decode it.
    """
    check_file(data)
    width = height = 0
    try:
        width, height = _checked_size(data)
        side = max(width, height) // math.ceil(math.sqrt(width * height / WORKING_PIXELS))
        small = pyvips.Image.thumbnail_buffer(data, side, height=side, option_string='fail_on=error')
        rgb = small.colourspace('srgb')[:3]
        return Image.frombytes('RGB', (rgb.width, rgb.height), rgb.write_to_memory())
    except pyvips.Error as error:
        if _OUT_OF_MEMORY.search(error.detail):
            raise MemoryError('there is not enough memory to decode the picture') from None
        if 'webp2vips: unable to read pixels' in error.detail:
            # This message means damage or no memory. Allocating the most that it can need tells which.
            bytes(width * height * WEBP_BYTES_A_PIXEL + WEBP_OTHER_BYTES)
        raise ScreenshotError('the picture is damaged or cut short', ScreenshotFault.DAMAGED) from None


def _checked_size(data: bytes) -> tuple[int, int]:
    """From the header, which is dropped on return: a WebP's reserves room for every pixel."""
    header = pyvips.Image.new_from_buffer(data, '', access='sequential')
    _check_size(header.width, header.height)
    _check_memory(header)
    return header.width, header.height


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


def _check_memory(header: pyvips.Image) -> None:
    """Most files are decoded a few rows at a time. These are held whole, however small the picture that is wanted."""
    if not header.get_typeof('interlaced'):
        return
    if header.get('vips-loader').startswith('png'):
        kind, bytes_a_pixel = 'this interlaced PNG', header.bands * (2 if header.format == 'ushort' else 1)
    else:
        # Two bytes for each sample. Subsampled colour has half as many.
        subsampled = header.get('jpeg-chroma-subsample').startswith('4:2:0') and header.bands == 3
        kind, bytes_a_pixel = 'this progressive JPEG', header.bands * (1 if subsampled else 2)
    if header.width * header.height * bytes_a_pixel > MAX_DECODER_BYTES:
        most = MAX_DECODER_BYTES // bytes_a_pixel // 10**6
        message = f'the limit for {kind} is {most} megapixels: save it as a plain PNG or JPEG'
        raise ScreenshotError(message, ScreenshotFault.TOO_MANY_PIXELS, most)
