"""The postings and keyword resumes of RESUME_NER_DATA. fit/'s development sets are not read."""

import random
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from recipes.matcher.occupations import occupation_of
from recipes.tagger.sources import Sources
from resume_ner.errors import InputError
from resume_ner.matching.postings import Posting, cut_posting
from resume_ner.matching.tokens import words_of

CREDITS = [
    {
        "name": "job postings",
        "use": "word vectors, and pools in which duties stand for experience",
        "source": "github.com/lastsunday/job-hunting-data, waitforlove7/JobCloud "
        "and three small sets",
        "licence": "ISC for JobCloud; otherwise none stated",
    },
    {
        "name": "resume keywords (Zhaopin's Tianchi contest)",
        "use": "word vectors",
        "source": "github.com/tenchat/4c",
        "licence": "terms not seen",
    },
    {
        "name": "paraphrase-multilingual-MiniLM-L12-v2 (Reimers and Gurevych)",
        "use": "a part of each word vector is distilled from it",
        "source": "huggingface.co/sentence-transformers",
        "licence": "Apache-2.0",
    },
    {
        "name": "model-written openings, occupations and phrases",
        "use": "word vectors, and pools",
        "source": "recipes/matcher",
        "licence": "this project's",
    },
    {
        "name": "company and university names",
        "use": "the employers and schools of made-up resumes",
        "source": "github.com/wainshine/Company-Names-Corpus, kundtx/Career_Platform_with_Demo",
        "licence": "Apache-2.0, MIT",
    },
]

_HELD_OUT = 8
_RANKS = """工程师 高级 资深 中级 初级 经理 专员 助理 主管 专家 总监 负责人 实习生 实习
方向 管理 技术 招聘 岗 员 师"""
# Postings are thinned out once a word of their title is in more than this many.
_COMMON_TITLE = 300
_COMMON_OCCUPATION = 130
# The keyword lists' own extractor found this in nearly every resume.
_SPURIOUS = "互联网参考模型osi七层"


def words(text: str) -> list[str]:
    return [word.text for word in words_of(text)]


@dataclass(frozen=True)
class Job:
    posting: Posting
    text: str
    words: list[list[str]]
    """Of each requirement, the title first."""
    share: float
    """The chance to be drawn, which is low for Java and front-end jobs."""
    occupation: str | None

    def items(self, kind: str) -> list[str]:
        return [r.text for r in self.posting.requirements if r.kind == kind]


@dataclass(frozen=True)
class Seeker:
    jobs: list[str]
    keywords: list[str]


class Material:
    def __init__(self, root: Path) -> None:
        sources = Sources(root)
        self.companies = [
            n for n in sources.lines("names/company-short-names.txt.gz") if len(n) < 5
        ]
        self.schools = [line.split("/")[0] for line in sources.lines("names/universities.txt.gz")]
        self.seekers = [
            Seeker(
                [job for job in [*r["desired_jobs"], r["current_job"]] if job not in ("", "其他")],
                [keyword for keyword in r["keywords"] if keyword != _SPURIOUS],
            )
            for r in sources.records("fit/resume-keywords.jsonl.gz")
        ]
        self.train: list[Job] = []
        self.held_out: list[Job] = []
        distinct = _distinct_postings(sources)
        titles = {
            key: set(words(p.title or "")) - set(_RANKS.split()) for key, (p, _) in distinct.items()
        }
        counts = Counter(word for title in titles.values() for word in title)
        for key, (posting, text) in distinct.items():
            commonest = max((counts[word] for word in titles[key]), default=1)
            share = min(1.0, (_COMMON_TITLE / commonest) ** 0.7)
            asked = [words(r.text) for r in posting.requirements]
            job = Job(posting, text, asked, share, occupation_of(posting.title or ""))
            (self.train if zlib.crc32(key.encode()) % _HELD_OUT else self.held_out).append(job)
        self._seeker_words = [
            [word for text in [*s.keywords, *s.jobs, *s.jobs] for word in words(text)]
            for s in self.seekers
        ]

    @staticmethod
    def by_occupation(jobs: Iterable[Job]) -> dict[str, list[Job]]:
        found = defaultdict(list)
        for job in jobs:
            if job.occupation:
                found[job.occupation].append(job)
        return dict(found)

    @cached_property
    def _sizes(self) -> Counter[str | None]:
        return Counter(job.occupation for job in self.train)

    def chance(self, job: Job) -> float:
        """To be drawn, such that no occupation has many more postings than another."""
        if job.occupation is None:
            return job.share / 2
        return float(min(1.0, (_COMMON_OCCUPATION / self._sizes[job.occupation]) ** 0.75))

    def documents(self, rng: random.Random) -> list[list[str]]:
        """For skip-gram. A title recurs through its posting, to stand near all of it."""
        documents = [rng.sample(listed, len(listed)) for listed in self._seeker_words]
        for job in self.train:
            if rng.random() < job.share:
                title, *items = job.words
                documents.append(
                    [w for n, item in enumerate(items) for w in [*title[: 4 * (n % 3 == 0)], *item]]
                )
        rng.shuffle(documents)
        return documents


def _distinct_postings(sources: Sources) -> dict[str, tuple[Posting, str]]:
    """By their opening words, since many are posted again with another title or ending."""
    distinct = {}
    for record in sources.records("fit/postings.jsonl.gz"):
        text = record["text"]
        try:
            posting = cut_posting(text, record["title"], record["id"])
        except InputError:
            continue
        key = "".join(r.text for r in posting.requirements[1:])[:80]
        if len(key) >= 15 and key not in distinct and words(posting.title or ""):
            distinct[key] = posting, text
    return distinct
