"""What a party looks like at one moment, worked out from what is stored and the clock."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from engine.party.lives import Lives
from engine.party.rivals import RIVALS, RoundScore, Timeline
from engine.party.rules import FOUNDER, Party, Phase, Seat

Who = int | str
"""A seat's number, or a rival's strength."""


class Entrant(NamedTuple):
    """A person or a rival in a ranking."""

    who: Who
    name: str
    """A rival’s is a fixed English key. Each page words it in its own language."""
    place: int
    round_score: RoundScore
    is_away: bool = False

    @property
    def score(self) -> int:
        return self.round_score.score

    @property
    def simulated(self) -> bool:
        return self.who in RIVALS


class ResultLine(NamedTuple):
    """An entrant in the standings, and their points in each round."""

    entrant: Entrant
    rounds: list[int]


class Scene(NamedTuple):
    """All that the pages of a party show."""

    party: Party
    phase: Phase
    seconds: int
    """Left of the countdown, or of the round."""
    entrants: tuple[Entrant, ...]
    """Of the latest round, in rank order. In the lobby, in the order of arrival."""
    standings: tuple[Entrant, ...]
    """By points over all the rounds. Empty unless the latest has ended."""
    host_is_gone: bool
    away: frozenset[int]
    is_over: bool
    last_game: tuple[Entrant, ...] = ()
    """The standings of the game before this one. Empty during a round."""

    @property
    def ranking(self) -> tuple[Entrant, ...]:
        """What the podium is of: the latest round, and once the party is over, all of them."""
        return self.standings if self.is_over and self.standings else self.entrants

    @property
    def winners(self) -> tuple[Entrant, ...]:
        """Who stands on the podium. Every move scores, so somebody with no points has not played."""
        return tuple(one for one in self.ranking if one.place <= 3 and one.score)


class Snapshot(NamedTuple):
    """What the store held of a party when it was read."""

    party: Party
    round_scores: Mapping[int, RoundScore]
    """In the latest round, by seat. A seat that has made no move is left out."""
    rivals: Mapping[str, Timeline]
    earlier: Mapping[Who, int]
    """Points in the rounds before the latest."""
    last_game: Mapping[Who, int] = {}
    """Points in the game before this one."""

    def with_move(self, lives: Lives) -> 'Snapshot':
        """With a committed move, as a read would find it. It is the same object if the move is old, or cannot count."""
        seat, after = self.party.seat_of(lives.player), lives.round_score
        if seat is None or lives.round != self.party.round:
            return self
        if after.score <= self.round_scores.get(seat.number, RoundScore()).score:  # every move scores
            return self
        return self._replace(round_scores={**self.round_scores, seat.number: after})

    def scene(self, now: float) -> Scene:
        party, last = self.party, self.party.round
        seconds = 0
        standings: tuple[Entrant, ...] = ()
        if last is None:
            waiting: list[Who] = [*(seat.number for seat in party.players), *party.rivals]
            entrants = self._ranked(dict.fromkeys(waiting, RoundScore()))
        elif now < last.closes:
            seconds = ceil((last.opens if now < last.opens else last.closes) - now)
            entrants = self._ranked(self._round_scores(now, last.closes))
        else:
            entrants = self._ranked(self._round_scores(last.closes, last.closes))
            standings = self.standings(entrants)
        away, is_over = party.away(now), party.is_over(now)
        if away and not is_over:
            entrants = tuple(one._replace(is_away=True) if one.who in away else one for one in entrants)
        phase = party.phase(now)
        last_game = () if phase.is_racing else self._last_standings()
        return Scene(party, phase, seconds, entrants, standings, party.host_is_gone(now), away, is_over, last_game)

    def _last_standings(self) -> tuple[Entrant, ...]:
        """Somebody who has been removed since is not shown, but nobody moves up."""
        if not self.party.earlier_games:
            return ()
        then = self._replace(party=self.party.as_ranked_in(self.party.earlier_games[-1]))
        removed = {seat.number for seat in self.party.seats if seat.removed}
        ranked = then._ranked({who: RoundScore(score) for who, score in self.last_game.items()})
        return tuple(one for one in ranked if one.who not in removed)

    def _round_scores(self, now: float, closes: float) -> dict[Who, RoundScore]:
        round_scores: dict[Who, RoundScore] = {
            seat.number: self.round_scores.get(seat.number, RoundScore()).at(now)
            for seat in self.party.seats
            if seat.number in self.round_scores
            or (seat.plays and seat.is_in and seat.joined < closes and (now < closes or not self._hosts(seat)))
        }
        return round_scores | {strength: timeline.at(now).at(now) for strength, timeline in self.rivals.items()}

    def standings(self, latest: Iterable[Entrant]) -> tuple[Entrant, ...]:
        totals = Counter[Who]({seat.number: 0 for seat in self.party.players if not self._hosts(seat)})
        totals.update(self.earlier)
        totals.update({entrant.who: entrant.score for entrant in latest})
        return self._ranked({who: RoundScore(score) for who, score in totals.items()})

    def result_lines(self, by_round: Sequence[Counter[Who]], joined_before: float) -> list[ResultLine]:
        """Whoever has points but is off the podium is listed too, and takes no place from anybody else."""
        present = (seat for seat in self.party.players if seat.joined < joined_before and not self._hosts(seat))
        totals = Counter[Who]({seat.number: 0 for seat in present})
        for points in by_round:
            totals.update(points)
        ranked = self._ranked({who: RoundScore(score) for who, score in totals.items()})
        others = [
            Entrant(seat.number, seat.name, 1 + sum(one.score > score for one in ranked), RoundScore(score))
            for seat in self.party.seats
            if (score := totals[seat.number]) and not seat.is_ranked
        ]
        listed = sorted([*ranked, *others], key=lambda one: -one.score)
        return [ResultLine(one, [points[one.who] for points in by_round]) for one in listed]

    def _hosts(self, seat: Seat) -> bool:
        """A host who has made no move was only running the screen, whatever they chose, and is in no result."""
        return seat.number in {self.party.host, FOUNDER}

    def _ranked(self, round_scores: Mapping[Who, RoundScore]) -> tuple[Entrant, ...]:
        """Ties share a place, and stand in the order of arrival."""
        names: dict[Who, str] = {seat.number: seat.name for seat in self.party.seats if seat.is_ranked}
        names |= {strength: rival.name for strength, rival in RIVALS.items()}
        entrants: list[Entrant] = []
        for who in sorted((who for who in names if who in round_scores), key=lambda who: -round_scores[who].score):
            is_tied = entrants and entrants[-1].score == round_scores[who].score
            place = entrants[-1].place if is_tied else len(entrants) + 1
            entrants.append(Entrant(who, names[who], place, round_scores[who]))
        return tuple(entrants)


class Chase(NamedTuple):
    """Where one player stands in a round, and who is next to them."""

    place: int
    entrants: int
    neighbour: Entrant | None
    """The nearest player ahead; for a leader, the nearest other. None for somebody who plays alone."""
    lead: int
    """Points over that player: negative for anybody but a leader."""

    @classmethod
    def of(cls, who: Who, score: int, entrants: Iterable[Entrant]) -> 'Chase':
        """`score` is the player's own, which their page knows before the ranking does."""
        others = [entrant for entrant in entrants if entrant.who != who]
        ahead = [other for other in others if other.score > score]
        if not others:
            return cls(1, 1, None, 0)
        neighbour = ahead[-1] if ahead else others[0]
        return cls(len(ahead) + 1, len(others) + 1, neighbour, score - neighbour.score)
