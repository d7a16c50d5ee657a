"""The real catalogues are whole, and each check of them can fail."""

import pytest

from tests.support.hosts.wire import run
from tests.support.messages import call_faults, source_faults
from tests.support.pseudo import PSEUDO, WithPseudoLanguages, bypassed
from ui.language import update
from ui.language.catalogues import FOLDER, LANGUAGES, TEMPLATE, Languages, read_catalogue
from ui.language.faults import catalogue_faults, stale_messages

SOURCE = """
# Translators: Said to a winner.
t('Well done, {name}!', name=name)
t.plural('{count} point', '{count} points', score)
frame.t.within('button', 'Review')
"""
RUSSIAN = {
    ('Well done, {name}!', None): 'Молодец, {name}!',
    ('{count} point', None): ('{count} очко', '{count} очка', '{count} очков'),
    ('Review', 'button'): 'Разобрать',
}


@pytest.fixture(scope='module')
def real_template():
    return update.extract()


@pytest.fixture
def template(tmp_path):
    (tmp_path / 'game').mkdir()
    (tmp_path / 'game/page.py').write_text(SOURCE)
    return update.extract(tmp_path / 'game')


@pytest.fixture
def russian(tmp_path, template):
    catalogue = update.updated(update.new_catalogue('ru'), template)
    for key, translation in RUSSIAN.items():
        catalogue.get(*key).string = translation
    update.write_catalogue(tmp_path / 'ru.po', catalogue)
    return tmp_path / 'ru.po'


def edit(path, old, new):
    text = path.read_text(encoding='utf-8')
    assert old in text
    path.write_text(text.replace(old, new), encoding='utf-8')


def test_the_template_is_up_to_date(real_template):
    assert list(stale_messages(read_catalogue(FOLDER / TEMPLATE), real_template)) == [], 'run `make messages`'


def test_no_language_has_gone_missing():
    assert {'en', 'es', 'pt-BR', 'fr', 'de', 'id', 'ru', 'ja', 'ar'} - set(LANGUAGES.tags) == set()


def test_every_catalogue_is_complete_and_sound(real_template):
    faults = {
        tag: list(catalogue_faults(tag, read_catalogue(FOLDER / f'{tag}.po'), real_template))
        for tag in LANGUAGES.tags[1:]
    }
    assert {tag: found for tag, found in faults.items() if found} == {}


def test_every_message_in_the_source_can_be_extracted():
    assert source_faults() == []


@pytest.mark.parametrize(
    ('line', 'fault'),
    [
        ("t(f'Hello {name}')", 'not a plain literal'),
        ("t('Hello ' + name)", 'not a plain literal'),
        ("t('Hello {}'.format(name))", 'not a plain literal'),
        ("self._t('On' if lit else 'Off')", 'not a plain literal'),
        ("t.plural('One', f'{count} more', count)", 'not a plain literal'),
        ("t.within(context, 'Review')", 'not a plain literal'),
        ('later(name)', 'not a plain literal'),
        ("t(message='Hello')", 'not a plain literal'),
        ("(t)('Hello')", 'cannot extract'),
        ("t('Hello {name}', who=name)", 'do not match'),
        ("t('{score:,} points', score=score)", 'only a name'),
    ],
)
def test_a_call_that_would_go_wrong_is_found(tmp_path, line, fault):
    (tmp_path / 'page.py').write_text(SOURCE + 't(LABELS[key])\n')
    assert list(call_faults(tmp_path / 'page.py')) == []
    (tmp_path / 'page.py').write_text(line + '\n')
    assert fault in next(call_faults(tmp_path / 'page.py'))


