"""Films the real game for the README: `python -m tests.support.pictures.film docs/eightfold.gif`."""

import io
import sys
import tempfile

from PIL import Image
from playwright.sync_api import sync_playwright

from engine.blocks import Game
from engine.journey.level import pack
from engine.words import load_level
from tests.support import chromium, games
from tests.support.hosts.server import Server
from tests.support.player import Player, middle

SCREEN = {'width': 340, 'height': 560}
FRAME = 50  # ms
STEP_ANIMATIONS = f"""() => document.getAnimations().forEach(one => {{
    if (one.playState === 'finished') return;
    const time = one.playState === 'paused' ? one.currentTime + {FRAME} : 0;
    if (time < one.effect.getComputedTiming().endTime) one.pause(), one.currentTime = time; else one.finish();
}})"""


def film(player, frames):
    """Animations are stepped by hand, so the film runs at true speed however slow a screenshot is."""
    for _ in range(frames):
        player.page.evaluate(STEP_ANIMATIONS)
        yield Image.open(io.BytesIO(player.page.screenshot())).convert('RGB')


def carry(player, start, end):
    player.press(*start)
    for share in (0.1, 0.25, 0.45, 0.65, 0.82, 0.94, 1):
        player.move(*(a + share * (b - a) for a, b in zip(start, end, strict=True)))
        yield from film(player, 1)
    yield from film(player, 5)
    player.release()
    player.at_rest()
    yield from film(player, 8)


def blocks(player, server):
    game, moves = Game.new('boxes', 'film'), games.good_moves('film', 300, 'boxes')
    positions = [game := game.play(move) for move in moves]
    start = max(
        range(20, 290),
        key=lambda at: positions[at + 6].score - positions[at].score + 9 * positions[at].board.bit_count(),
    )
    games.play(server.services, server.services.runs.free(player.id, 'boxes', 'film'), moves[: start + 1])
    player.open('/free?rules=boxes&seed=film')
    player.page.wait_for_function('document.getAnimations().length === 0')
    for move in moves[start + 1 : start + 9]:
        yield from carry(player, middle(player.slot(move.slot).bounding_box()), player.point_for(*move))
    yield from film(player, 15)


def journey(player, server, level):
    """The last moves of a level, up to its stars."""
    games.play(server.services, server.services.journey.open(player.id, level.number), level.solution[:-8])
    player.open(f'/journey/{level.number}')
    player.page.wait_for_function('document.getAnimations().every(one => one.playState !== "running")')
    for move in level.solution[-8:]:
        yield from carry(player, middle(player.slot(move.slot).bounding_box()), player.point_for(*move))
    yield from film(player, 40)


def words(player, level):
    player.open(f'/words/{level.number}')
    for number, squares in sorted(enumerate(level.blocks), key=lambda block: min(block[1])):
        seat, home = (
            player.slot(number).bounding_box(),
            player.square(*map(min, zip(*squares, strict=True))).bounding_box(),
        )
        down, across = ((at + 0.5) * home['width'] for at in level.shapes[number].handle)
        yield from carry(player, *((box['x'] + across, box['y'] + down) for box in (seat, home)))
    yield from film(player, 15)


def main(path):
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        first, second, third = (
            Player(browser.new_page(viewport=SCREEN, color_scheme=one), server.url) for one in ('dark', 'light', 'dark')
        )
        level = next(one for one in pack()[45:] if set(one.goal.parts) == {'gems', 'ice'} and len(one.solution) < 14)
        reels = [list(blocks(first, server)), list(journey(second, server, level)), list(words(third, load_level(30)))]
    frames = [Image.new('RGB', (len(reels) * SCREEN['width'], SCREEN['height'])) for _ in range(max(map(len, reels)))]
    for number, frame in enumerate(frames):
        for side, reel in enumerate(reels):
            frame.paste(reel[min(number, len(reel) - 1)], (side * SCREEN['width'], 0))
    palette = frames[len(frames) // 2].quantize(
        255, Image.Quantize.MAXCOVERAGE, kmeans=3
    )  # one for all: small changes stay small
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=[600, *[FRAME] * (len(rest) - 1), 1500], loop=0)


if __name__ == '__main__':
    main(sys.argv[1])
