"""Parties for tests and pictures, filled and played through a test server's own store."""

from datetime import UTC, datetime

from playwright.sync_api import expect

from engine.coach.players import careless, thinking
from tests.support.games import drop

BIG_SCREEN = {'viewport': {'width': 1920, 'height': 1080}}
ANIMALS = """
    Otter Heron Lynx Newt Wren Vole Ibex Puffin Gecko Badger Marten Stoat Kestrel Tapir Quokka Dingo Egret Ferret
    Gibbon Hare Impala Jackal Koala Lemur Moose Narwhal Ocelot Panda Quail Raven Seal Toucan Urchin Viper Walrus Yak
    Zebra Alpaca Bison Cricket Dormouse Eel Finch Gull Hedgehog Iguana Jay Kiwi Llama Mole Nuthatch Owl Pelican Rook
    Shrew Tern Wombat Axolotl Capybara Salamander
""".split()  # noqa: SIM905


def set_time(server, moment):
    server.set_clock(datetime.fromtimestamp(moment, UTC).replace(tzinfo=None).isoformat())


def pass_time(server, seconds):
    set_time(server, server.services.calendar.now() + seconds)


def start(server, host):
    """Presses Start in the host's browser, and moves the clock past the countdown."""
    host.tap(host['start'])
    expect(host['count']).to_contain_text('3')
    pass_time(server, 3)
    expect(host['count']).to_be_hidden()


def invite(server, code, names):
    """Guests without a page. Each one's player id is their name."""
    for name in names:
        server.services.parties.join(name, code, name)


def play(server, code, player, moves, choose=thinking):
    """Up to so many moves of a player's present life."""
    parties = server.services.parties
    lives = parties.lives(player, code)
    for _ in range(moves):
        if not lives.run.ended:
            lives, _ = parties.play(player, lives, drop(lives.run, choose(lives.run.game)[0]))
    return lives


def play_differently(server, code, names, moves):
    """Everyone has the same pieces, so only their own slips can tell the boards apart."""
    for number, name in enumerate(names):

        def choose(game, number=number):
            legal = game.legal_moves()
            return [legal[number * 7 % len(legal)]] if game.played % 9 == 0 else thinking(game)

        play(server, code, name, moves + number * 5 % 7, choose)


def get_stuck(server, code, player):
    return play(server, code, player, 1000, careless)
