"""Files as cameras and editors leave them: turned by their metadata, which may be odd or cut."""

import pickle
import random
import struct
import subprocess
import sys
import zlib
from io import BytesIO

import numpy as np
import pytest
import pyvips
from PIL import Image, ImageChops, ImageOps, ImageStat

from engine.screenshot import MAX_BYTES, ScreenshotError, ScreenshotFault, picture, read_screenshot
from engine.screenshot.picture import open_picture
from tests.support.hosts.server import ROOT
from tests.support.pictures.copies import save
from tests.support.pictures.screenshots import Scene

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


def by_libvips(image, sixteen_bits=False, **options):
    """Pillow writes neither an interlaced PNG nor one in 16-bit colour."""
    copy = pyvips.Image.new_from_array(image, interpretation='srgb')
    return (copy.colourspace('rgb16') if sixteen_bits else copy).pngsave_buffer(**options)


def half_transparent(image):
    image = image.convert('RGBA')
    image.putalpha(128)
    return image


KINDS = {
    'one bit': lambda: save(UPRIGHT.convert('1')),
    'grey': lambda: save(UPRIGHT.convert('L')),
    'grey JPEG': lambda: save(UPRIGHT.convert('L'), 'JPEG'),
    'grey with transparency': lambda: save(half_transparent(UPRIGHT).convert('LA')),
    'grey of 16 bits': lambda: save(UPRIGHT.convert('I').point(lambda level: level * 257).convert('I;16')),
    'palette': lambda: save(UPRIGHT.quantize(2)),
    'transparent': lambda: save(half_transparent(UPRIGHT)),
    'transparent WebP': lambda: save(half_transparent(UPRIGHT), 'WEBP'),
    'palette with transparency': lambda: save(half_transparent(UPRIGHT).quantize(2)),
    'colour of 16 bits': lambda: by_libvips(half_transparent(UPRIGHT), sixteen_bits=True),
    'interlaced': lambda: by_libvips(UPRIGHT, interlace=True),
    'progressive': lambda: save(UPRIGHT, 'JPEG', progressive=True),
    'CMYK': lambda: save(UPRIGHT.convert('CMYK'), 'JPEG'),
}


@pytest.mark.parametrize('kind', KINDS)
@pytest.mark.parametrize('shrinkage', [1, 2])
def test_every_kind_of_file_opens_in_rgb(kind, shrinkage, monkeypatch):
    monkeypatch.setattr(picture, 'WORKING_PIXELS', 96 * 128 // shrinkage**2)
    opened, wanted = open_picture(KINDS[kind]()), UPRIGHT.reduce(shrinkage)
    if kind == 'CMYK':  # a printer's black is dark grey
        opened = opened.point(lambda level: 255 * (level > 127))
    assert opened.mode == 'RGB'
    assert looks_like(opened, wanted)


@pytest.mark.parametrize('kind', KINDS)
def test_a_file_that_is_cut_in_its_pixels_is_damaged(kind):
    with pytest.raises(ScreenshotError, match='damaged or cut short'):
        open_picture(KINDS[kind]()[:-24])


@pytest.mark.parametrize('shrinkage', [1, 2])
def test_a_game_on_a_transparent_ground_is_read(shrinkage, monkeypatch):
    scene = Scene.at_random(0)
    pixels = np.array(scene.draw().convert('RGBA')).repeat(shrinkage, 0).repeat(shrinkage, 1)
    pixels[(pixels == pixels[:, 2:3]).all(axis=2), 3] = 0
    monkeypatch.setattr(picture, 'WORKING_PIXELS', pixels[::shrinkage, ::shrinkage, 0].size)
    reading = read_screenshot(save(Image.fromarray(pixels), compress_level=1))
    assert (list(reading.board), reading.tray) == (scene.board, scene.pieces)


def test_a_webp_with_spoilt_pixels_is_damaged():
    data = save(UPRIGHT, 'WEBP', lossless=True)
    with pytest.raises(ScreenshotError, match='damaged or cut short'):
        open_picture(data[:25].ljust(len(data), b'\xff'))


def test_an_interlaced_png_of_16_bits_has_a_lower_limit():
    data = by_libvips(half_transparent(UPRIGHT), sixteen_bits=True, interlace=True)
    header = b'IHDR' + struct.pack('>II', 5000, 5000) + data[24:29]
    with pytest.raises(ScreenshotError, match='21 megapixels'):
        open_picture(data[:12] + header + struct.pack('>I', zlib.crc32(header)) + data[33:])


@pytest.mark.parametrize('form', ['GIF', 'TIFF', 'SVG'])
def test_no_other_loader_can_be_reached(form, monkeypatch):
    svg = b'<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99"/>'
    monkeypatch.setattr(picture, 'check_file', lambda data: None)
    with pytest.raises(ScreenshotError):
        open_picture(svg if form == 'SVG' else save(UPRIGHT, form))


def test_libvips_keeps_no_picture():
    open_picture(save(UPRIGHT))
    assert (pyvips.cache_get_size(), pyvips.concurrency_get()) == (0, 1)


WITH_LITTLE_MEMORY = """
import resource, sys, psutil
from engine.screenshot.picture import open_picture
data = sys.stdin.buffer.read()
resource.setrlimit(resource.RLIMIT_DATA, (psutil.Process().memory_info().data + 50 * 2**20,) * 2)
try:
    open_picture(data)
except MemoryError:
    print('no memory')
"""
HUNGRY = {
    'interlaced PNG': lambda: pyvips.Image.black(4500, 4500, bands=3).pngsave_buffer(interlace=True, compression=1),
    'progressive JPEG': lambda: save(Image.new('RGB', (4500, 4500)), 'JPEG', progressive=True),
    # Its header fits, and libwebp is what runs out.
    'animated WebP': lambda: save(
        Image.new('RGB', (3000, 3000)),
        'WEBP',
        save_all=True,
        append_images=[Image.new('RGB', (3000, 3000), 'red')],
        method=0,
        lossless=True,
    ),
}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != 'linux', reason='only Linux enforces this limit')
@pytest.mark.parametrize('kind', HUNGRY)
def test_a_lack_of_memory_is_not_called_damage(kind):
    command = [sys.executable, '-c', WITH_LITTLE_MEMORY]
    done = subprocess.run(command, input=HUNGRY[kind](), cwd=ROOT, capture_output=True, timeout=120)
    assert done.stdout == b'no memory\n', done.stderr


@pytest.mark.slow
def test_the_server_does_not_load_libvips():
    code = 'import sys, ui.cli, ui.launch; sys.exit(any("vips" in name for name in sys.modules))'
    assert subprocess.run([sys.executable, '-c', code], cwd=ROOT, timeout=120).returncode == 0
