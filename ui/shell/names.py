"""The form that asks for a player's name, and friendly names for those who want none."""

import secrets
from collections.abc import Awaitable, Callable

from ui.language import Translator, later
from ui.shell.form import NAME, Form
from ui.shell.widgets import button

ANIMALS = (
    # Translators: These animals make friendly names, such as "Otter 27". Choose another if one is an insult.
    later('Otter'),
    later('Panda'),
    later('Fox'),
    later('Owl'),
    later('Koala'),
    later('Dolphin'),
    later('Tiger'),
    later('Penguin'),
    later('Falcon'),
    later('Lion'),
)
NUMBERS = [number for number in range(10, 100) if number not in {14, 18, 69, 88}]  # these have rude or hateful uses


def friendly_names(t: Translator, count: int = 1) -> list[str]:
    """Random names such as "Lion 42", all different."""
    choices = [(animal, number) for animal in ANIMALS for number in NUMBERS]
    return [f'{t(animal)} {number}' for animal, number in secrets.SystemRandom().sample(choices, count)]


def name_form(
    t: Translator, label: str, action: str, test_id: str, send: Callable[[str], Awaitable[object]], name: str
) -> Form:
    """`name` is the player's own. Somebody who has none is offered one."""
    form = Form(label, NAME, action, test_id, send, name)
    if not name:
        with form:
            pick = button(t('Pick a name for me'), lambda: form.field.set_value(friendly_names(t)[0]))
            pick.classes('form-offer').props('data-testid=pick-name')
    return form


def shown_name(t: Translator, name: str, namesake: int = 1) -> str:
    """`namesake` numbers the players who share a name, from 1."""
    # Translators: It stands for somebody who has no name, or whose name was hidden.
    text = name or t('Player')
    return text if namesake == 1 else f'{text} ({t.number(namesake)})'
