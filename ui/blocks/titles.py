"""What runs, rule sets and medals are called."""

from engine.blocks import Rules, RuleSet
from engine.challenges.mode import ChallengeMode
from engine.daily.mode import DailyMode, Medal
from engine.journey.mode import JourneyMode
from engine.party.mode import PartyMode
from engine.review.mode import RetryMode
from engine.runs.modes import FreeMode
from engine.runs.run import Run
from ui.language import Translator


def run_title(t: Translator, run: Run) -> str:
    rules = rules_name(t, run.game.rules)
    match run.mode:
        case DailyMode(day) if run.ranked:
            return t('Daily game, {day}', day=day)
        case DailyMode(day):
            return t('Daily game, {day} (practice)', day=day)
        case FreeMode() if run.game.goal:  # a level's record, stored by `eightfold review`
            return t('Journey')
        case FreeMode() if run.assisted:
            return t('Free play, {rules} rules (with hints)', rules=rules)
        case FreeMode():
            return t('Free play, {rules} rules', rules=rules)
        case ChallengeMode():
            return t('Challenge, {rules} rules', rules=rules)
        case RetryMode() if run.assisted:
            return t('Practice from move {move}, {rules} rules (with hints)', move=run.began, rules=rules)
        case RetryMode():
            return t('Practice from move {move}, {rules} rules', move=run.began, rules=rules)
        case PartyMode(life):
            return t('Party round, board {number}', number=life.life)
        case JourneyMode(number) if run.assisted:
            return t('Journey, level {number} (with hints)', number=number)
        case JourneyMode(number):
            return t('Journey, level {number}', number=number)
    raise NotImplementedError(f'the mode {run.mode.name} has no title')


def rules_name(t: Translator, rules: Rules) -> str:
    # Translators: The names of the sets of rules. "Tessera" is a proper name.
    names = {'classic': t('Classic'), 'tessera': t('Tessera'), 'arcade': t('Arcade')}
    return (names | {'boxes': t('Boxes'), 'ten': t('Ten')})[rules]


def board_size(rule_set: RuleSet) -> str:
    return f'{rule_set.size}×{rule_set.size}'


def rules_line(t: Translator, rules: Rules) -> str:
    return {
        # Translators: These five stand beside a picture of each board, on a small phone. Keep them short.
        'classic': t('It plays like the daily game.'),
        'tessera': t('The pieces are smaller.'),
        'arcade': t('Combos last longer.'),
        'boxes': t('Full 3×3 boxes clear too.'),
        'ten': t('There is more room.'),
    }[rules]


def rules_summary(t: Translator, rules: Rules) -> str:
    match rules:
        case 'classic':
            return t('The rules of the daily game. Any piece can come, and a combo gives up to 8 times the points.')
        case 'tessera':
            return t('The pieces are smaller and fit more often. You get 10 points for each square that you clear.')
        case 'arcade':
            return t('Like the phone games. There are more shapes, and a combo lasts two moves that clear no line.')
        case 'boxes':
            return t('The board is 9×9. A full 3×3 box clears too, as a row or a column does.')
        case 'ten':
            return t('The board is 10×10. There is more room, and there are no combos.')


def medal_name(t: Translator, medal: Medal) -> str:
    return {'bronze': t('Bronze medal'), 'silver': t('Silver medal'), 'gold': t('Gold medal')}[medal.name]
