"""Screenshots read exactly, as they are and as altered copies, and the time and memory that reading takes.

    python -m tests.bench.parts.screenshots FOLDER [--copies]

The folder holds the pictures and `labels.jsonl`, a line each: {"file": …, "board": […], "tray": […]}, and perhaps
"peer_right", which says whether another reader got it right. Every fourth line is reported apart, as held out.
With no folder it reads pictures of its own drawing, counts the larger boards that are refused as such, and then posts
the largest pictures that are allowed to a server.
"""

import json
import math
import statistics
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.error import HTTPError
from urllib.request import Request

import psutil
from PIL import Image

from engine.screenshot import MAX_BYTES, ScreenshotError, ScreenshotFault, read_screenshot
from engine.screenshot.grid import OTHER_SIZES
from tests.support.hosts.server import DIRECT, Server
from tests.support.pictures.copies import COPIES, save
from tests.support.pictures.screenshots import KINDS, UNTUNED_TILES, Scene

AT_ONCE = 3  # as many as the server takes
# Each form of file, at the most megapixels that it may have.
FORMS = {
    'PNG': (40, {'form': 'PNG'}),
    'JPEG': (40, {'form': 'JPEG'}),
    'progressive JPEG': (28, {'form': 'JPEG', 'progressive': True, 'subsampling': 0}),
    'WebP': (40, {'form': 'WEBP', 'method': 0}),
    'lossless WebP': (40, {'form': 'WEBP', 'lossless': True, 'method': 0, 'quality': 0}),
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
        for kind in KINDS:
            report(kind, list(of_kind(kind, range(2000, 2040))))
            report('  in untuned tiles', list(of_kind(kind, range(3000, 3020), UNTUNED_TILES)))
        for size in OTHER_SIZES:
            larger_boards(size, range(6000, 6150))
        largest()


def labelled(folder):
    for line in (folder / 'labels.jsonl').read_text().splitlines():
        label = json.loads(line)
        yield label, (folder / label['file']).read_bytes()


def drawn():
    for seed in range(1000, 1060):
        scene = Scene.at_random(seed)
        yield {'file': str(seed), 'board': scene.board, 'tray': list(scene.pieces)}, save(scene.draw())


def of_kind(kind, seeds, tiles=None):
    """Every other one is a JPEG."""
    for seed in seeds:
        scene = Scene.of_kind(kind, seed, tiles)
        data = save(scene.draw(), 'JPEG', quality=70) if seed % 2 else save(scene.draw())
        yield {'file': str(seed), 'board': scene.board, 'tray': list(scene.pieces)}, data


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


def larger_boards(size, seeds):
    """How many are refused as larger boards. Cropping needs an 8×8 board to go by, so those copies are left out."""
    copies, outcomes = [alter for name, alter in COPIES.items() if 'cropped' not in name], Counter()
    for seed in seeds:
        try:
            read_screenshot(copies[seed % len(copies)](Scene.of_size(size, seed).draw()))
            outcomes['MISREAD'] += 1
        except ScreenshotError as error:
            outcomes[error.fault.name] += 1
    right = outcomes.pop(ScreenshotFault.OTHER_BOARD.name, 0)
    print(f'{f"{size}×{size}, refused":22}{f"{right}/{len(seeds)}":>8}  {dict(outcomes) or ""}', flush=True)


def largest():
    print(f'\n{AT_ONCE} players post the largest picture at once. The memory is the server and its worker together.')
    picture = Scene.at_random(0).draw()
    with TemporaryDirectory() as folder, Server(folder) as server:
        cookies = [server.get('/solve')[1]['set-cookie'].partition(';')[0] for _ in range(AT_ONCE)]
        post(server, save(Scene.at_random(0).draw()), cookies[0])
        print(f'{"at rest":22}{megabytes(server):6.0f} MB')
        for name, (megapixels, options) in FORMS.items():
            width = math.isqrt(megapixels * 10**6 // 2)
            data, peak, start = (
                save(picture.resize((width, 2 * width)), **options).ljust(MAX_BYTES, b'\0'),
                0,
                time.monotonic(),
            )
            with ThreadPoolExecutor(AT_ONCE) as pool:
                posts = [pool.submit(post, server, data, cookie) for cookie in cookies]
                while wait(posts, timeout=0.01).not_done:
                    peak = max(peak, megabytes(server))
            statuses = [answer.result() for answer in posts]
            print(
                f'{name:22}{peak:6.0f} MB at the peak{time.monotonic() - start:6.1f} s for all  {statuses}', flush=True
            )


def post(server, data, cookie):
    try:
        with DIRECT.open(Request(f'{server.url}/solve/screenshot', data, {'Cookie': cookie}), timeout=120) as answer:
            return answer.status
    except HTTPError as error:
        return error.code


def megabytes(server):
    """Less the pages of mapped libraries, which the processes share and Linux can drop. Only Linux reports those."""
    process = psutil.Process(server.process.pid)
    uses = [one.memory_info() for one in [process, *process.children()]]
    return sum(use.rss - use.shared for use in uses) / 2**20


if __name__ == '__main__':
    main(*[word for word in sys.argv[1:] if word != '--copies'], copies='--copies' in sys.argv)
