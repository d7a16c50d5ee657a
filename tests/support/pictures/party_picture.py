"""Photographs a real party for the README: `python -m tests.support.pictures.party_picture docs/party.png`."""

import io
import sys
import tempfile

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from engine.coach.players import thinking
from tests.support import chromium, party
from tests.support.hosts.server import Server
from tests.support.player import PHONE, Player

HEIGHT, GAP = 540, 14
HOLD_STILL = """() => document.getAnimations().forEach(one => {
    one.pause();
    one.currentTime = one.animationName?.startsWith('tick') ? 0 : 10_000;
})"""


def photograph(player):
    picture = Image.open(io.BytesIO(player.page.screenshot())).convert('RGB')
    return picture.resize((picture.width * HEIGHT // picture.height, HEIGHT), Image.Resampling.LANCZOS)


def stage(server, phone, screen):
    """Ten players and two rivals, early in a round, and a piece in the first one's hand."""
    parties, (own, *guests) = server.services.parties, party.ANIMALS[:10]
    code = parties.open(guests[0], guests[0]).code
    parties.join(phone.id, code, own)
    party.invite(server, code, guests)
    for strength in ('medium', 'hard'):
        parties.hosting.set_rival(guests[0], code, strength, True)
    parties.hosting.start_round(guests[0], code)
    party.pass_time(server, 39)
    party.play_differently(server, code, guests, 12)
    game = party.play(server, code, phone.id, 15).run.game
    seated = parties.read(code).party
    parties.hosting.note_presence(seated, [seat.number for seat in seated.seats])
    screen.open(f'/party/{code}/screen')
    phone.open(f'/party/{code}')
    phone.sees(game)
    expect(screen.page.locator('[data-entrant]')).to_have_count(12)
    if not game.over:
        phone.page.wait_for_function('document.getAnimations().every(one => one.animationName.startsWith("tick"))')
        phone.hold(*thinking(game)[0])
    for player in (screen, phone):  # the server's clock stands still, so the pages' must
        player.page.evaluate(HOLD_STILL)


def main(path):
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, EIGHTFOLD_PUBLIC_URL='https://example.org') as server,
        sync_playwright() as playwright,
    ):
        browser = chromium.launch(playwright)
        small = PHONE | {'viewport': {'width': 390, 'height': 700}}
        phone = Player(browser.new_page(**small, color_scheme='light'), server.url, touch=True)
        screen = Player(browser.new_page(**party.BIG_SCREEN, color_scheme='dark'), server.url)
        stage(server, phone, screen)
        pictures = [photograph(screen), photograph(phone)]
    whole = Image.new('RGB', (sum(picture.width for picture in pictures) + GAP, HEIGHT), 'white')
    whole.paste(pictures[0], (0, 0))
    whole.paste(pictures[1], (pictures[0].width + GAP, 0))
    whole.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE).save(path, optimize=True)


if __name__ == '__main__':
    main(sys.argv[1])
