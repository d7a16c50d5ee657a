"""Which way up a viewer shows a picture, by its EXIF or else by its XMP.

Pillow's `exif_transpose` reads every tag and writes them back. So one odd tag makes it raise, and a tag whose value was
cut off hides the orientation that follows it.
"""

import re
import struct
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from PIL import ExifTags, Image

# What puts a picture upright, for each value of the tag.
TRANSPOSITIONS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
ENTRY_BYTES = 12
# The `struct` code for each type of EXIF value that can hold an orientation.
VALUE_CODES = {1: 'B', 2: 'c', 3: 'H', 4: 'I', 8: 'h', 9: 'i'}
_IN_XMP = re.compile(rb'tiff:Orientation\s*+(?:=\s*+["\']|>)\s*+([1-8])')


def upright(picture: Image.Image, info: Mapping[Any, Any]) -> Image.Image:
    """A picture, turned as the `info` that Pillow found in its file says."""
    orientation = _in_exif(info) or _in_xmp(info)
    return picture.transpose(TRANSPOSITIONS[orientation]) if orientation in TRANSPOSITIONS else picture


def _in_exif(info: Mapping[Any, Any]) -> int | None:
    with suppress(struct.error, ValueError):  # it is cut short or garbled, which a viewer also ignores
        exif = _exif_block(info)
        order = '<' if exif.startswith(b'II') else '>'
        [directory] = struct.unpack_from(f'{order}I', exif, 4)
        [entries] = struct.unpack_from(f'{order}H', exif, directory)
        for entry in range(directory + 2, directory + 2 + entries * ENTRY_BYTES, ENTRY_BYTES):
            tag, kind = struct.unpack_from(f'{order}HH', exif, entry)
            if tag == ExifTags.Base.Orientation and kind in VALUE_CODES:
                return int(struct.unpack_from(order + VALUE_CODES[kind], exif, entry + 8)[0])
    return None


def _exif_block(info: Mapping[Any, Any]) -> bytes:
    block = info.get('exif')
    if not isinstance(block, bytes):  # ImageMagick keeps it in a PNG's text: three lines of heading, then hexadecimal
        block = bytes.fromhex(''.join(info.get('Raw profile type exif', '').split('\n')[3:]))
    return re.sub(rb'^(?:Exif\0\0)+', b'', block)


def _in_xmp(info: Mapping[Any, Any]) -> int | None:
    xmp = info.get('xmp') or info.get('XML:com.adobe.xmp', '')
    found = _IN_XMP.search(xmp if isinstance(xmp, bytes) else xmp.encode())
    return int(found[1]) if found else None
