"""Screenshots read exactly, as they are and as altered copies, and the time and memory that reading takes.

    python -m tests.bench.screenshots FOLDER [--copies]

The folder holds the pictures and `labels.jsonl`, a line each: {"file": …, "board": […], "tray": […]}, and perhaps
"peer_right", which says whether another reader got it right. Every fourth line is reported apart, as held out.
With no folder it reads pictures of its own drawing.
"""

import json
import multiprocessing
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from io import BytesIO
from pathlib import Path

from PIL import Image

from engine.screenshot import ScreenshotError, read_screenshot
from tests.support.copies import COPIES, save
from tests.support.screenshots import Scene

LARGEST = (4470, 8940)  # just under 40 megapixels
FORMS = {
    'PNG': {'form': 'PNG'},
    'JPEG': {'form': 'JPEG'},
    'progressive JPEG': {'form': 'JPEG', 'progressive': True, 'subsampling': 0},
    'WebP': {'form': 'WEBP', 'method': 0},
    'lossless WebP': {'form': 'WEBP', 'lossless': True, 'method': 0, 'quality': 0},
}


def main(folder=None, copies=False):
    cases = list(labelled(Path(folder)) if folder else drawn())
    read_screenshot(cases[0][1])  # the imports are not part of a picture's time
    print(f'{"":22}{"all":>8}{"tuned on":>10}{"held out":>10}{"median s":>10}{"most s":>8}  wrong')
    if all('peer_right' in label for label, _ in cases):
        print(row('the other reader', [label['peer_right'] for label, _ in cases]))
    report('as they are', cases)
    for name, alter in COPIES.items() if copies else ():
        report(name, [(label, alter(Image.open(BytesIO(data)).convert('RGB'))) for label, data in cases])
    if not folder:
        largest()


def labelled(folder):
    for line in (folder / 'labels.jsonl').read_text().splitlines():
        label = json.loads(line)
        yield label, (folder / label['file']).read_bytes()


def drawn():
    for seed in range(1000, 1060):
        scene = Scene.at_random(seed)
        yield {'file': str(seed), 'board': scene.board, 'tray': list(scene.pieces)}, save(scene.draw())


def report(name, cases):
    right, seconds = [], []
    for label, data in cases:
        start = time.process_time()
        try:
            reading = read_screenshot(data)
            right.append((list(reading.board), list(reading.tray)) == (label['board'], label['tray']))
        except ScreenshotError:
            right.append(False)
        seconds.append(time.process_time() - start)
    wrong = ' '.join(label['file'] for (label, _), exact in zip(cases, right, strict=True) if not exact)
    print(f'{row(name, right)}{statistics.median(seconds):10.2f}{max(seconds):8.2f}  {wrong}', flush=True)


def row(name, right):
    tuned = [exact for number, exact in enumerate(right, start=1) if number % 4]
    whole, seen, unseen = (f'{sum(part)}/{len(part)}' for part in (right, tuned, right[3::4]))
    return f'{name:22}{whole:>8}{seen:>10}{unseen:>10}'


def largest():
    print('\nAt 40 megapixels, each in a new process (Linux only):')
    picture = Scene.at_random(0).draw().resize(LARGEST)
    for name, options in FORMS.items():
        with ProcessPoolExecutor(1, multiprocessing.get_context('spawn')) as pool:
            seconds, megabytes = pool.submit(cost, save(picture, **options)).result()
        print(f'{name:22}{seconds:6.2f} s{megabytes:6.0f} MB at the peak', flush=True)


def cost(data):
    start = time.process_time()
    read_screenshot(data)
    peak = next(line for line in Path('/proc/self/status').read_text().splitlines() if line.startswith('VmHWM'))
    return time.process_time() - start, int(peak.split()[1]) / 1024


if __name__ == '__main__':
    main(*[word for word in sys.argv[1:] if word != '--copies'], copies='--copies' in sys.argv)
