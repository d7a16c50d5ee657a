"""One name for each player, the names that are refused, and reports."""

from importlib.resources import files

import pytest
from babel.messages.pofile import read_po

from engine.leaderboard import reports
from engine.leaderboard.store import EntryStore
from engine.players.decency import is_obscene
from engine.refusals import Refusal
from tests.support.careers import link
from tests.support.games import finish, post
from tests.support.refusals import refused
from ui.shell.names import ANIMALS, NUMBERS

OBSCENE = """
    shit|S H I T|sh1t|ｓｈｉｔ|s.h.i.t|shiiiit|Big Shit 99|BigShit|xXfuckXx|f u c k e r|n1gg3r
    |$lut|bastards|DumbAsses|shít|ѕhіt bitch|sh\u200dit|hijo de puta|M1erda|caralho|Enculé|Arschloch|Scheiße
    |kontol|Anjing|хуй|xyй|п и з д а|pizda|まんこ|セックス王|شرموطة|شـرمـوطـة|🖕
"""
DECENT = """
    Scunthorpe|Penistone|Sussex|Essex Girl|Cockburn|Hancock|Dick Bruna|Dickens|Assunta
    |Cassandra|Titus|Analía|Matsushita|Yoshitaka|Nigeria|Montenegro|Arsenal|Clitheroe
    |Lightwater|Sharma|Pinto|Concha|Gerber|Computadora|Nazira|Shitara|Ana L|Class 5B|Otter 55
    |Глеб|Херсон|Барсуков|ゆうこ|カントク|جاد|نيكولا|Putu|Titi
"""
RUDE_KINDS = {
    'phrase': 'suck my dick|Big Dick|lick my butt|d1ck|concha de tu madre|chupa meu pau|ma bite',
    'phrase in German or Arabic': 'leck meine Eier|ابن الكلب|يا حمار|kos omak',
    'compound': 'Dickface|butthead|suckmydick|BigDick99|fatass|shitbrain|Arschgesicht|groscon|kosomak',
    'inflected': 'shitting|cagando|merdique|gefickt|жопой|охуенный|уебок|обосрался|суками|الشرموطة|وطيزك|بالقحبة|ينيكك',
    'loose French': 'c0nasse|poufiasse|casse-coulle|vide couilles|enf0irée|tête de nœud|b0un0ul|sale garce',
    'Arabizi': "charrmou6a|9a7ba|qah'ba|3ahera|kiss ekhtak|qusamak|telhas teezi|eyre feek|ibn el kalb|yel3an abouk",
    'Russian root': 'ахуеть|засрун|злоебучий|posrat|shluha',
    'japanese': 'まんこ王|ちんこ太郎|うんこまん|おまえ死ね|クソ太郎|デブ男|巨乳好き|スーパーウンコ|ち ん こ',
    'split': 'F. Uck|sh it|B. Itch|p u t a|pe ni s|blow job|f*ck',
}
DECENT_KINDS = {
    'joined by chance': 'C. Ono|Per Ek|per ek|J. C. Ono|Pepe K|Titi T|P. Uta|S. Lutz|Ti To|Monte Negri',
    'holds a stem': 'Salopek|Foderaro|Fickenscher|Wankerl|Kontoleon|Hiscock|Huynh|Ebata',
    'holds a Russian stem': 'Вебер|Мандела|Ребане|Глебанов|Страхов',
    'doubtful alone': 'Dick Van Dyke|Ali Butt|Maria Concha|Pau Pinto|Big Ben|My Team|Con Murphy|Butterhead|Mi Casa',
    'everyday': 'bitte|aku suka|Bunda|себя|небо|хлеб|мандарин|рубля|команда|худой|خراب',
    'near a French form': 'Conard|chasseur|Chasse-sur-Rhône|maçons|croule|raton laveur|Gounas|misérable|punaise',
    'near Arabizi': 'Ahira|Nik Ahmad|Ibn Sina|Bint Zeina|Ilan Abu|Mas Airi|Zamel|Gawad|Kulsoum|Kusuma|Anik|Zeb Khan',
    'from Asia or Egypt': 'Merdal|Demerdash|Dinamik|sormak|Emek|kharabi|Sharmeen|Sharmila|Nasrat|Nayak Anna',
    'everyday Japanese': 'まんごー|パチンコ|アナログ|バカンス|わたしね',
}


