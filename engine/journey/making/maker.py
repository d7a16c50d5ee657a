"""Making a level from its design: change a few pieces at a time, and keep what brings it nearer its aim."""

from functools import reduce
from math import inf
from typing import NamedTuple

import numpy as np

from engine.blocks import Game, Goal, Move
from engine.blocks.deal import TRAY_SIZE
from engine.blocks.goal import CRACKED, GEM, ICE, GoalName
from engine.coach.arrays import Indices
from engine.journey.level import Level
from engine.journey.making.aims import FIRST_LESSONS, LEAST_PAR, PAR_SHARE, SPARE_PIECES, Aim, Rates
from engine.journey.making.designs import Design, DesignError
from engine.journey.making.players import CAREFUL, CARELESS, CASUAL, MOST_TRIES, NEVER, Dice, Tries, play
from engine.journey.making.trays import MOST_PIECES, Dealer, Pieces, in_trays
from engine.journey.planner import hint
from engine.journey.positions import GOALS

DEALS, ROUNDS, CHANGES = 4, 12, 10
GLANCE, STUDY = 90, 510  # tries by the casual player
ENDLESS = 9_999
SHORTEST = 6
LONGEST_STEP, QUICKEST_WIN = 9, 9  # pieces


class Draft(NamedTuple):
    """Pieces and a goal, with the par and the number of pieces that suit them best."""

    pieces: Pieces
    goal: Goal
    par: int
    dealt: int
    """How many of the pieces the level has."""
    rates: Rates
    miss: float
    stuck: Indices
    """For each casual try that had no room for a piece, the tray that held it."""
    careful: Tries


class Made(NamedTuple):
    level: Level
    rates: Rates
    miss: float


def make(seed: str, design: Design) -> Made:
    """It depends on nothing but its arguments. Raises `DesignError` if no draft can be won."""
    return _Maker(seed, design).make()


def hinted_steps(game: Game) -> list[int] | None:
    """How many pieces each step towards the goal takes a player who follows the hints. None if that player loses."""
    steps, pieces = [], 0
    while not game.over:
        before, game, pieces = game, game.play(hint(game)), pieces + 1
        if game.goal != before.goal or game.colours.count(ICE) < before.colours.count(ICE):
            steps.append(pieces)
            pieces = 0
    return steps if game.won else None


