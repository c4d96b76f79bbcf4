"""Training a BiLSTM-CRF, from examples to a model folder."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from resume_ner.errors import InputError, TrainingError
from resume_ner.io.model_folder import ModelFolder, check_target
from resume_ner.records import Example
from resume_ner.tagging.scheme import Rules, Scheme
from resume_ner.training.augment import SpanSwapper
from resume_ner.training.export import save_network
from resume_ner.training.initial import load_network, new_network
from resume_ner.training.network import NetworkSettings
from resume_ner.training.tagging_task import TaggingTask
from resume_ner.training.trainer import History, Progress, Trainer, TrainerSettings
from resume_ner.training.vocabulary import Vocabulary


@dataclass(frozen=True)
class Plan:
    trainer: TrainerSettings = field(default_factory=TrainerSettings)
    network: NetworkSettings = field(default_factory=NetworkSettings)
    rules: Rules = field(default_factory=Rules)
    init: Path | None = None
    """A model to go on from, whose network settings then apply."""
    swap: bool = False
    """Also train on a copy of the examples with spans swapped, made anew each epoch."""


def checkpoint_path(output: Path) -> Path:
    return Path(f"{output.resolve()}.checkpoint")


def corpus_scheme(
    train: Sequence[Example], dev: Sequence[Example], known: Sequence[str] = ()
) -> Scheme:
    """The labels of the training data, or the `known` ones if they cover those."""
    labels = {span.label for example in train for span in example.spans}
    if not labels:
        raise InputError(f"{train[0].source} onwards: the training data has no labelled span")
    if labels <= set(known):
        labels = set(known)
    if not any(example.spans for example in dev):
        raise InputError(f"{dev[0].source} onwards: the dev data has no labelled span to score")
    for example in dev:
        for span in example.spans:
            if span.label not in labels:
                raise InputError(
                    f"{example.source}: the label {span.label} is not among those of the "
                    f"training data ({', '.join(sorted(labels))})"
                )
    return Scheme(sorted(labels))


def train_network(
    train: Sequence[Example],
    dev: Sequence[Example],
    output: Path,
    plan: Plan,
    sources: Sequence[str] = (),
    resume: bool = False,
    on_progress: Callable[[Progress], None] | None = None,
) -> History:
    """Train and save. Until then a checkpoint lies beside `output`."""
    check_target(output)
    checkpoint = checkpoint_path(output)
    if checkpoint.exists() and not resume:
        raise TrainingError(
            f"{checkpoint}: an unfinished run left this; add --resume, or delete it to start again"
        )
    vocabulary = Vocabulary.of([example.text for example in train])
    credits = [{"name": name} for name in sources]
    if plan.init:
        start = ModelFolder(plan.init)
        scheme = corpus_scheme(train, dev, start.labels)
        scorer = load_network(start, vocabulary, scheme, plan.rules, plan.trainer.seed)
        credits += start.meta.get("sources", [])
    else:
        scheme = corpus_scheme(train, dev)
        scorer = new_network(vocabulary, scheme, plan.rules, plan.network, plan.trainer.seed)

    swap = SpanSwapper(train)
    task = TaggingTask(
        scorer, train, dev, (lambda rng: [swap(e, rng) for e in train]) if plan.swap else None
    )
    history = Trainer(task, plan.trainer, checkpoint, on_progress).fit()
    settings = {"training": asdict(plan.trainer), "rules": asdict(plan.rules), "swap": plan.swap}
    scores = {"dev span F1": round(max(history.scores), 4)}
    save_network(scorer, output, {"settings": settings, "sources": credits, "scores": scores})
    checkpoint.unlink()
    return history
