"""What this site stores, who sees it and for how long. It follows the settings."""

from nicegui import html, ui

from ui import paths
from ui.language import Translator


def privacy_page(t: Translator, keep_days: int | None, contact: str) -> None:
    with html.div().classes('page narrow').props('data-testid=privacy'):
        html.h1(t('Privacy'))
        _part(
            t('What we save'),
            t('We save your games, your name and your groups.'),
            t('A cookie with a random number tells us which games are yours. Other cookies keep your settings.'),
            t('There are no accounts, no ads and no trackers. Screenshots and internet addresses are not saved.'),
        )
        _part(
            t('Who can see it'),
            t('Everyone can see a score that you post, with your name and that game.'),
            t('People in your groups and parties see your name and your results.'),
            t('When you play a challenge, the friend who sent it sees your name, your score and your game.'),
            t('The people who run this site can see everything that is saved.'),
        )
        if keep_days:
            kept = t.sentences(
                t.plural(
                    'Parties and most games are deleted after {count} day.',
                    'Parties and most games are deleted after {count} days.',
                    keep_days,
                ),
                t('Daily results, best scores, stars and groups stay until you delete them.'),
            )
        else:
            kept = t('Nothing is deleted by itself. It stays until you, or the people who run this site, delete it.')
        with _part(t('How long we keep it'), kept), html.div().classes('actions'):
            ui.link(t('Download or delete your data'), paths.ME).classes('button')
        with _part(t('Who runs this site')):
            if contact:
                ui.label(contact).props('data-testid=contact translate=no dir=auto')
            else:
                ui.label(t('Ask the person who gave you the link.'))


def _part(heading: str, *sentences: str) -> ui.element:
    card: ui.element = html.section().classes('card')
    with card:
        html.h2(heading)
        for sentence in sentences:
            html.p(sentence)
    return card
