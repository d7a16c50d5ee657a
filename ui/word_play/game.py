"""A level or a daily of Word blocks on a page."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from nicegui import html, ui

from engine.runs.drop import Drop
from engine.services import Services
from engine.word_play.game import WordGame
from engine.words import Word
from ui import paths
from ui.language import Translator
from ui.play.controls import Controls
from ui.play.piece import Square, where
from ui.play.session import Session
from ui.server.runtime.threads import in_thread
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.sheets import ask
from ui.shell.sounds import clear_sound
from ui.shell.state import OnChange, Section, State, Text, bind_prop, bind_visibility, whole
from ui.shell.widgets import button, icon_button, named
from ui.today.stories import moves_and_hints
from ui.word_play.hints import ask_before_hint, block_words, clue_words, hint_note, lesson
from ui.word_play.overlays import FullEntries, Lights, Ring, bars, stripes
from ui.word_play.reading import WordButtons, say_puzzles_are_english, show_definition, words_in
from ui.word_play.result import headline, show_result, stars_words
from ui.word_play.stage import BlockState, BlockView, HeldBlock, LetterGrid, aim_camera, playable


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
        self._services = services
        self._t = frame.t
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
        self._controls.bind_from(self._state, partial(playable, frame.t))
        self._controls.drawn.subscribe(self._forget_word)
        held.bind_from(self._controls.aim, lambda hand: hand.slot)
        bind_visibility(self._put_back_button, self._controls.aim, lambda hand: self._is_placed(hand.slot))

    def _build_hud(self, start: WordGame) -> None:
        t, state = self._t, self._state
        name = t.short_day(start.day, weekday=True) if start.day else t('Level {number}', number=self._level.number)
        with html.div().classes('hud'):
            with html.div().classes('level-name'):
                with html.h1():
                    ui.link(name, paths.WORDS)
                if start.day:
                    Text(tag='small').props('data-testid=effort').bind_from(state, partial(moves_and_hints, t))
            with html.div().classes('count'):
                # Translators: A small button. It takes the chosen block off the grid. Keep it to about eight letters.
                self._put_back_button = button(t('Put back'), partial(self._change, self._put_back)).classes('put-back')
                Text(tag='b').props('translate=no dir=ltr data-testid=count').bind_from(state, _words_made)
                Text(tag='small').props('data-testid=bonus').bind_from(state, partial(_bonus_words, t))
            with html.div().classes('tools'):
                zoom = icon_button('zoom', t('Zoom'), self._toggle_zoom)
                bind_prop(zoom, 'aria-pressed', self._options, lambda options: options.zoomed)
                icon_button('hint', t('Hint'), self._ask_for_hint)
                icon_button('restart', t('Restart'), self._ask_to_restart)

    def _build_stage(self) -> None:
        state, level = self._state, self._level
        stage = bind_prop(html.div().classes('stage'), 'data-zoomed', self._options, lambda now: now.zoomed or None)
        with stage, html.div().classes('scene').props('translate=no').style(f'--cols:{level.cols}'):
            self._letters = LetterGrid(self._t, level).bind_from(state, lambda now: now.puzzle.places)
            self._blocks = [
                BlockView(level, number).bind_from(state, partial(BlockState.of, number))
                for number in range(len(level.blocks))
            ]
            Lights(level).bind_from(state, FullEntries.of)
            bars(level)
            stripes()
            Ring(level, 'clued').bind_from(state, _clued_squares)
            Ring(level, 'found').bind_from(self._options, lambda now: now.word.squares if now.word else ())

    def _build_foot(self, start: WordGame) -> None:
        t, state = self._t, self._state
        play_again = partial(self._change, self._restart)
        self._result = Section(partial(show_result, self._frame, self._services, play_again, self._move_on), 'section')
        named(self._result.classes('grid-result').props('tabindex=-1 data-testid=verdict'), t('Result'))
        self._result.bind_from(state, lambda now: now if now.stars else None)
        with html.div().classes('notes'):
            self._definition = Section(partial(show_definition, t)).classes('note definition')
            self._definition.props('data-testid=definition').bind_from(self._options, lambda now: now.word)
            html.p(t('Choose a word to see what it means.')).classes('note quiet look-up')
            hint_note(t, state)
            say_puzzles_are_english(t)
            lesson(t, state, start)
            words = html.div(role='group').classes('word-list').props('tabindex=0 data-own-keys data-testid=words')
            with named(words.props('translate=no'), t('Words that you have made')):
                WordButtons('made', self._look_up).bind_from(state, lambda now: words_in(now.puzzle).made)
                bonus = WordButtons('bonus', self._look_up).bind_from(state, lambda now: words_in(now.puzzle).bonus)
                # Translators: It comes before a list of extra words.
                bonus.props['data-label'] = t('Bonus:')

    async def _play(self, drop: Drop, has_landed: bool) -> None:
        before = self.session.saved
        after = await in_thread(self._progress.play, before, drop)
        self._show_move(before, after, has_sounded=has_landed and drop.row is not None)

    def _show_move(self, before: WordGame, after: WordGame, *, has_sounded: bool = False, preface: str = '') -> None:
        self._frame.say('')
        self.session.show(after)
        made_before = words_in(before.puzzle).made
        formed = [word for word in words_in(after.puzzle).made if word not in made_before]
        self._frame.announce(self._t.sentences(preface, _describe_move(self._t, after, formed)))
        if after.solved:
            self._options.value = self._options.value._replace(zoomed=False)  # so that the whole grid is seen to be won
            self._frame.play('win', buzz=60)
            browser.focus(self._result)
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
            ask_before_hint(self._t, hint)

    async def _hint(self) -> None:
        before = self.session.saved
        after, kind = await in_thread(self._progress.hint, before)
        self._forget_word()
        if kind == 'clue' and (clue := after.clue):
            self._show_move(before, after, preface=clue_words(self._t, clue))
            self._reveal(self._letters.squares[clue.squares[len(clue.squares) // 2]])
        elif after.marks.block is not None:
            self._show_move(before, after, preface=block_words(self._t, after))
            self._reveal(self._blocks[after.marks.block])
            if after is before:
                self._frame.say(self._t('Move the striped block first.'))

    async def _ask_to_restart(self) -> None:
        t, restart, now = self._t, partial(self._change, self._restart), self.session.saved
        if now.solved or not any(now.puzzle.places):
            await restart()
            return
        detail = t.sentences(
            t('All the blocks will come off the grid.'),
            t('Your moves still count.') if now.day else '',
            t('Your hints still count.') if now.puzzle.hints else '',
            t('You keep the stars that you have won.') if now.best_stars else '',
        )
        ask(t('Restart this puzzle?'), detail, t('Restart'), restart, no=t('Keep playing'))

    async def _restart(self) -> None:
        self.session.show(await in_thread(self._progress.restart, self.session.saved))
        browser.focus(self._letters)

    async def _move_on(self) -> None:
        """A level leads to the one after it, and a daily to where the player left the levels."""
        frame, number = self._frame, self._level.number + 1
        if self.session.saved.day:
            number = (await in_thread(self._progress.overview, frame.player)).next_level
        game = await in_thread(self._progress.open, frame.player, number)
        await frame.move_on(paths.level(number), partial(show_level, frame, self._services, game))

    def _look_up(self, word: Word) -> None:
        self._options.value = self._options.value._replace(word=None if self._options.value.word == word else word)
        if self._options.value.word:
            self._reveal(self._letters.squares[word.squares[len(word.text) // 2]])
            browser.reveal(self._definition, 'nearest')
            self._frame.announce(_describe_word(self._t, word))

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


def show_level(frame: PageFrame, services: Services, game: WordGame) -> None:
    frame.set_title(frame.t('Word blocks, level {number}', number=game.puzzle.level.number))
    WordsPage(frame, services, game)


def _words_made(game: WordGame) -> str:
    return f'{len(words_in(game.puzzle).made)} / {len(game.puzzle.level.entries)}'


def _bonus_words(t: Translator, game: WordGame) -> str:
    if bonus := len(words_in(game.puzzle).bonus):
        # Translators: A count of extra words. There is space for about twelve letters.
        return t.plural('+{count} bonus', '+{count} bonus', bonus)
    # Translators: It stands under a count such as "3 / 6".
    return t('words')


def _describe_move(t: Translator, game: WordGame, formed: Sequence[Word]) -> str:
    made, entries = len(words_in(game.puzzle).made), len(game.puzzle.level.entries)
    return t.sentences(
        t('You made {words}.', words=t.join(t.name(word.text) for word in formed)) if formed else '',
        t.plural('{made} of {count} word.', '{made} of {count} words.', entries, made=made),
        headline(t, game) if game.stars else '',
        stars_words(t, game.stars) if game.stars else '',
    )


def _describe_word(t: Translator, word: Word) -> str:
    if word.down:
        return t('“{word}” goes down from {square}.', word=t.name(word.text), square=where(t, word.squares[0]))
    return t('“{word}” goes across from {square}.', word=t.name(word.text), square=where(t, word.squares[0]))


def _clued_squares(game: WordGame) -> tuple[Square, ...]:
    return game.clue.squares if game.clue and not game.solved else ()
