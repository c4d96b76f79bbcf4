"""Reading order on a page."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np


class Box(NamedTuple):
    """`top` is less than `bottom`."""

    left: float
    top: float
    right: float
    bottom: float


def column_order(boxes: Sequence[Box]) -> list[int]:
    """Boxes in no order: a column at a time, where an empty strip parts two columns."""
    indexes = sorted(range(len(boxes)), key=lambda index: boxes[index].left)
    columns: list[list[int]] = []
    reach = float("-inf")
    for index in indexes:
        if boxes[index].left >= reach:
            columns.append([])
        columns[-1].append(index)
        reach = max(reach, boxes[index].right)
    return [
        i for column in columns for i in sorted(column, key=lambda i: (boxes[i].top, boxes[i].left))
    ]


def reading_order(boxes: Sequence[Box]) -> list[int]:
    """The order of drawing, except that a box comes after every box straight above it.

    Programs draw a column or a cell at a time, which tells two columns from a table's rows as no
    geometry can. Only frames and text boxes are drawn out of turn.
    """
    left, top, right, bottom = np.array(boxes).reshape(-1, 4).T
    middle = (top + bottom) / 2
    waiting = np.ones(len(boxes), bool)
    order = []
    for first in range(len(boxes)):
        stack = [first]
        while stack and waiting[first]:
            box = stack[-1]
            above = waiting & (bottom < middle[box]) & (left < right[box]) & (right > left[box])
            if above.any():
                stack.append(int(above.argmax()))
            else:
                waiting[box] = False
                order.append(stack.pop())
    return order
