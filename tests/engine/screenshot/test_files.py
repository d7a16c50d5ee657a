"""Files as cameras and editors leave them: turned by their metadata, which may be odd or cut."""

import pickle
import random
import struct
import zlib
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageOps, ImageStat

from engine.screenshot import MAX_BYTES, ScreenshotError, ScreenshotFault, read_screenshot
from engine.screenshot.picture import open_picture
from tests.support.copies import save

FORMS = ['PNG', 'JPEG', 'WEBP']
TEXT, SHORT, LONG = 2, 3, 4
MAKE, ORIENTATION, X_RESOLUTION, RESOLUTION_UNIT = 0x010F, 0x0112, 0x011A, 0x0128

UPRIGHT = Image.new('RGB', (96, 128), 'white')
UPRIGHT.paste('black', (0, 0, 48, 32))
SIDEWAYS = UPRIGHT.rotate(90, expand=True)  # orientation 6 puts it right


@pytest.fixture(params=FORMS)
def form(request):
    return request.param


def exif(*tags):
    """Each tag is its number, its type, its count, and the four bytes of its value or of its value's place."""
    entries = b''.join(struct.pack('<HHI4s', *tag) for tag in tags)
    return b'Exif\0\0II*\0\x08\0\0\0' + struct.pack('<H', len(tags)) + entries + bytes(4)


def looks_like(one, other):
    return one.size == other.size and max(ImageStat.Stat(ImageChops.difference(one, other)).mean) < 3


@pytest.mark.parametrize('orientation', range(1, 9))
def test_each_orientation_is_shown_as_pillow_shows_it(form, orientation):
    tags = Image.Exif()
    tags[ORIENTATION] = orientation
    data = save(UPRIGHT, form, exif=tags)
    assert looks_like(open_picture(data), ImageOps.exif_transpose(Image.open(BytesIO(data))))


TURN = (ORIENTATION, SHORT, 1, b'\6')
ODD_EXIF = {
    'resolution as text': exif(TURN, (X_RESOLUTION, TEXT, 3, b'72'), (RESOLUTION_UNIT, SHORT, 1, b'\2')),
    'resolution as one digit': exif(TURN, (X_RESOLUTION, TEXT, 2, b'1'), (RESOLUTION_UNIT, SHORT, 1, b'\2')),
    'a value cut off before it': exif((MAKE, TEXT, 40, b'\x40'), TURN),
    'cut after it': exif(TURN, (X_RESOLUTION, TEXT, 3, b'72'))[:-10],
    'a long number': exif((ORIENTATION, LONG, 1, b'\6')),
}


@pytest.mark.parametrize('kind', ODD_EXIF)
def test_odd_exif_still_gives_its_orientation(form, kind):
    assert looks_like(open_picture(save(SIDEWAYS, form, exif=ODD_EXIF[kind])), UPRIGHT)


def test_exif_that_is_cut_anywhere_is_no_obstacle(form):
    whole = exif((MAKE, TEXT, 4, b'Cam'), (ORIENTATION, SHORT, 1, b'\1'))
    for length in range(6, len(whole)):
        assert looks_like(open_picture(save(UPRIGHT, form, exif=whole[:length])), UPRIGHT)


def test_an_orientation_that_breaks_the_standards_is_ignored():
    data, chunk = save(SIDEWAYS), b'eXIf' + exif(TURN)[6:]
    late = data[:-12] + struct.pack('>I', len(chunk) - 4) + chunk + struct.pack('>I', zlib.crc32(chunk)) + data[-12:]
    assert looks_like(open_picture(late), SIDEWAYS)
    assert looks_like(open_picture(save(SIDEWAYS, exif=exif((ORIENTATION, TEXT, 2, b'6')))), SIDEWAYS)


@pytest.mark.parametrize('mode', ['RGB', 'RGBA', 'LA'])
def test_a_png_is_decoded_to_the_same_pixels(mode):
    noise = Image.frombytes('RGB', (100, 70), random.Random(0).randbytes(21_000))
    image = noise.resize((500, 350), Image.Resampling.BICUBIC).convert(mode)  # smooth, so that rows are filtered
    data = save(image, optimize=True)
    assert open_picture(data).tobytes() == image.convert('RGB').tobytes()


@pytest.mark.parametrize(
    ('make', 'fault', 'limit'),
    [
        (lambda: b'words', ScreenshotFault.NOT_A_PICTURE, 0),
        (lambda: save(UPRIGHT)[:90], ScreenshotFault.DAMAGED, 0),
        (lambda: save(UPRIGHT), ScreenshotFault.NO_BOARD, 0),
        (lambda: bytes(MAX_BYTES + 1), ScreenshotFault.TOO_MANY_BYTES, 20),
        (lambda: save(Image.new('1', (8000, 5001))), ScreenshotFault.TOO_MANY_PIXELS, 40),
        (lambda: save(Image.new('1', (20_000, 80))), ScreenshotFault.TOO_LONG, 16_384),
    ],
)
def test_a_refusal_carries_its_facts_from_the_worker(make, fault, limit):
    with pytest.raises(ScreenshotError) as caught:
        read_screenshot(make())
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.fault, error.limit, str(error)) == (fault, limit, str(caught.value))
