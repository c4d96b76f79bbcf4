"""Several vectors for each word, side by side. Each makes other words look alike.

The first knows the words of one skill, the second everyday synonyms, and the third which trade a
word belongs to. The last starts empty, and is learned with the network.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from recipes.matcher.occupations import OCCUPATIONS, occupation_of
from recipes.matcher.openings import written_openings
from recipes.matcher.sources import Job, Material, words
from resume_ner.matching.table import WordTable
from resume_ner.tagging.chain import Floats
from resume_ner.text.segmenter import segmenter
from resume_ner.training.matcher.judging import JudgingSettings
from resume_ner.training.matcher.vectors import spelling, whitened

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# Resumes use everyday words that postings never do.
_EVERYDAY_WORDS = 14_000
_BATCH, _TEMPERATURE, _WORD_DROPOUT = 512, 0.1, 0.2
_TRADE_EPOCHS, _SKILL_EPOCHS = 16, 3
_LEAST_OF_A_TRADE = 70


class Halves(NamedTuple):
    """Two bags of words that belong together. Those of one `group` are not each other's rivals."""

    left: Sequence[str]
    right: Sequence[str]
    group: str | None = None


def vocabulary(table: WordTable) -> list[str]:
    counts = segmenter().FREQ
    everyday = sorted((w for w in counts if len(w) < 4), key=lambda word: -counts[word])
    return list(dict.fromkeys([*table.words, *everyday[:_EVERYDAY_WORDS]]))


@torch.no_grad()
def encoded(listed: Sequence[str]) -> Floats:
    """The encoder's vector of each word by itself."""
    from transformers import AutoModel, AutoTokenizer

    encoder = AutoModel.from_pretrained(ENCODER).eval()
    tokens = AutoTokenizer.from_pretrained(ENCODER)(list(listed))["input_ids"]
    vectors = np.zeros((len(listed), encoder.config.hidden_size), np.float32)
    # Words of one length share a batch, so there is no padding.
    for length in set(map(len, tokens)):
        rows = [row for row, ids in enumerate(tokens) if len(ids) == length]
        for first in range(0, len(rows), 256):
            batch = rows[first : first + 256]
            states = encoder(torch.tensor([tokens[row] for row in batch])).last_hidden_state
            vectors[batch] = states.float().mean(dim=1).numpy()
    return vectors


def _some_items(job: Job, rng: random.Random, most: int = 3) -> list[str]:
    items = job.words[1:]
    return [*chain(*rng.sample(items, min(len(items), rng.randint(1, most))))]


