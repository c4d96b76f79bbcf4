"""Results kept for input that comes again, as a company's table repeats a biography each year."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)

_MOST_BYTES = 24 * 1024**2
# What Python spends on an item beside its content.
_ITEM_BYTES = 200


class Repeats(Generic[Key]):
    """Works out each key of a call once, and keeps the run's first results until it is full.

    Dropping the oldest would keep nothing long enough for a large table that is sorted by year.
    """

    def __init__(self, key_bytes: Callable[[Key], int], most_bytes: int = _MOST_BYTES) -> None:
        self._key_bytes = key_bytes
        self._room = most_bytes
        self._kept: dict[Key, bytes] = {}

    def results(
        self, keys: Sequence[Key], work: Callable[[list[Key]], Iterable[bytes]]
    ) -> list[bytes]:
        """The result for each key. `work` gives those of the new ones."""
        kept = self._kept
        new = [key for key in dict.fromkeys(keys) if key not in kept]
        made = dict(zip(new, work(new), strict=True))
        if self._room > 0:
            size = sum(map(self._key_bytes, made)) + sum(map(len, made.values()))
            self._room -= size + _ITEM_BYTES * len(made)
            kept.update(made)
        return [made.get(key) or kept[key] for key in keys]
