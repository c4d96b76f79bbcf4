"""Real postings as openings. What one posting asks for stands for what another's applicant did."""

import random
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from recipes.matcher.occupations import FAR, NEAR, OCCUPATIONS, kinship
from recipes.matcher.openings import Deed, Opening, Post, Want
from recipes.matcher.sources import Job, Material, words
from resume_ner.matching.parts import parts_of
from resume_ner.matching.table import WordTable, spellings
from resume_ner.matching.tokens import words_of
from resume_ner.tagging.chain import Floats
from resume_ner.training.matcher.judging import JudgingSettings

# Between these cosines it is not known whether a sentence shows a requirement.
_UNLIKE, _ALIKE = 0.25, 0.5
_SENTENCES_A_TRADE = 700
_MOST_WANTS, _LONGEST_WANT = 13, 70
_UNJUDGED = re.compile(
    "学历|本科|大专|专业|沟通|责任|抗压|团队|学习|吃苦|性格|态度|积极|认真|热爱|逻辑|交办|上级|领导|出差"
    "|身体|形象|细心|踏实|意识|思维|精神|年以上|应届|薪|休"
)
_DEMANDING = re.compile("者?优先(?:考虑)?|^能够?|^[具拥]?[有备]|^需要?|[<>«»‹›]|包括但不限于|公司")


def _unit(vector: Floats) -> Floats:
    return vector / (np.linalg.norm(vector) + np.float32(1e-9))


def _latin(text: str) -> set[str]:
    return {word for word in words(text) if word.isascii()}


def position_of(title: str) -> str:
    """A posting's title without its team, place and perks."""
    parts = re.findall(r"[\w+#.]+", re.sub(r"[(（【\[].*?[)）】\]]", " ", title))
    return max(parts[:2], key=len, default="")[-12:]