class _Maker:
    def __init__(self, seed: str, design: Design) -> None:
        self.design, self.aim = design, Aim.of(design)
        self.dice = Dice(f'{seed}/{design.number}')
        self.dealer = Dealer(design, self.dice)
        squares = ''.join(design.board)
        self.stock: dict[GoalName, int] = {'ice': squares.count(ICE) + squares.count(CRACKED)}
        if not design.gem_pieces:
            self.stock['gems'] = squares.count(GEM)

    def make(self) -> Made:
        if self.design.number <= FIRST_LESSONS and self.design.trays:
            # A first lesson gets no pieces beyond its design's, unless those are too easily lost with.
            pieces = tuple(piece for tray in self.design.trays for piece in tray)
            draft = self.measure(pieces, self.goal_for(pieces, len(pieces)), STUDY)
            if draft.miss <= 1:
                return self.finish(draft)
        deals = [self.dealer.deal(gentle=2 * self.aim.casual - 0.8) for _ in range(DEALS)]
        reached = [self.goal_for(deal, self.aim.par).parts for deal in deals]
        goal = Goal(**{name: self.most(name, max(parts[name] for parts in reached)) for name in self.design.goal})
        draft = min((self.measure(deal, goal, GLANCE) for deal in deals), key=_miss)
        studied = []
        for number in range(ROUNDS):
            for _ in range(CHANGES):
                if draft.miss > 0.7:
                    draft = min(draft, self.measure(self.changed(draft), draft.goal, GLANCE, draft.miss), key=_miss)
            if draft.miss < 3 or number == ROUNDS - 1:
                # The best of many small samples flatters, so only a new and larger one counts.
                draft = self.measure(draft.pieces, draft.goal, STUDY)
                if not self.plays_well(draft):
                    draft = draft._replace(miss=draft.miss + 3)
                studied.append(draft)
                if draft.miss <= max(1, 0.6 + number / 5):
                    break
            if not self.too_hard(draft) or (number >= 2 and draft.miss > 3):
                # The goal gives way only once changing the pieces has failed.
                length = self.aim.par + (2 - number if self.too_hard(draft) else 2)
                goal = self.goal_for(draft.pieces, max(length, SHORTEST))
                draft = min(draft, self.measure(draft.pieces, goal, GLANCE, draft.miss), key=_miss)
        return self.finish(min(studied, key=_miss))

    def most(self, name: GoalName, otherwise: int) -> int:
        """The count that the design fixes, or else all that its board holds."""
        return self.design.counts.get(name, self.stock.get(name, otherwise))

    def start(self, pieces: Pieces, goal: Goal) -> Game:
        return Game.from_level(self.design.board, in_trays(pieces), goal)

    def goal_for(self, pieces: Pieces, length: int) -> Goal:
        """What the careful player has after about so many pieces. One simulation gives every part's count."""
        most = {name: self.most(name, ENDLESS) for name in self.design.goal}
        gained = play(self.start(pieces, Goal(**most)), CAREFUL, GLANCE // 3, self.dice).gained
        counts = {}
        for name, limit in most.items():
            usual = np.sort(gained[:, GOALS.index(name)])[:, 2 * gained.shape[2] // 3]
            count = max(int(usual[length - 1]), 2)
            # To take every gem or all the ice is a clearer task than to take most, and is worth a longer level.
            if name in self.design.counts or usual[: length + 4].max() >= limit:
                count = limit
            elif name == 'score':
                step = 10 if count < 300 else 50
                count = max(count // step, 1) * step
            elif name == 'gems' and self.design.gem_pieces:
                count = max(count, ''.join(self.design.board).count(GEM) + 1)
            counts[name] = min(count, limit)
        return Goal(**counts)

    def measure(self, pieces: Pieces, goal: Goal, tries: int, to_beat: float = inf) -> Draft:
        start = self.start(pieces, goal)
        careful = play(start, CAREFUL, tries // 3, self.dice)
        casual = play(start, CASUAL, tries, self.dice)
        careful_wins, casual_wins = careful.pieces_to(goal), casual.pieces_to(goal)
        careless_wins = np.array([NEVER])
        par = int(np.sort(careful_wins)[int(PAR_SHARE * len(careful_wins))])
        if self.design.teaches:  # a lesson's three stars are for anyone who follows it
            par = max(par, int(np.sort(casual_wins)[tries // 2]))
        par = min(max(par, LEAST_PAR), MOST_PIECES - SPARE_PIECES)

        def rates(count: int) -> Rates:
            return Rates(*(float((wins <= count).mean()) for wins in (careless_wins, casual_wins, careful_wins)))

        allowed = range(par + SPARE_PIECES, min(par + self.aim.most_spare, len(pieces)) + 1)
        counts = [count for count in allowed if count % TRAY_SIZE == 0] or [len(pieces)]
        count = min(reversed(counts), key=lambda count: self.aim.miss(rates(count), par))
        if self.aim.miss(rates(count), par) < to_beat:  # the careless player can only add to a miss
            careless_wins = play(start, CARELESS, min(2 * tries, MOST_TRIES), self.dice).pieces_to(goal)
            count = min(reversed(counts), key=lambda count: self.aim.miss(rates(count), par))
        left_over = sum(1 - part / self.most(name, part) for name, part in goal.parts.items())
        miss = self.aim.miss(rates(count), par) + 1.5 * left_over
        placed = (casual.moves >= 0).sum(axis=0)
        stuck = placed[(casual_wins == NEVER) & (placed < count)] // TRAY_SIZE
        return Draft(pieces, goal, par, count, rates(count), miss, stuck, careful)

    def too_hard(self, draft: Draft) -> bool:
        return draft.rates.casual < self.aim.casual or draft.rates.careful < 0.7

    def changed(self, draft: Draft) -> Pieces:
        if not self.too_hard(draft):
            return self.dealer.varied(draft.pieces, draft.par, lean=self.dice.below(2))
        if not len(draft.stuck) or not self.dice.below(4):
            return self.dealer.varied(draft.pieces, draft.par, lean=-self.dice.below(2))
        pieces = draft.pieces
        for _ in range(1 + (draft.miss > 4)):
            pieces = self.dealer.eased(pieces, int(draft.stuck[self.dice.below(len(draft.stuck))]))
        return pieces

    def plays_well(self, draft: Draft) -> bool:
        """Whether the hints win it, with no long wait for the right piece, and not at once unless it teaches."""
        steps = hinted_steps(self.start(draft.pieces[: draft.dealt], draft.goal))
        if steps is None or max(steps) > LONGEST_STEP:
            return False
        return bool(self.design.teaches) or sum(steps) >= QUICKEST_WIN

    def finish(self, draft: Draft) -> Made:
        """The level, with the careful player's shortest win as its solution, and of those the best paid."""
        start = self.start(draft.pieces[: draft.dealt], draft.goal)
        wins = draft.careful.pieces_to(draft.goal)
        if (wins <= draft.par).mean() < PAR_SHARE:
            raise DesignError(f'level {self.design.number}: the careful player seldom wins on this board')
        lines = [draft.careful.line(index) for index in np.flatnonzero(wins == wins.min())[:20].tolist()]

        def end(line: tuple[Move, ...]) -> Game:
            return reduce(Game.play, line, start)

        solution = max(lines, key=lambda line: end(line).score)
        assert end(solution).won, 'the arrays and the game disagree'
        level = Level(
            number=self.design.number,
            board=self.design.board,
            trays=in_trays(draft.pieces[: draft.dealt]),
            goal=draft.goal,
            par=draft.par,
            solution=solution,
            teaches=self.design.teaches,
        )
        return Made(level, draft.rates, draft.miss)


def _miss(draft: Draft) -> float:
    return draft.miss
