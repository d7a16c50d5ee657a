"""A page that the browser has translated."""

from playwright.sync_api import expect

from engine.words import load_level
from tests.support.games import REVIVAL

# As Chrome does it: each text node that may be translated is replaced by elements of the translator's own.
TRANSLATE = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), nodes = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    for (const node of nodes) {
        if (!node.data.trim() || node.parentElement.closest('[translate=no], script, style')) continue;
        node.replaceWith(Object.assign(document.createElement('font'), {textContent: `«${node.data}»`}));
    }
}"""


def translate(player):
    expect(player['outline']).to_have_count(0)
    player.page.evaluate(TRANSLATE)


def test_numbers_are_untouched_and_messages_keep_changing(mouse, server):
    mouse.open(server.set_position(mouse.id, REVIVAL))
    translate(mouse)
    expect(mouse.page.locator('.tabs [aria-current]')).to_have_text('«Play»')
    mouse.page.keyboard.press('ArrowUp')
    expect(mouse['voice']).to_have_text('row 3 column 4, filled')
    translate(mouse)
    expect(mouse['voice']).to_have_text('«row 3 column 4, filled»')
    mouse.play(REVIVAL, [(0, 0, 7)])
    expect(mouse['voice']).to_have_text('Cleared 2 lines. Score 36.')
    translate(mouse)
    expect(mouse['score']).to_have_text('36')
    expect(mouse['best']).to_have_text('36')


def test_the_letters_and_words_of_word_blocks_are_untouched(mouse):
    level = load_level(1)
    mouse.open('/words/1')
    for block, home in enumerate(level.homes):
        translate(mouse)
        mouse.drag_block(level, block, *home)
    expect(mouse['verdict']).to_be_visible()
    translate(mouse)
    expect(mouse['count']).to_have_text(f'{level.target} / {level.target}')
    expect(mouse.page.locator('[data-slot] font')).to_have_count(0)
    expect(mouse['words']).to_contain_text(level.letters[0])
    expect(mouse['words']).not_to_contain_text('«')
