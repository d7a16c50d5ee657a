"""The operator's page, with a report, a group and a party."""

from playwright.sync_api import expect

from tests.support import games
from tests.support.axe import axe_violations
from tests.support.player import PHONE


def test_an_operator_dismisses_a_report_and_hides_names_in_a_group_and_a_party(visit, own_server):
    operator, services = visit(own_server.url), own_server.services
    day = games.post(services, 'ada', 'Ada').day
    services.reports.report('bo', services.daily.standings(day).top[0].id)
    services.groups.create('ada', 'Ada', 'Owls')
    group = services.groups.create('bo', 'Bo', '<b>Meanies</b>')
    code = services.parties.open('cy', 'Bully').code
    services.parties.join('di', code, 'Di')
    operator.open(f'/admin/{services.admin.new_link()}')
    operator['confirm'].click()
    expect(operator['groups']).to_contain_text('Owls')
    operator.connected()

    operator['group-search'].fill(f'{own_server.url}/groups/join/{group.invitation}')
    operator['find-group'].click()
    expect(operator['groups']).not_to_contain_text('Owls')
    operator.button('Hide name: <b>Meanies</b>').click()
    operator.button(f'Names (2) in party {code}').click()
    operator.button('Hide name: Bully').click()
    expect(operator['hidden'].locator('bdi')).to_have_text(['Bully', '<b>Meanies</b>'])
    assert axe_violations(operator.page) == []

    for label in ('Dismiss: Ada', 'Undo: Bully', 'Undo: <b>Meanies</b>'):
        operator.button(label).click()
        expect(operator.button(label)).to_have_count(0)
    expect(operator['parties']).to_contain_text('Bully')
    expect(operator['log']).to_contain_text('dismissed the reports of entry')


def test_a_reported_name_is_hidden_by_an_operator_until_they_are_revoked(visit, own_server):
    reader, operator, services = visit(own_server.url, PHONE), visit(own_server.url), own_server.services
    games.post(services, 'ada', 'Meanie')
    reader.open('/table')
    for control in (reader.button('Report a name'), reader.button('Report Meanie')):
        control.tap()
    expect(reader['notice']).to_contain_text('Thank you')

    link = f'/admin/{services.admin.new_link()}'
    assert [operator.open(path).status for path in (link, '/admin', link)] == [200, 404, 200]
    operator['confirm'].click()
    expect(operator['health']).to_contain_text('SQLite answers')
    operator.connected()
    assert axe_violations(operator.page) == []
    assert [one['httpOnly'] for one in operator.page.context.cookies() if one['name'].endswith('_operator')] == [True]
    operator['reported'].get_by_role('button', name='Hide name').click()
    expect(reader['table'].locator('bdi')).to_have_text('Player')
    expect(operator['log']).to_contain_text('hid the name of entry')
    services.admin.revoke(None)
    operator.button('Undo: Meanie').click()
    expect(operator.page.get_by_text('There is no page at this address.')).to_be_visible()
    assert services.daily.standings(services.calendar.today()).top[0].name == ''
