"""A matcher's folder, opened."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from resume_ner.errors import ModelError
from resume_ner.matching.engine import Engine, PostingGroup, onnx_runner
from resume_ner.matching.explanation import Explanation
from resume_ner.matching.judged import JudgedExplainer
from resume_ner.matching.nearness import NearnessExplainer
from resume_ner.matching.passages import Passage
from resume_ner.matching.postings import Posting
from resume_ner.matching.sides import Limits, Side, posting_side, resume_side
from resume_ner.matching.table import WordTable
from resume_ner.runtime.model_folder import ModelFolder, shipped_model

KIND = "apjfnn"
# Past these a score would follow the last bits of a float, which differ between processors.
_DECIMALS = 6


@dataclass(frozen=True)
class Calibration:
    """score = sigmoid(slope × logit + offset)"""

    slope: float = 1.0
    offset: float = 0.0

    def scores(self, logits: NDArray[Any]) -> NDArray[np.float64]:
        scaled = self.slope * logits.astype(np.float64) + self.offset
        scores: NDArray[np.float64] = np.exp(-np.logaddexp(0, -scaled))
        return scores


@dataclass(frozen=True)
class _Sizes:
    resume_attention: int


def matcher_folder(path: str | os.PathLike[str] | None) -> ModelFolder:
    folder = ModelFolder(shipped_model("matcher") if path is None else path)
    if folder.kind != KIND:
        raise ModelError(f"{folder.path}: a model of kind {folder.kind!r} is not a matcher")
    return folder


def limits_of(folder: ModelFolder) -> Limits:
    """The first release's folders name no edition."""
    if isinstance(stored := folder.meta["settings"].get("limits"), dict):
        stored.setdefault("edition", 1)
    return folder.settings("limits", Limits)


@dataclass(frozen=True)
class FitModel:
    engine: Engine
    limits: Limits
    calibration: Calibration

    @classmethod
    def load(cls, path: str | os.PathLike[str] | None = None, device: str = "cpu") -> "FitModel":
        folder = matcher_folder(path)
        if device == "cpu":
            run = onnx_runner(folder)
        else:
            from resume_ner.training.matcher.export import load_network, torch_runner
            from resume_ner.training.trainer import choose_device

            run = torch_runner(load_network(folder), choose_device(device))
        size = folder.settings("network", _Sizes).resume_attention
        return cls(
            Engine(WordTable.load(folder), run, size),
            limits_of(folder),
            folder.settings("calibration", Calibration),
        )

    def scores(self, groups: Sequence[PostingGroup], resume: Side) -> NDArray[np.float64]:
        """For each posting. A resume with no words scores 0."""
        if not resume.segments:
            return np.zeros(sum(len(group.places) for group in groups))
        return self.calibration.scores(self.engine.logits(groups, resume)).round(_DECIMALS)

    def explainer(self, posting: Posting) -> Callable[[Sequence[Passage]], Explanation]:
        """Says why a resume scored as it did for this posting, which is encoded once."""
        side = posting_side(posting, self.limits)
        kind = NearnessExplainer if self.limits.edition == 1 else JudgedExplainer
        explainer = kind(self.engine, posting, side)

        def explain(passages: Sequence[Passage]) -> Explanation:
            resume = resume_side(passages, self.limits)
            return explainer(passages, resume) if resume.segments else Explanation((), ())

        return explain
