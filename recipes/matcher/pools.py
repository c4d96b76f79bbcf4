"""Openings and their applicants as the network reads them, with a label for each thing judged."""

import random
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from recipes.matcher.applicants import Applicant, Applicants, Stay
from recipes.matcher.occupations import SAME
from recipes.matcher.openings import Deed, Opening, written_openings
from recipes.matcher.sources import Material
from recipes.matcher.stock import Stock, position_of
from resume_ner.matching.passages import Passage, Tenure
from resume_ner.matching.sides import Side, passage_segment, requirement_segment
from resume_ner.matching.stances import ANOTHERS, DENIED, DONE, WISHED
from resume_ner.matching.table import WordTable
from resume_ner.matching.tokens import EDITION, words_of

UNKNOWN = -1
_OPENED = {"«": WISHED, "‹": DENIED, "<": ANOTHERS, "»": DONE, "›": DONE, ">": DONE}
_LEAST_JUDGED = 3


class Labelled(NamedTuple):
    kind: str
    grade: int
    side: Side
    stances: Sequence[int]
    """For each word."""
    kinships: Sequence[int]
    """For each experience."""
    shown: Sequence[int]
    """For each requirement."""


class Pool(NamedTuple):
    posting: Side
    applicants: Sequence[Labelled]
    is_written: bool


def _unmarked(marked: str) -> tuple[str, list[int]]:
    """The text, and the stance of each of its characters."""
    stances = accumulate(marked, lambda stance, c: _OPENED.get(c, stance), initial=DONE)
    kept = [(c, stance) for c, stance in zip(marked, stances, strict=False) if c not in _OPENED]
    return "".join(c for c, _ in kept), [stance for _, stance in kept]


def passage_of(stay: Stay, rng: random.Random) -> tuple[Passage, list[int]]:
    usual = rng.choice("。。；\n，")
    ends = [usual if rng.random() < 0.7 else rng.choice("。；，") for _ in stay.deeds]
    # A wish or a denial often shares its sentence with a deed.
    for n, deed in enumerate(stay.deeds[1:]):
        ends[n] = "，" if deed.text[:1] in _OPENED and rng.random() < 0.5 else ends[n]
    text, stances = _unmarked(
        "".join(d.text + end for d, end in zip(stay.deeds, ends, strict=True))
    )
    passage = Passage(stay.kind, stay.position, stay.body, text, tenure=stay.tenure)
    return passage, [DONE] * (len(passage.text) - len(text)) + stances


def _misread(applicant: Applicant, rng: random.Random) -> Sequence[Stay]:
    """As a parser leaves some resumes: with no dates, no jobs, or a description astray."""
    stays, fault = applicant.stays, rng.random()
    is_timed = applicant.kind in ("junior", "lapsed")
    if fault > 0.25 or (is_timed and fault > 0.14):
        return stays
    jobs = [stay for stay in stays if stay.tenure.is_job]
    rest, last = stays[len(jobs) :], jobs[-1]
    kind = rng.choice(["work", "other", "education", "summary", "summary"])
    if fault <= 0.14:
        cut = rng.randint(0, len(last.deeds) // 2)
        return [
            *jobs[:-1],
            last._replace(deeds=last.deeds[:cut]),
            Stay(kind, last.deeds[cut:]),
            *rest,
        ]
    if fault < 0.18:
        return [s._replace(tenure=Tenure(s.tenure.is_job)) for s in stays]
    lost = jobs if fault < 0.22 else [last]
    deeds = [deed for s in lost for deed in (Deed(f"{s.body} {s.position}"), *s.deeds)]
    return [*jobs[: -len(lost)], Stay(kind, deeds, kinship=last.kinship), *rest]


def _labelled(
    applicant: Applicant, opening: Opening, order: Sequence[int], rng: random.Random
) -> Labelled:
    segments, stances = [], []
    kinships: list[int] = []
    for stay in _misread(applicant, rng):
        passage, marks = passage_of(stay, rng)
        if words := words_of(passage.text):
            segments.append(passage_segment(len(kinships), passage, words, EDITION))
            stances += [marks[word.start] for word in words]
            # A section may hold a description that went astray, so most are left open.
            is_plain = stay.kind != "experience" and (
                not applicant.grade or (stay.kind == "education" and len(stay.deeds) == 1)
            )
            kinships.append(
                stay.kinship if stay.kinship is not None else 0 if is_plain else UNKNOWN
            )
    deeds = [deed for stay in applicant.stays for deed in stay.deeds]
    shows = {number for deed in deeds for number in deed.shows}
    unsure = {number for deed in deeds for number in deed.unsure if applicant.grade}

    def shown(number: int) -> int:
        if number == UNKNOWN:
            return SAME in kinships
        if not opening.wants[number].deeds:
            return UNKNOWN
        return 1 if number in shows else UNKNOWN if number in unsure else 0

    return Labelled(*applicant[:2], Side(segments), stances, kinships, list(map(shown, order)))


def pool_of(opening: Opening, applicants: Sequence[Applicant], rng: random.Random) -> Pool:
    order = list(range(len(opening.wants)))
    order = rng.sample(order, len(order)) if opening.is_written else order
    cut = rng.randint(0, len(order))
    asked = [
        (opening.wants[n].text, "duty" if i < cut else "requirement") for i, n in enumerate(order)
    ]
    if rng.random() < 0.88 and words_of(position_of(opening.title)):
        asked, order = [(opening.title, "title"), *asked], [UNKNOWN, *order]
    side = Side([requirement_segment(n, *item, EDITION) for n, item in enumerate(asked)])
    return Pool(side, [_labelled(a, opening, order, rng) for a in applicants], opening.is_written)


class PoolMaker:
    """Of the postings and written openings that are for training, or of those held out."""

    def __init__(self, material: Material, table: WordTable, held_out: bool, seed: int = 0) -> None:
        self._material, self._rng = material, random.Random(seed)
        self._jobs = material.held_out if held_out else material.train
        self._stock = Stock(self._jobs, table, self._rng)
        self._written = written_openings(held_out)

    def real(self, count: int) -> Iterator[Opening]:
        jobs = [job for job in self._jobs if job.occupation]
        chances = list(accumulate(map(self._material.chance, jobs)))
        while count:
            opening = self._stock.opening(self._rng.choices(jobs, cum_weights=chances)[0])
            if sum(bool(want.deeds) for want in opening.wants) >= _LEAST_JUDGED:
                count -= 1
                yield opening

    def written(self, times: int) -> Iterator[Opening]:
        return map(self._stock.padded, self._written * times)

    def applicants(self, opening: Opening) -> list[Applicant]:
        return Applicants(opening, self._stock, self._material, self._rng).pool()

    def pools(self, real: int, times: int) -> list[Pool]:
        """Of so many real postings, and of each written opening so many times."""
        openings = (opening for made in (self.real(real), self.written(times)) for opening in made)
        return [pool_of(o, self.applicants(o), self._rng) for o in openings]
