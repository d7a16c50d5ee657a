"""A party's page for whoever has no board in front of them: joining, the lobby, the podium and the standings."""

from collections.abc import Callable
from functools import partial

from nicegui import html, ui

from engine.party.hosting import closed_refusal
from engine.party.lives import Lives
from engine.party.rules import Party, Phase
from engine.party.scene import Entrant, Scene, Who
from engine.party.service import Parties, join_refusal
from engine.players.names import clean_name
from engine.refusals import Refusal, RefusedError
from engine.runs.run import Run
from ui import paths
from ui.language.refusals import refusal_words
from ui.party.clock import Clock, time_in_round
from ui.party.entrance import ONLY_THIS_MACHINE, big_code, party_qr_code, race_alone
from ui.party.host import HostControls, part_while
from ui.party.race import HOW_TO_PLAY, round_words
from ui.party.ranking import Listing, Ranking, RoundResult, podium
from ui.server.runtime.threads import in_thread
from ui.shell.frame import PageFrame
from ui.shell.names import name_form, shown_name
from ui.shell.result import ResultCard
from ui.shell.share import ShareButton
from ui.shell.sheets import ask, sheet
from ui.shell.state import Section, State, Text, bind_visibility
from ui.shell.widgets import button


class WaitingRoom:
    """Each part has a condition, and is built only for the viewers who meet it."""

    def __init__(
        self, frame: PageFrame, parties: Parties, host: HostControls, scene: Scene, lives: State[Lives], name: str
    ) -> None:
        self._name = name
        self._showing = showing = State(scene)
        self._frame = frame
        self._t = t = frame.t
        self._player = frame.player
        self._parties = parties
        self._host = host
        self._code = scene.party.code
        with html.div().classes('page narrow party-page party-waiting-room').props('tabindex=-1') as self.root:
            with html.div().classes('party-heading'):
                Text(tag='h1').bind_from(showing, self._heading)
                self._clock = Clock()
                own_name = Text().props('data-testid=your-name').bind_from(showing, self._own_name)
                bind_visibility(own_name, showing, self._is_among_people)
                Text().classes('quiet').props('data-testid=status').bind_from(showing, self._status)
            part_while(self._add_join_form, showing, self._may_join)
            part_while(self._add_way_out, showing, lambda scene: self._is_shut_out(scene) and not host.is_alone(scene))
            Section(partial(self._add_result, lives)).bind_from(showing, self._result)
            part_while(self._add_ways_on, showing, lambda scene: host.is_alone(scene) and not self._result(scene))
            podium(t, showing)
            part_while(host.start_button, showing, self._starts_without_result)
            part_while(host.end_round_button, showing, lambda scene: host.may_end_round(scene) and self._watches(scene))
            part_while(self._add_take_over, showing, host.may_take_over)
            part_while(self._add_practice, showing, self._waits_in_lobby)
            with html.div().classes('party-cards'):
                part_while(self._add_invitation, showing, self._may_invite)
                part_while(self._add_settings, showing, host.is_in_charge)
                part_while(self._add_big_screen, showing, self._stands_in)
                self._add_rankings()
            with html.div().classes('actions'):
                part_while(host.results_link, showing, host.has_results)
                part_while(host.earlier_games_button, showing, host.has_earlier_games)
                part_while(host.reopen_button, showing, host.may_reopen)
                part_while(host.step_off_button, showing, host.may_step_off)
                part_while(self._add_renaming, showing, self._may_rename)
                part_while(self._add_leaving, showing, self._may_leave)
        self.root.props['data-phase'] = scene.phase
        host.page = self.root

    def show(self, scene: Scene, now: float) -> None:
        self._showing.value = scene
        self._clock.shown = time_in_round(scene, now)
        if self.root.props['data-phase'] != scene.phase:
            self.root.props['data-phase'] = scene.phase

    def headline(self, scene: Scene) -> str:
        result = self._result(scene)
        return result.title if result else self._heading(scene)

    def _heading(self, scene: Scene) -> str:
        t, who = self._t, self._who(scene)
        if self._host.is_alone(scene):
            return round_words(t, scene)
        if scene.phase is Phase.CLOSED:
            return t('This party has closed')
        if scene.is_over and who is not None:
            return t('Final results')
        if who is None:
            return t('Party {code}', code=self._code)
        if scene.phase is Phase.LOBBY:
            return t('Your party is ready') if self._hosts(scene) else t('You’re in!')
        return round_words(t, scene)

    def _result(self, scene: Scene) -> RoundResult | None:
        who = self._who(scene)
        own = next((entrant for entrant in scene.ranking if entrant.who == who), None)
        if own is None or not scene.standings or (scene.is_over and not own.score):
            return None
        return RoundResult.of(self._t, own, scene, is_host=self._host.may_start(scene))

    def _add_result(self, lives: State[Lives], result: RoundResult) -> None:
        card = ResultCard(result.title, score=result.score, near=result.near).props('data-testid=own-result')
        card.show_place(self._t.ordinal(result.place))
        is_alone = self._host.is_alone(self._showing.value)
        with card.actions:
            if result.is_host:
                self._host.start_button()
            if is_alone:
                self._add_ways_on()
            reviews = Section(partial(self._add_reviews, is_main=not (result.is_host or is_alone)))
            reviews.classes('party-part').bind_from(lives, _finished_games)

    def _add_ways_on(self) -> None:
        """After a race against the computer."""
        again = button(self._t('Play again'), partial(race_alone, self._frame, self._parties, self._code))
        again.classes('primary party-start').props('data-testid=race-again')
        ui.link(self._t('Race your friends'), paths.PARTIES).classes('button').props('data-testid=race-friends')

    def _starts_without_result(self, scene: Scene) -> bool:
        return self._host.may_start(scene) and self._result(scene) is None

    def _own_name(self, scene: Scene) -> str:
        seat = scene.party.seat_of(self._player)
        if seat is None:
            return ''
        t = self._t
        words = t('Your name in this party is {name}.', name=t.name(shown_name(t, seat.name)))
        return words if seat.name else t.sentences(words, refusal_words(t, RefusedError(Refusal.NAME_HIDDEN)))

    def _status(self, scene: Scene) -> str:
        t, party = self._t, scene.party
        if party.closed_by_operator:
            return refusal_words(t, closed_refusal(party))
        if self._host.is_alone(scene):
            return ''
        if scene.phase is Phase.CLOSED:
            return '' if self._host.may_start(scene) else t('Anyone can host a new one.')
        if self._stands_in(scene):
            return refusal_words(t, RefusedError(Refusal.ONLY_STANDING_IN))
        if refusal := join_refusal(party, self._player, scene.away):
            return refusal_words(t, refusal)
        if self._may_join(scene):
            is_late = scene.phase.is_racing
            return t('A round has started. Join now to play the rest of it.') if is_late else t(HOW_TO_PLAY)
        if self._hosts(scene):
            count = t.plural('{count} player is here.', '{count} players are here.', len(party.ready(scene.away)))
            return t.sentences(count, t('The party is locked.') if party.locked else t('Guests can join at any time.'))
        waiting = '' if scene.is_over else t('Waiting for the host to start a round.')
        return t.sentences(t(HOW_TO_PLAY), waiting) if scene.phase is Phase.LOBBY else waiting

    async def _take_name(self, action: Callable[[str, str, str], Party], typed: str) -> None:
        party = await in_thread(action, self._player, self._code, typed)
        t, seat, self._name = self._t, party.seat_of(self._player), clean_name(typed)
        if seat and seat.name and seat.name != self._name and not seat.named_by_host:
            self._frame.say(t('That name is taken, so you are {name}.', name=t.name(seat.name)))

    def _add_join_form(self) -> None:
        t, join = self._t, partial(self._take_name, self._parties.join)
        with html.div().classes('card'):
            name_form(t, t('Your name'), t('Join'), 'join', join, self._name).field.props('autofocus')

    def _add_renaming(self) -> None:
        def open_form() -> None:
            async def correct(typed: str) -> None:
                await self._take_name(self._parties.correct_name, typed)
                dialog.close()

            with sheet(t('Change my name')) as dialog:
                name_form(t, t('Your name'), t('Save'), 'rename', correct, self._name).field.props('autofocus')

        t = self._t
        button(t('Change my name'), open_form).props('data-testid=change-name')

    def _add_leaving(self) -> None:
        async def leave() -> None:
            await in_thread(self._parties.leave, self._player, self._code)
            with self._frame.client:
                ui.navigate.to(paths.PARTIES)

        t = self._t
        question = t('Leave this party?'), t('You keep your points if you join again.')
        button(t('Leave the party'), lambda: ask(*question, t('Leave'), leave)).props('data-testid=leave')

    def _add_practice(self) -> None:
        practice = ui.link(self._t('Try the game while you wait'), paths.party_practice(self._code))
        practice.classes('button primary').props('data-testid=practice')

    def _add_way_out(self) -> None:
        ui.link(self._t('Host or join another party'), paths.PARTIES).classes('button')

    def _add_take_over(self) -> None:
        with html.div().classes('card party-row'):
            self._host.add_take_over()

    def _add_invitation(self) -> None:
        t, links = self._t, self._frame.links
        address = links.public(paths.party(self._code))
        with html.div().classes('card party-invitation'):
            party_qr_code(t, links, self._showing.value.party)
            big_code(self._code)
            ui.label(address).classes('selectable').props('data-testid=party-link translate=no dir=ltr')
            if links.is_loopback:
                ui.label(t(ONLY_THIS_MACHINE)).classes('quiet')
            ShareButton(t('Invite players'), t('Join my Eightfold party: {link}', link=address))

    def _add_settings(self) -> None:
        t = self._t
        with html.div().classes('card party-settings'):
            html.h2(t('Settings'))
            self._host.settings()
            with html.div().classes('actions'):
                self._add_big_screen()
                button(t('Players'), self._host.open_players)
                button(t('Close party'), self._host.ask_to_end)

    def _add_big_screen(self) -> None:
        # Not the public link: on plain HTTP a browser keeps the screen awake only for localhost.
        screen = ui.link(self._t('Open the big screen'), paths.big_screen(self._code), new_tab=True)
        screen.classes('button').props('data-testid=big-screen')

    def _add_reviews(self, games: tuple[Run, ...], *, is_main: bool = False) -> None:
        t = self._t
        for number, run in enumerate(games, 1):
            label = t('Review game {number}', number=number) if len(games) > 1 else t('Review your game')
            link = ui.link(label, paths.review(run.id)).props('data-testid=review')
            link.classes('button primary' if is_main and number == 1 else 'button')

    def _add_rankings(self) -> None:
        def bind(ranking: Ranking, part: Callable[[Scene], tuple[Entrant, ...]]) -> None:
            ranking.classes('card').bind_from(self._showing, lambda scene: Listing(part(scene), self._who(scene)))

        def latest(scene: Scene) -> tuple[Entrant, ...]:
            is_shown = self._who(scene) is not None or scene.phase is Phase.CLOSED
            return scene.entrants if scene.party.round and is_shown else ()

        t = self._t
        bind(Ranking(t('Players'), 'roster', scores=False), lambda scene: () if scene.party.round else scene.entrants)
        bind(Ranking(t('This round'), 'places'), latest)
        bind(Ranking(t('All rounds'), 'standings'), lambda scene: scene.standings if scene.party.rounds[1:] else ())
        bind(Ranking(t('Last game'), 'last-game'), lambda scene: scene.last_game)

    def _who(self, scene: Scene) -> Who | None:
        seat = scene.party.seat_of(self._player)
        return seat.number if seat and seat.is_in else None

    def _is_among_people(self, scene: Scene) -> bool:
        return self._who(scene) is not None and not self._host.is_alone(scene)

    def _hosts(self, scene: Scene) -> bool:
        return self._host.hosts(scene)

    def _stands_in(self, scene: Scene) -> bool:
        return self._hosts(scene) and scene.party.host_stands_in

    def _may_rename(self, scene: Scene) -> bool:
        seat = scene.party.seat_of(self._player)
        return bool(seat and not seat.named_by_host and self._may_invite(scene) and not scene.party.rounds)

    def _may_leave(self, scene: Scene) -> bool:
        return self._may_invite(scene) and not self._host.is_in_charge(scene)

    def _is_shut_out(self, scene: Scene) -> bool:
        return scene.phase is Phase.CLOSED or join_refusal(scene.party, self._player, scene.away) is not None

    def _may_join(self, scene: Scene) -> bool:
        return self._who(scene) is None and not self._is_shut_out(scene)

    def _may_invite(self, scene: Scene) -> bool:
        return self._is_among_people(scene) and scene.phase is not Phase.CLOSED

    def _waits_in_lobby(self, scene: Scene) -> bool:
        return scene.phase is Phase.LOBBY and self._is_among_people(scene) and not self._hosts(scene)

    def _watches(self, scene: Scene) -> bool:
        return scene.party.round_for(self._player) is None


def _finished_games(lives: Lives) -> tuple[Run, ...]:
    return (tuple(run for run in lives.runs if run.stored) or lives.earlier) if lives.is_over else ()
