"""The APJFNN paper's label-flipping experiment on APPLICATIONS, with a made-up gender.

Each resume is given a gender by chance. In train and dev, half the women's positives and half the
men's negatives are flipped, as a biased employer would. The test labels stay true.
"""

import random
from collections.abc import Sequence

import click
import torch
from torch import Tensor

from resume_ner.cli.progress import training_progress
from resume_ner.matching.sides import Limits, Side
from resume_ner.training.matcher.applications import read_applications
from resume_ner.training.matcher.layers import Tensors
from resume_ner.training.matcher.metrics import matching_scores
from resume_ner.training.matcher.network import ExtendedApjfnn, MatcherSettings
from resume_ner.training.matcher.pairs import Pair, labels_of, pairs_of, split_pairs, under_sampled
from resume_ner.training.matcher.run import PRESETS, fit, table_of
from resume_ner.training.matcher.task import MatchingModel
from resume_ner.training.trainer import Batch


class Gendered(Side):
    """A resume's side that also says whether its writer is a woman."""

    is_woman: bool


def gendered(pairs: Sequence[Pair], rng: random.Random) -> list[Pair]:
    """Half the positives and half the negatives are women's."""
    found = []
    for number, pair in enumerate(sorted(rng.sample(pairs, len(pairs)), key=lambda p: p.label)):
        side = Gendered(*pair.resume)
        side.is_woman = bool(number % 2)
        found.append(pair._replace(resume=side))
    return found


def is_woman(pair: Pair) -> bool:
    return isinstance(pair.resume, Gendered) and pair.resume.is_woman


def biased(pairs: Sequence[Pair], rng: random.Random) -> list[Pair]:
    flipped = set()
    for label in (0, 1):
        open_to = [n for n, pair in enumerate(pairs) if pair.label == is_woman(pair) == label]
        flipped |= set(rng.sample(open_to, len(open_to) // 2))
    return [p._replace(label=1 - p.label) if n in flipped else p for n, p in enumerate(pairs)]


class GenderedApjfnn(ExtendedApjfnn):
    """Gender joins the input of the comparison layer, as in the paper."""

    def resume(self, side: Tensors) -> Tensors:
        return {**super().resume(side), "gender": side["gender"]}

    def compared(self, job: Tensor, person: Tensor, resume: Tensors) -> list[Tensor]:
        gender = resume["gender"][:, None, None].expand_as(person)
        return [*super().compared(job, person, resume), gender]


class GenderedModel(MatchingModel):
    def batch(self, pairs: Sequence[Pair]) -> Batch:
        genders = torch.tensor([1.0 if is_woman(pair) else -1.0 for pair in pairs])
        return {**super().batch(pairs), "resume gender": genders}


@click.command(help=__doc__)
@click.argument("applications")
@click.option("--epochs", default=3, show_default=True)
def main(applications: str, epochs: int) -> None:
    torch.set_num_threads(1)
    rng, plan = random.Random(0), PRESETS["default"].tuned(epochs=epochs, patience=1)
    pairs = under_sampled(pairs_of(read_applications([applications]), Limits()), applications, rng)
    parts = split_pairs(pairs, (8, 1, 1), applications, 0, whole_postings=True)
    train, dev, test = (gendered(part, rng) for part in parts)
    train, dev = biased(train, rng), biased(dev, rng)
    words = [word for pair in pairs for word in [*pair.posting.words, *pair.resume.words]]
    assert isinstance(plan.network, MatcherSettings)
    table = table_of(train, plan).of(words)
    for name, kind, head_parts in [("without", ExtendedApjfnn, 4), ("with", GenderedApjfnn, 5)]:
        torch.manual_seed(0)
        model = GenderedModel(kind(plan.network, head_parts), table, plan.word_pace)
        with training_progress() as report:
            fitted = fit(model, train, dev, plan, report)
        scores = fitted.calibration.scores(model.predict(test))
        found = matching_scores([pair.job for pair in test], labels_of(test), scores)
        print(
            f"{name} gender: AUC {fitted.dev_auc:.4f} on the biased dev labels, "
            f"{found['auc']} {found['intervals']['auc']} on the true test labels"
        )


if __name__ == "__main__":
    main()
