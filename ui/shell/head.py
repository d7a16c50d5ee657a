"""A page's `<head>`: title, styles, icons, and the preview that chat apps show for a link."""

from html import escape
from typing import Literal, NamedTuple
from urllib.parse import quote

from nicegui import ui

from ui import paths
from ui.language import Translator
from ui.paths import Links
from ui.server.http import assets
from ui.shell import sounds
from ui.shell.preferences import Preferences

PAPER = {'light': '#f7f1e5', 'dark': '#15172e'}  # as in the styles; the browser tints its own bars with it

Picture = Literal['daily', 'words', 'challenge', 'party']


class Preview(NamedTuple):
    """What a chat shows for a link to the page."""

    picture: Picture
    title: str
    description: str


def add_preview(preview: Preview, links: Links) -> None:
    scope = ui.context.client.request.scope
    query = scope['query_string'].decode('latin-1')  # it identifies the game, and a chat may open `og:url`
    address = links.public(quote(scope['path']) + (f'?{query}' if query else ''))
    ui.add_head_html(f"""
        <meta property="og:type" content="website">
        <meta property="og:url" content="{escape(address)}">
        <meta property="og:title" content="{escape(preview.title)}">
        <meta property="og:description" content="{escape(preview.description)}">
        <meta property="og:image" content="{escape(links.public(assets.url(f'preview-{preview.picture}.png')))}">
        <meta name="twitter:card" content="summary_large_image">
    """)


def add_own_styles(links: Links, name: str) -> None:
    """Load a style sheet that other pages do without."""
    ui.add_head_html(f'<link rel="stylesheet" href="{links.local(assets.url(name))}">')


def add_head(t: Translator, title: str, links: Links, preferences: Preferences) -> None:
    def asset(name: str) -> str:
        return links.local(assets.url(name))

    theme, description = preferences.theme, escape(t(assets.DESCRIPTION))
    # NiceGUI writes the root tag, but browsers add a second one's attributes to it. So the first paint has the theme.
    marks = ' '.join(f'data-{name}="{value}"' for name, value in preferences.as_marks().items())
    ui.page_title(f'{title} · Eightfold')
    ui.add_head_html(f"""
        <html {marks}>
        <script defer src="{asset('browser.js')}" data-prefix="{links.prefix}"
            data-sounds="{links.local(sounds.url(''))}"></script>
        <meta name="description" content="{description}">
        <meta name="theme-color" content="{PAPER.get(theme, PAPER['light'])}" media="(prefers-color-scheme: light)">
        <meta name="theme-color" content="{PAPER.get(theme, PAPER['dark'])}" media="(prefers-color-scheme: dark)">
        <link rel="manifest" crossorigin="use-credentials" href="{links.local(paths.manifest(t.tag))}">
        <link rel="icon" type="image/svg+xml" href="{asset('icon.svg')}">
        <link rel="apple-touch-icon" href="{asset('icon-192.png')}">
        <link rel="preload" as="font" type="font/woff2" crossorigin href="{asset('outfit.woff2')}">
        <link rel="stylesheet" href="{asset('style.css')}">
    """)
