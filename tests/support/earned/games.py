"""Both dailies, free games and word levels, and the figures that they earn."""

from collections import defaultdict

from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule

from tests.support.earned.world import DAY, World, devices, each_device, moves, pairs
from tests.support.words import put

RULES = ('classic', 'arcade', 'boxes', 'ten')
goes = st.tuples(moves, st.sampled_from(['post', 'finish', 'leave under way', 'post', 'stay away']))


def longest_streak(days):
    return max((next(n for n in range(len(days) + 1) if day + n * DAY not in days) for day in days), default=0)


class Career:
    """What one person has earned by playing."""

    def __init__(self):
        self.scores = {}
        self.under_way = defaultdict(dict)
        """For each day, the score of each ranked run that has not ended."""
        self.practised = set()
        self.bests = {}
        self.levels = {}
        self.word_dailies = {}
        """For each day that was won: the stars, and minus the moves."""

    def absorb(self, other):
        for name in ('scores', 'bests', 'levels', 'word_dailies'):
            for key, figure in getattr(other, name).items():
                keep_higher(getattr(self, name), key, figure)
        for day, runs in other.under_way.items():
            self.under_way[day] |= runs
        self.practised |= other.practised


def keep_higher(figures, key, figure):
    figures[key] = max(figure, figures.get(key, figure))


class Games(World):
    def __init__(self, database):
        self.careers = defaultdict(Career)
        super().__init__(database)

    def posted(self, person, day):
        """A hook: somebody wants to post their ranked run."""

    def linked(self, kept, absorbed):
        super().linked(kept, absorbed)
        self.careers[kept].absorb(self.careers.pop(absorbed, Career()))

    def play_for_best(self, person, run, count):
        run = self.play(run, count)
        keep_higher(self.careers[person].bests, run.game.rules, run.game.score)
        return run

    @initialize(who=each_device(goes))
    def begin_with_a_daily(self, who):
        self.play_the_daily(who, yesterdays=False)

    @rule(who=each_device(goes), yesterdays=st.booleans())
    def play_the_daily(self, who, yesterdays):
        for device, (count, then) in who.items():
            if then != 'stay away':
                self._play_daily(self.person[device], self.today - yesterdays * DAY, count, then)

    @rule(who=each_device(goes))
    def play_the_next_daily(self, who):
        self.sleep(1, unread=False)
        self.play_the_daily(who, yesterdays=False)

    @rule(before=each_device(goes), pair=pairs, after=each_device(goes), next_day=st.booleans())
    def link_between_dailies(self, before, pair, after, next_day):
        self.play_the_daily(before, yesterdays=False)
        self.stepped()
        self.link(*pair)
        self.all_holds()
        self.sleep(int(next_day), unread=False)
        self.play_the_daily(after, yesterdays=False)

    @rule(device=devices, rules=st.sampled_from(RULES), seed=st.sampled_from('ab'), count=moves, ends=st.booleans())
    def play_freely(self, device, rules, seed, count, ends):
        person, runs = self.person[device], self.services.runs
        run = runs.free(person.id, rules, seed)
        run = self.play_for_best(person, runs.again(run) if run.ended else run, count)
        if ends:
            runs.give_up(run)

    @rule(
        who=st.dictionaries(devices, st.tuples(st.booleans(), st.booleans()), min_size=1, max_size=3),
        which=st.sampled_from(['today', 'yesterday', 'level']),
    )
    def play_words(self, who, which):
        progress, day = self.services.progress, self.today - (which == 'yesterday') * DAY
        for device, (takes_hint, stops_short) in who.items():
            person = self.person[device]
            game = progress.open(person.id, 1) if which == 'level' else progress.daily(person.id, day)
            if game.solved and game.day:
                continue
            game = progress.restart(game)
            if takes_hint:
                game, _ = progress.hint(game)
            for block, home in enumerate(game.puzzle.level.homes[: -2 if stops_short else None]):
                if game.puzzle.places[block] != home:  # a hint may have put it there
                    game = put(self.services, game, block, home)
            if game.solved and game.day:
                keep_higher(self.careers[person].word_dailies, day, (game.stars, -game.moves))
            elif game.solved:
                keep_higher(self.careers[person].levels, 1, game.stars)

    def check(self):
        super().check()
        for person in self.people:
            self._check_blocks(person, self.careers[person])
            self._check_words(person, self.careers[person])

    def _play_daily(self, person, day, count, then):
        runs, career = self.services.runs, self.careers[person]
        run = runs.daily(person.id, day)
        if day in career.scores and run.id not in career.under_way[day]:
            if count == 4:
                self.play_for_best(person, runs.again(run) if run.ended else run, count)
                career.practised.add(day)
        else:
            run = self.play_for_best(person, run, count)
            career.under_way[day][run.id] = run.game.score
            if then != 'leave under way' or run.ended:
                runs.give_up(run)
                keep_higher(career.scores, day, career.under_way[day].pop(run.id))
        if then == 'post' and day in career.scores and not career.under_way[day]:
            self.posted(person, day)

    def _check_blocks(self, person, career):
        shown = self.services.players.history.summary(person.id)
        kept = [day for day in sorted({*career.scores, *shown.dailies.scores}) if not self.is_forfeit(day)]
        for day in kept:  # a day's medal follows from its score
            score = shown.dailies.scores.get(day, 0)
            self.expect_figure("a day's score", (person, day), score, career.scores.get(day, 0))
        streaks = longest_streak(set(kept)), longest_streak(career.scores)
        self.expect_figure('the longest streak', person, shown.dailies.longest_streak, *streaks)
        for rules in RULES:
            self.expect_figure('a best', (person, rules), shown.bests[rules], career.bests.get(rules, 0))
        for day in (self.today - DAY, self.today):
            if career.under_way[day]:
                run = self.services.runs.daily(person.id, day)
                goes_on = run.ranked and not run.ended and career.under_way[day].get(run.id) == run.game.score
                self.expect(goes_on, 1, 'a ranked run under way', f'{person} has {run!r}, not {career.under_way[day]}')
            elif day in career.scores and day not in career.practised:
                run = self.services.runs.daily(person.id, day)
                counts = run.ranked and run.ended and run.game.score == career.scores[day]
                self.expect(counts, 1, "the daily's page", f'{person} has {run!r}, not {career.scores[day]}')

    def _check_words(self, person, career):
        if not career.levels and not career.word_dailies:
            return
        shown = self.services.progress.overview(person.id)
        for level, stars in career.levels.items():
            self.expect_figure("a level's stars", (person, level), shown.level_stars.get(level, 0), stars)
        for day, (stars, _) in career.word_dailies.items():
            self.expect_figure("a word daily's stars", (person, day), shown.daily_stars.get(day, 0), stars)
        self.expect_figure('the longest word streak', person, shown.best_streak, longest_streak(career.word_dailies))
