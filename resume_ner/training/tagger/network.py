"""The BiLSTM-CRF in torch."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torchcrf import CRF

from resume_ner.tagging.chain import Floats
from resume_ner.tagging.scheme import Mask
from resume_ner.training.trainer import Batch

FORBIDDEN = -10000.0


@dataclass(frozen=True)
class NetworkSettings:
    character_size: int = 64
    bigram_size: int = 32
    hidden_size: int = 128
    """Of each direction."""
    dropout: float = 0.4
    token_dropout: float = 0.1
    """The share of bigrams read as unknown while training; characters get a third of it."""
    summed: bool = False
    """Add the two bigrams' vectors, side by side, to the character's, which is as wide as both."""


class ConstrainedCRF(CRF):  # type: ignore[misc]
    """pytorch-crf's layer with the transitions that are not `allowed` held at -10000."""

    allowed: Tensor

    def __init__(self, allowed: Mask) -> None:
        super().__init__(len(allowed) - 1)
        self.register_buffer("allowed", torch.from_numpy(allowed), persistent=False)
        self.constrain()

    @torch.no_grad()
    def constrain(self) -> None:
        self.transitions.masked_fill_(~self.allowed[:-1, :-1], FORBIDDEN)
        self.start_transitions.masked_fill_(~self.allowed[-1, :-1], FORBIDDEN)
        self.end_transitions.masked_fill_(~self.allowed[:-1, -1], FORBIDDEN)

    def loss(self, emissions: Tensor, tags: Tensor, mask: Tensor) -> Tensor:
        """The summed negative log-likelihood."""
        # On every pass, since an optimiser may move a value that was only initialised.
        self.constrain()
        # In half precision -10000 + 3 is -10000.
        with torch.autocast(emissions.device.type, enabled=False):
            likelihood: Tensor = self(emissions.float(), tags, mask)
        return -likelihood

    def log_total(self, emissions: Tensor, mask: Tensor) -> Tensor:
        """For each line, the logarithm of the summed weight of all its paths."""
        return self._compute_normalizer(emissions, mask)

    def _compute_normalizer(self, emissions: Tensor, mask: Tensor) -> Tensor:
        """The parent's forward algorithm as products; its logsumexp is very slow near -10000."""
        peaks = emissions.detach().amax(dim=2, keepdim=True)
        weights = (emissions - peaks).double().exp().unbind()
        moves = self.transitions.double().exp()
        forward = self.start_transitions.double().exp()
        states, scales = [], []
        for weight in weights:
            forward = forward * weight
            scales.append(forward.detach().sum(dim=1, keepdim=True))
            states.append(forward / scales[-1])
            forward = states[-1] @ moves
        last = torch.stack(states)[mask.sum(dim=0) - 1, torch.arange(mask.shape[1])]
        removed = (torch.stack(scales).log() + peaks).squeeze(2).where(mask, 0).sum(dim=0)
        total: Tensor = last @ self.end_transitions.double().exp()
        return (total.log() + removed).float()

    def matrix(self) -> Floats:
        """All transitions, with a line's start as the last row and its end as the last column."""
        self.constrain()
        matrix = np.zeros(tuple(self.allowed.shape), np.float32)
        matrix[:-1, :-1] = self.transitions.numpy(force=True)
        matrix[-1, :-1] = self.start_transitions.numpy(force=True)
        matrix[:-1, -1] = self.end_transitions.numpy(force=True)
        return matrix

    @torch.no_grad()
    def load_matrix(self, matrix: Floats) -> None:
        self.transitions.copy_(torch.tensor(matrix[:-1, :-1]))
        self.start_transitions.copy_(torch.tensor(matrix[-1, :-1]))
        self.end_transitions.copy_(torch.tensor(matrix[:-1, -1]))
        self.constrain()


class Softmax(nn.Module):
    """In place of the CRF: each character's tag is chosen alone, legal or not."""

    allowed: Tensor

    def __init__(self, tags: int) -> None:
        super().__init__()
        everything = torch.ones(tags + 1, tags + 1, dtype=torch.bool)
        self.register_buffer("allowed", everything, persistent=False)

    def loss(self, emissions: Tensor, tags: Tensor, mask: Tensor) -> Tensor:
        return nn.functional.cross_entropy(emissions[mask].float(), tags[mask], reduction="sum")

    def matrix(self) -> Floats:
        return np.zeros(tuple(self.allowed.shape), np.float32)

    def load_matrix(self, matrix: Floats) -> None:
        """There are no transitions to load."""


class BiLstmCrf(nn.Module):
    """Reads each character with the bigrams before and after it. Tensors are steps × lines."""

    def __init__(
        self,
        settings: NetworkSettings,
        characters: int,
        bigrams: int,
        allowed: Mask,
        extra_size: int = 0,
        crf: bool = True,
    ) -> None:
        """`extra_size` is the width that a subclass adds in `embed`."""
        super().__init__()
        self.settings = settings
        self.character_vectors = nn.Embedding(characters + 1, settings.character_size)
        self.bigram_vectors = nn.Embedding(bigrams + 1, settings.bigram_size)
        nn.init.normal_(self.character_vectors.weight, std=0.3)
        nn.init.normal_(self.bigram_vectors.weight, std=0.02)
        width = settings.character_size + extra_size
        width += 0 if settings.summed else 2 * settings.bigram_size
        # One LSTM a direction: packing, which a bidirectional one needs, is far slower on a CPU.
        self.rightward = nn.LSTM(width, settings.hidden_size)
        self.leftward = nn.LSTM(width, settings.hidden_size)
        self.output = nn.Linear(2 * settings.hidden_size, len(allowed) - 1)
        self.crf: ConstrainedCRF | Softmax = (
            ConstrainedCRF(allowed) if crf else Softmax(len(allowed) - 1)
        )

    def _forget(self, rows: Tensor, share: float) -> Tensor:
        if not self.training:
            return rows
        return rows * (torch.rand(rows.shape, device=rows.device) >= share)

    def _drop(self, values: Tensor) -> Tensor:
        """Dropout with one mask for all the steps of a line, which is much cheaper to draw."""
        if not self.training:
            return values
        return values * nn.functional.dropout(torch.ones_like(values[0]), self.settings.dropout)

    def embed(self, batch: Batch) -> Tensor:
        share = self.settings.token_dropout
        characters: Tensor = self.character_vectors(self._forget(batch["characters"], share / 3))
        rows = self._forget(torch.stack([batch["before"], batch["after"]], dim=-1), share)
        bigrams: Tensor = self.bigram_vectors(rows).flatten(-2)
        if self.settings.summed:
            return characters + bigrams
        return torch.cat([characters, bigrams], dim=-1)

    def forward(self, batch: Batch) -> Tensor:
        """Emission scores, which do not depend on the padding."""
        mask = batch["mask"]
        steps, lines = mask.shape
        step = torch.arange(steps, device=mask.device)[:, None]
        mirrored = torch.where(mask, mask.sum(dim=0) - 1 - step, step)
        rows = (mirrored * lines + torch.arange(lines, device=mask.device)).flatten()

        def mirror(values: Tensor) -> Tensor:
            return values.flatten(0, 1).index_select(0, rows).view_as(values)

        inputs = self._drop(self.embed(batch))
        states = [self.rightward(inputs)[0], mirror(self.leftward(mirror(inputs))[0])]
        emissions: Tensor = self.output(self._drop(torch.cat(states, dim=-1)))
        return emissions
