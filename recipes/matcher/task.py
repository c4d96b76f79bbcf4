"""Teaching the network from pools: their order, and each word, job and requirement in them."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from recipes.matcher.applicants import PHRASES
from recipes.matcher.pools import UNKNOWN, Pool
from recipes.matcher.sources import words
from resume_ner.matching.table import WordTable
from resume_ner.training.matcher.judging import JudgingApjfnn
from resume_ner.training.matcher.layers import Tensors
from resume_ner.training.matcher.pairs import Pair
from resume_ner.training.matcher.task import MatchingModel
from resume_ner.training.trainer import Batch

ROUNDS = 4
_POOLS_A_BATCH = 3
# The score that each grade is taught to have.
_SCORES = torch.tensor([0.02, 0.25, 0.72, 0.96])
# Within a grade, one who is nearer to the posting's subject is better: logits for a unit of cosine.
_SLOPE = 24
# What the views of spelling, skill, meaning and trade have to say in that cosine.
_VIEW_SHARES = torch.tensor([0, 0.2, 0, 0.8])
# Labels that were guessed from cosines teach little more than those cosines.
_GUESSED = 0.3
_COMMON_WORDS = 300
PHRASE_WORDS = sorted({word for word in words(str(PHRASES)) if not word.isascii()})
# Most words are deeds, so the other stances weigh more.
_STANCE_WEIGHTS = torch.tensor([1.0, 2, 3, 1.5])


def pairs_in(pools: Sequence[Pool]) -> list[Pair]:
    """An applicant of the trade is a 1."""
    return [
        Pair(job, pool.posting, applicant.side, int(applicant.grade >= 2))
        for job, pool in enumerate(pools)
        for applicant in pool.applicants
    ]


def _padded(rows: Sequence[Sequence[int]]) -> Tensor:
    table = np.full((len(rows), max(map(len, rows))), UNKNOWN)
    for row, values in zip(table, rows, strict=True):
        row[: len(values)] = values
    return torch.from_numpy(table)


def _binary_loss(logits: Tensor, truths: Tensor, weights: Tensor) -> Tensor:
    losses = functional.binary_cross_entropy_with_logits(logits, truths.float(), reduction="none")
    return (losses * weights).sum() / weights.sum().clamp(min=1)


def _targets(grades: Tensor, closeness: Tensor) -> Tensor:
    """The logit of each applicant's grade, moved by how much closer they are than their peers."""
    near = closeness.detach() @ _VIEW_SHARES
    peers = (grades[:, None] == grades).float()
    return _SCORES[grades].logit() + _SLOPE * (near - peers @ near / peers.sum(dim=-1))


def pool_model(network: JudgingApjfnn, table: WordTable, train: Sequence[Pool]) -> MatchingModel:
    """Only common words and turns of phrase are tuned. The others would be learned by heart."""
    model = MatchingModel(network, table, pace=0.5)
    counts = Counter(word for pool in train if not pool.is_written for word in pool.posting.words)
    tuned = {*PHRASE_WORDS, *(word for word, _ in counts.most_common(_COMMON_WORDS))}
    is_tuned = torch.tensor([word in tuned for word in table.words])[:, None]
    model.changes.weight.register_hook(lambda gradient: gradient * is_tuned)  # type: ignore[no-untyped-call]
    return model


class PoolBatches:
    def __init__(self, task: "PoolTask", groups: Sequence[Sequence[Pool]]) -> None:
        self._task, self._groups = task, groups

    def __len__(self) -> int:
        return len(self._groups)

    def __iter__(self) -> Iterator[Batch]:
        return map(self._task.batch, self._groups)


class PoolTask:
    def __init__(self, model: MatchingModel, train: Sequence[Pool], dev: Sequence[Pool]) -> None:
        self.model = model
        self._train, self._dev = train, dev
        self.fingerprint = f"{model!r} {len(train)}"

    def batch(self, pools: Sequence[Pool]) -> Batch:
        people = [applicant for pool in pools for applicant in pool.applicants]
        trust = [1 if pool.is_written else _GUESSED for pool in pools for _ in pool.applicants]
        return {
            **self.model.batch(pairs_in(pools)),
            "grades": torch.tensor([person.grade for person in people]),
            "trust": torch.tensor(trust),
            "stances": _padded([person.stances for person in people]),
            "kinships": _padded([person.kinships for person in people]),
            "shown": _padded([person.shown for person in people]),
        }

    def batches(self, epoch: int, rng: random.Random) -> PoolBatches:
        # An epoch is a share of the pools, after which learning slows.
        share = self._train[(epoch - 1) % ROUNDS :: ROUNDS]
        # Postings of about one size share a batch, as padding costs as much as words.
        pools = sorted(share, key=lambda pool: len(pool.posting.words) * rng.uniform(1, 1.5))
        groups = [pools[n : n + _POOLS_A_BATCH] for n in range(0, len(pools), _POOLS_A_BATCH)]
        return PoolBatches(self, rng.sample(groups, len(groups)))

    def _judged(self, batch: Batch) -> Tensors:
        return {name: t[:, 0] for name, t in self.model.results(batch, all_pairs=False).items()}

    def loss(self, batch: Batch) -> Tensor:
        found, grades, jobs = self._judged(batch), batch["grades"], batch["jobs"]
        logits, stances, shown = found["logits"], batch["stances"], batch["shown"]
        better = (grades[:, None] > grades) & (jobs[:, None] == jobs)
        kinships = batch["kinships"][..., None]
        levels = kinships > torch.arange(2)
        losses = [
            2 * functional.softplus(logits - logits[:, None])[better].mean(),
            functional.smooth_l1_loss(logits, _targets(grades, found["closeness"])),
            4 * _binary_loss(found["shown"], shown > 0, (shown >= 0) * batch["trust"][:, None]),
            2 * _binary_loss(found["kinship"], levels, (kinships >= 0).expand_as(levels)),
            3
            * functional.cross_entropy(
                found["stances"].transpose(1, 2), stances, _STANCE_WEIGHTS, ignore_index=UNKNOWN
            ),
        ]
        return torch.stack(losses).sum()

    @torch.no_grad()
    def measures(self, pools: Sequence[Pool]) -> dict[str, list[float]]:
        """For each pool: the share of its pairs in order, and the F1 of what is taken as shown."""
        self.model.eval()
        found: dict[str, list[float]] = {"order": [], "shown": []}
        for pool in pools:
            batch = self.batch([pool])
            judged, grades, truths = self._judged(batch), batch["grades"], batch["shown"]
            right = (judged["logits"][:, None] > judged["logits"])[grades[:, None] > grades]
            cited = (judged["shown"] > 0) & (truths >= 0)
            hits = (cited & (truths > 0)).sum()
            found["order"].append(right.float().mean().item())
            found["shown"].append((2 * hits / (cited.sum() + (truths > 0).sum())).item())
        return found

    def evaluate(self) -> float:
        return float(np.mean(list(self.measures(self._dev[::4]).values())))
