"""What the solver's page does with taps, texts and the answers to uploads."""

from itertools import count

import pytest

from engine.coach import PositionError, PositionFault
from engine.screenshot import MAX_BYTES, ScreenshotFault
from tests.support.simulated import element, sees, shown, until
from tests.support.tabs import addresses, marked, named, press
from ui.blocks.tray import Slot
from ui.language import ENGLISH
from ui.solver.editor import Editor
from ui.solver.errors import position_words, screenshot_words

TWO_ROWS = '/solve?board=fefc000000000080&tray=dot,bar2-h'
times = count()


def trigger(user, target, event, args=None):
    marker = f'element-{target.id}'
    target.mark(marker)
    user.find(marker=marker).trigger(event, args)


def all_of(user, kind):
    return [one for one in user.client.elements.values() if isinstance(one, kind)]


def squares(user, mark):
    [board] = all_of(user, Editor)
    return {square for square, one in board.squares.items() if mark in one.props}


def position(user):
    return squares(user, 'data-filled'), [slot.props.get('data-shape') for slot in all_of(user, Slot)]


def tap_square(user, square):
    trigger(user, all_of(user, Editor)[0], 'pointerdown', '1 {},{}'.format(*square))


def paste(user, text):
    form = next(one for one in element(user, 'read').ancestors() if one.tag == 'form')
    trigger(user, form, 'submit.prevent', {'text': text})


def answer(user, status, text='', size=1, time=None):
    detail = {'status': status, 'text': text, 'size': size, 'time': next(times) if time is None else time}
    trigger(user, element(user, 'screenshot'), 'answer', {'detail': detail})


@pytest.mark.parametrize('step', [1, 2])
@pytest.mark.parametrize('target', ['another square', 0, 1])
def test_looking_at_a_plan_does_not_edit_the_position(simulate, step, target):
    async def scenario(user):
        await user.open(TWO_ROWS)
        before = position(user)
        await user.open(f'{TWO_ROWS}&step={step}')
        await sees(user, 'step', f'Step {step} of 2')
        plan = position(user)
        tap_square(user, min(squares(user, 'data-ghost')))
        assert 'in your own game' in shown(user, 'notice')
        assert (position(user), f'Step {step} of 2' in shown(user, 'step')) == (plan, True)
        if target == 'another square':
            tap_square(user, (5, 5))
        else:
            trigger(user, all_of(user, Slot)[target], 'click')
        assert (position(user), squares(user, 'data-ghost')) == (before, set())
        tap_square(user, (5, 5))
        assert (5, 5) in squares(user, 'data-filled')

    simulate(scenario)


def test_each_answer_to_an_upload_gets_its_true_cause_and_leaves_the_position(simulate):
    causes = [
        (0, '', 'did not reach the server'),
        (200, '<html>Sign in to the Wi-Fi', 'did not take the picture (answer 200)'),
        (403, 'Forbidden', 'did not take the picture (answer 403)'),
        (408, '', 'took too long'),
        (413, '', 'too big for this site'),
        (422, 'No board found.', 'No board found.'),
        (429, '', 'busy'),
        (500, 'Internal Server Error', 'had a problem (error 500)'),
        (502, '', 'had a problem (error 502)'),
        (503, '', 'busy'),
        (504, '', 'took too long'),
    ]

    async def scenario(user):
        await user.open(TWO_ROWS)
        before = position(user)
        for status, text, cause in causes:
            answer(user, status, text)
            assert cause in shown(user, 'reading')
        answer(user, 413, size=MAX_BYTES + 1)
        assert 'the limit is 20 MB' in shown(user, 'reading')
        assert position(user) == before

    simulate(scenario)


def test_doubtful_pieces_are_pointed_out_and_an_answer_counts_once(simulate):
    async def scenario(user):
        await user.open('/solve')
        answer(user, 200, 'tray=dot&pieces=doubtful', time=7)
        assert shown(user, 'reading') == 'Found the board and 1 piece. Check the pieces. One may be wrong or missing.'
        tap_square(user, (0, 0))
        answer(user, 200, 'tray=dot&pieces=doubtful', time=7)
        assert position(user) == ({(0, 0)}, ['dot', None, None])

    simulate(scenario)


def test_the_text_that_is_solved_is_what_the_field_shows(simulate):
    async def scenario(user):
        await user.open('/solve')
        paste(user, '#' + '.' * 7 + '/........' * 7 + ' pieces: ###')
        await until(lambda: squares(user, 'data-ghost'))
        assert position(user) == ({(0, 0)}, ['bar3-h', None, None])

    simulate(scenario)


