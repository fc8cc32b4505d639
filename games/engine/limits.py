"""How much a game, a league and a file may hold."""

MIN_PLAYERS = 2
MAX_PLAYERS = 16
MAX_EVENTS = 2_000
MAX_NAME = 40
MAX_REASON = 200
MAX_UNIT = 20
MAX_POINTS = 10_000
MAX_PAPER_TOTAL = 1_000_000
MAX_RECORD_BYTES = 2 * 1024 * 1024
MAX_IMPORT_BYTES = 20 * 1024 * 1024
MAX_LEAGUE_PLAYERS = 2_000

MAX_IMPORT_GAMES = 5_000
MAX_ARCHIVE_BYTES = 200 * 1024 * 1024
MAX_UNPACKED_ARCHIVE_BYTES = 2 * 1024 * 1024 * 1024

# Discarded games count, and so does every version of an event, since all of them are kept.
MAX_LEAGUE_GAMES = 50_000
MAX_LEAGUE_EVENTS = 1_500_000

# For one link or key, which a whole dorm may share.
MAX_STREAMS = 2_000
