"""The Trainer, on a task that is not tagging."""

from dataclasses import replace

import pytest
import torch

from resume_ner.errors import TrainingError
from resume_ner.training.trainer import Trainer, TrainerSettings

SETTINGS = TrainerSettings(epochs=6, learning_rate=0.1, device="cpu")


class Regression:
    fingerprint = "y = 3x"

    def __init__(self, scores=None):
        torch.manual_seed(0)
        self.model = torch.nn.Linear(1, 1)
        self.scores = scores
        self.weights = []

    def batches(self, epoch, rng):
        return [{"x": rng.random() + torch.randn(8, 1)} for _ in range(20)]

    def loss(self, batch):
        return (self.model(batch["x"]) - 3 * batch["x"]).square().mean()

    def evaluate(self):
        self.weights.append(self.model.weight.item())
        return self.scores.pop(0) if self.scores else -abs(self.weights[-1] - 3)


def fitted(settings=SETTINGS, checkpoint=None, on_progress=None):
    task = Regression()
    history = Trainer(task, settings, checkpoint, on_progress).fit()
    return task.model.weight.item(), history.scores


def test_it_learns_and_the_seed_decides_how():
    assert fitted()[0] == pytest.approx(3, abs=0.05)
    assert fitted() == fitted() != fitted(replace(SETTINGS, seed=1))


def test_it_stops_early_and_keeps_the_best_weights():
    task = Regression([0.1, 0.5, 0.4, 0.3, 0.9])
    history = Trainer(task, replace(SETTINGS, patience=2)).fit()
    assert (history.scores, history.best_epoch) == ([0.1, 0.5, 0.4, 0.3], 2)
    assert task.model.weight.item() == task.weights[1] != task.weights[-1]


def test_gradients_are_clipped():
    task, norms = Regression(), []

    def record(progress):
        norms.append(torch.cat([p.grad.flatten() for p in task.model.parameters()]).norm().item())

    Trainer(task, replace(SETTINGS, epochs=1, clip=0.01), on_progress=record).fit()
    assert max(norms) == pytest.approx(0.01, rel=1e-3)


def test_a_resumed_run_ends_as_an_unbroken_one(tmp_path):
    def interrupt(progress):
        if (progress.epoch, progress.step) == (3, 7):
            raise KeyboardInterrupt

    checkpoint, epochs = tmp_path / "checkpoint", set()
    with pytest.raises(KeyboardInterrupt):
        fitted(checkpoint=checkpoint, on_progress=interrupt)
    assert fitted(checkpoint=checkpoint, on_progress=lambda p: epochs.add(p.epoch)) == fitted()
    assert epochs == {3, 4, 5, 6}


def test_a_foreign_or_damaged_checkpoint_is_refused(tmp_path):
    checkpoint = tmp_path / "checkpoint"
    fitted(checkpoint=checkpoint)
    with pytest.raises(TrainingError, match="other data or settings"):
        fitted(replace(SETTINGS, seed=1), checkpoint)
    for content in (checkpoint.read_bytes()[:500], b"", b"text"):
        checkpoint.write_bytes(content)
        with pytest.raises(TrainingError, match="damaged"):
            fitted(checkpoint=checkpoint)


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine without a GPU")
def test_asking_for_a_missing_gpu_is_an_error():
    with pytest.raises(TrainingError, match="finds no GPU"):
        fitted(replace(SETTINGS, device="cuda"))


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_it_learns_in_mixed_precision():
    assert fitted(replace(SETTINGS, device="cuda"))[0] == pytest.approx(3, abs=0.05)
