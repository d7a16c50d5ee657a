"""A run of the 8×8 game, and the modes that it can be played in. Private. Nothing here reads a clock or a store."""

from engine.runs.challenge import CHALLENGE
from engine.runs.daily import DAILY
from engine.runs.free import FREE
from engine.runs.party import PARTY
from engine.runs.retry import RETRY
from engine.runs.run import Mode, Next, Run, new_run_id

MODES = {mode.name: mode for mode in (DAILY, FREE, CHALLENGE, RETRY, PARTY)}

__all__ = ['CHALLENGE', 'DAILY', 'FREE', 'MODES', 'PARTY', 'RETRY', 'Mode', 'Next', 'Run', 'new_run_id']
