"""The podium, a list of players, and one player's result in words."""

from collections.abc import Sequence
from html import escape
from itertools import groupby
from typing import NamedTuple, Self

from nicegui import html, ui

from engine.party.scene import Chase, Entrant, Scene, Who
from ui.language import Translator
from ui.party.names import computer_note, name_label, name_of
from ui.party.race import gap_words
from ui.shell.state import Section, State, View, bind_prop
from ui.shell.widgets import named

NAMES_PER_STEP = 3


def podium(t: Translator, showing: State[Scene]) -> None:
    """A step for each of the first three places. Those who tie stand on one together."""

    def best(scene: Scene) -> tuple[bool, tuple[Entrant, ...]] | None:
        winners = tuple(one._replace(is_away=False) for one in scene.winners)
        return (scene.is_over, winners) if scene.standings else None  # the final podium rises anew

    steps = Section[tuple[bool, Sequence[Entrant]]](lambda shown: _add_steps(t, shown[1]), 'ol')
    bind_prop(
        steps.classes('podium').props('data-testid=podium'), 'data-final', showing, lambda scene: scene.is_over or None
    )
    named(steps.bind_from(showing, best), t('Winners'))


def _add_steps(t: Translator, best: Sequence[Entrant]) -> None:
    for place, group in groupby(best, key=lambda one: one.place):
        tied = list(group)
        shown = tied if len(tied) <= NAMES_PER_STEP else tied[: NAMES_PER_STEP - 1]
        with html.li().props(f'data-step={place}'):
            for entrant in shown:
                name_label(t, entrant).classes('podium-name')
                if entrant.simulated:
                    computer_note(t).classes('podium-note')
            if more := len(tied) - len(shown):
                ui.label(t.plural('{count} more player', '{count} more players', more)).classes('podium-note')
            with html.div().classes('podium-step'):
                html.b(t.ordinal(place))
                html.span(t.number(tied[0].score)).props('translate=no')


class Listing(NamedTuple):
    """What a ranking shows."""

    entrants: Sequence[Entrant]
    own: Who | None = None
    """Whose row stands out."""


class Ranking(View[Listing]):
    """The table is markup in one element, since sixty phones each list sixty names."""

    def __init__(self, title: str, test_id: str, *, scores: bool = True) -> None:
        super().__init__()
        t, self._has_scores = self.t, scores
        headings = [t.within('in a ranking', 'Place'), t('Name'), t('Points')] if scores else [t('Name')]
        self._head = ''.join(f'<th scope="col">{escape(heading)}</th>' for heading in headings)
        with self.classes('ranking' if scores else 'roster').props(f'data-testid={test_id}'):
            html.h2(title)
            self._table = ui.html().props('translate=no')

    def draw(self, shown: Listing) -> None:
        self.visible = bool(shown.entrants)
        rows = ''.join(self._row(entrant, is_own=entrant.who == shown.own) for entrant in shown.entrants)
        self._table.content = f'<table><thead class="unseen"><tr>{self._head}</tr></thead><tbody>{rows}</tbody></table>'

    def _row(self, entrant: Entrant, *, is_own: bool) -> str:
        t, name = self.t, self.t.name(name_of(self.t, entrant))
        if entrant.simulated:
            name = t('{name} (computer)', name=name)
        if entrant.is_away:
            name = t('{name} (away)', name=name)
        cells = f'<td>{escape(name)}</td>'
        if self._has_scores:
            cells = f'<td>{entrant.place}</td>{cells}<td>{t.number(entrant.score)}</td>'
        return f'<tr class="own">{cells}</tr>' if is_own else f'<tr>{cells}</tr>'


class RoundResult(NamedTuple):
    """Just what the result card depends on, so that other news of the party does not build it again."""

    place: int
    score: int
    title: str
    near: str
    is_host: bool

    @classmethod
    def of(cls, t: Translator, own: Entrant, scene: Scene, *, is_host: bool) -> Self:
        near = gap_words(t, Chase.of(own.who, own.score, scene.ranking))
        return cls(own.place, own.score, _place_words(t, own, scene), near, is_host)


def _place_words(t: Translator, own: Entrant, scene: Scene) -> str:
    place, total = t.ordinal(own.place), len(scene.ranking)
    if sum(entrant.place == own.place for entrant in scene.ranking) > 1:
        return t('You tied for {place} place out of {total}', place=place, total=total)
    # Translators: {place} is a place in a ranking, such as "2nd". {total} is the number of players.
    return t('You got {place} place out of {total}', place=place, total=total)
