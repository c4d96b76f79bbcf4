"""The stated limits on input. docs/files.md lists them."""

from resume_ner.errors import InputError

MAX_LINE_CHARACTERS = 200_000
# A line of JSON or a table's cell, which holds more than one line of text.
MAX_RECORD_CHARACTERS = 20_000_000
# JSON that is not JSON Lines is read whole.
MAX_JSON_CHARACTERS = 200_000_000
MAX_JSON_DEPTH = 100
MAX_WORKBOOK_UNPACKED_BYTES = 2 * 1024**3

MAX_RESUME_BYTES = 50 * 1024**2
MAX_RESUME_UNPACKED_BYTES = 200 * 1024**2
MAX_RESUME_PAGES = 100
MAX_RESUME_CHARACTERS = 200_000
MAX_HTML_TAGS = 200_000
MAX_MARKDOWN_CHARACTERS = 1_000_000
MAX_PIXELS = 50_000_000
MAX_CONVERSION_SECONDS = 60
# Templates leave a word or two under a shape or past an edge, which is no cause for doubt.
MAX_SCRAP_CHARACTERS = 15

MAX_ARCHIVE_FILES = 10_000
MAX_ARCHIVE_UNPACKED_BYTES = 2 * 1024**3


def check_length(text: str, place: str) -> None:
    if len(text) > MAX_LINE_CHARACTERS:
        raise InputError(
            f"{place}: longer than {MAX_LINE_CHARACTERS:,} characters; break it into shorter lines"
        )
