"""Matching, as the Trainer sees it."""

import hashlib
import random
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from resume_ner.matching.sides import keys_of, layout
from resume_ner.matching.table import WordTable, spellings
from resume_ner.tagging.chain import Floats
from resume_ner.training.matcher.layers import Tensors
from resume_ner.training.matcher.metrics import auc
from resume_ner.training.matcher.network import Network
from resume_ner.training.matcher.pairs import Pair, by_posting, labels_of
from resume_ner.training.trainer import Batch

# A posting's applications share a batch, up to this many at a time.
_TOGETHER = 4
# Requirements × words in a batch, past which gamma would take gigabytes.
_MOST_CELLS = 300_000_000


class MatchingModel(nn.Module):
    """A network with its word vectors and priors, which are fine-tuned with it."""

    vectors: Tensor
    priors: Tensor
    spellings: Tensor

    def __init__(self, network: Network, table: WordTable, pace: float) -> None:
        """`pace` slows the words' learning, since each is seen too seldom to move as fast."""
        super().__init__()
        self.network = network
        self.table = table
        self._pace = pace
        self.register_buffer("vectors", torch.tensor(table.vectors), persistent=False)
        self.register_buffer("priors", torch.tensor(table.priors[:-1]), persistent=False)
        self.register_buffer("spellings", torch.tensor(spellings(table.words)), persistent=False)
        self.changes = nn.Embedding(len(table.words), network.settings.cue_size + 1)
        nn.init.zeros_(self.changes.weight)

    @property
    def all_pairs(self) -> bool:
        """Whether each resume of a batch is scored for all its postings."""
        return self.network.settings.extended

    def embed(self, rows: Tensor) -> Tensors:
        changes, vectors = self.changes(rows), self.vectors[rows]
        fixed = vectors.shape[-1] - self.network.settings.cue_size
        return {
            "vectors": vectors + nn.functional.pad(self._pace * changes[..., :-1], (fixed, 0)),
            "spellings": self.spellings[rows],
            "priors": self.priors[rows] + changes[..., -1],
        }

    @torch.no_grad()
    def tuned_table(self) -> WordTable:
        tuned = self.embed(torch.arange(len(self.priors), device=self.priors.device))
        vectors, priors = (tuned[name].numpy(force=True) for name in ("vectors", "priors"))
        old = self.table
        priors = np.append(priors, old.priors[-1])
        return WordTable(old.words, vectors, priors, old.characters, old.character_vectors)

    def side(self, batch: Batch, name: str) -> Tensors:
        side = {k.removeprefix(name): v for k, v in batch.items() if k.startswith(name)}
        return {**side, **self.embed(side["rows"])}

    def forward(self, batch: Batch) -> Tensor:
        """Logits as resumes × postings if `all_pairs`, or else as resumes × 1."""
        return self.results(batch, self.all_pairs)["logits"]

    def results(self, batch: Batch, all_pairs: bool) -> Tensors:
        postings = self.network.posting(self.side(batch, "posting "))
        arranged = {
            name: tensor[None] if all_pairs else tensor[batch["jobs"], None]
            for name, tensor in postings.items()
        }
        resumes = self.network.resume(self.side(batch, "resume "))
        resumes["word_keys"] = batch["resume keys"]
        return self.network.pair(arranged, resumes)

    def own(self, logits: Tensor, batch: Batch) -> Tensor:
        """Each resume's logit for the posting that it answered."""
        return (logits.gather(1, batch["jobs"][:, None]) if self.all_pairs else logits)[:, 0]

    def batch(self, pairs: Sequence[Pair]) -> Batch:
        postings = {pair.job: pair.posting for pair in pairs}
        keys, order = keys_of(list(postings.values())), list(postings)
        arrays = {
            "jobs": np.array([order.index(pair.job) for pair in pairs]),
            "labels": np.array([pair.label for pair in pairs], np.float32),
        }
        sides = {"posting": list(postings.values()), "resume": [pair.resume for pair in pairs]}
        for name, group in sides.items():
            words, arranged = layout(group, keys)
            rows = np.array([self.table.rows[word] for word in words])
            arranged["rows"] = rows[arranged.pop("places")]
            arrays |= {f"{name} {key}": array for key, array in arranged.items()}
        return {name: torch.from_numpy(array) for name, array in arrays.items()}

    def cells(self, pairs: Sequence[Pair]) -> int:
        """The size of the largest tensor that a batch of these would make."""
        postings = len({pair.job for pair in pairs}) if self.all_pairs else 1
        requirements = max(len(pair.posting.segments) for pair in pairs)
        words = max(sum(len(s.words) for s in pair.resume.segments) for pair in pairs)
        width = max(self.network.settings.resume_attention, 32)
        return len(pairs) * postings * requirements * words * width

    @torch.no_grad()
    def predict(self, pairs: Sequence[Pair]) -> Floats:
        self.eval()
        order = sorted(range(len(pairs)), key=lambda index: pairs[index].job)
        logits = np.zeros(len(pairs), np.float32)
        found = []
        for batch in PairBatches(self, [pairs[index] for index in order], 8):
            batch = {name: tensor.to(self.priors.device) for name, tensor in batch.items()}
            found.append(self.own(self(batch), batch))
        logits[order] = torch.cat(found).numpy(force=True)
        return logits


