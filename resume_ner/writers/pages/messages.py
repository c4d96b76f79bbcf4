"""Errors and warnings, which are in English, with their codes and their Chinese."""

import re
from typing import Any

from resume_ner.records import Notice
from resume_ner.writers.pages.rendering import Words, table

_UNKNOWN = "bad_input"
_ROW = re.compile(r"[^:“]*, (?:row|line) (\d+): ")


def _known(message: str, code: str | None) -> tuple[dict[str, Any] | None, str]:
    """The entry of messages.toml, and the detail that the message adds to it."""
    entries = [entry for entry in table("messages")["message"] if code in (None, entry["code"])]
    # A place may stand before the cause, and a quotation after it.
    searches = ((re.search(f"(?:^|: )(?:{entry['match']})", message), entry) for entry in entries)
    if not (matches := [(found, entry) for found, entry in searches if found]):
        return entries[0] if code and entries else None, ""
    found, entry = min(matches, key=lambda match: match[0].start())
    detail = next(filter(None, found.groups()), None)
    return entry, entry.get("detail", "：{}").format(detail) if detail else ""


def code_of(message: str) -> str:
    entry, _ = _known(message, None)
    return entry["code"] if entry else _UNKNOWN


def in_words(told: Notice | str) -> Words:
    """The Chinese of one that messages.toml lacks only points to the English."""
    message, code = (told, None) if isinstance(told, str) else (told.message, told.code)
    entry, detail = _known(message, code)
    row = f"第 {found[1]} 行：" if (found := _ROW.match(message)) else ""
    return Words(row + (entry["zh"] + detail if entry else table("messages")["other"]), message)
