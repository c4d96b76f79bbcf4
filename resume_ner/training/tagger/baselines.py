"""The two baselines that are not networks: a first-order HMM and a feature CRF."""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from resume_ner.runtime.model_folder import check_target, save_model
from resume_ner.tagging.lines import BREAK, Ints, Lines
from resume_ner.tagging.ngrams import TEMPLATES, template_keys
from resume_ner.tagging.tagger import Tagger
from resume_ner.training.tagger.corpora import Corpus
from resume_ner.training.tagger.metrics import tagger_f1

_TRANSITION_SMOOTHING = 0.1
_CRF_SETTINGS = {
    "c1": 0.05,
    "c2": 0.05,
    "max_iterations": 100,
    "feature.possible_transitions": True,
}
# CRFsuite has no start and end transitions, so these features stand for them.
_FIRST, _LAST, _BIAS = "first", "last", "bias"


def _encode(corpus: Corpus) -> tuple[Lines, Ints]:
    lines = Lines.of([example.text for example in corpus.train])
    return lines, corpus.scheme.encode(lines, (example.spans for example in corpus.train))


def _save(
    kind: str,
    corpus: Corpus,
    output: Path,
    tensors: Mapping[str, NDArray[Any]],
    settings: Mapping[str, Any],
) -> float | None:
    """Save the model, and give its span F1 on dev if there is a dev set."""
    meta = {
        "kind": kind,
        "labels": corpus.scheme.labels,
        "simplified": True,
        "settings": settings,
        "sources": [{"name": name} for name in corpus.sources],
    }
    save_model(output, meta, tensors, {})
    if not corpus.dev:
        return None
    score = tagger_f1(Tagger.load(output), corpus.dev)
    save_model(output, {**meta, "scores": {"dev span F1": round(score, 4)}}, tensors, {})
    return score


def train_hmm(corpus: Corpus, output: Path) -> float | None:
    lines, tags = _encode(corpus)
    edge = len(corpus.scheme.tags)
    inside = lines.codes != BREAK
    states = np.where(inside, tags, edge)
    moves = _TRANSITION_SMOOTHING * corpus.scheme.legal
    np.add.at(moves, (states[:-1], states[1:]), inside[:-1] | inside[1:])

    characters, rows = np.unique(lines.codes[inside], return_inverse=True)
    counts = np.zeros((len(characters) + 1, edge))
    np.add.at(counts, (rows + 1, tags[inside]), 1)
    # Witten-Bell: a tag keeps as much weight for characters it has not had as it has had kinds,
    # and shares it out by their overall frequency. Row 0 is a character never seen at all.
    kinds = (counts > 0).sum(axis=0).clip(1)
    overall = (counts.sum(axis=1, keepdims=True) + 1) / (counts.sum() + len(counts))
    emitted = (counts + kinds * overall) / (counts.sum(axis=0) + kinds)

    with np.errstate(divide="ignore"):
        transitions = np.log(moves / moves.sum(axis=1, keepdims=True))
    tensors = {
        "keys.0": characters,
        "scores.0": np.log(emitted).astype(np.float32),
        "transitions": transitions.astype(np.float32),
    }
    settings = {"smoothing": "Witten-Bell", "transition_smoothing": _TRANSITION_SMOOTHING}
    return _save("hmm", corpus, output, tensors, settings)


def crf_features(lines: Lines) -> list[list[list[str]]]:
    """The names of the features of each character of each line."""
    columns = [
        [f"{number}:{key}" if key else "" for key in template_keys(lines, template).tolist()]
        for number, template in enumerate(TEMPLATES["crf"])
    ]
    features = [[_BIAS, *filter(None, names)] for names in zip(*columns, strict=True)]
    sequences = [
        features[start : start + length]
        for start, length in zip(lines.starts.tolist(), lines.lengths.tolist(), strict=True)
    ]
    for sequence in sequences:
        sequence[0].append(_FIRST)
        sequence[-1].append(_LAST)
    return sequences


def fit_crfsuite(corpus: Corpus, path: Path) -> None:
    """Write CRFsuite's own model file, whose labels are the numbers of the tags."""
    import pycrfsuite

    lines, tags = _encode(corpus)
    trainer = pycrfsuite.Trainer(params=_CRF_SETTINGS, verbose=False)
    for start, features in zip(lines.starts.tolist(), crf_features(lines), strict=True):
        trainer.append(features, list(map(str, tags[start : start + len(features)].tolist())))
    trainer.train(str(path))


def train_crf(corpus: Corpus, output: Path) -> float | None:
    """CRFsuite fits the weights. Saved as tables, they run without it, and much faster."""
    import pycrfsuite

    check_target(output)
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "model.crfsuite")
        fit_crfsuite(corpus, path)
        fitted = pycrfsuite.Tagger()
        with fitted.open(str(path)):
            weights = fitted.info()
    tensors = _tables(weights.state_features, weights.transitions, weights.labels, corpus)
    return _save("crf", corpus, output, tensors, _CRF_SETTINGS)


def _tables(
    features: Mapping[tuple[str, str], float],
    moves: Mapping[tuple[str, str], float],
    seen: Sequence[str],
    corpus: Corpus,
) -> dict[str, NDArray[Any]]:
    count = len(corpus.scheme.tags)
    rows: dict[str, NDArray[np.float32]] = {
        name: np.zeros(count, np.float32)
        for name in (_FIRST, _LAST, _BIAS, *(n for n, _ in features))
    }
    for (name, tag), weight in features.items():
        rows[name][int(tag)] = weight
    transitions = np.zeros((count + 1, count + 1), np.float32)
    for (before, after), weight in moves.items():
        transitions[int(before), int(after)] = weight
    transitions[-1, :-1], transitions[:-1, -1] = rows.pop(_FIRST), rows.pop(_LAST)
    bias = rows.pop(_BIAS)
    # A tag that the data never has does not exist for CRFsuite, so it must not score a neutral 0.
    bias[[tag for tag in range(count) if str(tag) not in seen]] = -100

    tensors: dict[str, NDArray[Any]] = {"transitions": transitions}
    for number in range(len(TEMPLATES["crf"])):
        prefix = f"{number}:"
        keys = sorted(int(name.removeprefix(prefix)) for name in rows if name.startswith(prefix))
        scores = np.stack([np.zeros_like(bias), *(rows[f"{prefix}{key}"] for key in keys)])
        tensors[f"keys.{number}"] = np.array(keys, np.int64)
        tensors[f"scores.{number}"] = scores + bias if number == 0 else scores
    return tensors
