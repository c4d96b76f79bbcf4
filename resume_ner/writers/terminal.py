"""What every terminal view needs."""

from collections.abc import Sequence

_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")


def printable(text: str) -> str:
    """The text without control characters, which a terminal would obey."""
    return text.translate(_CONTROLS)


def aligned(rows: Sequence[Sequence[str]], numbers: bool = False, gap: str = "  ") -> list[str]:
    """Rows in columns. With `numbers`, all columns but the first are set to the right."""
    from wcwidth import wcswidth

    columns = []
    for number, column in enumerate(zip(*rows, strict=True)):
        cells = [printable(cell) for cell in column]
        widths = [wcswidth(cell) for cell in cells]
        widest = max(widths)
        spaces = [" " * (widest - width) for width in widths]
        pairs = (spaces, cells) if numbers and number else (cells, spaces)
        columns.append(map("".join, zip(*pairs, strict=True)))
    return [gap.join(row).rstrip() for row in zip(*columns, strict=True)]
