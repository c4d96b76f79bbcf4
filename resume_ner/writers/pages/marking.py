"""Text with its weighty words shaded, and its cited stretches made into targets for links."""

from collections.abc import Iterable, Sequence
from functools import partial

from markupsafe import Markup, escape

from resume_ner.matching.explanation import Shade

Stretch = tuple[int, int]

_LEVELS = 3


def shaded(
    text: str, shades: Sequence[Shade], most: float = 0.0, within: Stretch | None = None
) -> Markup:
    """`most` is the weight of the darkest shade, if not that of the heaviest word here."""
    most = most or max((shade.weight for shade in shades), default=0.0)
    end, last = within or (0, len(text))
    parts = []
    for shade in shades:
        # The root keeps a heavy word from leaving all the others white.
        level = round((shade.weight / most) ** 0.7 * _LEVELS - 0.4) if most else 0
        if level and end <= shade.start and shade.end <= last:
            word = Markup('<mark class="s{}">{}</mark>').format(
                level, text[shade.start : shade.end]
            )
            parts += [escape(text[end : shade.start]), word]
            end = shade.end
    return Markup().join([*parts, text[end:last]])


class Cited:
    """Stretches that overlap become one target."""

    def __init__(self, text: str, stretches: Iterable[Stretch], prefix: str) -> None:
        self._text, self._prefix = text, prefix
        self._merged: list[Stretch] = []
        for start, end in sorted(stretches):
            if self._merged and start < self._merged[-1][1]:
                start, reached = self._merged.pop()
                end = max(end, reached)
            self._merged.append((start, end))

    def anchor(self, start: int) -> str:
        return f"{self._prefix}-{max(first for first, _ in self._merged if first <= start)}"

    def html(self, shades: Sequence[Shade] = (), most: float = 0.0) -> Markup:
        target = Markup('<span class="cited" id="{}" tabindex="-1">{}</span>')
        part = partial(shaded, self._text, shades, most)
        parts, reached = [], 0
        for start, end in self._merged:
            parts += [part((reached, start)), target.format(self.anchor(start), part((start, end)))]
            reached = end
        return Markup().join([*parts, part((reached, len(self._text)))])
