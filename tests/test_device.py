"""The torch path of --device cuda, run on the CPU."""

import sys

import numpy as np
import pytest
import torch

from resume_ner import ResumeNerError, Tagger
from resume_ner.runtime.model_folder import ModelFolder, shipped_model
from resume_ner.tagging.chain import viterbi
from resume_ner.tagging.scheme import Scheme
from resume_ner.training import trainer
from resume_ner.training.tagger import device
from resume_ner.training.tagger.baselines import train_hmm
from resume_ner.training.tagger.corpora import checked_corpus
from tests.support import error, records, toy_examples

LINE = "深圳市统计局行政处主任"


@pytest.fixture(scope="module")
def in_torch():
    return device.DeviceTagger(ModelFolder(shipped_model("tagger")), torch.device("cpu"))


def test_viterbi_on_the_device_is_that_of_numpy(monkeypatch):
    monkeypatch.setattr(device, "_GROUP_LINES", 64)
    rng = np.random.default_rng(0)
    legal = Scheme("AB").legal
    transitions = np.where(legal, rng.normal(size=legal.shape), -np.inf).astype(np.float32)
    lengths = rng.integers(1, 40, 200)
    *starts, total = np.cumsum([1, *(lengths + 1)])
    emissions = rng.normal(0, 2, (total, 9)).astype(np.float32)
    lines = np.array(starts), lengths
    found = device.device_viterbi(torch.tensor(emissions), torch.tensor(transitions), *lines)
    assert found.tolist() == viterbi(emissions, transitions, *lines).tolist()


def test_it_agrees_with_onnx_in_any_batch(in_torch, tagger, sample_lines, monkeypatch):
    monkeypatch.setattr(device, "_BATCH_CHARACTERS", 1000)
    texts = [*sample_lines, "", " ", f"2001年任{LINE}；" * 70]
    found = list(in_torch.pipe(texts))
    assert found == list(tagger.pipe(texts))
    assert found == [in_torch(text) for text in texts]


def test_the_commands_reach_it(write, monkeypatch, tagger):
    devices = []

    def on_the_cpu(name):
        devices.append(name)
        return torch.device("cpu")

    monkeypatch.setattr(trainer, "choose_device", on_the_cpu)
    state = torch.get_rng_state()
    (record,) = records("tag", write("a.txt", LINE), "--device", "cuda", "--confidence")
    expected = [span.confidence for span in tagger(LINE, confidence=True)]
    assert [span["confidence"] for span in record["spans"]] == pytest.approx(expected, abs=0.02)
    assert devices == ["cuda"]
    assert torch.equal(torch.get_rng_state(), state)


@pytest.mark.parametrize("command", ["tag", "split", "parse"])
def test_cuda_without_a_gpu(write, monkeypatch, command):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    assert "finds no GPU" in error(command, write("a.txt", LINE), "--device", "cuda")


def test_cuda_without_torch(write, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.delitem(sys.modules, device.__name__)
    assert "torch is not installed" in error("tag", write("a.txt", LINE), "--device", "cuda")


def test_what_cannot_run_on_a_device_is_refused(tmp_path):
    with pytest.raises(ResumeNerError, match="'cpu' or 'cuda'"):
        Tagger.load(device="gpu")
    train_hmm(checked_corpus(toy_examples(20), ()), tmp_path / "hmm")
    with pytest.raises(ResumeNerError, match="only on the CPU"):
        Tagger.load(tmp_path / "hmm", device="cuda")
