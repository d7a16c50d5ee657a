"""Players with a past."""

import json
from datetime import UTC, datetime, time, timedelta

from engine.blocks import Game
from engine.calendar import daily_seed
from engine.runs.run import new_run_id
from engine.runs.store import moves, runs
from tests.support.games import poor_moves


def link(services, device, to):
    """Link a device to another's player, as their two pages would."""
    players = services.players
    offer = players.linking.offer(to, players.player_of(to))
    player = players.player_of(device)
    players.linking.confirm(device, player, players.linking.open_link(player, offer.token))


def downloaded(services, player):
    return json.loads(''.join(services.players.download(player)))


def finish_deletions(services):
    while services.players.erase_some_runs():
        pass


def store_career(services, player, dailies, free=0):
    """Write finished runs straight to the store: ranked ones with these scores by day, and so many free ones.

    The free runs are one real game, over and over. A daily has only its score, and no moves.
    """
    game = Game.new('classic', 'career')
    played = list(poor_moves(game))
    for move in played:
        game = game.play(move)
    common = {'player': player, 'rules': 'classic', 'began': 0, 'assisted': False, 'ended': True}
    common |= {'played': game.played, 'position': game.model_dump_json(), 'lines': 0, 'longest_chain': 0}

    def row(started, score, **rest):
        return (
            common | {'id': new_run_id(), 'started': started, 'updated': started, 'score': score, 'best': score} | rest
        )

    ranked = [
        row(datetime.combine(day, time(1), UTC).timestamp(), score, mode='daily', day=day, attempt=0)
        | {'series': daily_seed(day), 'seed': daily_seed(day)}
        | {'position': game.model_copy(update={'score': score}).model_dump_json()}
        for day, score in dailies.items()
    ]
    now = services.calendar.now()
    unranked = [
        row(now - 9000 * (free - n), game.score, mode='free', day=None, attempt=0)
        | {'series': f'free:classic:{new_run_id()}', 'seed': 'career'}
        for n in range(free)
    ]
    with services.database.write() as connection:
        for run in ranked + unranked:  # one statement for all of them could pass the store's deadline
            connection.execute(runs.insert(), run)
        for run in unranked:
            rows = [{'run': run['id'], 'number': n, **move._asdict()} for n, move in enumerate(played)]
            connection.execute(moves.insert(), rows)


def days_before(day, scores):
    """Scores for the days that end with this one. None is a day missed."""
    return {day - timedelta(len(scores) - 1 - n): score for n, score in enumerate(scores) if score is not None}
