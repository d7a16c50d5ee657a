"""Score, best and combo badge."""

import re
from typing import NamedTuple

from nicegui import html

from engine.blocks import RULE_SETS, Game, Rules
from engine.runs.run import Run
from ui.blocks.feats import combo_of, combo_words
from ui.language import Translator
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.state import State, View, write_props
from ui.shell.widgets import replay_animation, set_flag

HOTTEST_CHAIN = 8
SEPARATOR = re.compile(r'\D+')


class Best(NamedTuple):
    """The greater of the browser's best and the store's."""

    score: int = 0
    is_this_run: bool = False


class Standing(NamedTuple):
    """What the header shows of a run. The numbers come first, so that a binding seldom has to compare games."""

    played: int
    best: int
    game: Game

    @classmethod
    def of(cls, run: Run) -> 'Standing':
        return cls(run.game.played, run.best, run.game)


def best_key(rules: Rules) -> str:
    """In `localStorage`. It is stored in players' browsers, so it can never change."""
    return f'eightfold_best_{rules}'


class Points(View[int]):
    """A score. Its text is plain digits, which programs read, so the styles draw the separators of thousands."""

    def __init__(self, test_id: str) -> None:
        super().__init__('b')
        self.props(f'data-testid={test_id} translate=no').classes('digits')
        self.shown = 0

    def draw(self, shown: int) -> None:
        self._text = str(shown)  # for readers of the page's elements; a browser draws the markup over it
        markup = SEPARATOR.sub(_open_group, self.t.number(shown))
        write_props(self, {'innerHTML': f'<span>{markup}</span>', 'data-count': shown})


def _open_group(separator: re.Match[str]) -> str:
    return f'</span><span data-separator="{separator[0]}">'


class Combo(View[Game]):
    """The badge that shows the multiplier from the second clear of a chain, and any quiet moves that it survives."""

    def __init__(self) -> None:
        super().__init__('span')
        self._drawn: tuple[int, int] | None = None
        self.classes('combo').props('data-testid=combo translate=no')

    def draw(self, shown: Game) -> None:
        combo = combo_of(shown.rule_set, shown.chain)
        before, self._drawn = self._drawn, (combo, shown.spare_moves)
        if before == self._drawn:
            return
        self.visible = combo >= 2
        if combo < 2:
            return
        self.props['textContent'] = combo_words(self.t, shown.multiplier)
        self.style['--chain'] = str(min(combo, HOTTEST_CHAIN))
        if RULE_SETS[shown.rules].spare_moves:
            self.props['data-spare'] = shown.spare_moves
            self.props['title'] = self.props['aria-description'] = _spare_words(self.t, shown.spare_moves)
        if before is None or before[0] != combo:
            replay_animation(self)


class Scores(View[Standing]):
    """The header of a run. The best follows the score live, and shows once there is another game's to beat."""

    def __init__(self, frame: PageFrame, rules: Rules) -> None:
        super().__init__()
        self.best = State(Best())
        self._frame = frame
        self._key = best_key(rules)
        self._has_read_browser = False
        self._run: Standing | None = None
        with self.classes('scores'):
            with html.div().classes('best').props('data-alone') as self._best_box:
                # Translators: Over the best score, so keep it short.
                label = html.span(self.t('Best')).classes('best-label')
                # Translators: In place of "Best" while this game holds the best score. Keep it short.
                label.props['data-leading-words'] = self.t('Your best yet')
                self._best_number = number = Points('best')
            # The browser stores the best as it draws it, which costs no message.
            number.on('vnodeUpdated', js_handler=browser.keep_highest_handler(self._key))
            with html.div().classes('score'):
                html.span(self.t('Score')).classes('unseen')
                self._score = Points('score')
                self._combo = Combo()
        frame.client.on_connect(lambda: frame.actions.run(self._read_browser))

    def draw(self, shown: Standing) -> None:
        before, self._run = self._run, shown
        self._score.shown = shown.game.score
        self._combo.draw(shown.game)  # not bound: comparing games is slow, and it skips repeats itself
        passed = 0 < self.best.value.score < shown.best and not self.best.value.is_this_run
        if passed and before and before.played + 1 == shown.played and self._has_read_browser:
            self._frame.say(self.t('New best score!'))
            self._frame.play('win', buzz=60)
            self.props['data-record'] = True
        self.raise_best(shown.best)

    def raise_best(self, score: int) -> None:
        score = max(self.best.value.score, score)
        best = Best(score, self._run is not None and 0 < self._run.best == score)
        if score and not best.is_this_run:
            set_flag(self._best_box, 'data-alone', False)
        if best == self.best.value:
            return
        self.best.value = best
        self._best_number.shown = score
        set_flag(self._best_box, 'data-leading', best.is_this_run)
        if not best.is_this_run:
            set_flag(self, 'data-record', False)

    async def _read_browser(self) -> None:
        self.raise_best(await browser.read_count(self.client, self._key))
        self._has_read_browser = True


def _spare_words(t: Translator, moves: int) -> str:
    if not moves:
        return t('Clear a line with your next move to keep the combo.')
    return t.plural(
        'You keep the combo for {count} move that clears no line.',
        'You keep the combo for {count} moves that clear no line.',
        moves,
    )
