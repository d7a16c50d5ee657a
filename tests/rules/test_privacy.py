"""`/privacy`: each thing that it admits is so, and each table that holds a player is covered."""

from engine.store.schema import metadata
from tests.support import games
from ui import paths

# The words on the page that cover each table with a player in it.
SAVED = {
    'your games': {'runs'},
    'your name': {'names', 'hidden_names'},
    'results': {
        'entries', 'pruned_bests', 'puzzles', 'word_dailies', 'drill_progress', 'drill_cards', 'reviews',
        'journey_stars',
    },
    'groups': {'group_members', 'group_leavers'},
    'challenges': {'pruned_tries'},
    'parties': {'seats'},
    'linked devices': {'devices', 'link_codes'},
    'names you report': {'reports'},
}  # fmt: skip


def test_it_names_what_is_saved_and_who_else_sees_it(simulate, services):
    assert {name for name, table in metadata.tables.items() if 'player' in table.c} <= set().union(*SAVED.values())
    party = services.parties.open('bo', 'Otter')
    run = games.finish(services, services.runs.free('bo', 'classic'))
    assert services.replays.open('a stranger', run.id).run.id == run.id

    async def scenario(user):
        page = (await user.http_client.get(paths.PRIVACY)).text
        for words in (
            *SAVED,
            'Anyone with the link to one of your games can watch it',
            'can watch your daily games',
            'your name and past results can stay there',
            'code can see its names',
            'keeps its names and results after it has closed',
        ):
            assert words in page
        assert 'Otter' in (await user.http_client.get(paths.big_screen(party.code))).text

    simulate(scenario)
