"""A party's results as a workbook for people, and as a CSV file for programs."""

import csv
import io

from engine.party.scene import ResultLine
from ui.language import Translator
from ui.party.names import name_of, width_of

FORMULA_STARTS = ('=', '+', '-', '@', '＝', '＋', '－', '＠')  # noqa: RUF001
WORKBOOK_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet'
NAME_COLUMN = 1


def results_workbook(t: Translator, lines: list[ResultLine]) -> bytes:
    """An .xlsx file, which opens in columns whatever separator the reader's language has."""
    import xlsxwriter  # few servers ever need it

    rounds = [t('Round {number}', number=number) for number in _round_numbers(lines)]
    headings = [t.within('in a ranking', 'Place'), t('Name'), t('Points'), *rounds]
    names = [name_of(t, line.entrant) for line in lines]
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {'in_memory': True}) as workbook:
        sheet = workbook.add_worksheet('Eightfold')
        bold, text = workbook.add_format({'bold': True}), workbook.add_format({'num_format': '@'})
        if t.direction == 'rtl':
            sheet.right_to_left()
        sheet.freeze_panes(1, 0)
        for column, heading in enumerate(headings):
            sheet.write_string(0, column, heading, bold)
            sheet.set_column(column, column, _column_width([heading, *names] if column == NAME_COLUMN else [heading]))
        for row, (name, (entrant, points)) in enumerate(zip(names, lines, strict=True), start=1):
            sheet.write_number(row, 0, entrant.place)
            sheet.write_string(row, NAME_COLUMN, name, text)
            sheet.write_row(row, NAME_COLUMN + 1, [entrant.score, *points])
    return file.getvalue()


def results_csv(t: Translator, lines: list[ResultLine]) -> bytes:
    """The headings are English in every language, since programs read them. Excel needs the BOM to take it as UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(['place', 'name', 'total', *(f'round {number}' for number in _round_numbers(lines))])
    writer.writerows([one.place, _as_text(name_of(t, one)), one.score, *points] for one, points in lines)
    return text.getvalue().encode('utf-8-sig')


def _round_numbers(lines: list[ResultLine]) -> range:
    return range(1, 1 + max((len(line.rounds) for line in lines), default=0))


def _column_width(texts: list[str]) -> float:
    """In digits, of which two make an em, and with room for any score."""
    return max(10, 2 + 2 * max(map(width_of, texts)))


def _as_text(name: str) -> str:
    """A spreadsheet takes a cell that begins with an apostrophe for text. Some split a line at a semicolon too."""
    return ';'.join(f"'{part}" if part.lstrip('" ').startswith(FORMULA_STARTS) else part for part in name.split(';'))
