"""The teacher: BiLSTM-CRFs that also read frozen BERT states, averaged. Accurate and slow."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from recipes.tagger.bert import WIDTH, contextual_states
from resume_ner.records import Example
from resume_ner.tagging.chain import Floats
from resume_ner.tagging.lines import Ints, Lines
from resume_ner.tagging.scheme import Scheme
from resume_ner.tagging.tagger import Tagger
from resume_ner.training.network import BiLstmCrf, NetworkSettings
from resume_ner.training.tagging_task import TorchScorer
from resume_ner.training.trainer import Batch
from resume_ner.training.vocabulary import Vocabulary

_PROJECTED = 160


class States:
    """BERT's states for every text that the teacher will meet, in one table."""

    def __init__(self, groups: Sequence[Sequence[str]], cache: Path) -> None:
        arrays = [states for texts in groups for states in contextual_states(texts, cache)]
        self.table: NDArray[np.float16] = np.concatenate(arrays)
        firsts = np.cumsum([0, *map(len, arrays)])[:-1].tolist()
        self._firsts = dict(zip((t for texts in groups for t in texts), firsts, strict=True))

    def rows(self, lines: Lines) -> Ints:
        owners = lines.owners(np.arange(len(lines.codes)))
        firsts = np.array([self._firsts[text] for text in lines.texts])
        rows: Ints = firsts[owners] + lines.positions - lines.text_starts[owners]
        # A break belongs to no text, and is only ever read as padding.
        return rows.clip(0, len(self.table) - 1)


class _Network(BiLstmCrf):
    def __init__(self, vocabulary: Vocabulary, scheme: Scheme, states: States) -> None:
        sizes = len(vocabulary.characters), len(vocabulary.bigrams)
        super().__init__(NetworkSettings(token_dropout=0.3), *sizes, scheme.legal, _PROJECTED)
        self._table = torch.from_numpy(states.table)
        self.projection = nn.Linear(WIDTH, _PROJECTED, bias=False)

    def embed(self, batch: Batch) -> Tensor:
        rows = batch["state"]
        # Scaled down, or the projection would move too fast for the common learning rate.
        states = self._table[rows.cpu()].to(rows.device).float() * 0.3
        return torch.cat([super().embed(batch), self.projection(self._drop(states))], dim=-1)


class Member(TorchScorer):
    def __init__(self, vocabulary: Vocabulary, scheme: Scheme, states: States, seed: int) -> None:
        torch.manual_seed(seed)
        super().__init__(_Network(vocabulary, scheme, states), vocabulary, scheme)
        self._states = states

    def features(self, lines: Lines) -> dict[str, Ints]:
        return {**super().features(lines), "state": self._states.rows(lines)}


class Ensemble:
    def __init__(self, members: Sequence[TorchScorer]) -> None:
        self._members = members

    def emissions(self, lines: Lines) -> Floats:
        mean: Floats = np.mean([member.emissions(lines) for member in self._members], axis=0)
        return mean

    def label(self, texts: Sequence[str]) -> list[Example]:
        """The texts with the members' joint spans, each with its confidence."""
        transitions = np.mean([member.network.crf.matrix() for member in self._members], axis=0)
        found = Tagger(self._members[0].scheme, self, transitions).pipe(texts, confidence=True)
        return [Example(text, tuple(spans)) for text, spans in zip(texts, found, strict=True)]