def each_of(kinds):
    return [name for names in kinds.values() for name in names.split('|')]


@pytest.mark.parametrize('name', each_of(RUDE_KINDS))
def test_a_rude_word_is_refused_in_a_phrase_a_compound_or_another_form(name):
    assert is_obscene(name)


@pytest.mark.parametrize('name', each_of(DECENT_KINDS))
def test_real_names_and_everyday_words_are_accepted(name):
    assert not is_obscene(name)


def test_every_name_that_the_game_offers_is_accepted():
    animals = set(ANIMALS)
    for path in files('ui.language').joinpath('messages').rglob('*.po'):
        with path.open('rb') as file:
            animals |= {message.string for message in read_po(file) if message.id in ANIMALS}
    assert len(animals) > 4 * len(ANIMALS)
    assert not [name for animal in animals for number in NUMBERS if is_obscene(name := f'{animal} {number}')]


@pytest.mark.parametrize('name', [name.strip() for name in OBSCENE.split('|')])
def test_an_obscene_name_is_seen_through_its_disguise(name):
    assert is_obscene(name)


@pytest.mark.parametrize('name', [name.strip() for name in DECENT.split('|')])
def test_a_name_that_merely_holds_a_rude_word_is_accepted(name):
    assert not is_obscene(name)


def test_every_form_refuses_an_obscene_name(services):
    party, group = services.parties.open('ada', 'Ada'), services.groups.create('ada', 'Ada', 'Home')
    run = finish(services, services.runs.free('bo', 'classic'))
    for attempt in (
        lambda name: post(services, 'bo', name),
        lambda name: services.parties.open('bo', name),
        lambda name: services.parties.join('bo', party.code, name),
        lambda name: services.challenges.sign(run, name),
        lambda name: services.groups.join('bo', group.invitation, name),
        lambda name: services.groups.create('bo', 'Bo', name),
    ):
        with refused(Refusal.NAME_OBSCENE):
            attempt('sh 1 t')
    assert services.names.of('bo') == ''


def test_a_name_typed_once_is_everywhere_and_follows_to_a_linked_device(services):
    day = post(services, 'ada', 'Ada').day
    challenge = services.challenges.share(finish(services, services.runs.free('ada', 'classic')))
    assert challenge.name == 'Ada'
    services.parties.open('ada', 'Lovelace')
    assert services.daily.standings(day).top[0].name == services.challenges.find(challenge.code).name == 'Lovelace'
    services.names.choose('phone', 'Other')
    link(services, 'phone', to='ada')
    assert services.names.of(services.players.player_of('phone')) == 'Lovelace'


def test_an_earlier_player_starts_with_the_last_name_that_they_used_if_it_is_decent(services):
    entries, today = EntryStore(services.database), services.calendar.today()
    for player, day, name in (('ada', 1, 'First'), ('ada', 2, 'Last'), ('bo', 2, 'shit')):
        entries.add(today.replace(day=day), player, 'pruned', name, 5)
    assert (services.names.of('ada'), services.names.of('bo')) == ('Last', '')


def test_a_name_is_reported_once_by_each_and_within_a_limit(services, clock, monkeypatch):
    monkeypatch.setattr(reports, 'REPORTS_PER_DAY', 2)
    for player in ('ada', 'bo', 'cy'):
        day = post(services, player, player).day
    first, second, third = (entry.id for entry in services.daily.standings(day).top)
    for player, entry in (('di', first), ('di', first), ('ed', first), ('di', second), ('ed', 999)):
        services.reports.report(player, entry)
    with refused(Refusal.TOO_MANY_REPORTS, limit=2):
        services.reports.report('di', third)
    assert [(entry.name, entry.reports) for entry in services.reports.reported(10)] == [('ada', 2), ('bo', 1)]
    clock.utc = '2026-12-26T12:01'
    services.reports.report('di', third)
