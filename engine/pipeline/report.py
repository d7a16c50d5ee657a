"""Running the harness over a pack, and putting what it finds into words, beside the fallback dealer's figures."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field

from engine.pipeline.harness.exported import ExportedLevel
from engine.pipeline.harness.layout import SCREENS, Figures, OpeningLayout
from engine.pipeline.harness.verdict import LevelVerdict, daily_faults, judge, missing_entries, pack_faults
from engine.pipeline.workers import progress_bar, workers
from engine.words import Level

_words: set[str] = set()  # of this process: sent to a worker once, not with every level


class Export(BaseModel):
    """A pack as `eightfold pack export` prints it."""

    words: Annotated[list[str], Field(fail_fast=True)]
    levels: Annotated[list[ExportedLevel], Field(fail_fast=True, min_length=1)]
    dailies: Annotated[list[ExportedLevel], Field(fail_fast=True)] = []


class Section(NamedTuple):
    """What the harness finds in the levels, or in the dailies."""

    noun: str
    title: str
    verdicts: list[LevelVerdict]
    dealt: list[dict[str, Figures]]
    """For each level, the figures that the fallback dealer would get."""

    def table(self) -> Iterator[str]:
        yield f'{self.noun}   size  layout      kept  of bound  density  above below  left right  overlaps'
        for number, (rows, cols), layouts, *_ in self.verdicts:
            for name, (kept, share, density, sides, overlaps) in layouts.items():
                figures = f'{kept:5.3f}  {share:8.3f}  {density:7.3f} {"".join(f"{side:6}" for side in sides)}'
                yield f'{number:5}  {rows:2}×{cols:<2}  {name:9}  {figures}  {overlaps:8}'

    def summary(self) -> Iterator[str]:
        sizes, proved = {verdict.size for verdict in self.verdicts}, sum(verdict.proved for verdict in self.verdicts)
        yield f'{self.title}: {len(self.verdicts)}. Sizes: {len(sizes)}. Proved fair: {proved}.'
        yield 'mean (least)       of bound       kept           density'
        stored = [verdict.figures for verdict in self.verdicts]
        sources = {'stored': stored, 'dealer': self.dealt} if self.noun == 'level' else {'daily': stored}
        for source, levels in sources.items():
            for label, names in *((name, [name]) for name in SCREENS), ('both', list(SCREENS)):
                if found := [level[name] for level in levels for name in names if name in level]:
                    columns = zip(*[(each.share, each.kept, each.density) for each in found], strict=True)
                    yield f'{source:6} {label:10}' + ''.join(f'  {fmean(row):.3f} ({min(row):.3f})' for row in columns)

    def faults(self) -> list[str]:
        return [
            f'{self.noun} {each.number}: {rule}: {detail}' for each in self.verdicts for rule, detail in each.faults
        ]


class Report(NamedTuple):
    """What the harness finds in a pack."""

    sections: list[Section]
    faults: list[str]
    """Why the pack is refused; empty if it is not."""

    def tables(self) -> list[str]:
        return [line for section in self.sections for line in (*section.table(), '')]

    def summary(self) -> list[str]:
        return [line for section in self.sections for line in section.summary()]


def check(pack: Export, whole: bool, proofs: int | None = None, jobs: int | None = None) -> Report:
    """Judge every level and daily, and prove so many of each fair, or all. A `whole` pack has rules of its own."""
    sections = []
    with workers(jobs, _prepare, pack.words) as run, progress_bar() as bar:
        for noun, title, levels in ('level', 'Levels', pack.levels), ('daily', 'Dailies', pack.dailies):
            if levels:
                judged = run(_examine, levels, _evenly(proofs, len(levels)))
                verdicts, dealt = zip(*bar.track(judged, len(levels), description=title), strict=True)
                sections.append(Section(noun, title, list(verdicts), list(dealt)))
    overall = list(missing_entries(pack.levels, pack.dailies))
    if whole:
        overall += pack_faults(sections[0].verdicts)
    if pack.dailies:
        overall += daily_faults(pack.dailies, pack.levels, whole)
    faults = [fault for section in sections for fault in section.faults()]
    return Report(sections, faults + [f'{rule}: {detail}' for rule, detail in overall])


def _evenly(chosen: int | None, count: int) -> list[bool]:
    """True for so many of `count`, evenly spaced, or for all."""
    chosen = count if chosen is None else chosen
    return [(index + 1) * chosen // count > index * chosen // count for index in range(count)]


def describe_words(levels: Sequence[Level]) -> Iterator[str]:
    """How long the words that make up the grids are, and how often they come again."""
    uses = Counter(word.text for level in levels for word in level.answers)
    lengths, total = Counter(map(len, uses.elements())), uses.total()
    word, most = uses.most_common(1)[0]
    yield f'Words: {total:,}, of which {len(uses):,} differ. The commonest, "{word}", is in {most} of the grids.'
    shares = ', '.join(f'{length}: {lengths[length] / total:.1%}' for length in sorted(lengths))
    yield f'Mean length {fmean(lengths.elements()):.2f}; {shares}.'


def _prepare(words: Sequence[str]) -> None:
    _words.clear()
    _words.update(words)


def _examine(level: ExportedLevel, prove: bool) -> tuple[LevelVerdict, dict[str, Figures]]:
    verdict = judge(level, _words, prove)
    if not verdict.figures or len(level.blocks) < 4:  # too broken to deal, and the verdict says how
        return verdict, {}
    dealt = Level(number=1, target=1, **level.model_dump(include={'letters', 'blocks'}))
    return verdict, {name: OpeningLayout(level, origins).figures(name) for name, origins in dealt.layouts.items()}