def trade_halves(material: Material, rng: random.Random) -> list[Halves]:
    """A title and its duties, or the duties of two postings of one occupation."""
    trades, found = material.by_occupation(material.train), []

    def fellow(name: str) -> list[str]:
        # Now and then a neighbour, which so comes to lie nearer than a stranger.
        other = rng.choice(OCCUPATIONS[name].neighbours) if rng.random() < 0.06 else name
        job = rng.choice(trades[other])
        return [*job.words[0] * rng.randint(0, 2), *_some_items(job, rng, 8)]

    drawn = [job for job in material.train if rng.random() < material.chance(job)]
    for name, jobs in trades.items():
        drawn += rng.choices(jobs, k=max(0, _LEAST_OF_A_TRADE - len(jobs)))
        _, _, titles, _, employers, doings = OCCUPATIONS[name]
        found += [Halves(words(t), fellow(name), name) for t in [*titles, *doings] * 2 + employers]
    for job in drawn:
        left = job.words[0] if rng.random() < 0.3 else _some_items(job, rng)
        rest = [
            w for item in job.words if item[0] not in left or item[-1] not in left for w in item
        ]
        is_shared = job.occupation and rng.random() < 0.6
        found.append(
            Halves(left, fellow(str(job.occupation)) if is_shared else rest, job.occupation)
        )
    for seeker in rng.sample(material.seekers, len(material.seekers) // 2):
        named = occupation_of(seeker.jobs[0]) if seeker.jobs else None
        told = words(" ".join(rng.sample(seeker.keywords, min(len(seeker.keywords), 25))))
        is_shared = named and rng.random() < 0.4
        wish = fellow(str(named)) if is_shared else words(" ".join(seeker.jobs))
        found.append(Halves(told, wish, named))
    for opening in written_openings(held_out=False):
        deeds = [*opening.routine, *(deed for want in opening.wants for deed in want.deeds)]
        for deed in rng.sample(deeds, 3):
            found.append(Halves(words(deed.text), fellow(opening.occupation), opening.occupation))
    rng.shuffle(found)
    return found


def skill_halves(material: Material, rng: random.Random) -> list[Halves]:
    """The two ends of a requirement. Its rivals are of the same trade, so the trade is no help."""
    trades = defaultdict(list)
    for job in material.train:
        if rng.random() < material.chance(job) ** 0.7:
            for item in (item for item in job.words[1:] if len(item) > 5):
                cut = rng.randint(2, len(item) - 2)
                trades[job.occupation].append(Halves(item[:cut], item[cut:]))
    runs = []
    for halves in trades.values():
        rng.shuffle(halves)
        runs += [halves[first : first + 128] for first in range(0, len(halves), 128)]
    return [*chain(*rng.sample(runs, len(runs)))]


def contrasted(
    table: WordTable, size: int, epochs: int, halves: Callable[[random.Random], list[Halves]]
) -> Floats:
    """Vectors whose weighted sums bring the halves together, and part them from the others."""
    torch.manual_seed(0)
    rng = random.Random(0)
    known, weights = torch.tensor(table.vectors), torch.tensor(table.priors[:-1]).exp()
    # A rare word is placed by its other vectors, and a common one learns a place of its own.
    shared, own = nn.Linear(known.shape[1], size, bias=False), torch.zeros(len(known), size)
    nn.init.orthogonal_(shared.weight)
    optimizer = torch.optim.AdamW([shared.weight, own.requires_grad_()], 0.004, fused=True)

    def summed(bags: Sequence[Sequence[str]]) -> Tensor:
        kept = [[table.rows[word] for word in bag if word in table.rows] for bag in bags]
        rows = torch.tensor([*chain(*kept)])
        starts = torch.tensor([0, *map(len, kept[:-1])]).cumsum(0)
        shares = weights[rows] * (torch.rand(len(rows)) > _WORD_DROPOUT).clamp(min=0.01)
        both = (
            nn.functional.embedding_bag(rows, v, starts, mode="sum", per_sample_weights=shares)
            for v in (known, own)
        )
        return nn.functional.normalize(shared(next(both)) + next(both))

    def batches() -> Iterator[list[Halves]]:
        for _ in range(epochs):
            pairs = halves(rng)
            yield from (pairs[first : first + _BATCH] for first in range(0, len(pairs), _BATCH))

    for batch in batches():
        sums = summed([*(pair.left for pair in batch), *(pair.right for pair in batch)])
        groups = np.array([pair.group or str(n) for n, pair in enumerate(batch)])
        numbers, same = np.unique(groups, return_inverse=True)[1], torch.arange(len(batch))
        fellows = torch.tensor(numbers[:, None] == numbers).fill_diagonal_(False)
        logits = (sums[: len(batch)] @ sums[len(batch) :].T / _TEMPERATURE).masked_fill(
            fellows, -1e4
        )
        optimizer.zero_grad()
        torch.stack(
            [nn.functional.cross_entropy(one, same) for one in (logits, logits.T)]
        ).sum().backward()  # type: ignore[no-untyped-call]
        optimizer.step()
    vectors: Floats = (shared(known) + own).numpy(force=True)
    vectors /= np.linalg.norm(vectors, axis=1).mean()
    return vectors


def with_views(
    skip_gram: WordTable, encoder_vectors: Floats, material: Material, sizes: JudgingSettings
) -> WordTable:
    """`encoder_vectors` are those of `vocabulary(skip_gram)`."""
    table = skip_gram.of(vocabulary(skip_gram))
    # A prior is the logarithm of an idf, so this stands for how common a word is.
    commonness = np.exp(-2 * table.priors[:-1])
    meaning = whitened(encoder_vectors, commonness)[:, -sizes.meaning_size :]
    meaning /= np.linalg.norm(meaning, axis=1).mean()
    table.vectors = np.hstack([table.vectors, meaning])
    skill = contrasted(table, sizes.skill_size, _SKILL_EPOCHS, lambda r: skill_halves(material, r))
    trade = contrasted(table, sizes.trade_size, _TRADE_EPOCHS, lambda r: trade_halves(material, r))
    vectors = np.hstack([skill, meaning, trade, np.zeros((len(skill), sizes.cue_size), np.float32)])
    characters, by_character, _ = spelling(table.words, vectors, 5 * commonness)
    return WordTable(table.words, vectors, table.priors, characters, 1.5 * by_character)
