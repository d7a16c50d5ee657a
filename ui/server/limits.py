"""How much one visitor can make the server do or hold. docs/deploy.md says what happens past each."""

# A connection's messages
MAX_MESSAGE_BYTES = 32 * 1024
MESSAGES_PER_SECOND = 50  # a held key repeats at about 30
BURST = 200
NEW_CONNECTIONS = 1000  # a connection must have found its page before this many more arrive

# Pages
PAGES_PER_PLAYER = 20
UNCONNECTED_ELEMENTS = 8000  # in all the pages that no browser is connected to: a page's memory goes by its elements
LEAST_ELEMENTS = 50  # what a smaller page counts as
CONNECT_SECONDS = 2  # that a page has to connect, before another may take its place
OWN_CONNECT_SECONDS = 0.5  # the same, where both pages are one player's

# Requests that wait to start
WAITING_REQUESTS = 1000
ADMISSION_SECONDS = 15

# Requests with a body
MAX_UPLOAD_BYTES = 20 * 1024 * 1024
UPLOAD_SECONDS = 60
UPLOADS = 3  # held in memory at once, beside one more that may be large
LARGE_UPLOAD_BYTES = 4 * 1024 * 1024  # of those above this, one is held at a time
UPLOADS_PER_PLAYER = 3  # held or waiting, and as many large ones
WAITING_UPLOADS = 100
UPLOAD_WAIT_SECONDS = 65  # longer than a stalled upload can keep its place
