"""What happens to a screenshot on its way to the reader. Each function takes a picture and gives a file."""

from io import BytesIO

from PIL import Image, ImageEnhance, ImageOps

from engine.screenshot.grid import find_grid
from engine.screenshot.pixels import clip


def save(picture, form='PNG', **options):
    file = BytesIO()
    picture.save(file, form, **({'compress_level': 1} if form == 'PNG' else {}) | options)
    return file.getvalue()


def scaled(picture, factor):
    return picture.resize((round(picture.width * factor), round(picture.height * factor)), Image.Resampling.BICUBIC)


def narrowed(picture, pixels):
    return scaled(picture, pixels / min(picture.size))


def hue_turned(picture, degrees):
    hue, saturation, value = picture.convert('HSV').split()
    turned = hue.point(lambda level: (level + degrees * 256 // 360) % 256)
    return Image.merge('HSV', (turned, saturation, value)).convert('RGB')


def on_a_desktop(picture):
    """As a phone's screen is when it is mirrored in a window."""
    desktop = Image.new('RGB', (1920, 1080), '#d8d8dc')
    desktop.paste(scaled(picture, min(900 / picture.height, 1400 / picture.width)), (410, 90))
    return desktop


def cropped(picture, margin):
    """Down to the board and a tray below it, with a margin that is given in squares."""
    box = find_grid(picture).box(-margin, -margin, 8 + margin, 11.6 + margin)
    return picture.crop(clip(box, picture))


COPIES = {
    '360 px wide': lambda picture: save(narrowed(picture, 360)),
    '1,500 px wide': lambda picture: save(narrowed(picture, 1500)),
    'JPEG, quality 40': lambda picture: save(picture, 'JPEG', quality=40),
    'WebP, quality 50': lambda picture: save(picture, 'WEBP', quality=50, method=0),
    '480 px, JPEG 60': lambda picture: save(narrowed(picture, 480), 'JPEG', quality=60),
    'cropped close': lambda picture: save(cropped(picture, 0.3)),
    'cropped to the edge': lambda picture: save(cropped(picture, 0)),
    'in a desktop': lambda picture: save(on_a_desktop(picture)),
    'hue turned 100°': lambda picture: save(hue_turned(picture, 100)),
    'inverted': lambda picture: save(ImageOps.invert(picture)),
    'half the contrast': lambda picture: save(ImageEnhance.Contrast(picture).enhance(0.5)),
    'grey': lambda picture: save(picture.convert('L')),
}
