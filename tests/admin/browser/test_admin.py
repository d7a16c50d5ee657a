"""The operator's page, with a report, a group and a party."""

from playwright.sync_api import expect

from tests.support import games
from tests.support.axe import axe_violations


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
