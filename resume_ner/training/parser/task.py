"""Marking lines, as the Trainer sees it. A label may leave several answers open."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from resume_ner.resumes.model.features import Characters, characters_of, looks_of
from resume_ner.resumes.model.labels import ALLOWED_FIELDS, FIELDS, ROLES, Marked
from resume_ner.resumes.model.marker import RULED_OUT, Marker
from resume_ner.resumes.model.member import Member
from resume_ner.tagging.lines import Ints, look_up
from resume_ner.training.parser.network import ParserNetwork, spread
from resume_ner.training.trainer import Batch

_BATCH_RESUMES = 8
# Of a character's loss beside a line's, since a field has several characters.
_CHARACTER_WEIGHT = 0.3
# Guessing at a piece without its neighbours makes the convolutions learn what names look like.
_GUESS_WEIGHT = 0.3


class Labelled(NamedTuple):
    lines: Sequence[Marked]
    """A role such as "skills|awards" is any one of those."""
    unmarked: frozenset[str] = frozenset()
    """The fields that its labels do not cover, so that any plain character may be one."""


class ParserTask:
    def __init__(
        self,
        network: ParserNetwork,
        vocabulary: tuple[Ints, Ints],
        draw: Callable[[random.Random], Labelled],
        epoch_size: int,
        score: Callable[[Marker], float],
    ) -> None:
        """`vocabulary` is the characters and the bigrams. `draw` gives a resume to learn from."""
        self.model = network
        self.fingerprint = repr((network.settings, [part.tolist() for part in vocabulary]))
        self._vocabulary, self._draw, self._score = vocabulary, draw, score
        self._steps = epoch_size // _BATCH_RESUMES

    def batches(self, epoch: int, rng: random.Random) -> "_Batches":
        def batch() -> Batch:
            return self._batch([self._draw(rng) for _ in range(_BATCH_RESUMES)])

        return _Batches(batch, self._steps)

    def _batch(self, resumes: Sequence[Labelled]) -> Batch:
        marked = [line for resume in resumes for line in resume.lines]
        counts = [len(resume.lines) for resume in resumes]
        text = characters_of([m.line for m in marked])
        fields, cuts = _field_labels(marked, text)
        runs, places = text.runs, _places(counts)
        arrays: dict[str, NDArray[Any]] = {
            "characters": look_up(self._vocabulary[0], text.codes),
            "bigrams": look_up(self._vocabulary[1], text.bigrams),
            **runs._asdict(),
            "looks": np.vstack([looks_of([m.line for m in resume.lines]) for resume in resumes]),
            "places": places,
            "piece_places": _places(np.bincount(places[2][runs.in_line]).tolist()),
            "roles": np.array([_among(m.role.split("|"), ROLES) for m in marked]),
            "unmarked": np.array([_among(resume.unmarked, FIELDS) for resume in resumes]),
            "fields": fields,
            "cuts": cuts,
        }
        return {name: torch.from_numpy(array) for name, array in arrays.items()}

    def loss(self, batch: Batch) -> Tensor:
        """For each ten lines."""
        network, places = self.model, batch["places"]
        in_piece, in_line = batch["in_piece"], batch["in_line"]
        states = network.states(batch["characters"], batch["bigrams"])  # C × width
        emissions, context, guesses = self._lines(states, batch)
        open_roles = emissions.masked_fill(~batch["roles"], RULED_OUT)  # L × roles
        roles, owners = open_roles.argmax(dim=1), in_line[in_piece]
        scores, cuts = (
            t.float() for t in network.fields(states, context, roles[in_line], in_piece)
        )

        allowed = torch.from_numpy(ALLOWED_FIELDS).to(roles.device)[roles[owners]]  # C × fields
        fields = batch["fields"]
        right = functional.one_hot(fields, len(FIELDS)).bool()
        maybe = batch["unmarked"][places[2][owners]] & allowed & (fields == 0)[:, None]
        of_fields = _total(scores, allowed | right) - _total(scores, right | maybe)
        is_known = batch["cuts"] | ~maybe.any(dim=1)
        of_cuts = functional.binary_cross_entropy_with_logits(
            cuts[is_known], batch["cuts"][is_known].float(), reduction="sum"
        )
        total = self._of_roles(emissions, open_roles, places) + _CHARACTER_WEIGHT * of_fields
        of_guesses = _of_guesses(guesses.float(), batch)
        return 10 * (total + of_cuts / 2 + _GUESS_WEIGHT * of_guesses) / len(roles)

    def _lines(self, states: Tensor, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        """The scores of each line's roles, each piece's context, and the guesses without it."""
        pieces, firsts, in_line, looks = (
            batch[k] for k in ("pieces", "firsts", "in_line", "looks")
        )
        peaks = _peaks(states, batch["in_piece"], pieces)  # P × width
        ends = states[pieces], states[pieces.roll(-1) - 1]
        alone = torch.cat([peaks, *ends], 1)  # P × 3 width
        guesses, pooled = self.model.guesses(alone), torch.cat([alone, looks[in_line]], 1)
        of_pieces = self.model.pieces(pooled, batch["piece_places"])  # P × size
        pooled = _peaks(torch.cat([peaks, of_pieces], 1), in_line, firsts)  # L × width + size
        pooled = torch.cat([pooled, of_pieces[firsts], looks], 1)
        emissions, of_lines = self.model.lines(pooled, batch["places"])
        return emissions, torch.cat([of_pieces, of_lines[in_line]], 1), guesses

    def _of_roles(self, emissions: Tensor, open_roles: Tensor, places: Tensor) -> Tensor:
        """Minus the log probability of all the paths that the labels allow."""
        mask = spread(torch.ones_like(places[0], dtype=torch.bool), places[0], places[2])
        both = torch.cat([spread(e, places[0], places[2]) for e in (emissions, open_roles)], 1)
        every, allowed = self.model.crf.log_total(both.float(), mask.repeat(1, 2)).chunk(2)
        return (every - allowed).sum()

    def evaluate(self) -> float:
        return self._score(Marker(self._vocabulary, [member_of(self.model)]))


def member_of(network: ParserNetwork) -> Member:
    """One that runs the network as it is now, in torch."""
    device = network.crf.transitions.device

    @torch.no_grad()
    def run(name: str, arrays: dict[str, NDArray[Any]]) -> list[NDArray[Any]]:
        given = {port: torch.from_numpy(array).to(device) for port, array in arrays.items()}
        found = getattr(network, name)(**given)
        return [t.numpy(force=True) for t in (found if isinstance(found, tuple) else [found])]

    characters, bigrams = network.character_vectors.weight, network.bigram_vectors.weight
    return Member(
        characters.numpy(force=True), bigrams.numpy(force=True), network.crf.matrix(), run
    )


class _Batches:
    def __init__(self, batch: Callable[[], Batch], count: int) -> None:
        self._batch, self._count = batch, count

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Batch]:
        return (self._batch() for _ in range(self._count))


def _places(counts: Sequence[int]) -> Ints:
    return np.array(
        [(i, count - 1 - i, resume) for resume, count in enumerate(counts) for i in range(count)]
    ).T


def _among(chosen: Sequence[str] | frozenset[str], names: Sequence[str]) -> list[bool]:
    return [name in chosen for name in names]


def _field_labels(marked: Sequence[Marked], text: Characters) -> tuple[Ints, NDArray[np.bool_]]:
    """Each character's field, and whether a field begins there or has just ended."""
    fields, cuts = np.zeros(len(text.codes), np.int64), np.zeros(len(text.codes) + 1, bool)
    for line, first, length in zip(marked, text.starts, text.lengths, strict=True):
        for start, end, name in line.fields:
            left, right = first + np.searchsorted(
                text.offsets[first : first + length], (start, end)
            )
            fields[left:right] = FIELDS.index(name)
            cuts[[left, right]] = True
    cuts[text.starts] = cuts[text.starts + 1] = True
    return fields, cuts[:-1]


