"""The Tagger: a back end's scores, decoded into spans."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Protocol

import numpy as np

from resume_ner.errors import ModelError, ResumeNerError
from resume_ner.limits import MAX_LINE_CHARACTERS, check_length
from resume_ner.records import Span
from resume_ner.runtime.model_folder import ModelFolder, shipped_model
from resume_ner.tagging.chain import Floats, run_probabilities, viterbi
from resume_ner.tagging.lines import SPACE, Ints, Lines
from resume_ner.tagging.lstm import LstmScorer
from resume_ner.tagging.ngrams import NgramScorer
from resume_ner.tagging.scheme import Scheme, character_tags

# Enough text that lines of one length fill a batch, and little enough to keep memory flat.
_CHUNK_CHARACTERS = 250_000
_CHUNK_TEXTS = 10_000


class Scorer(Protocol):
    def emissions(self, lines: Lines) -> Floats:
        """A score for each place in `lines.codes` and each tag."""


_BACK_ENDS: dict[str, Callable[[ModelFolder], Scorer]] = {
    "bilstm-crf": LstmScorer,
    "bilstm": LstmScorer,
    "crf": NgramScorer,
    "hmm": NgramScorer,
}


class Tagger:
    """Finds labelled spans in text. Get one from `Tagger.load`."""

    def __init__(
        self,
        scheme: Scheme,
        scorer: Scorer,
        transitions: Floats,
        constrained: bool = True,
        simplified: bool = True,
    ) -> None:
        self._simplified = simplified
        self._scheme = scheme
        self._scorer = scorer
        # A trained -10000 is only very unlikely; this makes an illegal sequence impossible.
        self._transitions = np.where(
            scheme.legal | (not constrained), transitions, np.float32(-np.inf)
        )

    @classmethod
    def load(cls, path: str | os.PathLike[str] | None = None, *, device: str = "cpu") -> "Tagger":
        """Open a model folder, or the shipped tagger when no path is given.

        With `device="cuda"`, a BiLSTM runs on the GPU through torch.
        """
        if device not in ("cpu", "cuda"):
            raise ResumeNerError(f"device is {device!r}; use 'cpu' or 'cuda'")
        folder = ModelFolder(shipped_model("tagger") if path is None else path)
        if folder.kind not in _BACK_ENDS:
            raise ModelError(f"{folder.path}: a model of kind {folder.kind!r} is not a tagger")
        transitions = folder.tensor("transitions")
        scheme = Scheme(folder.labels)
        if transitions.shape != scheme.legal.shape:
            raise folder.damaged("meta.json", "its labels are not those of the weights")
        if device == "cuda":
            return _cuda_tagger(folder)
        scorer = _BACK_ENDS[folder.kind](folder)
        return cls(scheme, scorer, transitions, folder.kind != "bilstm", reads_simplified(folder))

    @property
    def labels(self) -> tuple[str, ...]:
        return self._scheme.labels

    def __call__(self, text: str, *, confidence: bool = False) -> list[Span]:
        """The spans of one text. No span crosses a line break."""
        return next(self.pipe([text], confidence=confidence))

    def pipe(self, texts: Iterable[str], *, confidence: bool = False) -> Iterator[list[Span]]:
        """The spans of each text, lazily and in order. Far faster than a call for each."""
        if isinstance(texts, str):
            raise TypeError("pipe() takes many texts; for one, call the tagger itself")
        if hasattr(texts, "columns"):
            raise TypeError("pipe() takes the one column of a table that has the texts")
        read = (self._read(chunk, confidence) for chunk in _chunks(texts))
        return (spans for chunk in read for spans in self._scheme.spans(*chunk))

    def span_records(
        self, texts: Iterable[str], *, confidence: bool = False
    ) -> Iterator[list[dict[str, Any]]]:
        """As `pipe`, with each span as the JSON object that `resume-ner tag` writes."""
        for chunk in _chunks(texts):
            yield from self._scheme.records(*self._read(chunk, confidence))

    def character_tags(self, texts: Iterable[str]) -> Iterator[list[str]]:
        """The tag of each character of each text, with any malformed runs as they were decoded."""
        for chunk in _chunks(texts):
            lines = Lines.of(chunk, self._simplified)
            tags = self._decode(lines)[1]
            joined = np.zeros(lines.positions[-1] + 1, np.int64)
            joined[lines.positions] = tags
            found = self._scheme.spans(lines, tags)
            for text, start, spans in zip(chunk, lines.text_starts, found, strict=True):
                decoded = (self._scheme.tags[tag] for tag in joined[start : start + len(text)])
                # The spans also cover the characters in them that the model passed over.
                pairs = zip(character_tags(len(text), spans), decoded, strict=True)
                yield [raw if tag == "O" else tag for tag, raw in pairs]

    def _decode(self, lines: Lines) -> tuple[Floats, Ints]:
        emissions = self._scorer.emissions(lines)
        # A span may hold a space, but never begins or ends with one.
        emissions[np.ix_(lines.codes == SPACE, self._scheme.span_edges)] = -np.inf
        return emissions, viterbi(emissions, self._transitions, lines.starts, lines.lengths)

    def _read(self, texts: Sequence[str], confidence: bool) -> tuple[Lines, Ints, list[float]]:
        """The lines, their tags, and each span's probability if it is wanted."""
        lines = Lines.of(texts, self._simplified)
        emissions, tags = self._decode(lines)
        if not confidence:
            return lines, tags, []
        probabilities = run_probabilities(
            emissions, self._transitions, lines.starts, lines.lengths, tags, self._scheme.runs(tags)
        )
        return lines, tags, probabilities.round(4).tolist()


def reads_simplified(folder: ModelFolder) -> bool:
    """Whether a tagger learned with traditional characters folded, as the first ones did not."""
    return bool(folder.meta.get("simplified"))


def _cuda_tagger(folder: ModelFolder) -> Tagger:
    if _BACK_ENDS[folder.kind] is not LstmScorer:
        raise ModelError(
            f"{folder.path}: a model of kind {folder.kind!r} runs only on the CPU; use --device cpu"
        )
    try:
        from resume_ner.training.tagger.device import DeviceTagger
        from resume_ner.training.trainer import choose_device
    except ModuleNotFoundError as error:
        raise ResumeNerError(
            f"CUDA was asked for, but {error.name} is not installed; install a CUDA build of "
            'torch and, in the resume-ner folder, run pip install ".[train]", or use --device cpu'
        ) from None
    return DeviceTagger(folder, choose_device("cuda"))


def read_as_histories(tagger: Tagger, texts: Sequence[str]) -> list[bool]:
    """Whether each text names a position and something more, as a table's history column does."""
    needs_position = "POS" in tagger.labels
    return [
        len(spans) > 1 and (not needs_position or any(span.label == "POS" for span in spans))
        for spans in tagger.pipe(texts)
    ]


def _chunks(texts: Iterable[str]) -> Iterator[list[str]]:
    chunk: list[str] = []
    size = 0
    for number, text in enumerate(texts, 1):
        if not isinstance(text, str):
            raise TypeError(f"text {number} is {type(text).__name__}, not str")
        if len(text) > MAX_LINE_CHARACTERS:
            check_length(text, f"text {number}")
        chunk.append(text)
        size += len(text)
        if size >= _CHUNK_CHARACTERS or len(chunk) == _CHUNK_TEXTS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
