"""Decodes a PNG a strip at a time. Pillow decodes only the whole, which takes 160 MB at the limit."""

import struct
import zlib
from collections.abc import Iterator
from io import BytesIO

from PIL import Image
from PIL.PngImagePlugin import PngImageFile

SIGNATURE_BYTES = 8
FEED_BYTES = 2**16
# The forms that Pillow holds in four bytes a pixel, and whose bytes it gives back unchanged.
STRIP_MODES = ('RGB', 'RGBA', 'LA')


class PngStrips:
    """The rows of a PNG, from the top down."""

    def __init__(self, data: bytes, picture: PngImageFile) -> None:
        self._mode, self._width = picture.mode, picture.width
        self._compressed = (
            body[start : start + FEED_BYTES]
            for kind, body, _ in _chunks(data)
            if kind == b'IDAT'
            for start in range(0, len(body), FEED_BYTES)
        )
        self._inflater = zlib.decompressobj()
        self._row_above = bytes(picture.width * len(picture.getbands()))

    @staticmethod
    def can_read(picture: PngImageFile) -> bool:
        as_stored = [tile.args for tile in picture.tile]
        return picture.mode in STRIP_MODES and as_stored == [picture.mode] and not picture.info.get('interlace')

    def take(self, rows: int) -> Image.Image:
        """The next rows. Each is stored as a difference from the row above, so that row is put first, unfiltered."""
        filtered = b'\0' + self._row_above + self._inflate(rows * (1 + len(self._row_above)))
        strip = Image.frombytes(self._mode, (self._width, 1 + rows), zlib.compress(filtered, 0), 'zip', self._mode)
        self._row_above = strip.crop((0, rows, self._width, 1 + rows)).tobytes()
        return strip.crop((0, 1, self._width, 1 + rows))

    def _inflate(self, size: int) -> bytearray:
        inflated = bytearray()
        while len(inflated) < size:
            compressed = self._inflater.unconsumed_tail or next(self._compressed, b'')
            more = self._inflater.decompress(compressed, size - len(inflated))
            if not more and (self._inflater.eof or not compressed):
                raise EOFError
            inflated += more
        return inflated


def read_metadata(data: bytes) -> PngImageFile:
    """The file without its pixels. Pillow would decode them to reach the EXIF and the XMP that may follow."""
    kept = bytearray(data[:SIGNATURE_BYTES])
    for kind, _, chunk in _chunks(data):
        if kind in (b'IHDR', b'eXIf', b'tEXt', b'zTXt', b'iTXt'):
            kept += chunk
    return PngImageFile(BytesIO(kept + b'\0\0\0\0IDAT'))


def _chunks(data: bytes) -> Iterator[tuple[bytes, memoryview, memoryview]]:
    """Each chunk's kind, its body, and the whole of it."""
    view, start = memoryview(data), SIGNATURE_BYTES
    while start + 8 <= len(data):
        length, kind = struct.unpack_from('>I4s', data, start)
        end = start + 8 + length + 4
        if kind == b'IEND' or not kind.isalpha() or (end > len(data) and kind != b'IDAT'):
            return
        yield kind, view[start + 8 : end - 4], view[start:end]
        start = end
