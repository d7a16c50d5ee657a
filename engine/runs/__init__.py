"""A run of the 8×8 game, and the modes that it can be played in. Private. Nothing here reads a clock or a store."""

from engine.runs.challenge import ChallengeMode
from engine.runs.daily import DailyMode
from engine.runs.free import FreeMode
from engine.runs.mode import Mode, ModeColumns, Next, Opening
from engine.runs.party import PartyMode
from engine.runs.retry import RetryMode
from engine.runs.run import Run, new_run_id

_ALL: tuple[type[Mode], ...] = (DailyMode, FreeMode, ChallengeMode, RetryMode, PartyMode)
MODES = {mode.name: mode for mode in _ALL}

__all__ = [
    'MODES',
    'ChallengeMode',
    'DailyMode',
    'FreeMode',
    'Mode',
    'ModeColumns',
    'Next',
    'Opening',
    'PartyMode',
    'RetryMode',
    'Run',
    'new_run_id',
]
