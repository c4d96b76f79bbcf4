"""Training a matcher, from pairs to a model folder."""

import random
import shutil
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch

from resume_ner.matching.model import Calibration, limits_of, matcher_folder
from resume_ner.matching.sides import Limits
from resume_ner.matching.table import WordTable
from resume_ner.runtime.model_folder import ModelFolder
from resume_ner.tagging.chain import Floats
from resume_ner.tagging.lines import Ints
from resume_ner.training.matcher.export import load_network, network_settings, save_matcher
from resume_ner.training.matcher.judging import JudgingApjfnn, JudgingSettings
from resume_ner.training.matcher.metrics import auc
from resume_ner.training.matcher.network import MatcherSettings, Network, new_network
from resume_ner.training.matcher.pairs import Pair, labels_of
from resume_ner.training.matcher.task import MatchingModel, MatchingTask
from resume_ner.training.matcher.vectors import learn_table
from resume_ner.training.tagger.neural import Report, new_work_folder
from resume_ner.training.trainer import Trainer, TrainerSettings

_LEAST_TEXTS = 3


@dataclass(frozen=True)
class MatcherPlan:
    network: MatcherSettings | JudgingSettings
    limits: Limits
    trainer: TrainerSettings
    batch_size: int
    word_pace: float
    """How fast word vectors learn, beside the network's own weights."""
    under_sample: bool

    def tuned(self, hidden_size: int | None = None, **trainer: Any) -> "MatcherPlan":
        """With the settings that are not None changed."""
        network = replace(self.network, hidden_size=hidden_size or self.network.hidden_size)
        given = {key: value for key, value in trainer.items() if value is not None}
        return replace(self, network=network, trainer=replace(self.trainer, **given))


PRESETS = {
    "default": MatcherPlan(
        MatcherSettings(),
        Limits(),
        TrainerSettings(learning_rate=0.002, decay=0.8, averaging=0.98),
        batch_size=16,
        word_pace=0.1,
        under_sample=False,
    ),
    "paper": MatcherPlan(
        MatcherSettings(100, 200, 200, 400, dropout=0.2, extended=False),
        Limits(15, 30, 15, 300),
        TrainerSettings(learning_rate=0.001, decay=1.0, averaging=0.0, clip=float("inf")),
        batch_size=64,
        word_pace=1.0,
        under_sample=True,
    ),
}


def plan_of(folder: ModelFolder) -> MatcherPlan:
    """For going on from a saved matcher, whose sizes and limits then apply."""
    network = network_settings(folder)
    preset = PRESETS["default" if network.extended else "paper"]
    if isinstance(network, JudgingSettings):
        # Few numbers are free to move, so they must move further.
        preset = replace(preset, word_pace=1.0).tuned(learning_rate=0.006)
    return replace(preset, network=network, limits=limits_of(folder))


def table_of(pairs: Sequence[Pair], plan: MatcherPlan) -> WordTable:
    """Word vectors from the pairs' own texts."""
    sides = {id(side): side for pair in pairs for side in (pair.posting, pair.resume)}
    documents = [side.words for side in sides.values()]

    def shuffled(rng: random.Random) -> list[list[str]]:
        return rng.sample(documents, len(documents))

    return learn_table(shuffled, plan.network.word_size, plan.trainer.seed, plan.network.extended)


def calibrated(logits: Floats, labels: Ints) -> Calibration:
    """Platt's scaling. His softened labels keep it finite where the logits part the two."""
    from sklearn.linear_model import LogisticRegression

    positives, negatives = labels.sum(), (1 - labels).sum()
    soft = np.where(labels, (positives + 1) / (positives + 2), 1 / (negatives + 2))
    fitted = LogisticRegression(C=1e4).fit(
        np.tile(logits.astype(np.float64), 2)[:, None],
        np.repeat([1, 0], len(labels)),
        sample_weight=np.append(soft, 1 - soft),
    )
    slope, offset = float(fitted.coef_[0, 0]), float(fitted.intercept_[0])
    # A dev set that the model gets backwards must not turn every ranking round.
    return Calibration(slope, offset) if slope > 0 else Calibration()


def model_for(
    network: Network, table: WordTable, pairs: Sequence[Pair], plan: MatcherPlan
) -> MatchingModel:
    """With only the words of these pairs, which makes a step cheaper."""
    words = (word for pair in pairs for side in (pair.posting, pair.resume) for word in side.words)
    return MatchingModel(network, table.of(words), plan.word_pace)


class Fitted(NamedTuple):
    calibration: Calibration
    dev_auc: float


def fit(
    model: MatchingModel,
    train: Sequence[Pair],
    dev: Sequence[Pair],
    plan: MatcherPlan,
    report: Report,
    checkpoint: Path | None = None,
) -> Fitted:
    task = MatchingTask(model, train, dev, plan.batch_size)
    Trainer(task, plan.trainer, checkpoint, report).fit()
    logits, labels = model.predict(dev), labels_of(dev)
    return Fitted(calibrated(logits, labels), auc(labels, logits))


@dataclass(frozen=True)
class Start:
    """What a run begins with. Anything left out is made from its own pairs."""

    table: WordTable | None = None
    folder: ModelFolder | None = None
    sources: Sequence[Mapping[str, Any]] = ()

    @classmethod
    def saved(cls, path: Path | None) -> "Start":
        folder = matcher_folder(path)
        return cls(WordTable.load(folder), folder, folder.meta.get("sources", []))


def _grown(table: WordTable, tuned: WordTable, train: Sequence[Pair]) -> WordTable:
    """A new word is kept if it recurs. The rest are mostly names, which would swell the folder."""
    sides = {id(side): side for pair in train for side in (pair.posting, pair.resume)}
    counts = Counter(word for side in sides.values() for word in set(side.words))
    kept = (word for word in tuned.words if word in table.rows or counts[word] >= _LEAST_TEXTS)
    return table.updated(tuned.of(kept))


def train_matcher(
    train: Sequence[Pair],
    dev: Sequence[Pair],
    output: Path,
    plan: MatcherPlan,
    start: Start,
    resume: bool = False,
    report: Report = lambda progress: None,
) -> float:
    """Train and save. Returns the dev AUC."""
    work = new_work_folder(output, plan.trainer.device, resume)
    torch.manual_seed(plan.trainer.seed)
    network = load_network(start.folder) if start.folder else new_network(plan.network)
    if isinstance(network, JudgingApjfnn):
        network.keep_judgements()
    table = start.table or table_of(train, plan)
    model = model_for(network, table, [*train, *dev], plan)
    fitted = fit(model, train, dev, plan, report, work / "network.checkpoint")
    # JSON has no infinity.
    training = {k: None if v == float("inf") else v for k, v in asdict(plan.trainer).items()}
    settings = {
        "limits": asdict(plan.limits),
        "calibration": asdict(fitted.calibration),
        "training": {**training, "batch_size": plan.batch_size, "pairs": len(train)},
    }
    scores = {"dev AUC": round(fitted.dev_auc, 4)}
    meta = {"settings": settings, "sources": list(start.sources), "scores": scores}
    save_matcher(network, _grown(table, model.tuned_table(), train), output, meta)
    shutil.rmtree(work)
    return fitted.dev_auc
