"""A level or a daily of Word blocks on a page."""

from functools import partial
from typing import NamedTuple

from nicegui import html, ui

from engine.service.drop import Drop
from engine.service.services import Services
from engine.service.word_game import WordGame
from engine.words import Word
from ui import paths
from ui.language import ENGLISH
from ui.play.controls import Controls
from ui.play.piece import Square, where
from ui.play.session import Session
from ui.server.threads import in_thread
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.phrases import counted
from ui.shell.sheets import ask
from ui.shell.sounds import clear_sound
from ui.shell.state import OnChange, State, Text, bind_prop, bind_visibility, whole
from ui.shell.widgets import button, icon_button, named
from ui.words.hints import PRICE, Advice, HintNote
from ui.words.lesson import lesson
from ui.words.overlays import FullEntries, Lights, Ring, bars
from ui.words.reading import read
from ui.words.stage import BlockState, BlockView, HeldBlock, LetterGrid, aim_camera, playable
from ui.words.verdict import GridVerdict, headline, moves_and_hints
from ui.words.word_list import Definition, WordButtons


class ViewOptions(NamedTuple):
    """What this tab is looking at. None of it is stored."""

    zoomed: bool = False
    word: Word | None = None
    """The one that was tapped in the list."""


class WordsPage:
    """One puzzle: the grid, its blocks, and the words that they form."""

    def __init__(self, frame: PageFrame, services: Services, start: WordGame) -> None:
        self._level = start.puzzle.level
        self._frame = frame
        self._progress = services.progress
        self.session = Session(frame, services, start, self._progress.reload)
        self._state, self._change = self.session.state, self.session.change
        self._options = State(ViewOptions())
        aim_camera(self._level)
        with bind_prop(html.div().classes('play words'), 'data-solved', self._state, lambda now: now.solved or None):
            self._build_hud(start)
            self._build_stage()
            held = HeldBlock(self._level)
            with html.div().classes('foot') as self.foot:
                self._build_foot(start)
            self._controls = Controls(frame, self.session, self._letters, self._blocks, self._play, grab=True)
            OnChange(self._follow_cursor).bind_from(self._controls.aim, whole)
        self._controls.bind_from(self._state, playable)
        self._controls.drawn.subscribe(self._forget_word)
        held.bind_from(self._controls.aim, lambda hand: hand.slot)
        bind_visibility(self._put_back_button, self._controls.aim, lambda hand: self._is_placed(hand.slot))

    def _build_hud(self, start: WordGame) -> None:
        state, entries = self._state, len(self._level.entries)
        with html.div().classes('hud'):
            with html.div().classes('level-name'):
                with html.h1():
                    name = f'{start.day:%a} {start.day.day} {start.day:%b}' if start.day else f'Level {start.key}'
                    ui.link(name, paths.WORDS)
                if start.day:
                    Text(tag='small').props('translate=no data-testid=effort').bind_from(state, moves_and_hints)
            with html.div().classes('count'):
                self._put_back_button = button('Put back', partial(self._change, self._put_back)).classes('put-back')
                count = Text(tag='b').props('translate=no data-testid=count')
                count.bind_from(state, lambda now: f'{len(read(now).made)} / {entries}')
                bonus = Text(tag='small').props('translate=no data-testid=bonus')
                bonus.bind_from(state, _bonus_words)
            with html.div().classes('tools'):
                zoom = icon_button('zoom', 'Zoom', self._toggle_zoom)
                bind_prop(zoom, 'aria-pressed', self._options, lambda options: options.zoomed)
                icon_button('hint', 'Hint', self._ask_for_hint)
                icon_button('restart', 'Restart', self._ask_to_restart)

    def _build_stage(self) -> None:
        state, level = self._state, self._level
        stage = bind_prop(html.div().classes('stage'), 'data-zoomed', self._options, lambda now: now.zoomed or None)
        with stage, html.div().classes('scene').props('translate=no').style(f'--cols:{level.cols}'):
            self._letters = LetterGrid(level).bind_from(state, lambda now: now.puzzle.places)
            self._blocks = [
                BlockView(level, number).bind_from(state, partial(BlockState.of, number))
                for number in range(len(level.blocks))
            ]
            Lights(level).bind_from(state, FullEntries.of)
            bars(level)
            Ring(level, 'clued').bind_from(state, _clued_squares)
            Ring(level, 'found').bind_from(self._options, lambda now: now.word.squares if now.word else ())

    def _build_foot(self, start: WordGame) -> None:
        state = self._state
        self._verdict = GridVerdict(self._frame.links, partial(self._change, self._restart))
        self._verdict.bind_from(state, lambda now: now if now.stars else None)
        with html.div().classes('notes'):
            Definition().bind_from(self._options, lambda now: now.word)
            HintNote().bind_from(state, Advice.of)
            lesson(state, start)
            words = (
                html.div()
                .classes('word-list')
                .props('role=group tabindex=0 translate=no data-own-keys data-testid=words')
            )
            with named(words, 'Words formed'):
                WordButtons('made', self._look_up).bind_from(state, lambda now: read(now).made)
                WordButtons('bonus', self._look_up).bind_from(state, lambda now: read(now).bonus)

    async def _play(self, drop: Drop, has_landed: bool) -> None:
        before = self.session.saved
        after = await in_thread(self._progress.play, before, drop)
        self._show_move(before, after, has_sounded=has_landed and drop.row is not None)

    def _show_move(self, before: WordGame, after: WordGame, *, has_sounded: bool = False, preface: str = '') -> None:
        self._frame.say('')
        self.session.show(after)
        made = read(after).made
        formed = [word.text for word in made if word not in read(before).made]
        news = [preface, f'Formed {", ".join(formed)}.' if formed else '']
        news.append(f'{len(made)} of {len(self._level.entries)} words.')
        if after.stars:
            news.append(f'{headline(after)}: {counted(after.stars, "star")}.')
        self._frame.announce(' '.join(filter(None, news)))
        if after.solved:
            self._options.value = self._options.value._replace(zoomed=False)  # so that the whole grid is seen to be won
            self._frame.play('win', buzz=60)
            browser.focus(self._verdict)
        elif formed:
            self._frame.play(clear_sound(len(formed)), buzz=15)
        elif not has_sounded:
            self._frame.play('place')

    def _is_placed(self, block: int | None) -> bool:
        return block is not None and self.session.saved.puzzle.places[block] is not None

    async def _put_back(self) -> None:
        if self._controls.aim.value.slot is not None:
            await self._controls.drop(self._controls.aim.value.slot, None)

    async def _ask_for_hint(self) -> None:
        hint, now = partial(self._change, self._hint), self.session.saved
        if now.puzzle.hints or now.solved:
            await hint()
        else:
            ask('Take a hint?', PRICE, 'Give me a clue', hint, no='Keep playing')

    async def _hint(self) -> None:
        before = self.session.saved
        after, kind = await in_thread(self._progress.hint, before)
        advice = Advice.of(after)
        self._forget_word()
        if kind == 'clue' and after.clue:
            start = after.clue.squares[0]
            direction = 'across' if after.clue.squares[1][0] == start[0] else 'down'
            self._show_move(
                before,
                after,
                preface=f'Clue, {direction} from {where(ENGLISH, start)}, {advice.length} letters: {advice.clue}.',
            )
            self._reveal(self._letters.squares[after.clue.squares[len(after.clue.squares) // 2]])
        elif after.marks.block is not None:
            self._show_move(before, after, preface=advice.block)
            self._reveal(self._blocks[after.marks.block])
            if after is before:
                self._frame.say('Move the red block first.')

    async def _ask_to_restart(self) -> None:
        restart, now = partial(self._change, self._restart), self.session.saved
        if now.solved or not any(now.puzzle.places):
            await restart()
        elif now.day:
            ask(
                'Clear the grid?',
                'Every block goes back to its seat. Moves and hints still count.',
                'Clear',
                restart,
                no='Keep playing',
            )
        else:
            ask(
                'Restart this level?',
                'Every block goes back to its seat. Stars already won stay.',
                'Restart',
                restart,
                no='Keep playing',
            )

    async def _restart(self) -> None:
        self.session.show(await in_thread(self._progress.restart, self.session.saved))
        browser.focus(self._letters)

    def _look_up(self, word: Word) -> None:
        self._options.value = self._options.value._replace(word=None if self._options.value.word == word else word)
        if self._options.value.word:
            self._reveal(self._letters.squares[word.squares[len(word.text) // 2]])
            self._frame.announce(
                f'{word.text}, {"down" if word.down else "across"} from {where(ENGLISH, word.squares[0])}.'
            )

    def _forget_word(self) -> None:
        self._options.value = self._options.value._replace(word=None)

    def _toggle_zoom(self) -> None:
        """Zoom in on letters: the selected block, or else one on the grid, or else the first loose one."""
        self._options.value = self._options.value._replace(zoomed=not self._options.value.zoomed)
        slot = self._controls.aim.value.slot
        if slot is None:
            slot = next((block for block in range(len(self._blocks)) if self._is_placed(block)), 0)
        self._reveal(self._blocks[slot])

    def _follow_cursor(self) -> None:
        if (hand := self._controls.aim.value).aiming:
            self._reveal(self._letters.squares[hand.cursor])

    def _reveal(self, element: ui.element) -> None:
        if self._options.value.zoomed:
            browser.reveal(element)


def _bonus_words(attempt: WordGame) -> str:
    bonus = len(read(attempt).bonus)
    return f'+{bonus} bonus' if bonus else 'words'


def _clued_squares(attempt: WordGame) -> tuple[Square, ...]:
    return attempt.clue.squares if attempt.clue and not attempt.solved else ()
