"""What the -10000 initialiser is worth: `python -m benchmarks.ablation CORPUS_FOLDER`.

Trains the BiLSTM-CRF with the scheme's transitions fixed and with all of them left to be learned,
on the whole training set and on a tenth of it, and prints a Markdown table of means over seeds.
"""

import random
import statistics
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from resume_ner.records import Example
from resume_ner.tagging.scheme import Scheme
from resume_ner.training.tagger.corpora import labels_of
from resume_ner.training.tagger.corpus_files import read_corpus
from resume_ner.training.tagger.evaluation import evaluate
from resume_ner.training.tagger.network import BiLstmCrf, NetworkSettings
from resume_ner.training.tagger.task import TaggingTask, TorchScorer
from resume_ner.training.tagger.vocabulary import Vocabulary
from resume_ner.training.trainer import Trainer, TrainerSettings

SEEDS = 3
EPOCHS = 8
Examples = Sequence[Example]


def trial(train: Examples, dev: Examples, test: Examples, fixed: bool, seed: int) -> list[float]:
    """Dev F1 after the first three epochs, then test F1 and test lines with illegal tags."""
    scheme = Scheme(sorted(labels_of([*train, *dev, *test])))
    vocabulary = Vocabulary.of([example.text for example in train])
    allowed = scheme.legal if fixed else np.ones_like(scheme.legal)
    torch.manual_seed(seed)
    sizes = len(vocabulary.characters), len(vocabulary.bigrams)
    scorer = TorchScorer(BiLstmCrf(NetworkSettings(), *sizes, allowed), vocabulary, scheme)
    settings = TrainerSettings(epochs=EPOCHS, seed=seed)
    history = Trainer(TaggingTask(scorer, train, dev), settings).fit()
    result = evaluate(scorer.tagger(), test)
    scores = [*history.scores[:3], result["entity"]["f1"]]
    return [*(100 * score for score in scores), result["illegal_lines"]]


def main(folder: Path) -> None:
    train, dev, test = (
        read_corpus(str(next(folder.glob(f"{part}.*")))) for part in ("train", "dev", "test")
    )
    print("| Data | Transitions | Dev F1, epoch 1 | 2 | 3 | Test F1 (range) | Illegal lines |")
    print("|---|---|---|---|---|---|---|")
    for percent in (100, 10):
        for fixed in (True, False):
            trials = [
                trial(
                    random.Random(seed).sample(train, len(train) * percent // 100),
                    dev,
                    test,
                    fixed,
                    seed,
                )
                for seed in range(SEEDS)
            ]
            *early, final, illegal = zip(*trials, strict=True)
            cells = [
                f"{percent}%",
                "-10000" if fixed else "learned",
                *(f"{statistics.mean(scores):.2f}" for scores in early),
                f"{statistics.mean(final):.2f} ({min(final):.2f} to {max(final):.2f})",
                f"{statistics.mean(illegal):.1f} of {len(test)}",
            ]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
