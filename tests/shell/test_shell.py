"""Dialogs, the settings' cookies, and the sounds."""

import io
import wave

import pytest

from ui.shell import sounds
from ui.shell.preferences import Preferences, cookies_to_renew
from ui.shell.sheets import Sheet, ask


def sheets(user):
    return [one for one in user.client.elements.values() if isinstance(one, Sheet)]


def press_menu(user):
    next(one for one in user.client.elements.values() if 'icon-menu' in one.classes).mark('menu')
    user.find(marker='menu').click()


def test_a_page_holds_one_dialog_however_often_menu_is_pressed(simulate):
    async def scenario(user):
        await user.open('/rules')
        press_menu(user)
        first, count = sheets(user), len(user.client.elements)
        for _ in range(20):
            press_menu(user)
        assert sheets(user) == first
        for _ in range(20):  # closed, but the browser never reports that it is hidden
            sheets(user)[0].close()
            press_menu(user)
        assert (len(sheets(user)), len(user.client.elements)) == (1, count)

    simulate(scenario)


def test_a_question_replaces_the_menu_and_leaves_nothing_behind(simulate):
    async def scenario(user):
        await user.open('/rules')
        count, answers = len(user.client.elements), []
        press_menu(user)
        with user.client:
            ask('Delete?', 'For good.', 'Delete', lambda: answers.append('yes'), no='Keep it')
        (question,) = sheets(user)
        user.find('Keep it').click()
        assert (question.value, answers) == (False, [])
        user.find(Sheet).trigger('close')
        assert len(user.client.elements) == count

    simulate(scenario)


@pytest.mark.parametrize(
    ('cookies', 'renewed'),
    [
        ({}, []),
        ({'eightfold_theme': 'plaid', 'eightfold_sound': 'True'}, ['eightfold_sound=True']),
        ({'eightfold_preferences': 'theme=dark&sound=loud&self=1&%'}, ['eightfold_theme=dark']),
        ({'eightfold_preferences': 'theme=dark', 'eightfold_theme': 'light'}, ['eightfold_theme=light']),
    ],
)
def test_only_valid_settings_that_were_made_are_renewed(cookies, renewed):
    assert cookies_to_renew(cookies) == renewed
    assert Preferences.read(dict(cookie.split('=') for cookie in renewed)) == Preferences.read(cookies)


@pytest.mark.slow
def test_every_sound_is_a_wav_that_ends_before_the_browser_withdraws_it():
    for name in sounds.SOUNDS:
        with wave.open(io.BytesIO(sounds.wav(name))) as file:
            assert 0.3 < file.getnframes() / file.getframerate() < 1.5, name
