"""The four taggers, trained and scored on the same corpus."""

import statistics
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from resume_ner.records import Example
from resume_ner.tagging.tagger import Tagger
from resume_ner.training.tagger.baselines import train_crf, train_hmm
from resume_ner.training.tagger.corpora import Corpus
from resume_ner.training.tagger.evaluation import evaluate
from resume_ner.training.tagger.neural import Plan, Report, train_network

KINDS = ("hmm", "crf", "bilstm", "bilstm-crf")
# A small test set is repeated to this size, or the rate would be mostly overhead.
_TIMED_CHARACTERS = 100_000


def train_and_score(
    kind: str,
    corpus: Corpus,
    test: Sequence[Example],
    folder: Path,
    plan: Plan,
    report: Report,
) -> dict[str, Any]:
    """One row of the comparison. The model is left in `folder`."""
    began = time.perf_counter()
    if kind == "hmm":
        train_hmm(corpus, folder)
    elif kind == "crf":
        train_crf(corpus, folder)
    else:
        train_network(corpus, folder, replace(plan, crf=kind == "bilstm-crf"), True, report)
    seconds = time.perf_counter() - began

    tagger = Tagger.load(folder)
    scores = evaluate(tagger, test)
    return {
        "model": kind,
        "entity_f1": scores["entity"]["f1"],
        "token_f1": scores["token"]["f1"],
        "illegal_lines": scores["illegal_lines"],
        "train_seconds": round(seconds, 2),
        "characters_per_second": round(_rate(tagger, [example.text for example in test])),
        "size_bytes": sum(path.stat().st_size for path in folder.iterdir()),
    }


def _rate(tagger: Tagger, texts: list[str]) -> float:
    texts = texts * (_TIMED_CHARACTERS // sum(map(len, texts)) + 1)

    def seconds() -> float:
        began = time.perf_counter()
        for _ in tagger.pipe(texts):
            pass
        return time.perf_counter() - began

    return sum(map(len, texts)) / statistics.median(seconds() for _ in range(3))
