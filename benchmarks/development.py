"""A matcher's figures on the development sets under DATA/fit."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np

import resume_ner
from recipes.matcher.sources import Material
from resume_ner import Fit, Matcher, Resume
from resume_ner.matching.postings import cut_posting
from resume_ner.matching.tokens import comparable
from resume_ner.training.matcher.metrics import mean_interval, ndcg

Record = dict[str, Any]
_POSTINGS_A_TRADE = 6


def figure(values: Sequence[float]) -> str:
    """The mean in percent, with its 95% bootstrap interval."""
    low, high = mean_interval(np.array(values, float))
    return f"{100 * np.mean(values):.1f} ({100 * low:.1f} to {100 * high:.1f})"


def _plain(text: str) -> str:
    return re.sub(r"[\W_]", "", comparable(text))


def _cites(fit: Fit, ask: str) -> bool:
    requirements = fit.explanation.requirements if fit.explanation else ()
    return any(
        _plain(ask) in _plain(r.text) and r.evidence for r in requirements if r.kind != "title"
    )


def _gain(grades: Sequence[int]) -> float:
    return float(sum((2**grade - 1) / np.log2(n + 2) for n, grade in enumerate(grades[:5])))


class Development:
    """Each resume is parsed once, however many matchers are measured."""

    def __init__(self, data: Path) -> None:
        paths = (data / "fit" / f"{name}.jsonl" for name in ("pools", "jobs", "resumes"))
        self.pools, self.jobs, self.people = (
            list(map(json.loads, path.read_bytes().splitlines())) for path in paths
        )

    @cached_property
    def resumes(self) -> list[Resume]:
        return [resume_ner.parse_text(person["text"]) for person in self.people]

    @cached_property
    def applicants(self) -> list[list[Resume]]:
        return [[resume_ner.parse_text(r["text"]) for r in pool["resumes"]] for pool in self.pools]

    def ranked_pools(self, matcher: Matcher) -> list[list[tuple[Fit, Record]]]:
        found = []
        for pool, people in zip(self.pools, self.applicants, strict=True):
            numbered = [replace(resume, id=str(n)) for n, resume in enumerate(people)]
            fits = matcher.rank(pool["text"], numbered, title=pool["title"], explain=True)
            found.append([(fit, pool["resumes"][int(fit.resume)]) for fit in fits])
        return found

    def on_pools(self, matcher: Matcher) -> dict[str, list[float]]:
        """`order` and `ndcg@5` for each pool, and the others for each thing that they count."""
        names = ("order", "ndcg@5", "conditions read", "evidence precision", "evidence recall")
        found: dict[str, list[float]] = {name: [] for name in names}
        for pool, ranked in zip(self.pools, self.ranked_pools(matcher), strict=True):
            grades = [person["grade"] for _, person in ranked]
            pairs = Counter(a > b for a, b in combinations(grades, 2) if a != b)
            found["order"].append(pairs[True] / pairs.total())
            found["ndcg@5"].append(_gain(grades) / _gain(sorted(grades, reverse=True)))
            stated = {c.kind: c.asked for c in ranked[0][0].conditions if c.required}
            found["conditions read"] += [
                stated.get(k) == pool[f"min_{k}"] for k in ("years", "degree")
            ]
            for fit, person in ranked:
                for number, ask in enumerate(pool["asks"]):
                    is_cited, is_shown = _cites(fit, ask), number in person["shows"]
                    found["evidence precision"] += [is_shown] * is_cited
                    found["evidence recall"] += [is_cited] * is_shown
        return found

    def scores(
        self, matcher: Matcher, postings: Sequence[Record], resumes: Sequence[Resume]
    ) -> Any:
        """Postings × resumes."""
        stages = resume_ner.Pipeline(matcher=matcher).stages
        cut = [cut_posting(posting["text"], posting["title"]) for posting in postings]
        return np.array([one.scores for one in stages.score(cut, resumes, False)]).T

    def on_jobs(self, matcher: Matcher) -> list[float]:
        """nDCG@10 for each posting."""
        grades = [
            [job["grades"].get(person["id"], 0) for person in self.people] for job in self.jobs
        ]
        return list(map(ndcg, np.array(grades), self.scores(matcher, self.jobs, self.resumes)))

    def on_other_trades(self, matcher: Matcher, material: Material) -> list[float]:
        """nDCG@10 for held-out postings of the trades in trades.txt. Other resumes distract."""
        text = Path(__file__).with_name("trades.txt").read_text("utf-8")
        trades = dict(block.split("\n", 1) for block in text.split("\n== ")[1:])
        texts = [(trade, one) for trade, body in trades.items() for one in body.split("\n--\n")]
        found: dict[str, list[Record]] = {trade: [] for trade in trades}
        for job in material.held_out:
            named = [trade for trade in trades if re.search(trade, str(job.posting.title).lower())]
            if len(named) == 1 and len(found[named[0]]) < _POSTINGS_A_TRADE:
                found[named[0]].append({"title": job.posting.title, "text": job.text})
        owners = [trade for trade, _ in texts] + [""] * len(self.resumes)
        grades = [
            [2 * (trade == owner) for owner in owners] for trade in found for _ in found[trade]
        ]
        resumes = [*(resume_ner.parse_text(text) for _, text in texts), *self.resumes]
        postings = [posting for listed in found.values() for posting in listed]
        return list(map(ndcg, np.array(grades), self.scores(matcher, postings, resumes)))