class PairBatches:
    def __init__(self, model: MatchingModel, pairs: Sequence[Pair], size: int) -> None:
        self._model = model
        self._groups = [
            group
            for first in range(0, len(pairs), size)
            for group in self._fitting(pairs[first : first + size])
        ]

    def _fitting(self, pairs: Sequence[Pair]) -> list[Sequence[Pair]]:
        if len(pairs) == 1 or self._model.cells(pairs) <= _MOST_CELLS:
            return [pairs]
        half = len(pairs) // 2
        return [*self._fitting(pairs[:half]), *self._fitting(pairs[half:])]

    def shuffle(self, rng: random.Random) -> None:
        rng.shuffle(self._groups)

    def __len__(self) -> int:
        return len(self._groups)

    def __iter__(self) -> Iterator[Batch]:
        return map(self._model.batch, self._groups)


class MatchingTask:
    def __init__(
        self, model: MatchingModel, train: Sequence[Pair], dev: Sequence[Pair], batch_size: int
    ) -> None:
        self.model = model
        self._train = train
        self._dev = dev
        self._batch_size = batch_size
        digest = hashlib.sha256(f"{model.network.settings} {model!r} {batch_size}".encode())
        for pair in [*train, *dev]:
            digest.update(repr((pair.posting.words, pair.resume.words, pair.label)).encode())
        self.fingerprint = digest.hexdigest()

    def batches(self, epoch: int, rng: random.Random) -> PairBatches:
        together = _TOGETHER if self.model.all_pairs else 1
        groups = []
        for pairs in by_posting(self._train):
            rng.shuffle(pairs)
            groups += [pairs[first : first + together] for first in range(0, len(pairs), together)]
        # Postings of about one size share a batch, as padding costs as much as words.
        groups.sort(key=lambda group: len(group[0].posting.segments) * rng.uniform(1, 1.5))
        batches = PairBatches(self.model, [p for group in groups for p in group], self._batch_size)
        batches.shuffle(rng)
        return batches

    def loss(self, batch: Batch) -> Tensor:
        logits, labels = self.model(batch), batch["labels"]
        own = self.model.own(logits, batch)
        loss = nn.functional.binary_cross_entropy_with_logits(own, labels)
        if not self.model.all_pairs:
            return loss
        # A posting's positive must also beat its negatives and other postings' resumes.
        jobs = batch["jobs"]
        rivals = (jobs[:, None] != jobs) | (labels[:, None] == 0)
        against = logits[:, jobs].masked_fill(~rivals, -1e4).logsumexp(dim=0)
        ranking = nn.functional.softplus(against - own) * labels
        return loss + ranking.sum() / labels.sum().clamp(min=1)

    def evaluate(self) -> float:
        return auc(labels_of(self._dev), self.model.predict(self._dev))
