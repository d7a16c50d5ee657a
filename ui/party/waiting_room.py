"""A party's page for whoever has no board in front of them: joining, the lobby, the podium and the standings."""

from collections.abc import Callable
from functools import partial

from nicegui import html, ui

from engine.party.lives import Lives
from engine.party.party import Phase
from engine.party.scene import Entrant, Scene, Who
from engine.service.parties import Parties, join_refusal
from ui import paths
from ui.language import translator_of
from ui.language.refusals import refusal_words
from ui.party.host import HostControls, part_while
from ui.party.invitation import ONLY_THIS_MACHINE, big_code, party_qr_code
from ui.party.race import HOW_TO_PLAY
from ui.party.ranking import Listed, Podium, Ranking, clock_words, isolated, ordinal
from ui.paths import Links
from ui.server.threads import in_thread
from ui.shell.form import NAME, Form
from ui.shell.frame import PageFrame
from ui.shell.phrases import counted
from ui.shell.share import ShareButton
from ui.shell.state import State, Text, View
from ui.shell.widgets import button


class ReviewLinks(View[tuple[tuple[str, int], ...]]):
    """A link to each of the player's lives, bound to their ids and scores."""

    def draw(self, shown: tuple[tuple[str, int], ...]) -> None:
        with self.clear().set_visibility(bool(shown)):
            for number, (run_id, score) in enumerate(shown, 1):
                label = f'Review life {number}: {score:,}' if len(shown) > 1 else 'Review your round'
                ui.link(label, paths.review(run_id)).classes('button').props('data-testid=review')


def _finished_lives(lives: Lives) -> tuple[tuple[str, int], ...]:
    return tuple((run.id, run.game.score) for run in lives.runs if run.stored) if lives.is_over else ()


