"""Finds the words of a page in the pseudo-language that came through no catalogue."""

import re
from html import escape
from html.parser import HTMLParser

from nicegui import ui

from tests.support.hosts.forks import ROOT
from tests.support.places import LONG_NAME, NAMES
from tests.support.pseudo import bypassed, fields_of
from ui.solver.errors import PIECES_LABEL

STYLES = '\n'.join(path.read_text() for path in sorted((ROOT / 'ui').rglob('*.css')))
READ_ATTRIBUTES = {
    *('alt', 'title', 'placeholder', 'label', 'data-story'),
    *('aria-label', 'aria-description', 'aria-valuetext', 'aria-roledescription'),
    *re.findall(r'attr\(([\w-]+)', STYLES),
}
NOT_LANGUAGE = re.compile(
    '|'.join(
        [
            r'(https?://|127\.0\.0\.1)[^\s⟦⟧]+',
            'XXXX',  # the shape of a code
            r'\b[Ee]ightfold\b',
            rf'\b({"|".join(NAMES)})\b',
            LONG_NAME,
            '--lan',  # a flag of the command
            f'^{PIECES_LABEL} [ #./]+$',  # the solver's text format
        ]
    )
)
CODES = {'link-code'}  # by test id
UNREAD_TAGS = {'script', 'style'}
EMPTY_TAGS = {'meta', 'link', 'img', 'input', 'br', 'hr', 'wbr'}


class Texts(HTMLParser):
    """All that a page can show or say, hidden or not. Text that is marked with a language of its own is left out."""

    def __init__(self, markup):
        super().__init__()
        self.found = []
        self.exempt = set()
        self.announcement = ''
        self._test_id = None
        self._is_exempt = [False]
        self.feed(markup)
        self.close()

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self._test_id = attributes.get('data-testid')
        is_exempt = tag in UNREAD_TAGS or self._test_id in CODES
        is_exempt = is_exempt or self._is_exempt[-1] or ('lang' in attributes and tag != 'html')
        self.found += [value for name, value in attrs if name in READ_ATTRIBUTES and value]
        if tag == 'meta' and (attributes.get('name') or attributes.get('property', '')).endswith(
            ('title', 'description')
        ):
            self.found.append(attributes['content'])
        if tag not in EMPTY_TAGS:
            self._is_exempt.append(is_exempt)

    def handle_endtag(self, tag):
        if tag not in EMPTY_TAGS:
            self._is_exempt.pop()

    def handle_data(self, data):
        if self._is_exempt[-1]:
            self.exempt.add(data.strip())
        elif self._test_id == 'voice':
            self.announcement += data
        elif data.count('⟧') > data.count('⟦'):  # the end of a message that has an element inside it
            self.found.append('⟦' + data)
        else:
            self.found.append(data)


def untranslated(markup):
    """Each text with a word that bypassed the catalogues, by itself or as a message's field."""

    def has_english(text):
        return any(bypassed(NOT_LANGUAGE.sub(' ', part)) for part in [text, *fields_of(text)])

    texts = Texts(markup)
    # An announcement is plain text, so it may quote the words and clues that the page marks as English.
    spoken = texts.announcement
    for quote in sorted(texts.exempt, key=len, reverse=True):
        if quote and quote in spoken:
            spoken = re.sub(rf'(?<!\w){re.escape(quote)}(?!\w)', ' ', spoken)
    return sorted({text.strip() for text in [*texts.found, spoken] if has_english(text)})


def words_in_styles(styles):
    """The strings of `content:` that hold a word."""
    values = re.findall(r'(?<![\w-])content:((?:"[^"]*"|[^;"])*)', styles)
    return [text for value in values for text in re.findall('"([^"]*)"', value) if bypassed(text)]


def markup_of(page):
    """A page that has no browser, as HTML."""

    def write(element: ui.element):
        props = element.props
        attributes = ''.join(f' {name}="{escape(str(value))}"' for name, value in props.items() if name != 'innerHTML')
        text = escape(str(props.get('textContent', getattr(element, 'text', ''))))
        tag = element.tag if element.tag in UNREAD_TAGS else 'div'
        return f'<{tag}{attributes}>{text}{props.get("innerHTML", "")}{"".join(map(write, element))}</{tag}>'

    return f'<title>{escape(page.resolve_title())}</title>{page.head_html}{page.body_html}{write(page.layout)}'
