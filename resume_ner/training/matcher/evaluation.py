"""A saved matcher, scored on applications."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from resume_ner.matching.model import FitModel
from resume_ner.training.matcher.applications import Application
from resume_ner.training.matcher.metrics import Scores, matching_scores
from resume_ner.training.matcher.pairs import Pair, by_posting, labels_of, pairs_of


def scores_of(model: FitModel, pairs: Sequence[Pair]) -> Scores:
    found: dict[int, float] = {}
    for group in by_posting(pairs):
        encoded = model.engine.postings([group[0].posting])
        found |= {id(pair): model.scores(encoded, pair.resume)[0] for pair in group}
    return np.array([found[id(pair)] for pair in pairs])


def evaluate_matcher(
    model: FitModel, applications: Sequence[Application], errors: bool = False
) -> dict[str, Any]:
    pairs = pairs_of(applications, model.limits)
    scores = scores_of(model, pairs)
    result = {
        "pairs": len(pairs),
        "postings": len(by_posting(pairs)),
        **matching_scores([pair.job for pair in pairs], labels_of(pairs), scores),
    }
    if errors:
        result["errors"] = [
            {"source": application.source, "label": application.label, "score": score}
            for application, score in zip(applications, scores.tolist(), strict=True)
            if (score >= 0.5) != application.label
        ]
    return result
