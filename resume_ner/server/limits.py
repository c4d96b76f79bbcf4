"""The service's own limits. docs/serving.md lists them."""

MAX_BODY_BYTES = 100 * 1024**2
MAX_TEXTS_BYTES = 4 * 1024**2
MAX_TEXTS = 10_000
MAX_CAREER_CHARACTERS = 20_000
MAX_FILES = 1_000
MAX_RESUMES = 2_000
"""In one request, with those in its zips, tables and JSON Lines."""
MAX_PAIRS = 20_000
MAX_UNPACKED_BYTES = 300 * 1024**2

MAX_REQUESTS = 32
MAX_HELD_BYTES = 400 * 1024**2
"""The bodies of all the requests in progress."""
MAX_SILENCE_SECONDS = 30
MAX_JOB_SECONDS = 120
PAIR_SECONDS = 0.5
"""What a ranking is allowed beyond that, for each posting and resume."""

PATIENCE_SECONDS = 1
"""A job that runs for longer gives its turn to the next, which takes a spare worker."""
SPARE_WORKERS = 4
