"""The steps from the data to the shipped matcher's folder."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from recipes.matcher.pools import Pool, PoolMaker
from recipes.matcher.sources import CREDITS, Material
from recipes.matcher.task import PHRASE_WORDS, PoolTask, pairs_in, pool_model
from recipes.matcher.views import encoded, vocabulary, with_views
from resume_ner.matching.model import Calibration
from resume_ner.matching.sides import Limits
from resume_ner.matching.table import WordTable
from resume_ner.matching.tokens import EDITION
from resume_ner.training.matcher.export import save_matcher
from resume_ner.training.matcher.judging import JudgingApjfnn, JudgingSettings
from resume_ner.training.matcher.metrics import auc
from resume_ner.training.matcher.pairs import labels_of
from resume_ner.training.matcher.vectors import learn_table
from resume_ner.training.tagger.neural import Report
from resume_ner.training.trainer import Trainer, TrainerSettings

TRAINER = TrainerSettings(epochs=6, learning_rate=0.006, decay=0.7, averaging=0.99, device="cpu")
# Real postings, and pools for each written opening.
_TRAINING, _HELD_OUT = (2_600, 16), (60, 8)


def word_table(material: Material) -> WordTable:
    sizes = JudgingSettings()
    skip_gram = learn_table(material.documents, sizes.skill_size, 0, extended=True)
    return with_views(skip_gram, encoded(vocabulary(skip_gram)), material, sizes)


def pools(material: Material, table: WordTable) -> tuple[list[Pool], list[Pool]]:
    """Those for training, and those held out."""
    train = PoolMaker(material, table, held_out=False).pools(*_TRAINING)
    return train, PoolMaker(material, table, held_out=True).pools(*_HELD_OUT)


def taught(
    network: JudgingApjfnn,
    table: WordTable,
    train: Sequence[Pool],
    dev: Sequence[Pool],
    report: Report,
    settings: TrainerSettings = TRAINER,
) -> PoolTask:
    sides = (
        s for pool in (*train, *dev) for s in (pool.posting, *(a.side for a in pool.applicants))
    )
    unknown = {word for side in sides for word in side.words} - table.rows.keys()
    task = PoolTask(
        pool_model(network, table.of([*table.words, *sorted(unknown)]), train), train, dev
    )
    Trainer(task, settings, on_progress=report).fit()
    return task


def save(task: PoolTask, table: WordTable, dev: Sequence[Pool], output: Path) -> float:
    """With the words of `table` and of the phrases. Returns the dev AUC of grades 2 and 3."""
    pairs, network = pairs_in(dev), task.model.network
    assert isinstance(network, JudgingApjfnn)
    logits, labels = task.model.predict(pairs), labels_of(pairs)
    settings = {"limits": asdict(Limits(edition=EDITION)), "training": asdict(TRAINER)}
    settings["calibration"] = asdict(Calibration())
    score = round(auc(labels, logits), 4)
    meta = {"settings": settings, "sources": CREDITS, "scores": {"dev AUC": score}}
    kept = task.model.tuned_table().of([*table.words, *PHRASE_WORDS])
    save_matcher(network, kept, output, meta)
    return score
