"""Tagging, as the Trainer sees it."""

import hashlib
import random
from collections.abc import Callable, Iterator, Sequence

import numpy as np
import torch
from torch import Tensor

from resume_ner.errors import InputError
from resume_ner.records import Example
from resume_ner.tagging.chain import Floats
from resume_ner.tagging.lines import BREAK, Ints, Lines, look_up
from resume_ner.tagging.scheme import Scheme
from resume_ner.tagging.tagger import Tagger
from resume_ner.training.tagger.metrics import tagger_f1
from resume_ner.training.tagger.network import BiLstmCrf
from resume_ner.training.tagger.vocabulary import Vocabulary
from resume_ner.training.trainer import Batch

Augmenter = Callable[[random.Random], Sequence[Example]]
"""Gives further examples, anew for each epoch."""

_BATCH_CHARACTERS = 1600
# A small corpus gets smaller batches, or an epoch would be too few steps to show progress.
_FEWEST_STEPS = 40


class TorchScorer:
    """A network in torch, with the vocabulary and tags that give its numbers a meaning."""

    def __init__(self, network: BiLstmCrf, vocabulary: Vocabulary, scheme: Scheme) -> None:
        self.network = network
        self.vocabulary = vocabulary
        self.scheme = scheme

    def features(self, lines: Lines) -> dict[str, Ints]:
        """The network's inputs for each place in `lines`."""
        bigrams = look_up(self.vocabulary.bigrams, lines.ngrams(2))
        return {
            "characters": look_up(self.vocabulary.characters, lines.codes),
            "before": np.roll(bigrams, 1),
            "after": bigrams,
        }

    @torch.no_grad()
    def emissions(self, lines: Lines) -> Floats:
        device = self.network.output.weight.device
        emissions = np.zeros((len(lines.codes), len(self.scheme.tags)), np.float32)
        columns = {**self.features(lines), "places": np.arange(len(lines.codes))}
        for batch in LineBatches(lines, columns, _BATCH_CHARACTERS):
            scores = self.network({name: tensor.to(device) for name, tensor in batch.items()})
            emissions[batch["places"].numpy()] = scores.numpy(force=True)
        return emissions

    def tagger(self) -> Tagger:
        crf = self.network.crf
        return Tagger(self.scheme, self, crf.matrix(), constrained=not crf.allowed.all())


class LineBatches:
    """Padded batches of lines of like length, shuffled when there is an `rng`."""

    def __init__(
        self, lines: Lines, columns: dict[str, Ints], size: int, rng: random.Random | None = None
    ) -> None:
        self._lines = lines
        self._columns = columns
        lengths = lines.lengths.tolist()
        # A little noise in the order mixes the lines of different sources.
        keys = [length * (1 + 0.1 * rng.random()) for length in lengths] if rng else lengths
        self._groups: list[list[int]] = []
        for line in sorted(range(len(keys)), key=keys.__getitem__):
            if not self._groups or len(self._groups[-1]) * lengths[line] >= size:
                self._groups.append([])
            self._groups[-1].append(line)
        if rng:
            rng.shuffle(self._groups)

    def __len__(self) -> int:
        return len(self._groups)

    def __iter__(self) -> Iterator[Batch]:
        for group in self._groups:
            lengths = self._lines.lengths[group]
            steps = np.arange(lengths.max())[:, None]
            mask = steps < lengths
            # Padding points at place 0, which is a break and has the tag O.
            places = (self._lines.starts[group] + steps) * mask
            batch = {name: column[places] for name, column in self._columns.items()}
            yield {name: torch.from_numpy(array) for name, array in {**batch, "mask": mask}.items()}


class TaggingTask:
    def __init__(
        self,
        scorer: TorchScorer,
        train: Sequence[Example],
        dev: Sequence[Example],
        augmenter: Augmenter | None = None,
        batch_characters: int = _BATCH_CHARACTERS,
    ) -> None:
        self.model = scorer.network
        self._scorer = scorer
        self._train = train
        self._dev = dev
        self._augmenter = augmenter
        self._check_rules()
        characters = sum(len(example.text) for example in train)
        self._batch_size = min(batch_characters, characters // _FEWEST_STEPS + 1)
        described = [self.model.settings, self.model.crf.allowed.tolist(), repr(self.model)]
        described += [augmenter is None, *((e.text, e.spans) for e in [*train, *dev])]
        self.fingerprint = hashlib.sha256(repr(described).encode()).hexdigest()

    def _encode(self, examples: Sequence[Example]) -> tuple[Lines, Ints]:
        lines = Lines.of([example.text for example in examples])
        return lines, self._scorer.scheme.encode(lines, (example.spans for example in examples))

    def _check_rules(self) -> None:
        """A path that breaks a rule would cost 10000, and drown everything else in its batch."""
        lines, tags = self._encode(self._train)
        names = self._scorer.scheme.tags
        tags[lines.codes == BREAK] = len(names)
        broken = np.flatnonzero(~self.model.crf.allowed.numpy()[tags[:-1], tags[1:]])
        if len(broken):
            before, after = tags[broken[0]], tags[broken[0] + 1]
            owner = lines.owners(broken[:1] + (before == len(names)))[0]
            raise InputError(
                f"{self._train[owner].source}: {(*names, 'END')[after]} follows "
                f"{(*names, 'START')[before]}, which the transition rules forbid"
            )

    def batches(self, epoch: int, rng: random.Random) -> LineBatches:
        lines, tags = self._encode(
            [*self._train, *(self._augmenter(rng) if self._augmenter else ())]
        )
        columns = {**self._scorer.features(lines), "tags": tags}
        return LineBatches(lines, columns, self._batch_size, rng)

    def loss(self, batch: Batch) -> Tensor:
        """For each hundred characters, so that batches of short and long lines weigh alike."""
        total = self.model.crf.loss(self.model(batch), batch["tags"], batch["mask"])
        return 100 * total / batch["mask"].sum()

    def evaluate(self) -> float:
        return tagger_f1(self._scorer.tagger(), self._dev)