class Stock:
    def __init__(self, jobs: Sequence[Job], table: WordTable, rng: random.Random) -> None:
        self._table, self._rng = table, rng
        self.trades = Material.by_occupation(jobs)
        self._vector = cache(self._gist)
        self._bank = cache(self._sentences)
        asked = (text for job in jobs for text in job.items("requirement"))
        self.virtues = [text for text in asked if _UNJUDGED.search(text) and len(text) < 40]

    def _gist(self, text: str) -> Floats:
        listed, sizes = words(text) or ["无"], JudgingSettings()
        vectors, priors = self._table.look_up(listed)
        weights, end = np.exp(priors), sizes.skill_size + sizes.meaning_size
        views = [
            *np.split(weights @ vectors[:, :end], [sizes.skill_size]),
            weights @ spellings(listed),
        ]
        return _unit(np.concatenate(list(map(_unit, views))))

    def _told(self, item: str) -> str:
        """A clause or two of a requirement, as a resume might have them."""
        clauses = re.split("[，,]", item)
        first = self._rng.randrange(len(clauses)) if self._rng.random() < 0.4 else 0
        return "，".join(_DEMANDING.sub("", c.strip()) for c in clauses[first : first + 2])[:45]

    def _tellings(self, job: Job) -> list[str]:
        items = (r.text for r in job.posting.requirements[1:] if not _UNJUDGED.search(r.text))
        return [told for told in map(self._told, items) if len(told) > 5]

    def _sentences(self, occupation: str) -> tuple[list[str], Floats]:
        jobs = self.trades[occupation]
        some = self._rng.sample(jobs, min(len(jobs), _SENTENCES_A_TRADE // 6))
        texts = list(dict.fromkeys(text for job in some for text in self._tellings(job))) or [
            "工作"
        ]
        return texts, np.stack(list(map(self._vector, texts)))

    def judged(self, texts: Sequence[str], wants: Sequence[Want]) -> list[Deed]:
        """Labelled by their cosines. One tool does not show another, however alike they are."""
        asked, deeds = np.stack([self._vector(want.text) for want in wants]), []
        for text in texts:
            cosines = asked @ self._vector(text)
            near = np.flatnonzero(cosines > _UNLIKE).tolist()
            kept = {n for n in near if not self._names_other_tools(wants[n].text, text)}
            shows = frozenset(n for n in kept if cosines[n] > _ALIKE)
            deeds.append(Deed(text, shows, frozenset(kept - shows)))
        return deeds

    @staticmethod
    def _names_other_tools(asked: str, told: str) -> bool:
        tools = _latin(asked)
        return 3 * len(tools) >= len(words(asked)) and not tools & _latin(told)

    def _heart(self, text: str) -> str:
        """The few words in a row that say the most."""
        found = words_of(text)
        weights = np.exp(2 * self._table.look_up([word.text for word in found])[1])
        size = min(len(found), self._rng.randint(2, 4))
        first = int(np.convolve(weights, np.ones(size), "valid").argmax())
        return re.sub("[<>«»‹›]", "", text[found[first].start : found[first + size - 1].end])

    def opening(self, job: Job) -> Opening:
        rng, occupation = self._rng, str(job.occupation)
        texts = [r.text[:_LONGEST_WANT] for r in job.posting.requirements[1:]]
        texts = [
            texts[n] for n in sorted(rng.sample(range(len(texts)), min(len(texts), _MOST_WANTS)))
        ]
        # A part is judged as a requirement is.
        texts = [t[slice(*rng.choice(parts_of(t)))] if rng.random() < 0.12 else t for t in texts]
        wants = [Want(text, self._heart(text), ()) for text in texts if words(text)]
        opening = Opening(occupation, job.posting.title or "", wants, is_written=False)
        sentences, vectors = self._bank(occupation)
        for number, want in enumerate(wants):
            if _UNJUDGED.search(want.text):
                continue
            cosines = vectors @ self._vector(want.text)
            rows = np.flatnonzero((cosines > _ALIKE) & (cosines < 0.85)).tolist()
            found = [sentences[row] for row in rng.sample(rows, min(len(rows), 3))]
            own = self.judged([rng.choice([want.heart, self._told(want.text)])], wants)[0]
            deeds = [deed for deed in self.judged(found, wants) if number in deed.shows]
            wants[number] = want._replace(deeds=[*deeds, own._replace(shows=own.shows | {number})])
        opening.routine = self.routine(opening) if wants else []
        return opening

    def routine(self, opening: Opening) -> list[Deed]:
        """Deeds of the trade that show no requirement, those most like the opening first."""
        sentences = self._bank(opening.occupation)[0] if opening.occupation in self.trades else []
        some = self._rng.sample(sentences, min(len(sentences), 24))
        some += OCCUPATIONS[opening.occupation].doings
        gist = self._vector(opening.title) + np.mean(
            [self._vector(w.text) for w in opening.wants], 0
        )
        some.sort(key=lambda text: -float(gist @ self._vector(text)))
        return [deed for deed in self.judged(some, opening.wants) if not deed.shows]

    def padded(self, opening: Opening) -> Opening:
        """A written opening with the virtues and the further demands that real ones have."""
        rng = self._rng
        wants = [w._replace(text=w.heart) if rng.random() < 0.12 else w for w in opening.wants]
        own = self._bank(opening.occupation)[0] if opening.occupation in self.trades else []
        added = rng.sample(own, min(len(own), rng.randint(0, 4)))
        added += rng.sample(self.virtues, rng.randint(1, 4))
        wants += [Want(text, "", ()) for text in added if words(text)]
        title = self.title(opening.occupation) if rng.random() < 0.4 else opening.title
        title += rng.choice(["实习生", "（应届）", "助理"]) * (rng.random() < 0.1)
        padded = replace(opening, title=title, wants=wants)
        return replace(padded, routine=[*self.routine(padded)[:2], *opening.routine])

    def title(self, occupation: str, real: float = 0.3) -> str:
        """`real` is the chance that it is a real posting's."""
        if occupation in self.trades and self._rng.random() < real:
            return position_of(self._rng.choice(self.trades[occupation]).posting.title or "")
        return self._rng.choice(OCCUPATIONS[occupation].titles)

    def post(self, occupation: str, opening: Opening, real: float = 0.3) -> Post:
        """Any job of that trade. What it shows of the opening's requirements is left open."""
        texts = self._tellings(self._rng.choice(self.trades[occupation]))
        if self._rng.random() < 0.3:
            texts = OCCUPATIONS[occupation].doings or texts
        judged = self.judged(self._rng.sample(texts, min(len(texts), 5)), opening.wants)
        deeds = [Deed(deed.text, unsure=deed.shows | deed.unsure) for deed in judged]
        return Post(self.title(occupation, real), deeds, occupation)

    def other_trade(self, occupation: str, is_near: bool) -> str:
        names = [n for n in self.trades if kinship(occupation, n) == (NEAR if is_near else FAR)]
        return self._rng.choice(names or [name for name in self.trades if name != occupation])
