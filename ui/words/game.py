"""A level of Word blocks on a page."""

from functools import partial

from engine.service.drop import Drop
from engine.service.progress import Attempt
from engine.service.services import Services
from engine.words import Block, Word, dictionary
from ui.play.controls import Controls
from ui.play.piece import Playable, PlayablePiece, Square, where
from ui.play.session import Session
from ui.server.threads import in_thread
from ui.shell import browser
from ui.shell.frame import Frame
from ui.shell.phrases import counted
from ui.shell.sounds import clear_sound
from ui.shell.widgets import ask, box, button, drawing, icon_button, link, named, set_flag, text
from ui.words.pictures import block_name, words_markup
from ui.words.stage import BlockView, LetterGrid, aim_camera
from ui.words.verdict import Result, Verdict

LESSON = 'Drag the blocks into the grid, so that every row and every column spells a word. Blocks never turn.'


class WordsGame:
    """One level: the grid, its blocks, and the words that they form."""

    def __init__(self, frame: Frame, services: Services, start: Attempt) -> None:
        self._level = level = start.puzzle.level
        self.frame = frame
        self._progress = services.progress
        self.session = Session(frame, services, start, lambda now: self._progress.open(now.player, level.number))
        self.state, self.change = self.session.state, self.session.change
        self._words: list[Word] = []  # the newest first
        aim_camera(level)
        with box('play words'):
            self._build_hud()
            with box('stage') as self._stage, box('scene'):
                self._letters = LetterGrid(level).bind_from(self.state, 'saved', lambda now: now.puzzle.places)
                self._blocks = [
                    BlockView(level, number).bind_from(self.state, 'saved', partial(_place_of, number))
                    for number in range(len(level.blocks))
                ]
                self._lights = drawing('', 'lights').style(f'--cols:{level.cols}')
            with box('foot'):
                self._verdict = Verdict(level.number, partial(self.change, self._restart))
                if level.number == 1:
                    lesson = text(LESSON, 'teach').props('data-testid=lesson')
                    lesson.bind_visibility_from(self.state, 'saved', lambda now: not now.stars)
                self._list = named(box('word-list').props('role=group tabindex=0 data-testid=words'), 'Words formed')
                with self._list:
                    self._fresh, self._older = text('', tag='b'), text('', tag='span')
                back = button('Put back', partial(self.change, self._put_back), 'put-back')
            self._controls = Controls(frame, self.session, self._letters, self._blocks, self._play, grab=True)
            self._controls.drawn.subscribe(self._draw_words)
            self._controls.bind_from(self.state, 'saved', playable)
            back.bind_visibility_from(self._controls.aim, 'hand', lambda hand: self._is_placed(hand.slot))

    def _build_hud(self) -> None:
        with box('hud'):
            with box('level-name', 'h1'):
                link(f'Level {self._level.number}', '/words')
            with box('count'):
                self._count = text('', tag='b').props('data-testid=count')
                text('words', tag='span')
            with box('tools'):
                self._zoom = icon_button('zoom', 'Zoom', self._toggle_zoom).props('aria-pressed=false')
                icon_button('hint', 'Hint', partial(self.change, self._hint))
                icon_button('restart', 'Restart', self._ask_to_restart)

    def _draw_words(self) -> None:
        saved = self.state.saved
        words, level = saved.puzzle.words(dictionary()), self._level
        fresh = [word for word in words if word not in self._words]
        older = [word for word in self._words if word in words]
        self._words = fresh + older
        self._count.text = f'{len(words)} / {level.target}'
        self._lights.props['innerHTML'] = words_markup(words, fresh, level.rows, level.cols)
        self._fresh.text, self._older.text = _spelled(fresh), _spelled(older)
        self._verdict.shown = Result(saved.stars, level.target - len(words)) if saved.stars else None
        set_flag(self._stage, 'data-solved', saved.solved)
        for block in self._blocks:
            set_flag(block, 'data-misplaced', False)

    async def _play(self, drop: Drop, has_landed: bool) -> None:
        self._celebrate(await in_thread(self._progress.play, self.state.saved, drop))

    def _celebrate(self, after: Attempt) -> None:
        if self.frame.client.is_deleted:
            return
        self.frame.say('')
        self.session.show(after)
        formed = self._fresh.text.split()
        news = (
            f'{"Formed " + ", ".join(formed) + ". " if formed else ""}{len(self._words)} of {self._level.target} words.'
        )
        if after.stars:
            news += f' {self._verdict.shown}: {counted(after.stars, "star")}.'
        self.frame.announce(news)
        sound = 'win' if after.solved else clear_sound(len(formed)) if formed else 'place'
        self.frame.play(sound, buzz=60 if after.solved else 15 * bool(formed))
        if after.solved:
            browser.focus(self._verdict)

    def _is_placed(self, block: int | None) -> bool:
        return block is not None and self.state.saved.puzzle.places[block] is not None

    async def _put_back(self) -> None:
        if self._controls.aim.hand.slot is not None:
            await self._controls.drop(self._controls.aim.hand.slot, None)

    async def _hint(self) -> None:
        after, hint = await in_thread(self._progress.hint, self.state.saved)
        self._celebrate(after)
        if hint.kind == 'misplaced':
            self._blocks[hint.block].props['data-misplaced'] = True
            self.frame.say(f'The marked block, at {where(after.puzzle.places[hint.block] or (0, 0))}, is misplaced.')
        if 'data-zoomed' in self._stage.props:
            browser.reveal(self._blocks[hint.block])

    async def _ask_to_restart(self) -> None:
        restart, now = partial(self.change, self._restart), self.state.saved
        if any(now.puzzle.places) and not now.solved:
            ask('Restart this level?', 'Every block goes back to its seat. Stars already won stay.', 'Restart', restart)
        else:
            await restart()

    async def _restart(self) -> None:
        self.session.show(await in_thread(self._progress.restart, self.state.saved))
        browser.focus(self._letters)

    def _toggle_zoom(self) -> None:
        zoomed = 'data-zoomed' not in self._stage.props
        self._stage.props.set_bool('data-zoomed', zoomed)
        self._zoom.props['aria-pressed'] = zoomed
        browser.reveal(self._letters)


def playable(attempt: Attempt) -> Playable:
    puzzle, level = attempt.puzzle, attempt.puzzle.level

    def piece(number: int, block: Block) -> PlayablePiece:
        place = puzzle.places[number]
        return PlayablePiece(
            key=place[0] * level.cols + place[1] if place else -1,
            name=f'Block {block_name(block)}',
            drawing=_drawing(block),
            size=(block.height, block.width),
            handle=block.handle,
            colour=level.colours[number],
            places=puzzle.legal_places(number),
            placed=place,
        )

    pieces = [] if attempt.solved else [piece(number, block) for number, block in enumerate(level.shapes)]
    return Playable(attempt.id, attempt.played, pieces)


def _place_of(block: int, attempt: Attempt) -> Square | None:
    return attempt.puzzle.places[block]


def _drawing(block: Block) -> str:
    cells = set(block.cells)
    return '/'.join(''.join('.#'[(row, col) in cells] for col in range(block.width)) for row in range(block.height))


def _spelled(words: list[Word]) -> str:
    return ' '.join(word.text for word in words)
