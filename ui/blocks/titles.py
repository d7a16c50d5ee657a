"""What a run is called, in a list or over its review."""

from engine.runs import ChallengeMode, DailyMode, FreeMode, PartyMode, RetryMode, Run
from ui.language import Translator


def run_title(t: Translator, run: Run) -> str:
    rules = run.game.rules.title()  # a rule set's name is the same in every language
    match run.mode:
        case DailyMode(day) if run.ranked:
            return t('Daily game, {day}', day=day)
        case DailyMode(day):
            return t('Daily game, {day} (practice)', day=day)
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
            return t('Party round, life {life}', life=life.life)
    raise NotImplementedError(f'the mode {run.mode.name} has no title')