@pytest.mark.parametrize(
    ('old', 'new', 'fault'),
    [
        ('"Разобрать"', '""', "'Review' is not translated"),
        ('msgctxt "button"', '#, fuzzy\nmsgctxt "button"', "'Review' is marked fuzzy"),
        ('msgctxt "button"', 'msgctxt "heading"', "'Review' is missing"),
        ('"Разобрать"', '"Разобрать"\n\nmsgid "Old"\nmsgstr "Старое"', "'Old' is no longer used"),
        ('msgid_plural "{count} points"', 'msgid_plural "{count} pts"', 'is missing'),
        ('Молодец, {name}', 'Молодец', 'wrong placeholders'),
        ('Молодец, {name}', 'Молодец, {name} {score}', 'wrong placeholders'),
        ('Молодец, {name}', 'Молодец, {name} {name.__class__}', 'wrong placeholders'),
        ('{count} очко"', 'одно очко"', 'wrong placeholders'),  # this form is also that of 21
        ('msgstr[2] "{count} очков"', '', 'lacks a plural form'),
        ('n % 100 != 11', 'n % 100 != 12', 'Plural-Forms'),
        ('Language: ru', 'Language: uk', 'Language: ru'),
    ],
)
def test_a_fault_in_a_catalogue_is_found(russian, template, old, new, fault):
    assert list(catalogue_faults('ru', read_catalogue(russian), template)) == []
    edit(russian, old, new)
    assert fault in next(catalogue_faults('ru', read_catalogue(russian), template))


def test_a_form_for_one_number_alone_may_leave_the_number_out(template):
    arabic = update.updated(update.new_catalogue('ar'), template)
    arabic['{count} point'].string = ('لا نقاط', 'نقطة', 'نقطتان', '{count} نقاط', '{count} نقطة', '{count} نقطة')
    assert [fault for fault in catalogue_faults('ar', arabic, template) if 'point' in fault] == []


def test_a_file_in_the_folder_is_a_language(russian):
    languages = Languages(russian.parent)
    t = run(languages.translator('ru'))
    assert (languages.tags, languages.name('ru'), languages.load('ru')) == (('en', 'ru'), 'Русский', t)
    points = [t.plural('{count} point', '{count} points', count) for count in (21, 3, 11)]
    assert points == ['21 очко', '3 очка', '11 очков']
    assert (t.within('button', 'Review'), t('Review')) == ('Разобрать', 'Review')


def test_a_faulty_message_stays_english(russian, caplog):
    edit(russian, 'Молодец, {name}', 'Молодец, {имя}')
    t = Languages(russian.parent).load('ru')
    assert (t('Well done, {name}!', name='Vole'), t.within('button', 'Review')) == ('Well done, Vole!', 'Разобрать')
    assert 'stay English in ru' in caplog.text


def test_an_update_keeps_what_is_still_used_and_a_second_changes_nothing(tmp_path, russian):
    edit(tmp_path / 'game/page.py', "'Review'", "'Look back'")
    template = update.extract(tmp_path / 'game')
    assert update.update(tmp_path, template) == ["ru.po: 'Look back' is not translated"]
    text = russian.read_text(encoding='utf-8')
    assert ('Молодец' in text, 'очков' in text, 'Разобрать' in text) == (True, True, False)
    assert '#. Said to a winner.\n#: game/page.py\n' in text
    assert ('Date' in text, 'EMAIL' in text, str(tmp_path) in text) == (False, False, False)
    update.update(tmp_path, template)
    assert russian.read_text(encoding='utf-8') == text


def test_an_unreadable_catalogue_is_left_alone(tmp_path, russian, template):
    edit(russian, 'msgstr "Разобрать"', 'mistake "Разобрать"')
    before = russian.read_bytes()
    assert ('cannot be read' in update.update(tmp_path, template)[0], russian.read_bytes()) == (True, before)


def test_the_command_adds_a_language_and_overwrites_none(tmp_path, russian, template, monkeypatch, capsys):
    monkeypatch.setattr(update, 'extract', lambda: template)
    update.main(['pt-BR', 'ru'], tmp_path)
    assert {line.partition(':')[0] for line in capsys.readouterr().out.splitlines()} == {'pt-BR.po'}
    assert Languages(tmp_path).name('pt-BR') == 'Português (Brasil)'
    for tag in ('xx', 'pt-br', '../it', 'en'):
        with pytest.raises(SystemExit):
            update.main([tag], tmp_path)
        assert f'cannot add the language {tag}' in capsys.readouterr().err


def test_the_pseudo_language_shows_what_bypassed_the_catalogues():
    t = WithPseudoLanguages().load(PSEUDO)
    assert len(t('One moment')) > len('One moment') * 1.4
    assert bypassed(f'{t("One moment")} {t.ordinal(2)} 12 {t("Never extracted")} glue') == [
        'Never',
        'extracted',
        'glue',
    ]
