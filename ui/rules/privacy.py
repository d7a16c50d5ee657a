"""What this site stores, who sees it and for how long. It follows the settings."""

from nicegui import html, ui

from ui import paths
from ui.language import Translator
from ui.settings import Settings


def privacy_page(t: Translator, settings: Settings) -> None:
    with html.div().classes('page narrow').props('data-testid=privacy'):
        html.h1(t('Privacy'))
        _part(
            t('What we save'),
            t('We save your games, with every move and when you played.'),
            t('We also save your name, results, groups, parties, challenges, linked devices and the names you report.'),
            t.sentences(
                t('A cookie with a random number tells us which games are yours. Other cookies keep your settings.'),
                t('Your browser also keeps your best scores.'),
            ),
            t('There are no accounts, no ads and no trackers. Screenshots and internet addresses are not saved.'),
        )
        _part(
            t('Who can see it'),
            t('Everyone can see a score that you post, with your name and that game.'),
            t('Anyone with the link to one of your games can watch it once it is over.'),
            t.sentences(
                t('People in your groups see your name and your daily results, and can watch your daily games.'),
                t('Anyone with a group’s invitation can join it.'),
            ),
            t('Anyone with a party’s code can see its names, scores and boards. The host can download the results.'),
            t('Anyone with the link to your challenge can see your name, your score and your game.'),
            t('When you play a challenge, the friend who sent it sees your name, your score and your game.'),
            t('A device that you link can see and delete all your data.'),
            t('The people who run this site can see everything that is saved.'),
        )
        kept = _part(
            t('How long we keep it'),
            _lifetime(t, settings),
            t('A party keeps its names and results after it has closed.'),
            t('If you leave a group or a party, your name and past results can stay there.'),
            t('A group’s owner can delete the group. The people who run this site can delete anything.'),
            t.sentences(
                t(
                    'If you delete your data, only random numbers, points with no name, '
                    'and groups and parties with other people in them can stay.'
                ),
                t('Copies can stay in backups, or with people who made one.'),
            ),
        )
        with kept, html.div().classes('actions'):
            ui.link(t('Download or delete your data'), paths.ME).classes('button')
        with _part(t('Who runs this site')):
            if settings.contact:
                ui.label(settings.contact).props('data-testid=contact translate=no dir=auto')
            else:
                ui.label(t('Ask the person who gave you the link.'))


def _lifetime(t: Translator, settings: Settings) -> str:
    """How long games are kept. A demo may lose them at any time, and may also have a limit in days."""
    sentences = []
    if settings.keep_days:
        sentences.append(
            t.plural(
                'Most games are deleted after {count} day.',
                'Most games are deleted after {count} days.',
                settings.keep_days,
            )
        )
    if settings.temporary:
        sentences.append(t('This site is a demo. Everything on it can be lost at any time.'))
    elif settings.keep_days:
        sentences.append(t('Daily results, best scores, stars and groups stay until you delete them.'))
        sentences.append(t('The scores of challenges stay until you or your friend delete your data.'))
    else:
        sentences.append(t('Your games and results stay until you delete them.'))
    return t.sentences(*sentences)


def _part(heading: str, *sentences: str) -> ui.element:
    card: ui.element = html.section().classes('card')
    with card:
        html.h2(heading)
        for sentence in sentences:
            html.p(sentence)
    return card
