"""`make messages`: writes the template from the source, and brings each catalogue into line with it."""

import argparse
import sys
from io import BytesIO
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import PoFileError, write_po

from ui.language.catalogues import FOLDER, TEMPLATE, read_catalogue
from ui.language.faults import catalogue_faults

SOURCE = Path(__file__).parents[1]
KEYWORDS: dict[str, tuple[int | tuple[int, str], ...] | None] = {
    't': None,
    '_t': None,
    'later': None,
    'plural': (1, 2),
    'later_plural': (1, 2),
    'within': ((1, 'c'), 2),
}
FAULTS_SHOWN = 20


class PlainCatalog(Catalog):
    """Its header has no dates and no made-up people, so the same messages always give the same file."""

    @property  # type: ignore[misc]
    def mime_headers(self) -> list[tuple[str, str]]:
        language = [('Language', str(self.locale)), ('Language-Team', self.language_team)]
        return [
            ('Project-Id-Version', 'Eightfold'),
            *([*language, ('Plural-Forms', self.plural_forms)] if self.locale else []),
            ('MIME-Version', '1.0'),
            ('Content-Type', 'text/plain; charset=utf-8'),
            ('Content-Transfer-Encoding', '8bit'),
        ]


def extract(source: Path = SOURCE) -> Catalog:
    template = PlainCatalog(
        header_comment='# The messages of Eightfold. `make messages` writes this file.', fuzzy=False
    )
    for path in sorted(source.rglob('*.py'), key=Path.as_posix):
        place = path.relative_to(source.parent).as_posix()
        for _, message, comments, context in extract_from_file('python', path, KEYWORDS, ['Translators:'], None, True):
            template.add(message, locations=[(place, 0)], auto_comments=comments, context=context)
    return template


def new_catalogue(tag: str) -> Catalog:
    """Raises `ValueError` or `UnknownLocaleError` unless the tag is one of CLDR's, spelled as CLDR spells it."""
    locale = Locale.parse(tag, sep='-')
    if tag != (spelling := str(locale).replace('_', '-')):
        raise ValueError(f'write it as {spelling}')
    if tag == 'en':
        raise ValueError('English is in the source')
    name = locale.display_name or tag
    comment = f'# Eightfold in {locale.english_name}. See docs/languages.md.'
    return Catalog(locale, language_team=name[0].upper() + name[1:], header_comment=comment)


def updated(old: Catalog, template: Catalog) -> Catalog:
    """The template's messages, with the old translation of each whose English is unchanged."""
    new = PlainCatalog(old.locale, header_comment=old.header_comment, language_team=old.language_team, fuzzy=False)
    for message in template:
        if message.id:
            copy = message.clone()
            copy.string = ('',) * new.num_plurals if message.pluralizable else ''
            known = old.get(message.id, message.context)
            if known is not None and known.id == message.id:
                copy.string, copy.user_comments = known.string, known.user_comments
                copy.flags |= known.flags & {'fuzzy'}
            new[copy.id] = copy
    return new


def write_catalogue(path: Path, catalogue: Catalog) -> None:
    for message in catalogue:
        message.flags.discard('python-format')  # Babel takes "50% of" for one
    text = BytesIO()
    write_po(text, catalogue, width=0, include_lineno=False)
    path.write_bytes(text.getvalue().rstrip() + b'\n')


def update(folder: Path, template: Catalog) -> list[str]:
    """Rewrite the folder's files, and say what is left for a translator to do."""
    write_catalogue(folder / TEMPLATE, template)
    report = []
    for path in sorted(folder.glob('*.po')):
        try:
            catalogue = updated(read_catalogue(path), template)
        except (PoFileError, UnicodeDecodeError) as error:
            report.append(f'{path.name} cannot be read, and was left as it is: {error}')
            continue
        write_catalogue(path, catalogue)
        faults = list(catalogue_faults(path.stem, catalogue, template))
        report += [f'{path.name}: {fault}' for fault in faults[:FAULTS_SHOWN]]
        if len(faults) > FAULTS_SHOWN:
            report.append(f'{path.name}: and {len(faults) - FAULTS_SHOWN} more')
    return report


def main(arguments: list[str], folder: Path = FOLDER) -> None:
    parser = argparse.ArgumentParser(prog='python -m ui.language.update', description=__doc__)
    parser.add_argument('new', nargs='*', metavar='TAG', help='a language to add, such as it or zh-Hant')
    template = extract()
    for tag in parser.parse_args(arguments).new:
        try:
            catalogue = new_catalogue(tag)
        except (ValueError, UnknownLocaleError) as error:
            parser.error(f'cannot add the language {tag}: {error}')
        if not (path := folder / f'{tag}.po').exists():
            write_catalogue(path, updated(catalogue, template))
    print(
        '\n'.join(update(folder, template)) or f'There are {len(template)} messages, and every catalogue is complete.'
    )


if __name__ == '__main__':
    main(sys.argv[1:])
