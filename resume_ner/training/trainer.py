"""The one training loop. It knows nothing of what it trains."""

import copy
import pickle
import random
import time
from collections.abc import Callable, Iterable, Sized
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Protocol

import torch
from torch import Tensor, nn

from resume_ner.errors import TrainingError

Batch = dict[str, Tensor]


class Batches(Iterable[Batch], Sized, Protocol):
    """An epoch's batches. They are counted first, and may be built as they are asked for."""


class Task(Protocol):
    @property
    def model(self) -> nn.Module: ...

    @property
    def fingerprint(self) -> str:
        """Differs whenever the data or the network does, so that no other run is resumed."""

    def batches(self, epoch: int, rng: random.Random) -> Batches: ...

    def loss(self, batch: Batch) -> Tensor: ...

    def evaluate(self) -> float:
        """The model's score on the dev set; higher is better."""


@dataclass(frozen=True)
class TrainerSettings:
    epochs: int = 30
    patience: int = 5
    """Stop after this many epochs without a better dev score."""
    learning_rate: float = 0.004
    decay: float = 0.92
    """The learning rate is multiplied by this after each epoch."""
    clip: float = 5.0
    averaging: float = 0.995
    """What is scored and kept is a moving average of the weights with this decay; 0 for none."""
    seed: int = 0
    device: str = "auto"


@dataclass(frozen=True)
class Progress:
    """Sent after each step, and once more with `score` after the epoch's checkpoint."""

    epoch: int
    step: int
    steps: int
    loss: float
    score: float | None = None
    stage: str = ""
    """Names the part of a run that trains several models."""


@dataclass
class History:
    scores: list[float] = field(default_factory=list)
    seconds: float = 0.0

    @property
    def best_epoch(self) -> int:
        return self.scores.index(max(self.scores)) + 1


def choose_device(name: str) -> torch.device:
    if name == "cuda" and not torch.cuda.is_available():
        raise TrainingError(
            "CUDA was asked for, but torch finds no GPU; "
            "install a CUDA build of torch, or use --device cpu"
        )
    return torch.device("cuda" if name != "cpu" and torch.cuda.is_available() else "cpu")


def _adam(model: nn.Module) -> torch.optim.Optimizer:
    return torch.optim.Adam(model.parameters(), fused=True)


