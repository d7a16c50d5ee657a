"""A party's results as a CSV file for a spreadsheet."""

import csv
import io

from engine.party.scene import ResultLine
from ui.language import Translator
from ui.party.names import name_of

FORMULA_STARTS = ('=', '+', '-', '@', '＝', '＋', '－', '＠')  # noqa: RUF001


def results_csv(t: Translator, lines: list[ResultLine]) -> bytes:
    """The headings are English in every language, since programs read them. Excel needs the BOM to take it as UTF-8."""
    text = io.StringIO()
    rounds = range(1, 1 + max((len(line.rounds) for line in lines), default=0))
    writer = csv.writer(text)
    writer.writerow(['place', 'name', 'total', *(f'round {number}' for number in rounds)])
    writer.writerows([one.place, _as_text(name_of(t, one)), one.score, *points] for one, points in lines)
    return text.getvalue().encode('utf-8-sig')


def _as_text(name: str) -> str:
    """A spreadsheet takes a cell that begins with an apostrophe for text. Some split a line at a semicolon too."""
    return ';'.join(f"'{part}" if part.lstrip('" ').startswith(FORMULA_STARTS) else part for part in name.split(';'))
