"""The levels and the dailies, from a seed. The result is the same on any number of cores, and after an interruption."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from hashlib import sha256
from pathlib import Path
from typing import ClassVar, NamedTuple

from engine.pipeline.design import design
from engine.pipeline.fill import Filling, fill, with_entries
from engine.pipeline.lexicon import Lexicon
from engine.pipeline.rate import arrange, grade
from engine.pipeline.vocabulary import Vocabulary
from engine.pipeline.workers import BuildError, cached_json, progress_bar, workers
from engine.words import LEVEL_COUNT, Level
from engine.words.clean import blocklist
from engine.words.pack import DAILY_COUNT

SIZES = sorted(
    ((rows, cols) for cols in range(3, 11) for rows in range(cols, min(2 * cols, 17) + 1)),
    key=lambda size: (size[0] * size[1], size),
)
COPIES = LEVEL_COUNT // len(SIZES)
WAVES = 49
"""Grids are filled in waves, and each wave shuns the words of those before it. More waves leave more cores idle."""
WEEK = (7, 5), (7, 6), (8, 6), (9, 6), (9, 7), (10, 7), (10, 8)
"""The size of the daily, from Monday to Sunday."""
WAVES_PER_WEEK = 3
REFILLS = 8


class Job(NamedTuple):
    """One level or daily to be made. `copy` tells apart the jobs of one size."""

    rows: int
    cols: int
    copy: int

    @property
    def name(self) -> str:
        return f'{self.rows}x{self.cols}-{self.copy}'


def plan(count: int = LEVEL_COUNT) -> list[list[Job]]:
    """The smallest `count` levels, in waves. No wave has two grids of nearly one size, which would come out alike."""
    jobs = [Job(rows, cols, copy) for rows, cols in SIZES for copy in range(COPIES)][:count]
    return [jobs[wave::WAVES][::-1] for wave in range(min(WAVES, count))]


def plan_dailies(count: int = DAILY_COUNT) -> list[list[Job]]:
    """The first `count` dailies, in waves. No wave has two grids of one width."""
    jobs = [Job(*WEEK[day % len(WEEK)], day // len(WEEK)) for day in range(count)]
    weeks = [jobs[monday : monday + len(WEEK)] for monday in range(0, count, len(WEEK))]
    return [week[wave::WAVES_PER_WEEK] for week in weeks for wave in range(WAVES_PER_WEEK)]


def build(vocabulary: Vocabulary, seed: str, work: Path, count: int, jobs: int | None = None) -> list[Level]:
    """Fill, cut, prove, lay out, rate and order the levels. Each finished step is kept under `work`."""
    return arrange(list(_make(plan(count), vocabulary, seed, [], work, jobs).values()))


def build_dailies(
    vocabulary: Vocabulary, seed: str, work: Path, count: int, levels: Sequence[Level], jobs: int | None = None
) -> list[Level]:
    """The dailies in the order of their days, unlike the levels and graded on the levels' scale."""
    earlier = [[entry.text for entry in level.answers] for level in levels]
    made = _make(plan_dailies(count), vocabulary, f'{seed}/daily', earlier, work, jobs)
    by_day = sorted(made, key=lambda job: (job.copy, WEEK.index((job.rows, job.cols))))
    return grade([made[job] for job in by_day], levels)


def _make(
    waves: Sequence[Sequence[Job]],
    vocabulary: Vocabulary,
    seed: str,
    earlier: Sequence[Sequence[str]],
    work: Path,
    jobs: int | None,
) -> dict[Job, Level]:
    count = sum(map(len, waves))
    folder = work / _fingerprint(vocabulary, seed, count, earlier)
    folder.mkdir(parents=True, exist_ok=True)
    uses: Counter[str] = Counter()
    grids: dict[Job, Filling] = {}
    with workers(jobs, _WorkerInputs.prepare, vocabulary, seed, earlier, folder) as run, progress_bar() as bar:
        filling, cutting = bar.add_task('Filling', total=count), bar.add_task('Cutting and laying out', total=count)
        for wave in waves:
            for job, grid in zip(wave, run(partial(_fill, dict(uses)), wave), strict=True):
                grids[job] = grid
                uses.update(grid.words)
                bar.advance(filling)
        if earlier:  # the dailies are many grids in few sizes, so they come out like each other too
            for at, job in enumerate(grids):
                before = [grid.words for grid in list(grids.values())[:at]]
                if _resembles(grids[job], before):
                    [grids[job]] = run(partial(_refill, dict(uses), before), [job])
                    uses.update(grids[job].words)
        levels = list(bar.track(run(_design, grids, [grid.letters for grid in grids.values()]), count, task_id=cutting))
    return {job: with_entries(level, vocabulary.building) for job, level in zip(grids, levels, strict=True)}


class _WorkerInputs:
    """What a worker needs for every job, sent to it once."""

    current: ClassVar['_WorkerInputs']

    def __init__(self, vocabulary: Vocabulary, seed: str, earlier: Sequence[Sequence[str]], folder: Path) -> None:
        self.vocabulary, self.seed, self.folder = vocabulary, seed, folder
        self.earlier = earlier
        """The words of each grid that the new ones must not resemble."""

    @classmethod
    def prepare(cls, vocabulary: Vocabulary, seed: str, earlier: Sequence[Sequence[str]], folder: Path) -> None:
        cls.current = cls(vocabulary, seed, earlier, folder)

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.vocabulary.building)


def _fill(uses: dict[str, int], job: Job) -> Filling:
    path = _WorkerInputs.current.folder / f'{job.name}.grid.json'
    return Filling(*cached_json(path, lambda: _new_grid(job, uses, _WorkerInputs.current.earlier)))


def _refill(uses: dict[str, int], before: Sequence[Sequence[str]], job: Job) -> Filling:
    inputs = _WorkerInputs.current
    path = inputs.folder / f'{job.name}.refill.json'
    return Filling(*cached_json(path, lambda: _new_grid(job, uses, [*inputs.earlier, *before])))


def _resembles(grid: Filling, others: Sequence[Sequence[str]]) -> bool:
    """Whether more than a third of a grid's words are in one of some other grids."""
    own = set(grid.words)
    return any(3 * len(own.intersection(words)) > len(own) for words in others)


def _new_grid(job: Job, uses: Mapping[str, int], others: Sequence[Sequence[str]]) -> Filling:
    inputs, shunned = _WorkerInputs.current, Counter(uses)
    for _ in range(REFILLS):
        grid = fill(inputs.lexicon, job.rows, job.cols, f'{inputs.seed}/{job.name}/fill', shunned)
        if not _resembles(grid, others):
            return grid
        shunned.update(grid.words)
    raise BuildError(f'every {job.rows}×{job.cols} grid that these words make is like an earlier one')


def _design(job: Job, letters: Sequence[str]) -> Level:
    inputs = _WorkerInputs.current
    path, seed = inputs.folder / f'{job.name}.level.json', f'{inputs.seed}/{job.name}/cut'
    return Level(**cached_json(path, lambda: design(letters, inputs.vocabulary.counting, seed).model_dump()))


def _fingerprint(vocabulary: Vocabulary, seed: str, count: int, earlier: Sequence[Sequence[str]]) -> str:
    """Names everything that a result depends on, so that work from another build is never taken up."""
    code = [path.read_bytes() for path in sorted(Path(__file__).parent.glob('*.py'))]
    inputs = seed, count, earlier, vocabulary.building, sorted(vocabulary.counting), blocklist(), code
    return sha256(ascii(inputs).encode()).hexdigest()[:16]
