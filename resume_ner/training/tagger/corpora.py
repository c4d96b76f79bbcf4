"""Checks and splits that every kind of tagger needs of its corpora."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from resume_ner.errors import InputError
from resume_ner.records import Example
from resume_ner.tagging.lines import Lines
from resume_ner.tagging.scheme import Scheme


class Corpus(NamedTuple):
    """What a tagger is trained on. `sources` are credited in the model's meta.json."""

    train: Sequence[Example]
    dev: Sequence[Example]
    scheme: Scheme
    sources: Sequence[str] = ()


def labels_of(examples: Iterable[Example]) -> set[str]:
    return {span.label for example in examples for span in example.spans}


def check_labelled(examples: Sequence[Example], role: str) -> None:
    if not labels_of(examples):
        raise InputError(f"{examples[0].source} onwards: the {role} data has no labelled span")


def check_labels(examples: Iterable[Example], known: Collection[str], whose: str) -> None:
    for example in examples:
        for span in example.spans:
            if span.label not in known:
                raise InputError(
                    f"{example.source}: the label {span.label} is not among {whose} "
                    f"({', '.join(sorted(known))})"
                )


def checked_corpus(
    train: Sequence[Example],
    dev: Sequence[Example],
    sources: Sequence[str] = (),
    known: Collection[str] = (),
) -> Corpus:
    """The labels are those of the training data, or the `known` ones if they cover those."""
    check_labelled(train, "training")
    labels = labels_of(train)
    if labels <= set(known):
        labels = set(known)
    if dev:
        check_labelled(dev, "dev")
    check_labels(dev, labels, "those of the training data")
    return Corpus(train, dev, Scheme(sorted(labels)), sources)


def split_examples(
    examples: Sequence[Example], seed: int
) -> tuple[list[Example], list[Example], list[Example]]:
    """Train, dev and test at 8:1:1. Texts that a tagger reads alike stay on one side."""
    alike: dict[bytes, list[Example]] = defaultdict(list)
    for example in examples:
        alike[Lines.of([example.text]).codes.tobytes()].append(example)
    groups = list(alike.values())
    if len(groups) < 10:
        raise InputError(
            f"{examples[0].source} onwards: {len(groups)} distinct texts are too few to split "
            "8:1:1; it takes at least 10"
        )
    random.Random(seed).shuffle(groups)
    tenth = round(len(groups) / 10)
    parts = groups[2 * tenth :], groups[tenth : 2 * tenth], groups[:tenth]
    train, dev, test = ([example for group in part for example in group] for part in parts)
    return train, dev, test