def test_every_fault_has_words_that_are_not_the_commands():
    assert len({screenshot_words(ENGLISH, fault, 7) for fault in ScreenshotFault}) == len(ScreenshotFault)
    words = {fault: position_words(ENGLISH, PositionError('cause', fault, count=7).at(3)) for fault in PositionFault}
    assert words[PositionFault.ROW_LENGTH] == 'Check line 3 of the text. This row has 7 squares. It needs 8.'
    assert not any('cause' in sentence for sentence in words.values())


def test_stepping_through_a_plan_and_on_to_the_next_tray_keeps_the_chain(simulate):
    async def scenario(user):
        given = addresses(user)
        await user.open('/solve?board=f800000000000080&tray=dot,bar2-h&rules=arcade&chain=3')
        await press(user, 'solve')
        await sees(user, 'step', 'Step 1 of 2')
        first = squares(user, 'data-ghost')
        await press(user, 'Next step')
        await sees(user, 'step', 'Step 2 of 2')
        second = squares(user, 'data-ghost')
        assert first and second
        assert first | second == {(0, 5), (0, 6), (0, 7)}
        assert first <= squares(user, 'data-filled')
        await sees(user, 'step', f'+{40 + len(second)}, 1 line')
        await press(user, 'Previous step')
        await sees(user, 'step', 'Step 1 of 2')
        await press(user, 'next-tray')
        await until(lambda: position(user) == ({(7, 0)}, [None] * 3))
        assert shown(user, 'plan') == ''
        assert [one.value for one in marked(user, 'max')] == ['4']

        [dot] = (one for one in marked(user, 'data-pick') if one.props['data-pick'] == 'dot')
        trigger(user, dot, 'click')  # a quiet move, which uses up one of the chain's two
        await press(user, 'solve')
        await press(user, 'next-tray')
        await until(lambda: given and given[-1].endswith('chain=4&spare=1'))
        assert [one.props['aria-pressed'] for one in named(user, '1') if one.tag == 'button'] == [True]

    simulate(scenario)


def test_a_plan_that_leaves_a_piece_out_ends_the_game_and_leads_to_no_next_pieces(simulate):
    async def scenario(user):
        await user.open(f'/solve?board={"aa55" * 4}&tray=dot,dot,rect3x3&step=1')
        await sees(user, 'plan', '2 of 3 pieces')
        assert 'Then the game ends.' in shown(user, 'plan')
        await user.should_not_see('Next pieces')
        await sees(user, 'plan-ends', 'Then the game ends.')
        await user.open(f'{TWO_ROWS}&step=1')
        await user.should_see('Next pieces')
        await user.should_not_see('Then the game ends.')

    simulate(scenario)


def board_and_palette(user):
    return len(all_of(user, Editor)[0].squares), len(marked(user, 'data-pick'))


def test_the_rules_bring_their_board_and_pieces_and_undo_brings_back_what_was_cut(simulate):
    async def scenario(user):
        await user.open(f'/solve?board=200{1:027}&tray=dot')
        assert board_and_palette(user) == (100, 19)
        assert not marked(user, 'max')  # the combo's field
        await press(user, 'Boxes')
        await sees(user, 'notice', '1 filled square does not fit on this board.')
        await until(lambda: board_and_palette(user) == (81, 47))
        assert position(user) == ({(0, 0)}, ['dot', None, None])
        assert marked(user, 'max')
        await press(user, 'Undo')
        await until(lambda: position(user)[0] == {(0, 0), (9, 9)})

    simulate(scenario)


def test_a_text_or_a_screenshot_of_another_size_changes_the_rules_and_says_so(simulate):
    async def scenario(user):
        await user.open('/solve?rules=arcade&chain=3')
        paste(user, '........./' * 6 + '......###/' * 2 + '......##. pieces: #')
        await sees(user, 'notice', 'This board is 9×9, so the rules are now Boxes.')
        await sees(user, 'step', '+19, 1 box')
        assert squares(user, 'data-clears') == {(row, col) for row in (6, 7, 8) for col in (6, 7, 8)}
        answer(user, 200, 'board=8000000000000000&tray=bar2-h&pieces=sure')
        assert 'This board is 8×8, so the rules are now Classic.' in shown(user, 'notice')
        await until(lambda: board_and_palette(user) == (64, 41))
        assert position(user) == ({(0, 0)}, ['bar2-h', None, None])

    simulate(scenario)


def test_a_text_is_judged_by_its_own_size_and_a_blank_margin_is_pointed_out(simulate):
    async def scenario(user):
        await user.open('/solve')
        paste(user, '..........\n' * 9 + '.........\npieces: #')
        await sees(user, 'problem', 'Check line 10 of the text. This row has 9 squares. It needs 10.')
        paste(user, 'x,,,,,,,,\n' + ',,,,,,,,\n' * 8 + 'pieces:,dot')
        await sees(user, 'notice', 'If your board is 9×9, write 0 in its empty squares.')

    simulate(scenario)
