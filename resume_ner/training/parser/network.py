"""The line model in torch: convolutions over characters, a BiLSTM over pieces, and a BiLSTM-CRF.

A resume's characters lie end to end, so nothing is spent on padding. Below, C counts characters,
P pieces, L lines and R resumes.
"""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from resume_ner.resumes.model.features import LOOK_SIZE
from resume_ner.resumes.model.labels import FIELDS, ROLES
from resume_ner.training.tagger.network import ConstrainedCRF


@dataclass(frozen=True)
class ParserSettings:
    character_size: int = 64
    bigram_size: int = 24
    width: int = 96
    line_size: int = 96
    """Of each direction, over pieces and over lines."""
    character_reaches: tuple[int, ...] = (1, 2, 4, 1)
    field_reaches: tuple[int, ...] = (8, 3, 1)
    dropout: float = 0.12
    token_dropout: float = 0.25
    """The share of bigrams read as unknown while training; characters get a tenth of it."""


class _Convolution(nn.Module):
    """Adds to each character's state what it makes of those `reach` places to either side."""

    def __init__(self, width: int, reach: int) -> None:
        super().__init__()
        self.reach = reach
        self.norm = nn.LayerNorm(width)
        self.mix = nn.Linear(3 * width, width)

    def forward(self, states: Tensor) -> Tensor:
        normal, reach = self.norm(states), self.reach  # C × width
        padded = functional.pad(normal, (0, 0, reach, reach))
        window = torch.cat([padded[: -2 * reach], normal, padded[2 * reach :]], 1)  # C × 3 width
        return states + functional.relu(self.mix(window))


def _convolutions(width: int, reaches: tuple[int, ...]) -> nn.Sequential:
    return nn.Sequential(*(_Convolution(width, reach) for reach in reaches), nn.LayerNorm(width))


class CharacterReader(nn.Module):
    def __init__(self, settings: ParserSettings) -> None:
        super().__init__()
        self.entry = nn.Linear(settings.character_size + settings.bigram_size, settings.width)
        self.layers = _convolutions(settings.width, settings.character_reaches)

    def forward(self, vectors: Tensor) -> Tensor:
        states: Tensor = self.layers(self.entry(vectors))  # C × width
        return states


class RunReader(nn.Module):
    """Sets each of N runs of characters, a piece or a line, in the context of the others."""

    def __init__(self, inputs: int, settings: ParserSettings) -> None:
        super().__init__()
        size = settings.line_size
        self.entry = nn.Linear(inputs + LOOK_SIZE, size)
        self.rightward, self.leftward = nn.LSTM(size, size), nn.LSTM(size, size)
        self.dropout = nn.Dropout(settings.dropout)
        self.blend = nn.Linear(3 * size, size)

    def forward(self, pooled: Tensor, places: Tensor | None = None) -> Tensor:
        """Without `places` it is one resume.

        `places` (3 × N) has each run's step from the start, its step from the end and its resume.
        """
        own = self.dropout(functional.relu(self.entry(self.dropout(pooled))))  # N × size
        if places is None:
            after = self.rightward(own[:, None])[0][:, 0]
            before = self.leftward(own.flip(0)[:, None])[0][:, 0].flip(0)
        else:
            after = _along(self.rightward, own, places[0], places[2])
            before = _along(self.leftward, own, places[1], places[2])
        joined = self.dropout(torch.cat([own, after, before], 1))  # N × 3 size
        return functional.relu(self.blend(joined))  # N × size


class LineReader(nn.Module):
    def __init__(self, settings: ParserSettings) -> None:
        super().__init__()
        self.runs = RunReader(settings.width + 2 * settings.line_size, settings)
        self.roles = nn.Linear(settings.line_size, len(ROLES))

    def forward(self, pooled: Tensor, places: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """The scores of each line's roles, and its context."""
        context = self.runs(pooled, places)
        return self.roles(context), context  # L × roles, L × size


def spread(values: Tensor, steps: Tensor, resumes: Tensor) -> Tensor:
    """L × … as steps × R × …, with zeros past each resume's end."""
    shape = int(steps.max()) + 1, int(resumes.max()) + 1, *values.shape[1:]
    return values.new_zeros(shape).index_put((steps, resumes), values)


def _along(lstm: nn.LSTM, values: Tensor, steps: Tensor, resumes: Tensor) -> Tensor:
    states: Tensor = lstm(spread(values, steps, resumes))[0]
    return states[steps, resumes]


class FieldReader(nn.Module):
    def __init__(self, settings: ParserSettings) -> None:
        super().__init__()
        self.context = nn.Linear(2 * settings.line_size, settings.width)
        self.roles = nn.Embedding(len(ROLES), settings.width)
        nn.init.normal_(self.roles.weight, std=0.5)
        self.layers = _convolutions(settings.width, settings.field_reaches)
        self.output = nn.Linear(settings.width, len(FIELDS) + 1)

    def forward(
        self, states: Tensor, context: Tensor, roles: Tensor, owners: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The scores of each character's fields, and the log odds that a segment begins there."""
        of_piece = self.context(context) + self.roles(roles)  # P × width
        scores = self.output(self.layers(states + of_piece.index_select(0, owners)))
        return scores[:, :-1], scores[:, -1]  # C × fields, C


class ParserNetwork(nn.Module):
    def __init__(self, settings: ParserSettings, characters: int, bigrams: int) -> None:
        super().__init__()
        self.settings = settings
        self.character_vectors = nn.Embedding(characters + 1, settings.character_size)
        self.bigram_vectors = nn.Embedding(bigrams + 1, settings.bigram_size)
        nn.init.normal_(self.character_vectors.weight, std=0.5)
        nn.init.normal_(self.bigram_vectors.weight, std=0.02)
        self.characters = CharacterReader(settings)
        self.pieces = RunReader(3 * settings.width, settings)
        self.lines = LineReader(settings)
        self.fields = FieldReader(settings)
        self.guesses = nn.Linear(3 * settings.width, len(FIELDS) + len(ROLES))
        """Only for training: a piece's field and its line's role, from its own characters."""
        self.crf = ConstrainedCRF(np.ones((len(ROLES) + 1,) * 2, bool))

    def states(self, characters: Tensor, bigrams: Tensor) -> Tensor:
        share = self.settings.token_dropout * self.training
        chance = torch.rand(2, len(characters), device=characters.device)
        vectors = [
            self.character_vectors(characters * (chance[0] >= share / 10)),
            self.bigram_vectors(bigrams * (chance[1] >= share)),
        ]
        states: Tensor = self.characters(torch.cat(vectors, 1))
        return states
