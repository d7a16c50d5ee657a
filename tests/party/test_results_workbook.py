"""A party's workbook, as another library reads it."""

import io
import tempfile

import openpyxl
import pytest

from engine.party.rivals import RoundScore
from engine.party.scene import Entrant, ResultLine
from tests.support.pseudo import WithPseudoLanguages
from ui.language import ENGLISH
from ui.party.results_file import results_workbook


def line(name, place=1, rounds=(1200, 34)):
    return ResultLine(Entrant(place, name, place, RoundScore(sum(rounds))), list(rounds))


def sheet_of(lines, t=ENGLISH):
    return openpyxl.load_workbook(io.BytesIO(results_workbook(t, lines))).active


def test_it_has_a_row_of_numbers_for_each_player_and_needs_no_disk(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, 'tempdir', str(tmp_path / 'missing'))
    assert list(sheet_of([line('さくら'), line('ليلى', 2, (0, 7))]).values) == [
        ('Place', 'Name', 'Points', 'Round 1', 'Round 2'),
        (1, 'さくら', 1234, 1200, 34),
        (2, 'ليلى', 7, 0, 7),
    ]


@pytest.mark.parametrize('name', ['=1+1', '{=1+1}', '@x', '007', 'http://a.example', '<r>&</r>', 'a;"b",c', 'TRUE'])
def test_a_name_is_text_and_unchanged(name):
    cell = sheet_of([line(name)])['B2']
    assert (cell.value, cell.data_type, cell.number_format, cell.hyperlink) == (name, 's', '@', None)


def test_it_is_in_the_hosts_language_and_wide_enough_for_the_names():
    t = WithPseudoLanguages().load('ar')
    sheet = sheet_of([line('Maximiliane Mustermann')], t)
    assert sheet['B1'].value == t('Name') != 'Name'
    assert sheet.sheet_view.rightToLeft
    assert sheet.column_dimensions['B'].width > len('Maximiliane Mustermann')


def test_a_party_with_no_results_has_only_headings():
    assert list(sheet_of([]).values) == [('Place', 'Name', 'Points')]
