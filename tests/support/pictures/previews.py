"""Draws the pictures that chats show for a link: `python -m tests.support.pictures.previews`."""

import base64
import io

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support import chromium
from ui.server.http import assets

# Invented boards, so that no picture gives a day's pieces away. A digit is a colour.
PICTURES = {
    'daily': ('........ ......4. .22...4. .22..44. ........ 55530011 6.33..1. 666.....', ''),
    'challenge': ('00....44 00....44 0......4 ...22... ...22... 1......5 11....55 111..555', ''),
    'party': ('.0..4..6 .0..4..6 ........ ...22... ...22... .552233. .552233. 11111111', ''),
    'words': ('4422 4112 5163 5533', 'WORD PLAY GRID SPOT'),
}


def markup(rows, words):
    size, letters = len(rows.split()), words.replace(' ', '') or ' ' * 64
    squares = ''.join(
        f'<div data-square {"" if colour == "." else f"data-filled={colour}"}><b>{letter}</b></div>'
        for colour, letter in zip(rows.replace(' ', ''), letters, strict=True)
    )
    font = base64.b64encode((assets.FOLDER / 'outfit.woff2').read_bytes()).decode()
    return f"""<style>{assets.styles().decode()}
        @font-face {{font-family: Title; src: url(data:font/woff2;base64,{font}); font-weight: 100 900}}
        body {{display: flex; align-items: center; gap: 50px; margin: 0; padding: 0 60px; height: 630px;
            background: var(--night); color: white; font: 750 116px Title}}
        b {{position: absolute; inset: 0; display: grid; place-items: center; color: var(--on-tile); font-size: 70px}}
        </style><div class=board style="width: 500px; flex: none; box-shadow: none">
        <div class=squares style="--cols: {size}"><div>{squares}</div></div></div>eightfold"""


def main():
    with sync_playwright() as playwright:
        page = chromium.launch(playwright).new_page(viewport={'width': 1200, 'height': 630}, reduced_motion='reduce')
        for name, picture in PICTURES.items():
            page.set_content(markup(*picture))
            page.evaluate('document.fonts.ready')
            drawn = Image.open(io.BytesIO(page.screenshot(animations='disabled'))).convert('RGB')
            drawn.quantize(128, Image.Quantize.FASTOCTREE).save(assets.FOLDER / f'preview-{name}.png', optimize=True)


if __name__ == '__main__':
    main()
