"""Free play and challenges on the narrowest phone."""

import pytest
from playwright.sync_api import expect

from tests.support import games
from tests.support.player import PHONE


@pytest.fixture
def thumb(visit, server):
    return visit(server.url, PHONE, viewport={'width': 320, 'height': 568})


def test_a_hint_does_not_move_the_board(thumb, server):
    games.finish(server.services, server.services.runs.free(thumb.id, 'classic', 'earlier'))
    thumb.open('/free?seed=demo')
    expect(thumb['last-run']).to_be_visible()
    thumb.page.evaluate('document.fonts.ready')
    board = thumb.page.get_by_role('grid').bounding_box()
    thumb.button('Hint').tap()
    expect(thumb['caption'].get_by_text('With hints')).to_be_in_viewport(ratio=1)
    assert thumb.page.get_by_role('grid').bounding_box() == board


def test_a_challenge_opens_with_the_sharers_whole_name(thumb, server):
    run = games.finish(server.services, server.services.runs.free('ada', 'classic', 'demo'))
    code = server.services.challenges.share(run).code
    server.services.challenges.sign(run, 'Ada Lovelace')
    thumb.open(f'/free?seed=demo&vs={code}')
    expect(thumb['beat']).to_have_text(f'Beat {run.game.score}')
    assert thumb.page.get_by_text('Ada Lovelace').evaluate('name => name.scrollWidth <= name.clientWidth')
