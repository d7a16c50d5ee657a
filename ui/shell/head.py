"""A page's `<head>`: title, styles, icons, and the preview that chat apps show for a link."""

from html import escape

from nicegui import ui

from ui.server import assets
from ui.shell import browser
from ui.shell.preferences import Preferences

DESCRIPTION = 'A block puzzle for the browser. Place the pieces, clear the lines, and keep the board open.'
PAPER = {'light': '#f7f1e5', 'dark': '#15172e'}  # as in the styles; the browser tints its own bars with it


def add_head(title: str, origin: str, preferences: Preferences) -> None:
    theme = preferences.theme
    ui.page_title(f'{title} · Eightfold')
    ui.add_head_html(f"""
        <script>{browser.marking(preferences.as_marks())}</script>
        <meta name="description" content="{DESCRIPTION}">
        <meta name="theme-color" content="{PAPER.get(theme, PAPER['light'])}" media="(prefers-color-scheme: light)">
        <meta name="theme-color" content="{PAPER.get(theme, PAPER['dark'])}" media="(prefers-color-scheme: dark)">
        <meta property="og:title" content="{escape(title)} · Eightfold">
        <meta property="og:description" content="{DESCRIPTION}">
        <meta property="og:image" content="{escape(origin)}{assets.url('icon-512.png')}">
        <meta name="twitter:card" content="summary">
        <link rel="manifest" href="/manifest.webmanifest">
        <link rel="icon" type="image/svg+xml" href="{assets.url('icon.svg')}">
        <link rel="apple-touch-icon" href="{assets.url('icon-192.png')}">
        <link rel="preload" as="font" type="font/woff2" crossorigin href="{assets.url('outfit.woff2')}">
        <link rel="stylesheet" href="{assets.url('style.css')}">
    """)
