"""A teacher: BiLSTM-CRFs that also read frozen BERT states, averaged.

It is accurate and slow, so it only labels further text for an ordinary network to learn from.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from resume_ner.records import Example
from resume_ner.tagging.chain import Floats
from resume_ner.tagging.lines import Ints, Lines
from resume_ner.tagging.scheme import Scheme
from resume_ner.tagging.tagger import Tagger
from resume_ner.training.tagger.bert import Bert
from resume_ner.training.tagger.corpora import Corpus
from resume_ner.training.tagger.initial import set_character_vectors
from resume_ner.training.tagger.network import BiLstmCrf, NetworkSettings
from resume_ner.training.tagger.task import TaggingTask, TorchScorer
from resume_ner.training.tagger.vocabulary import Vocabulary
from resume_ner.training.trainer import Batch, Progress, Trainer, TrainerSettings

_MEMBERS = 3
_NETWORK = NetworkSettings(token_dropout=0.3)
_PROJECTED = 160


class _States:
    """BERT's states for every text that the teacher will meet, in one table."""

    def __init__(self, texts: Sequence[str], table: NDArray[np.float16]) -> None:
        self.table = torch.from_numpy(table)
        firsts = np.cumsum([0, *map(len, texts)])[:-1].tolist()
        self._firsts = dict(zip(texts, firsts, strict=True))

    def rows(self, lines: Lines) -> Ints:
        owners = lines.owners(np.arange(len(lines.codes)))
        firsts = np.array([self._firsts[text] for text in lines.texts])
        rows: Ints = firsts[owners] + lines.positions - lines.text_starts[owners]
        # A break belongs to no text, and is only ever read as padding.
        return rows.clip(0, len(self.table) - 1)


class _Network(BiLstmCrf):
    def __init__(self, vocabulary: Vocabulary, scheme: Scheme, states: _States) -> None:
        sizes = len(vocabulary.characters), len(vocabulary.bigrams)
        super().__init__(_NETWORK, *sizes, scheme.legal, _PROJECTED)
        self._table = states.table
        self.projection = nn.Linear(states.table.shape[1], _PROJECTED, bias=False)

    def embed(self, batch: Batch) -> Tensor:
        rows = batch["state"]
        # Scaled down, or the projection would move too fast for the common learning rate.
        states = self._table[rows.cpu()].to(rows.device).float() * 0.3
        return torch.cat([super().embed(batch), self.projection(self._drop(states))], dim=-1)


class _Member(TorchScorer):
    def __init__(self, vocabulary: Vocabulary, scheme: Scheme, states: _States, seed: int) -> None:
        torch.manual_seed(seed)
        super().__init__(_Network(vocabulary, scheme, states), vocabulary, scheme)
        self._states = states

    def features(self, lines: Lines) -> dict[str, Ints]:
        return {**super().features(lines), "state": self._states.rows(lines)}


class Teacher:
    def __init__(
        self,
        bert: Bert,
        corpus: Corpus,
        groups: Sequence[Sequence[str]],
        settings: TrainerSettings,
        work: Path,
        on_progress: Callable[[Progress], None],
    ) -> None:
        """Train on `corpus`, keeping checkpoints in `work`.

        `groups` hold every text of the corpus and every text to be labelled. Each group's states
        are cached by themselves.
        """

        def on_batch(step: int, steps: int) -> None:
            on_progress(Progress(1, step, steps, 0.0, stage="BERT"))

        table = np.concatenate([bert.states(texts, work, on_batch) for texts in groups if texts])
        states = _States([text for texts in groups for text in texts], table)
        vocabulary = Vocabulary.of([example.text for example in corpus.train])
        vectors = bert.character_vectors(_NETWORK.character_size)
        self._members = []
        for number in range(_MEMBERS):
            seed = settings.seed * _MEMBERS + number
            member = _Member(vocabulary, corpus.scheme, states, seed)
            set_character_vectors(member, vectors)
            task = TaggingTask(member, corpus.train, corpus.dev)
            checkpoint = work / f"teacher-{seed}.checkpoint"
            stage = f"teacher {number + 1} of {_MEMBERS}"
            Trainer(task, replace(settings, seed=seed), checkpoint, on_progress, stage).fit()
            self._members.append(member)

    def emissions(self, lines: Lines) -> Floats:
        mean: Floats = np.mean([member.emissions(lines) for member in self._members], axis=0)
        return mean

    def tagger(self) -> Tagger:
        transitions = np.mean([member.network.crf.matrix() for member in self._members], axis=0)
        return Tagger(self._members[0].scheme, self, transitions)

    def label(self, texts: Sequence[str]) -> list[Example]:
        """The texts with their spans, each with its confidence."""
        found = self.tagger().pipe(texts, confidence=True)
        return [Example(text, tuple(spans)) for text, spans in zip(texts, found, strict=True)]
