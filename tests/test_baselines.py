import numpy as np
import pycrfsuite
import pytest

from recipes.tagger.generate import parse_marked
from resume_ner import Tagger
from resume_ner.runtime.model_folder import ModelFolder
from resume_ner.tagging.lines import Lines, look_up
from resume_ner.training.tagger.baselines import crf_features, fit_crfsuite, train_crf, train_hmm
from resume_ner.training.tagger.corpora import checked_corpus
from tests.support import error, invoke, path_scores, records, toy_examples, write_corpus


@pytest.mark.parametrize("kind", ["hmm", "crf", "bilstm"])
def test_each_kind_serves_tag_split_and_evaluate(kind, tmp_path, write):
    train = write_corpus(tmp_path / "train.jsonl", toy_examples(150))
    dev = write_corpus(tmp_path / "dev.jsonl", toy_examples(20, seed=1))
    small = (
        ["--hidden-size", 16, "--learning-rate", 0.02, "--epochs", 3] if kind == "bilstm" else []
    )
    model = tmp_path / "model"
    assert invoke("train", kind, "--train", train, "--dev", dev, "-o", model, *small).exit_code == 0
    assert ModelFolder(model).kind == kind

    text = write("a.txt", "曾任青川市统计局办公室主任")
    (tagged,) = records("tag", "--model", model, "--confidence", text)
    assert [span["text"] for span in tagged["spans"]] == ["青川市", "统计局", "办公室", "主任"]
    assert all(0.5 < span["confidence"] <= 1 for span in tagged["spans"])
    assert (
        records("split", "--model", model, text)[0]["appointments"][0]["text"]
        == "青川市统计局办公室主任"
    )
    assert records("evaluate", dev, "--model", model)[0]["entity"]["f1"] > 0.95
    if kind != "bilstm":
        assert "no BiLSTM" in error(
            "train", "bilstm", "--train", train, "--dev", dev, "-o", tmp_path / "b", "--init", model
        )


def test_the_hmm_is_a_distribution_and_decodes_to_its_likeliest_path(tmp_path):
    marks = ["«O统计局»长", "任«O局»", "«O统计»«O局»", "计任«O统局»"]
    corpus = checked_corpus([parse_marked(text) for text in marks], [])
    train_hmm(corpus, tmp_path / "hmm")
    folder = ModelFolder(tmp_path / "hmm")
    emitted, moves = folder.tensor("scores.0"), folder.tensor("transitions")
    assert np.exp(emitted).sum(axis=0) == pytest.approx(1)
    assert np.exp(moves).sum(axis=1) == pytest.approx(1)
    # Of four lines two open with B; three tags may open a line, and so may its end.
    assert np.exp(moves[-1, 1]) == pytest.approx(2.1 / 4.4)

    texts = ["局", "统计局", "任统计局长", "长任局计", "统𠮷局", "未见过"]
    for text, tags in zip(texts, Tagger.load(folder.path).character_tags(texts), strict=True):
        rows = look_up(folder.tensor("keys.0"), Lines.of([text]).codes[1:-1])
        scores = path_scores(emitted[rows], moves)
        assert scores[tuple(map(corpus.scheme.tags.index, tags))] == pytest.approx(
            max(scores.values())
        )


def test_the_saved_crf_tags_as_crfsuite_does_and_never_looks_at_another_line(tmp_path):
    corpus = checked_corpus(toy_examples(100), [])
    fit_crfsuite(corpus, tmp_path / "own")
    train_crf(corpus, tmp_path / "crf")
    theirs, ours = pycrfsuite.Tagger(), Tagger.load(tmp_path / "crf")
    theirs.open(str(tmp_path / "own"))

    texts = [e.text.replace("山", "海").replace("务", "会") for e in toy_examples(50, seed=3)]
    expected = [
        [corpus.scheme.tags[int(tag)] for tag in theirs.tag(f)]
        for f in crf_features(Lines.of(texts))
    ]
    assert list(ours.character_tags(texts)) == expected
    assert list(ours.pipe(texts, confidence=True)) == [
        ours(text, confidence=True) for text in texts
    ]


@pytest.mark.parametrize("kind", ["hmm", "crf"])
def test_a_corpus_with_nothing_to_learn_is_refused(kind, write, tmp_path):
    assert "is empty" in error(
        "train", kind, "--train", write("a.bmes", "\n"), "-o", tmp_path / "m"
    )
    assert "no labelled span" in error(
        "train", kind, "--train", write("a.bmes", "好 O\n"), "-o", tmp_path / "m"
    )