class WaitingRoom:
    """All its parts are built once. Each shows itself to those whom it concerns."""

    def __init__(
        self, frame: PageFrame, parties: Parties, host: HostControls, scene: Scene, lives: State[Lives]
    ) -> None:
        self.showing = showing = State(scene)
        self._player = frame.player
        self._parties = parties
        self._host = host
        self._code = scene.party.code
        with html.div().classes('page narrow party-page party-waiting-room').props('tabindex=-1') as self.root:
            with html.div().classes('party-heading'):
                Text(tag='h1').bind_from(showing, self.headline)
                Text().classes('quiet').props('data-testid=status').bind_from(showing, self._status)
            part_while(self._add_join_form, showing, self._may_join)
            part_while(
                lambda: ui.link('Open or join another party', paths.PARTIES).classes('button'),
                showing,
                self._is_shut_out,
            )
            Podium().bind_from(showing, lambda scene: scene.entrants if scene.standings else ())
            part_while(host.start_button, showing, lambda scene: self._hosts(scene) and not scene.phase.is_racing)
            part_while(self._add_take_over, showing, self._may_take_over)
            with html.div().classes('party-cards'):
                part_while(partial(self._add_invitation, frame.links), showing, self._may_invite)
                part_while(self._add_settings, showing, self._hosts)
                ReviewLinks().classes('actions party-reviews').bind_from(lives, _finished_lives)
                self._add_rankings()
        self.root.props['data-phase'] = scene.phase

    def show(self, scene: Scene) -> None:
        self.showing.value = scene
        if self.root.props['data-phase'] != scene.phase:
            self.root.props['data-phase'] = scene.phase

    def headline(self, scene: Scene) -> str:
        party, seat = scene.party, scene.party.seat_of(self._player)
        if scene.phase is Phase.CLOSED:
            return 'This party has closed'
        if seat is None or seat.removed:
            return f'Party {party.code}'
        if scene.phase is Phase.LOBBY:
            return 'Your party is open' if self._hosts(scene) else f'You’re in, {isolated(seat.name)}'
        if scene.phase.is_racing:
            return f'Round {len(party.rounds)}: {clock_words(scene.seconds)}'
        own = next((entrant for entrant in scene.entrants if entrant.who == seat.number), None)
        return _result_words(own, scene) if own else f'Round {len(party.rounds)} is over'

    def _status(self, scene: Scene) -> str:
        party = scene.party
        if scene.phase is Phase.CLOSED:
            return 'Anyone can open a new one.'
        if refusal := join_refusal(party, self._player):
            return refusal_words(translator_of(self.root.client), refusal)
        if self._may_join(scene):
            return 'A round is under way. Join now and play the rest of it.' if scene.phase.is_racing else HOW_TO_PLAY
        if self._hosts(scene):
            door = 'The party is locked.' if party.locked else 'Guests can join at any time.'
            return f'{counted(len(party.players), "player")} so far. {door}'
        host = isolated(party.host_seat.name) if party.host_seat else 'a new host'
        if scene.phase is Phase.LOBBY:
            return f'{HOW_TO_PLAY} Everyone gets the same pieces. Waiting for {host} to start.'
        return f'Waiting for {host} to start the next round.'

    def _add_join_form(self) -> None:
        async def join(name: str) -> None:
            await in_thread(self._parties.join, self._player, self._code, name)

        with html.div().classes('card'):
            Form('Your name', NAME, 'Join', 'join', join).field.props('autofocus')

    def _add_take_over(self) -> None:
        with html.div().classes('card party-row'):
            ui.label('The host has been gone for a minute.')
            self._host.take_over_button()

    def _add_invitation(self, links: Links) -> None:
        address = links.public(paths.party(self._code))
        with html.div().classes('card party-invitation'):
            party_qr_code(links, self.showing.value.party)
            big_code(self._code)
            ui.label(address).classes('selectable').props('data-testid=party-link translate=no')
            if links.is_loopback:
                ui.label(ONLY_THIS_MACHINE).classes('quiet')
            ShareButton('Invite players', f'Race me at Eightfold: {address}')

    def _add_settings(self) -> None:
        with html.div().classes('card party-settings'):
            html.h2('Host')
            self._host.settings()
            with html.div().classes('actions'):
                ui.link('Open the big screen', paths.big_screen(self._code)).classes('button').props('target=_blank')
                button('Players', self._host.open_players)
                button('Close party', self._host.ask_to_end)

    def _add_rankings(self) -> None:
        def bind(ranking: Ranking, part: Callable[[Scene], tuple[Entrant, ...]]) -> None:
            ranking.classes('card')
            ranking.bind_from(self.showing, lambda scene: (Listed.all(part(scene)), self._who(scene)))

        def latest(scene: Scene) -> tuple[Entrant, ...]:
            return scene.entrants if scene.party.round and self._who(scene) is not None else ()

        bind(Ranking('Who is here', 'roster', scores=False), lambda scene: () if scene.party.round else scene.entrants)
        bind(Ranking('This round', 'places'), latest)
        bind(Ranking('All rounds', 'standings'), lambda scene: scene.standings if scene.party.rounds[1:] else ())

    def _who(self, scene: Scene) -> Who | None:
        seat = scene.party.seat_of(self._player)
        return seat.number if seat and not seat.removed else None

    def _hosts(self, scene: Scene) -> bool:
        return scene.phase is not Phase.CLOSED and scene.party.is_host(self._player)

    def _is_shut_out(self, scene: Scene) -> bool:
        return scene.phase is Phase.CLOSED or join_refusal(scene.party, self._player) is not None

    def _may_join(self, scene: Scene) -> bool:
        return self._who(scene) is None and not self._is_shut_out(scene)

    def _may_invite(self, scene: Scene) -> bool:
        return self._who(scene) is not None and scene.phase is not Phase.CLOSED

    def _may_take_over(self, scene: Scene) -> bool:
        return scene.host_is_gone and self._may_invite(scene) and not self._hosts(scene)


def _result_words(own: Entrant, scene: Scene) -> str:
    is_shared = sum(entrant.place == own.place for entrant in scene.entrants) > 1
    place = f'{"Joint " if is_shared else ""}{ordinal(own.place)} of {len(scene.entrants)}'
    return f'{place}, with {counted(own.score, "point")}'
