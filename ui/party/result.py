"""What a round, or the whole party, came to for one player, in words."""

from typing import NamedTuple, Self

from engine.party.scene import Chase, Entrant, Scene
from ui.language import Translator
from ui.party.race import gap_words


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