def _peaks(states: Tensor, owners: Tensor, starts: Tensor) -> Tensor:
    """Each run's largest states, picked by index, whose gradient is far the cheapest."""
    values = states.numpy(force=True)
    peaks = np.maximum.reduceat(values, starts.numpy(force=True))[owners.numpy(force=True)]
    numbers = (values == peaks) * np.arange(len(values), dtype=np.int32)[:, None]
    rows = np.maximum.reduceat(numbers, starts.numpy(force=True))  # runs × width
    return states.gather(0, torch.from_numpy(rows).long().to(states.device))


def _of_guesses(guesses: Tensor, batch: Batch) -> Tensor:
    """Against the field of each piece's last character, and the role of its line."""
    fields, roles = guesses[:, : len(FIELDS)], guesses[:, len(FIELDS) :]  # P × each
    lasts = batch["fields"][batch["pieces"].roll(-1) - 1]
    allowed = batch["roles"][batch["in_line"]]
    of_roles = roles.logsumexp(dim=1).sum() - _total(roles, allowed)
    return of_roles + functional.cross_entropy(fields, lasts, reduction="sum")


def _total(scores: Tensor, among: Tensor) -> Tensor:
    return scores.masked_fill(~among, RULED_OUT).logsumexp(dim=1).sum()
