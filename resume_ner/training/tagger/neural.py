"""Training a BiLSTM, with or without its CRF, from a corpus to a model folder."""

import random
import shutil
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from resume_ner.errors import TrainingError
from resume_ner.records import Example
from resume_ner.runtime.model_folder import ModelFolder, check_target
from resume_ner.tagging.chain import Floats
from resume_ner.tagging.scheme import Rules
from resume_ner.training.tagger.augment import mutations
from resume_ner.training.tagger.bert import Bert
from resume_ner.training.tagger.corpora import Corpus
from resume_ner.training.tagger.export import save_network
from resume_ner.training.tagger.initial import load_network, new_network, set_character_vectors
from resume_ner.training.tagger.network import NetworkSettings
from resume_ner.training.tagger.task import TaggingTask
from resume_ner.training.tagger.teacher import Teacher
from resume_ner.training.tagger.vocabulary import Vocabulary
from resume_ner.training.trainer import History, Progress, Trainer, TrainerSettings, choose_device

Report = Callable[[Progress], None]

_TEACHER_EPOCHS = 8
# With a teacher an epoch is longer, and there is enough text to learn without leaning on bigrams.
_TAUGHT_DECAY, _TAUGHT_TOKEN_DROPOUT = 0.8, 0.3
# For each training example: how many variants the teacher labels, and how many taught lines join
# an epoch.
_VARIANTS, _TAUGHT_AN_EPOCH = 3, 2


@dataclass(frozen=True)
class Plan:
    trainer: TrainerSettings = field(default_factory=TrainerSettings)
    network: NetworkSettings = field(default_factory=NetworkSettings)
    crf: bool = True
    rules: Rules = field(default_factory=Rules)
    init: Path | None = None
    """A model to go on from, whose network settings then apply."""
    teacher: str | None = None
    """A BERT model. A teacher built on it labels variants of the corpus, and `unlabelled`."""
    unlabelled: Sequence[str] = ()


@dataclass(frozen=True)
class Lessons:
    """What a teacher hands to its student."""

    examples: Sequence[Example] = ()
    vectors: dict[str, Floats] = field(default_factory=dict)


def work_folder(output: Path) -> Path:
    """Holds the checkpoints of a run until its model is saved."""
    return Path(f"{output.resolve()}.checkpoint")


def new_work_folder(output: Path, device: str, resume: bool) -> Path:
    """The `work_folder`, once it is known that the run can start and be saved."""
    check_target(output)
    choose_device(device)
    work = work_folder(output)
    if not resume and work.exists() and any(work.glob("*.checkpoint")):
        raise TrainingError(
            f"{work}: an unfinished run left this; add --resume, or delete it to start again"
        )
    return work


def _teach(corpus: Corpus, plan: Plan, work: Path, report: Report) -> Lessons:
    if not plan.teacher:
        return Lessons()
    bert = Bert(plan.teacher)
    variants = mutations(corpus.train, _VARIANTS * len(corpus.train), random.Random(0))
    groups = [
        [e.text for e in corpus.train],
        [e.text for e in corpus.dev],
        variants,
        plan.unlabelled,
    ]
    settings = TrainerSettings(
        epochs=min(_TEACHER_EPOCHS, plan.trainer.epochs),
        decay=_TAUGHT_DECAY,
        seed=plan.trainer.seed,
        device=plan.trainer.device,
    )
    teacher = Teacher(bert, corpus, groups, settings, work, report)
    return Lessons(
        teacher.label([*variants, *plan.unlabelled]),
        bert.character_vectors(plan.network.character_size),
    )


def train_network(
    corpus: Corpus,
    output: Path,
    plan: Plan,
    resume: bool = False,
    report: Report = lambda progress: None,
) -> History:
    """Train and save."""
    work = new_work_folder(output, plan.trainer.device, resume)
    lessons = _teach(corpus, plan, work, report)
    if plan.teacher:
        plan = replace(
            plan,
            trainer=replace(plan.trainer, decay=_TAUGHT_DECAY),
            network=replace(plan.network, token_dropout=_TAUGHT_TOKEN_DROPOUT),
        )
    taught = lessons.examples
    # Characters that only BERT has seen still get its vectors.
    vocabulary = Vocabulary.of([e.text for e in [*corpus.train, *taught]])
    vocabulary |= Vocabulary.of(list(lessons.vectors), most_bigrams=0)
    credits = [{"name": name} for name in [*corpus.sources, *filter(None, [plan.teacher])]]
    seed = plan.trainer.seed
    if plan.init:
        start = ModelFolder(plan.init)
        scorer = load_network(start, vocabulary, corpus.scheme, plan.rules, seed, plan.crf)
        credits += start.meta.get("sources", [])
    else:
        scorer = new_network(vocabulary, corpus.scheme, plan.rules, plan.network, seed, plan.crf)
        if lessons.vectors:
            set_character_vectors(scorer, lessons.vectors)

    count = min(len(taught), _TAUGHT_AN_EPOCH * len(corpus.train))
    task = TaggingTask(
        scorer,
        corpus.train,
        corpus.dev,
        (lambda rng: rng.sample(taught, count)) if taught else None,
    )
    history = Trainer(task, plan.trainer, work / "network.checkpoint", report).fit()
    settings = {"training": asdict(plan.trainer), "rules": asdict(plan.rules)}
    scores = {"dev span F1": round(max(history.scores), 4)}
    save_network(scorer, output, {"settings": settings, "sources": credits, "scores": scores})
    shutil.rmtree(work)
    return history
