"""From applications to the pairs that a matcher learns from."""

import random
from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np

from resume_ner.errors import InputError
from resume_ner.matching.passages import passages_of
from resume_ner.matching.postings import cut_posting
from resume_ner.matching.sides import Limits, Side, posting_side, resume_side
from resume_ner.pipeline import Pipeline
from resume_ner.records import Document
from resume_ner.tagging.lines import Ints
from resume_ner.training.matcher.applications import Application


class Pair(NamedTuple):
    """An application as the network reads it. Those of one posting have the same `job`."""

    job: int
    posting: Side
    resume: Side
    label: int


def by_posting(pairs: Sequence[Pair]) -> list[list[Pair]]:
    groups = defaultdict(list)
    for pair in pairs:
        groups[pair.job].append(pair)
    return list(groups.values())


def labels_of(pairs: Sequence[Pair]) -> Ints:
    return np.array([pair.label for pair in pairs], np.int64)


def pairs_of(applications: Sequence[Application], limits: Limits) -> list[Pair]:
    """Each text is read as `fit` reads it, and once however often it recurs."""
    postings: dict[tuple[str | None, str], tuple[int, Side]] = {}
    for a in applications:
        if (a.title, a.posting) not in postings:
            posting = cut_posting(a.posting, a.title, place=a.source)
            postings[a.title, a.posting] = len(postings), posting_side(posting, limits)
    texts = list(dict.fromkeys(a.resume for a in applications))
    parsed = Pipeline().stages.as_written(Document("", text) for text in texts)
    sides = (resume_side(passages_of(resume, limits.edition), limits) for resume in parsed)
    resumes = dict(zip(texts, sides, strict=True))
    for a in applications:
        if not resumes[a.resume].segments:
            raise InputError(
                f"{a.source}: the resume has nothing in Chinese or English but personal details"
            )
    return [Pair(*postings[a.title, a.posting], resumes[a.resume], a.label) for a in applications]


def under_sampled(pairs: Sequence[Pair], place: str, rng: random.Random) -> list[Pair]:
    """As the paper does: each posting keeps no more negatives than it has positives."""
    kept = []
    for group in by_posting(pairs):
        positives, negatives = ([p for p in group if p.label == label] for label in (1, 0))
        kept += [*positives, *rng.sample(negatives, min(len(positives), len(negatives)))]
    if all(pair.label for pair in kept):
        raise InputError(
            f"{place}: no posting has both a 1 and a 0, so under-sampling each posting leaves one "
            "class; rows are of one posting when its text is the same"
        )
    return kept


def split_pairs(
    pairs: Sequence[Pair],
    tenths: Sequence[int],
    place: str,
    seed: int,
    whole_postings: bool = False,
) -> list[list[Pair]]:
    """Parts of so many tenths, each with both labels. A repeated pair stays on one side."""
    groups = defaultdict(list)
    for pair in pairs:
        groups[pair.job if whole_postings else (pair.job, id(pair.resume))].append(pair)
    units = list(groups.values())
    random.Random(seed).shuffle(units)
    if not whole_postings:
        # They are dealt out in turn, so each part then has its share of either label.
        units.sort(key=lambda unit: unit[0].label)
    parts: list[list[Pair]] = [[] for _ in tenths]
    turns = [part for part, count in zip(parts, tenths, strict=True) for _ in range(count)]
    for part, unit in zip(cycle(turns), units):
        part += unit
    if any(len({pair.label for pair in part}) < 2 for part in parts):
        positives = sum(pair.label for pair in pairs)
        raise InputError(
            f"{place}: too small to split {'/'.join(f'{count}0' for count in tenths)} with both "
            f"labels in each part: {positives} positive and {len(pairs) - positives} negative "
            f"pairs of {len(by_posting(pairs))} posting(s) can be used"
        )
    return parts
