"""The matchers, trained and scored on the same applications."""

import random
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import torch

from resume_ner.matching.table import WordTable
from resume_ner.tagging.chain import Floats
from resume_ner.training.matcher import baselines
from resume_ner.training.matcher.baselines import CLASSIFIERS, Scorer
from resume_ner.training.matcher.metrics import Scores, matching_scores
from resume_ner.training.matcher.network import Bpjfnn, MatcherSettings, Network, new_network
from resume_ner.training.matcher.pairs import Pair, labels_of
from resume_ner.training.matcher.run import (
    PRESETS,
    MatcherPlan,
    calibrated,
    fit,
    model_for,
    table_of,
)
from resume_ner.training.tagger.neural import Report

# Of all the data, of which the training part is 80%.
CURVE = (0.4, 0.5, 0.6, 0.7, 0.8)
Predictor = Callable[[Sequence[Pair]], Scores]


def plans(options: Mapping[str, Any]) -> tuple[MatcherPlan, MatcherPlan]:
    """The default, and the paper's form at the same size, which a CPU can train."""
    default = PRESETS["default"].tuned(**options)
    hidden = default.network.hidden_size
    paper = PRESETS["paper"].tuned(**{**options, "hidden_size": hidden})
    assert isinstance(paper.network, MatcherSettings)
    network = replace(paper.network, posting_attention=hidden, resume_attention=2 * hidden)
    return default, replace(paper, network=network)


def share_of(train: Sequence[Pair], share: float, seed: int) -> list[Pair]:
    """As much of each label. A smaller share is a part of every larger one."""
    shuffled = random.Random(seed).sample(train, len(train))
    classes = ([pair for pair in shuffled if pair.label == label] for label in (0, 1))
    kept = {id(p) for pairs in classes for p in pairs[: round(len(pairs) * share / CURVE[-1]) or 1]}
    return [pair for pair in train if id(pair) in kept]


class Contest:
    """Every model learns from `train` alone, word vectors included, and is tuned on `dev`."""

    def __init__(
        self, train: Sequence[Pair], dev: Sequence[Pair], default: MatcherPlan, paper: MatcherPlan
    ) -> None:
        self._train = train
        self._dev = dev
        self._default = default
        self._paper = paper
        self.entrants: dict[str, Callable[[Report], Predictor]] = {
            "apjfnn": partial(self._network, new_network, default),
            "apjfnn-paper": partial(self._network, new_network, paper),
            "bpjfnn": partial(self._network, Bpjfnn, paper),
            **{
                f"{name}-{features}": partial(self._classifier, name, features)
                for features in ("bow", "mean-vector")
                for name in CLASSIFIERS
            },
            "bm25": lambda report: self._calibrated(baselines.bm25(train)),
            "cosine": lambda report: self._calibrated(baselines.cosine(self._skip_gram)),
        }

    @cached_property
    def _skip_gram(self) -> WordTable:
        return table_of(self._train, self._paper)

    def _calibrated(self, scorer: Scorer) -> Predictor:
        calibration = calibrated(scorer(self._dev), labels_of(self._dev))
        return lambda pairs: calibration.scores(scorer(pairs))

    def _network(
        self, kind: Callable[[Any], Network], plan: MatcherPlan, report: Report
    ) -> Predictor:
        table = table_of(self._train, plan) if plan.network.extended else self._skip_gram
        torch.manual_seed(plan.trainer.seed)
        network = kind(plan.network)
        model = model_for(network, table, [*self._train, *self._dev], plan)
        calibration = fit(model, self._train, self._dev, plan, report).calibration
        tuned = table.updated(model.tuned_table())

        def logits(pairs: Sequence[Pair]) -> Floats:
            return model_for(network, tuned, pairs, plan).to(model.priors.device).predict(pairs)

        return lambda pairs: calibration.scores(logits(pairs))

    def _classifier(self, name: str, kind: str, report: Report) -> Predictor:
        is_bag, train = kind == "bow", self._train
        features = (
            baselines.bags_of_words(train) if is_bag else baselines.mean_vectors(self._skip_gram)
        )
        return baselines.classifier(name, features, train, self._default.trainer.seed)

    def row(self, name: str, test: Sequence[Pair], report: Report) -> dict[str, Any]:
        began = time.perf_counter()
        predict = self.entrants[name](lambda progress: report(replace(progress, stage=name)))
        seconds = round(time.perf_counter() - began, 2)
        scores = matching_scores([pair.job for pair in test], labels_of(test), predict(test))
        return {"model": name, **scores, "train_pairs": len(self._train), "train_seconds": seconds}
