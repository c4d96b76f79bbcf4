"""The back end of the HMM and the feature CRF: a sum of rows, one for each n-gram nearby."""

from collections.abc import Sequence

import numpy as np

from resume_ner.runtime.model_folder import ModelFolder
from resume_ner.tagging.chain import Floats
from resume_ner.tagging.lines import BREAK, Ints, KeyIndex, Lines

Template = tuple[int, int]
"""Where an n-gram starts, counted from the character being tagged, and its length."""

TEMPLATES: dict[str, Sequence[Template]] = {
    "hmm": [(0, 1)],
    "crf": [(-1, 1), (0, 1), (1, 1), (-2, 2), (-1, 2), (0, 2), (1, 2), (-1, 3)],
}


def template_keys(lines: Lines, template: Template) -> Ints:
    """The template's n-gram for each place, or 0 where it would reach into another line."""
    offset, size = template
    keys = np.roll(lines.ngrams(size), -offset)
    for between in (*range(offset + 1, 0), *range(1, offset + size - 1)):
        keys[np.roll(lines.codes, -between) == BREAK] = 0
    return keys


class NgramScorer:
    def __init__(self, folder: ModelFolder) -> None:
        self._tables = [
            (template, KeyIndex(folder.tensor(f"keys.{number}")), folder.tensor(f"scores.{number}"))
            for number, template in enumerate(TEMPLATES[folder.kind])
        ]

    def emissions(self, lines: Lines) -> Floats:
        emissions = np.zeros((len(lines.codes), self._tables[0][2].shape[1]), np.float32)
        for template, keys, scores in self._tables:
            emissions += scores.take(keys.look_up(template_keys(lines, template)), axis=0)
        return emissions
