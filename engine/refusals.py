"""Why a player's request is turned down, as facts. `ui/language/refusals.py` puts each into words."""

from datetime import date
from enum import Enum, auto


class Refusal(Enum):
    # Playing
    POSITION_CHANGED = auto()
    RUN_CLEARED_AWAY = auto()
    NOT_YOUR_RUN = auto()
    RUN_ENDED = auto()
    NO_PLAYING_AGAIN = auto()
    PIECE_OFF_BOARD = auto()
    PIECE_DOES_NOT_FIT = auto()
    BAD_SEED = auto()
    UNUSUAL_BOARD_SIZE = auto()
    NO_HINTS_IN_DAILY = auto()
    NO_HINTS_IN_CHALLENGE = auto()
    NO_HINTS_IN_PARTY = auto()

    # The daily
    DAILY_NOT_OPEN = auto()
    DAILY_CLOSED = auto()
    RANKED_RUN_UNFINISHED = auto()
    LEADERBOARD_CLOSED = auto()
    NO_LEADERBOARD_YET = auto()

    # Challenges
    NOT_A_CHALLENGE = auto()
    CHALLENGE_RUN_GONE = auto()

    # Names
    NAME_TOO_LONG = auto()
    NAME_HAS_CONTROL = auto()
    NAME_EMPTY = auto()
    NAME_HAS_TOO_MANY_MARKS = auto()
    NAME_OBSCENE = auto()
    NAME_HIDDEN = auto()
    TOO_MANY_REPORTS = auto()
    NO_SUCH_ENTRY = auto()

    # Groups
    NO_SUCH_GROUP = auto()
    NO_SUCH_WEEK = auto()
    NO_SUCH_INVITATION = auto()
    GROUP_FULL = auto()
    GROUP_FULL_THIS_WEEK = auto()
    TOO_MANY_GROUPS = auto()
    TOO_MANY_GROUPS_TO_LINK = auto()
    NOT_THE_OWNER = auto()
    NOT_A_MEMBER = auto()

    # Reviews and the coach
    NO_SUCH_REVIEW = auto()
    REVIEW_AFTER_RUN = auto()
    REVIEW_AFTER_ROUND = auto()
    REVIEW_AFTER_OWN_RUN = auto()
    NO_SUCH_MOVE = auto()
    NO_COACH_IN_LEVEL = auto()
    TOO_MANY_REVIEWS = auto()
    REVIEW_NOT_READY = auto()
    COACH_BUSY = auto()
    COACH_STILL_WORKING = auto()
    COACH_TOO_SLOW = auto()
    COACH_STOPPED = auto()

    # Drills
    NOT_YOUR_DRILL = auto()
    NO_SUCH_DRILL = auto()
    DRILL_CHANGED = auto()
    TRY_OVER = auto()

    # Word blocks
    NO_SUCH_LEVEL = auto()
    LEVEL_DAMAGED = auto()
    WORD_DAILY_DAMAGED = auto()
    WORD_DAILY_NOT_OPEN = auto()
    BEFORE_FIRST_WORD_DAILY = auto()
    NO_SUCH_BLOCK = auto()
    BLOCK_DOES_NOT_FIT = auto()
    WORD_DAILY_SOLVED = auto()
    LEVEL_SOLVED = auto()

    # Joining a party
    BAD_PARTY_CODE = auto()
    NO_SUCH_PARTY = auto()
    TOO_MANY_GUESSES_FROM_BROWSER = auto()
    TOO_MANY_GUESSES_FROM_NETWORK = auto()
    PARTY_CLOSED = auto()
    PARTY_CLOSED_BY_OPERATOR = auto()
    PARTY_LOCKED = auto()
    PARTY_FULL = auto()
    PARTY_OUT_OF_SEATS = auto()
    REMOVED_FROM_PARTY = auto()
    NOT_IN_ROUND = auto()
    TIME_IS_UP = auto()
    BOARD_NOT_OPEN = auto()

    # Hosting a party
    TOO_MANY_PARTIES = auto()
    NO_PARTY_CODE_LEFT = auto()
    NOT_THE_HOST = auto()
    NOBODY_PLAYING = auto()
    TOO_MANY_ROUNDS = auto()
    BAD_ROUND_LENGTH = auto()
    NO_SUCH_RIVAL = auto()
    STEP_OUT_AFTER_ROUND = auto()
    BAD_ROUND_COUNT = auto()
    PARTY_OVER = auto()
    FOUNDER_STAYS = auto()
    HOST_CANNOT_LEAVE = auto()
    NAME_FIXED_IN_PARTY = auto()
    NAME_GIVEN_BY_HOST = auto()
    FOUNDER_KEEPS_NAME = auto()
    ONLY_STANDING_IN = auto()
    NO_SUCH_PARTY_GAME = auto()
    NOT_A_GUEST = auto()
    JOIN_BEFORE_TAKING_OVER = auto()
    HOST_IS_HERE = auto()

    # Linking devices
    PLAYER_CHANGED = auto()
    NO_SUCH_LINK = auto()
    BAD_LINK_CODE = auto()
    NO_SUCH_LINK_CODE = auto()
    TOO_MANY_LINK_CODES = auto()
    ALREADY_LINKED = auto()
    TOO_MANY_DEVICES = auto()
    NO_OTHER_DEVICE = auto()

    # Addresses
    NO_SUCH_PAGE = auto()
    BAD_DAY = auto()
    UNKNOWN_RULES = auto()
    NOT_A_NUMBER = auto()
    NUMBER_OUT_OF_RANGE = auto()
    BAD_SQUARES = auto()
    TOO_MANY_PIECES = auto()
    UNKNOWN_PIECE = auto()


class RefusedError(Exception):
    """It is not allowed, and nothing changed. A function named `…_refusal` returns one, or None, without raising it.

    >>> print(RefusedError(Refusal.PARTY_FULL, limit=60))
    party full (limit=60)
    """

    def __init__(self, reason: Refusal, **fields: str | int | date | tuple[str, ...]) -> None:
        super().__init__(reason)
        self.reason = reason
        self.fields = fields

    def __str__(self) -> str:
        reason = self.reason.name.lower().replace('_', ' ')
        fields = ', '.join(f'{name}={value}' for name, value in self.fields.items())
        return f'{reason} ({fields})' if fields else reason
