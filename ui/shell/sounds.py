"""The game's sounds: struck notes on a pentatonic scale, so that any two go together."""

import io
import math
import struct
import wave
from functools import cache
from hashlib import sha256

from nicegui import app
from starlette.responses import Response

from engine.blocks.goal import Hit
from ui import paths

RATE = 22_050
RING = 0.32  # seconds that a note lasts
HIGHEST_CHAIN = 8

# Each sound is its notes: when each is struck, in seconds, and its step on the scale.
SOUNDS: dict[str, tuple[tuple[float, int], ...]] = {
    'place': ((0, -3),),
    'refuse': ((0, -6), (0.07, -7)),
    'over': ((0, 2), (0.16, 0), (0.32, -2), (0.48, -5)),
    'win': ((0, 5), (0.09, 7), (0.18, 8), (0.27, 10), (0.42, 13)),
    # These three are played over the tune of a clear. A gem rings as it reaches its counter.
    'gem': ((0.36, 12), (0.43, 13), (0.5, 15)),
    'crack': ((0, 9), (0.03, 6), (0.08, 11)),
    'shatter': ((0, 12), (0.04, 15), (0.07, 11), (0.12, 14), (0.18, 13), (0.26, 15)),
}
BRITTLE = ('crack', 'shatter')  # their notes snap, and do not ring
# The tune of each feat of a clear. It is played a step higher with each clear in a chain.
FEATS: dict[str, tuple[tuple[float, int], ...]] = {
    'clear': ((0, 1), (0.06, 3), (0.12, 5)),
    'streak': ((0, 1), (0.04, 2), (0.08, 3), (0.12, 4), (0.16, 5), (0.2, 6)),
    'double': ((0, 1), (0.05, 3), (0.16, 3), (0.21, 6)),
    'crossing': ((0, -2), (0, 6), (0.09, 0), (0.09, 4), (0.18, 2)),
    'triple': ((0, -1), (0.05, 1), (0.15, 1), (0.2, 4), (0.3, 4), (0.35, 7)),
    'sweep': ((0, -4), (0.06, -1), (0.12, 1), (0.18, 3), (0.24, 4), (0.36, 1), (0.36, 4), (0.36, 6)),
}
SOUNDS |= {
    f'{feat}{chain}': tuple((start, step + chain) for start, step in tune)
    for feat, tune in FEATS.items()
    for chain in range(1, HIGHEST_CHAIN + 1)
}
VERSION = sha256(repr((RATE, RING, SOUNDS, BRITTLE)).encode()).hexdigest()[:8]


def clear_sound(chain: int, feat: str = 'clear') -> str:
    return f'{feat}{min(chain, HIGHEST_CHAIN)}'


def hit_sounds(hit: Hit) -> list[str]:
    return [name for name, squares in (('gem', hit.gems), ('crack', hit.cracked), ('shatter', hit.melted)) if squares]


def url(name: str) -> str:
    """It changes with the notes, so browsers can keep it for good."""
    return paths.sound(VERSION, name)


def register() -> None:
    @app.get(paths.sound('{_version}', '{name}'))
    def sound(_version: str, name: str) -> Response:
        if name not in SOUNDS:
            return Response('No such sound', 404)
        return Response(
            wav(name), headers={'Cache-Control': 'public, max-age=31536000, immutable'}, media_type='audio/wav'
        )


def _pitch(step: int) -> float:
    octave, degree = divmod(step, 5)
    return 261.63 * math.pow(2, octave + (0, 2, 4, 7, 9)[degree] / 12)


@cache
def wav(name: str) -> bytes:
    notes = SOUNDS[name]
    samples = [0.0] * (int(RATE * (notes[-1][0] + RING)) + 1)
    for start, step in notes:
        turn = math.tau * _pitch(step)
        for index in range(int(RATE * RING)):
            t = index / RATE
            if name in BRITTLE:  # bent so fast, and so far out of tune, that it is nearly noise
                tone = 0.7 * math.sin(turn * t + 5 * math.sin(1.41 * turn * t)) * math.exp(-70 * t)
            else:  # a quick-dying overtone two octaves up makes it sound like a xylophone
                tone = math.sin(turn * t) * math.exp(-16 * t) + 0.3 * math.sin(4 * turn * t) * math.exp(-60 * t)
            samples[int(RATE * start) + index] += tone * min(1, t / 0.003)
    file = io.BytesIO()
    with wave.open(file, 'wb') as out:
        out.setparams((1, 2, RATE, 0, 'NONE', ''))
        out.writeframes(struct.pack(f'<{len(samples)}h', *(int(11_000 * sample) for sample in samples)))
    return file.getvalue()
