"""A rival: a plain CRFsuite loop that writes the JSON of `resume-ner tag`.

`python -m benchmarks.plain_crfsuite MODEL FILE`. It imports nothing that it does not need.
"""

import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import orjson
import pycrfsuite


def features(text: str) -> list[list[str]]:
    """The characters at -1, 0 and +1, the bigrams from -2 to +1, and the trigram at -1."""
    padded = f"^^{text}$$"
    return [
        [
            "a" + padded[i - 1],
            "b" + padded[i],
            "c" + padded[i + 1],
            "d" + padded[i - 2 : i],
            "e" + padded[i - 1 : i + 1],
            "f" + padded[i : i + 2],
            "g" + padded[i + 1 : i + 3],
            "h" + padded[i - 1 : i + 2],
        ]
        for i in range(2, len(text) + 2)
    ]


def fit(tagged: Iterable[tuple[str, Sequence[str]]], model: str) -> None:
    settings = {"c1": 0.05, "c2": 0.05, "max_iterations": 50}
    trainer = pycrfsuite.Trainer(params=settings, verbose=False)
    for text, tags in tagged:
        trainer.append(features(text), tags)
    trainer.train(model)


def spans(text: str, tags: Sequence[str]) -> Iterator[dict[str, Any]]:
    start = 0
    for index, tag in enumerate(tags):
        if tag[0] in "BS":
            start = index
        if tag[0] in "ES":
            end = index + 1
            yield {"start": start, "end": end, "label": tag[2:], "text": text[start:end]}


def main(model: str, path: str) -> None:
    tagger = pycrfsuite.Tagger()
    tagger.open(model)
    # Buffered even under PYTHONUNBUFFERED.
    with open(path, encoding="utf-8") as file, open(sys.stdout.fileno(), "wb") as output:
        for number, line in enumerate(file, 1):
            text = line.removesuffix("\n")
            found = list(spans(text, tagger.tag(features(text))))
            record = {"line": number, "text": text, "spans": found}
            output.write(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))


if __name__ == "__main__":
    main(*sys.argv[1:])