class Trainer:
    """Fits a task's model and leaves it holding the weights that scored best.

    Chance is seeded anew each epoch, so a resumed run on a CPU ends as an unbroken one would.
    """

    def __init__(
        self,
        task: Task,
        settings: TrainerSettings,
        checkpoint: Path | None = None,
        on_progress: Callable[[Progress], None] | None = None,
        stage: str = "",
        optimizer: Callable[[nn.Module], torch.optim.Optimizer] = _adam,
    ) -> None:
        self._stage = stage
        self._task = task
        self._settings = settings
        self._checkpoint = checkpoint
        self._report = on_progress or (lambda progress: None)
        self._device = choose_device(settings.device)
        self._mixed = self._device.type == "cuda"
        self._model = task.model.to(self._device)
        self._optimizer = optimizer(self._model)
        self._scaler = torch.amp.GradScaler(self._device.type, enabled=self._mixed)
        self._average = [parameter.detach().clone() for parameter in self._model.parameters()]
        self._steps = 0
        self._best: dict[str, Tensor] = {}
        self._history = History()

    def fit(self) -> History:
        """Train, going on from the checkpoint if there is one."""
        if self._checkpoint and self._checkpoint.exists():
            self._restore(self._checkpoint)
        history = self._history
        while not self._finished():
            epoch = len(history.scores) + 1
            began = time.perf_counter()
            steps, loss = self._train_epoch(epoch)
            self._score()
            history.seconds += time.perf_counter() - began
            if self._checkpoint:
                self._save(self._checkpoint)
            self._report(Progress(epoch, steps, steps, loss, history.scores[-1], self._stage))
        self._model.load_state_dict(self._best)
        self._model.eval()
        return history

    def _finished(self) -> bool:
        done = len(self._history.scores)
        if done >= self._settings.epochs:
            return True
        return done > 0 and done - self._history.best_epoch >= self._settings.patience

    def _train_epoch(self, epoch: int) -> tuple[int, float]:
        settings = self._settings
        rng = random.Random(f"{settings.seed}/{epoch}")
        torch.manual_seed(rng.getrandbits(32))
        for group in self._optimizer.param_groups:
            group["lr"] = settings.learning_rate * settings.decay ** (epoch - 1)
        self._model.train()
        batches = self._task.batches(epoch, rng)
        total = 0.0
        for step, batch in enumerate(batches, 1):
            total += self._step(batch)
            self._report(Progress(epoch, step, len(batches), total / step, stage=self._stage))
        return len(batches), total / len(batches)

    def _step(self, batch: Batch) -> float:
        on_device = {name: tensor.to(self._device) for name, tensor in batch.items()}
        with torch.autocast(self._device.type, torch.float16, enabled=self._mixed):
            loss = self._task.loss(on_device)
        if not loss.isfinite():
            raise TrainingError("the loss is no longer finite; lower --learning-rate")
        self._optimizer.zero_grad()
        self._scaler.scale(loss).backward()  # type: ignore[no-untyped-call]
        self._scaler.unscale_(self._optimizer)
        nn.utils.clip_grad_norm_(self._model.parameters(), self._settings.clip)
        self._scaler.step(self._optimizer)
        self._scaler.update()
        self._steps += 1
        # The average starts short, or the random first weights would linger in it.
        kept = min(self._settings.averaging, self._steps / (self._steps + 9))
        for average, parameter in zip(self._average, self._model.parameters(), strict=True):
            average.lerp_(parameter.detach(), 1 - kept)
        return loss.item()

    @torch.no_grad()
    def _score(self) -> None:
        live = copy.deepcopy(self._model.state_dict())
        for average, parameter in zip(self._average, self._model.parameters(), strict=True):
            parameter.copy_(average)
        self._model.eval()
        scores = self._history.scores
        scores.append(self._task.evaluate())
        # Of equal scores the later has seen more of the data.
        if scores[-1] == max(scores):
            self._best = copy.deepcopy(self._model.state_dict())
        self._model.load_state_dict(live)

    def _identity(self) -> str:
        """What a resumed run must share with the first. It may run longer, or elsewhere."""
        free = ("epochs", "patience", "device")
        fixed = {key: value for key, value in asdict(self._settings).items() if key not in free}
        return f"{self._task.fingerprint} {fixed}"

    def _save(self, path: Path) -> None:
        state = {
            "identity": self._identity(),
            "model": self._model.state_dict(),
            "optimizer": self._optimizer.state_dict(),
            "scaler": self._scaler.state_dict(),
            "average": self._average,
            "steps": self._steps,
            "best": self._best,
            "history": asdict(self._history),
        }
        path.parent.mkdir(exist_ok=True)
        part = path.with_name(path.name + ".part")
        torch.save(state, part)
        part.replace(path)

    def _restore(self, path: Path) -> None:
        try:
            state = torch.load(path, map_location=self._device, weights_only=True)
            identity = state["identity"]
        except (RuntimeError, OSError, EOFError, LookupError, pickle.UnpicklingError):
            raise TrainingError(
                f"{path}: the checkpoint is damaged; delete it to start again"
            ) from None
        if identity != self._identity():
            raise TrainingError(
                f"{path}: the checkpoint is of a run with other data or settings; "
                "repeat those, or delete it to start again"
            )
        self._model.load_state_dict(state["model"])
        self._optimizer.load_state_dict(state["optimizer"])
        if state["scaler"]:
            self._scaler.load_state_dict(state["scaler"])
        self._average, self._steps, self._best = state["average"], state["steps"], state["best"]
        self._history = History(**state["history"])
