"""What a player is told for each refusal."""

from engine.refusals import Refusal, RefusedError
from ui.language.translator import Field, Translator, later, later_plural

# A refusal's fields fill the placeholders. In a plural, `{count}` is its field `limit`.
SENTENCES: dict[Refusal, str | tuple[str, str]] = {
    # Playing
    Refusal.POSITION_CHANGED: later('The game had already changed. Here is how it looks now.'),
    Refusal.RUN_CLEARED_AWAY: later('That game is no longer saved, so here is a new one.'),
    Refusal.NOT_YOUR_RUN: later('This game belongs to another player.'),
    Refusal.RUN_ENDED: later('This game is over.'),
    Refusal.NO_PLAYING_AGAIN: later('This game cannot be played again.'),
    Refusal.PIECE_OFF_BOARD: later('Put that piece on the board.'),
    Refusal.PIECE_DOES_NOT_FIT: later('That piece does not fit there.'),
    Refusal.BAD_SEED: later('The game code in this link must be 1 to 32 letters (a–z) or numbers.'),
    Refusal.UNUSUAL_BOARD_SIZE: later(
        'This game has a {size}×{size} board. With its rules, this page only works with {usual}×{usual}.'
    ),
    Refusal.NO_HINTS_IN_DAILY: later('There are no hints in the daily game.'),
    Refusal.NO_HINTS_IN_CHALLENGE: later('There are no hints in a challenge.'),
    Refusal.NO_HINTS_IN_PARTY: later('There are no hints in a party.'),
    # The daily
    Refusal.DAILY_NOT_OPEN: later('The daily game for {day} is not open.'),
    Refusal.DAILY_CLOSED: later('This daily game has closed. Choose Daily to play today’s game.'),
    Refusal.RANKED_RUN_UNFINISHED: later('Finish your daily game first.'),
    Refusal.LEADERBOARD_CLOSED: later('The leaderboard for this day has closed.'),
    Refusal.NO_LEADERBOARD_YET: later('There is no leaderboard for {day} yet.'),
    # Challenges
    Refusal.NOT_A_CHALLENGE: later('Finish a game of free play first. Then you can challenge a friend.'),
    Refusal.CHALLENGE_RUN_GONE: later('That game is no longer saved, so you cannot share it.'),
    # Names
    Refusal.NAME_TOO_LONG: later_plural(
        'A name can have up to {count} character.', 'A name can have up to {count} characters.'
    ),
    Refusal.NAME_HAS_CONTROL: later('That name has a hidden character ({character}). Please type it again.'),
    Refusal.NAME_EMPTY: later('Please type a name.'),
    Refusal.NAME_HAS_TOO_MANY_MARKS: later('One letter in that name has too many accents on it.'),
    Refusal.NAME_OBSCENE: later('That name could upset people. Please choose another one.'),
    Refusal.NAME_HIDDEN: later('The people who run this site have hidden that name. Please choose another one.'),
    Refusal.TOO_MANY_REPORTS: later_plural(
        'You can report {count} name a day. Please try again tomorrow.',
        'You can report {count} names a day. Please try again tomorrow.',
    ),
    Refusal.NO_SUCH_ENTRY: later('That score is no longer on the leaderboard.'),
    # Groups
    Refusal.NO_SUCH_GROUP: later('You are not in this group, or it was deleted.'),
    Refusal.NO_SUCH_WEEK: later('This group has no results for that week.'),
    Refusal.NO_SUCH_INVITATION: later('This invitation no longer works. Ask someone in the group for a new one.'),
    Refusal.GROUP_FULL: later_plural(
        'This group is full. It has room for {count} player.', 'This group is full. It has room for {count} players.'
    ),
    Refusal.GROUP_FULL_THIS_WEEK: later('Too many players have joined this group lately. Please try again next week.'),
    Refusal.TOO_MANY_GROUPS_TO_LINK: later_plural(
        'Together these devices would be in more than {count} group. Leave some groups, and then link them.',
        'Together these devices would be in more than {count} groups. Leave some groups, and then link them.',
    ),
    Refusal.TOO_MANY_GROUPS: later_plural(
        'You can be in {count} group. Leave one first.', 'You can be in up to {count} groups. Leave one first.'
    ),
    Refusal.NOT_THE_OWNER: later('Only the owner of the group can do that.'),
    Refusal.NOT_A_MEMBER: later('That player is no longer in the group.'),
    # Reviews and the coach
    Refusal.NO_SUCH_REVIEW: later('We can’t find that game. Check the link. Old games may have been deleted.'),
    Refusal.REVIEW_AFTER_RUN: later('This game is still being played. You can review it when it ends.'),
    Refusal.REVIEW_AFTER_ROUND: later('This round is still being played. You can review its games when it ends.'),
    Refusal.REVIEW_AFTER_OWN_RUN: later(
        'This review shows the pieces of the daily game for {day}. '
        'Finish that game yourself first, or wait until {opens} at 00:00 UTC.'
    ),
    Refusal.NO_SUCH_MOVE: later_plural(
        'There is no move {move}. This game has {count} move.', 'There is no move {move}. This game has {count} moves.'
    ),
    Refusal.NO_COACH_IN_LEVEL: later('A level has no lessons from the coach, and you always play it from the start.'),
    Refusal.TOO_MANY_REVIEWS: later('Many reviews are being opened just now. Reload the page in a moment.'),
    Refusal.REVIEW_NOT_READY: later('The coach is still looking at this game. Reload the page in a moment.'),
    Refusal.COACH_BUSY: later('The coach is busy. Try again in a moment.'),
    Refusal.COACH_STILL_WORKING: later('The coach is still working on your last question.'),
    Refusal.COACH_TOO_SLOW: later('The coach took too long. Try again.'),
    Refusal.COACH_STOPPED: later('The coach had a problem. Try again.'),
    # Drills
    Refusal.NOT_YOUR_DRILL: later('This drill comes from someone else’s game. Only they can open it.'),
    Refusal.NO_SUCH_DRILL: later('We can’t find that drill. The drills go from 1 to {last}.'),
    Refusal.DRILL_CHANGED: later('You played this drill in another tab. Here is how it looks now.'),
    Refusal.TRY_OVER: later('This try is over.'),
    # Word blocks
    Refusal.NO_SUCH_LEVEL: later('There is no level {number}. The levels go from 1 to {last}.'),
    Refusal.LEVEL_DAMAGED: later('Level {number} is damaged and cannot open. Please choose another one.'),
    Refusal.WORD_DAILY_DAMAGED: later('This daily puzzle is damaged and cannot open. Please choose another one.'),
    Refusal.WORD_DAILY_NOT_OPEN: later('This daily puzzle opens on {day} at 00:00 UTC.'),
    Refusal.BEFORE_FIRST_WORD_DAILY: later('The first daily puzzle of Word blocks was on {first}.'),
    Refusal.NO_SUCH_BLOCK: later('That block is not part of this puzzle.'),
    Refusal.BLOCK_DOES_NOT_FIT: later('That block does not fit there.'),
    Refusal.WORD_DAILY_SOLVED: later('You have already solved this daily puzzle.'),
    Refusal.LEVEL_SOLVED: later('You have solved this level. Restart it to play again.'),
    # Joining a party
    Refusal.BAD_PARTY_CODE: later('A party code has six digits.'),
    Refusal.NO_SUCH_PARTY: later('We can’t find party {code}. Check the code with the host.'),
    Refusal.TOO_MANY_GUESSES_FROM_BROWSER: later_plural(
        'This browser has tried {count} wrong code. Try again in a minute.',
        'This browser has tried {count} wrong codes. Try again in a minute.',
    ),
    Refusal.TOO_MANY_GUESSES_FROM_NETWORK: later(
        'People on this network have tried too many wrong codes. Scan the QR code instead.'
    ),
    Refusal.PARTY_CLOSED: later('This party has closed. Anyone can host a new one.'),
    Refusal.PARTY_CLOSED_BY_OPERATOR: later('The people who run this site have closed this party.'),
    Refusal.PARTY_LOCKED: later('The host has locked this party. Ask them to unlock it.'),
    Refusal.PARTY_FULL: later_plural(
        'This party is full. It has room for {count} player.', 'This party is full. It has room for {count} players.'
    ),
    Refusal.PARTY_OUT_OF_SEATS: later_plural(
        '{count} person has already joined this party. Ask the host to start a new party.',
        '{count} people have already joined this party. Ask the host to start a new party.',
    ),
    Refusal.REMOVED_FROM_PARTY: later('The host has removed you from this party.'),
    Refusal.NOT_IN_ROUND: later('You are not playing in a round just now.'),
    Refusal.TIME_IS_UP: later('Time is up, so that move does not count.'),
    Refusal.BOARD_NOT_OPEN: later('Wait a moment. You can’t play on this board yet.'),
    # Hosting a party
    Refusal.TOO_MANY_PARTIES: later_plural(
        'You cannot open another party while you host {count} party. Go back to it, or close it.',
        'You cannot open another party while you host {count} parties. Go back to one, or close it.',
    ),
    Refusal.NO_PARTY_CODE_LEFT: later('There are too many parties just now. Try again later.'),
    Refusal.NOT_THE_HOST: later('Only the host can do that.'),
    Refusal.NOBODY_PLAYING: later('Nobody is playing yet. Wait for a guest, add a computer player, or play yourself.'),
    Refusal.TOO_MANY_ROUNDS: later_plural(
        'A party can have {count} round. Host a new party to keep playing.',
        'A party can have up to {count} rounds. Host a new party to keep playing.',
    ),
    Refusal.BAD_ROUND_LENGTH: later('A round lasts 1, 3 or 5 minutes.'),
    Refusal.NO_SUCH_RIVAL: later('A computer player can be easy, medium or hard.'),
    Refusal.STEP_OUT_AFTER_ROUND: later('You can stop playing when this round ends.'),
    Refusal.BAD_ROUND_COUNT: later('Choose 1, 3, 5 or 10 rounds, or no limit.'),
    Refusal.PARTY_OVER: later('The last round is over. Choose more rounds, or play again.'),
    Refusal.FOUNDER_STAYS: later('You cannot remove the person who opened the party.'),
    Refusal.HOST_CANNOT_LEAVE: later('Make someone else the host first, or close the party.'),
    Refusal.NAME_FIXED_IN_PARTY: later('The rounds have begun. Ask the host to change your name here.'),
    Refusal.NAME_GIVEN_BY_HOST: later('The host chose your name in this party. Ask the host to change it.'),
    Refusal.FOUNDER_KEEPS_NAME: later('You cannot rename the person who opened the party.'),
    Refusal.ONLY_STANDING_IN: later('You are standing in for the host, so you can only start and end rounds.'),
    Refusal.NO_SUCH_PARTY_GAME: later('This party has no results for that game.'),
    Refusal.NOT_A_GUEST: later('That player is no longer a guest of this party.'),
    Refusal.JOIN_BEFORE_TAKING_OVER: later('Join the party first. Then you can become its host.'),
    Refusal.HOST_IS_HERE: later('This party has a host. You can take over when they have been gone for a minute.'),
    # Linking devices
    Refusal.PLAYER_CHANGED: later(
        'This browser was linked, unlinked or cleared after this page opened. Please reload the page.'
    ),
    Refusal.NO_SUCH_LINK: later('This link or code no longer works. Make a new one on your other device.'),
    Refusal.BAD_LINK_CODE: later_plural(
        'A code has {count} letter or number. It never has I, L, O, 0 or 1.',
        'A code has {count} letters and numbers. It never has I, L, O, 0 or 1.',
    ),
    Refusal.NO_SUCH_LINK_CODE: later(
        'That code does not work. Please check it. A code works once, and only for ten minutes.'
    ),
    Refusal.TOO_MANY_LINK_CODES: later(
        'Too many codes have been tried. Use the link or the QR code, or wait a minute.'
    ),
    Refusal.ALREADY_LINKED: later(
        'This browser already has those games. Use the link or the code on your other device.'
    ),
    Refusal.TOO_MANY_DEVICES: later_plural(
        'You can link {count} device. Unlink the others first, on the Me page.',
        'You can link up to {count} devices. Unlink the others first, on the Me page.',
    ),
    Refusal.NO_OTHER_DEVICE: later('No other device is linked.'),
    # Addresses
    Refusal.NO_SUCH_PAGE: later('There is no page at this address.'),
    Refusal.BAD_DAY: later('The day in this link is not a date like 2026-12-25.'),
    Refusal.UNKNOWN_RULES: later('We don’t know the rules in this link. Choose {choices}.'),
    Refusal.NOT_A_NUMBER: later('The “{part}” in this link is not a number.'),
    Refusal.NUMBER_OUT_OF_RANGE: later('The “{part}” in this link is not a number from 0 to {most}.'),
    Refusal.BAD_SQUARES: later('The “{part}” in this link is damaged. The link may have been cut short.'),
    Refusal.TOO_MANY_PIECES: later_plural(
        'This link has more than {count} piece.', 'This link has more than {count} pieces.'
    ),
    Refusal.UNKNOWN_PIECE: later('This link has a piece that we don’t know: “{piece}”.'),
}


def refusal_words(t: Translator, error: RefusedError) -> str:
    fields = {name: _field(t, value) for name, value in error.fields.items()}
    sentence = SENTENCES[error.reason]
    if isinstance(sentence, str):
        return t(sentence, **fields)
    limit = fields.pop('limit')
    assert isinstance(limit, int)
    return t.plural(*sentence, count=limit, **fields)


def _field(t: Translator, value: Field | tuple[str, ...]) -> Field:
    """A string comes from a link or a keyboard, and a tuple holds choices."""
    if isinstance(value, tuple):
        return t.join(map(t.name, value), either=True)
    return t.name(value) if isinstance(value, str) else value
