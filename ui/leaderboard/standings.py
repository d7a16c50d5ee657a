"""The top of a day's table, the player's place, and the histogram."""

from engine.service.standings import Entry, Standings
from ui.shell.phrases import counted
from ui.shell.widgets import box, drawing, link, named, text


def draw_standings(standings: Standings, mine: Entry | None) -> None:
    if not standings.entries:
        text('Nobody has posted a score.', 'quiet')
        return
    if mine:
        place = standings.place(mine.score)
        alone = place.entries == 1
        text('You are the first to post.' if alone else f'{place}, top {place.top_percent}%', 'place')
    with box('entries', 'ol').props('role=list'):
        top = standings.top[:10]
        for entry in top if mine in (None, *top) else [*top, mine]:
            assert entry is not None
            _line(entry, standings.place(entry.score).rank, is_mine=entry == mine)
    if standings.entries > 1:
        _histogram(standings, mine)


def _line(entry: Entry, rank: int, *, is_mine: bool) -> None:
    with box(tag='li'), link('', f'/replay/{entry.run}', 'mine' if is_mine else ''):
        text(f'{rank:,}', 'rank', 'span')
        text(entry.name, tag='bdi')  # a right-to-left name must not reorder the line
        if is_mine:
            text('you', 'badge', 'span')
        text(f'{entry.score:,}', tag='b')


def _histogram(standings: Standings, mine: Entry | None) -> None:
    counts, width = standings.histogram, standings.bar_width
    own = standings.scale.bar_of(mine.score) if mine else None
    bars = ''.join(
        f'<i style="--tall:{count / max(counts):.3f}"{" data-mine" if bar == own else ""}></i>'
        for bar, count in enumerate(counts)
    )
    spread = ', '.join(f'{count:,} from {bar * width:,}' for bar, count in enumerate(counts) if count)
    named(drawing(bars, 'histogram').props('role=img'), f'Scores: {spread}')
    with box('axis quiet'):
        text('0', tag='span')
        text(counted(standings.entries, 'score'), tag='span')
        text(f'{(len(counts) - 1) * width:,}+', tag='span')
