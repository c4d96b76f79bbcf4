"""Made-up applications, for want of real outcomes: a posting's duties stand for experience."""

import random
import re
from collections.abc import Iterator, Sequence

import numpy as np

from recipes.matcher.sources import Job, Material
from resume_ner.matching.table import WordTable
from resume_ner.tagging.chain import Floats
from resume_ner.training.matcher.applications import Application

# Cosines between titles: the same trade, and a neighbouring one.
_LIKE = 0.75
_NEAR = (0.25, 0.5)
# Pairs chosen by their titles would teach that nothing but the title counts. So many postings
# lose theirs, and many must tell their own duties from those of a job with a like title.
_TITLED = 0.5
_OWN_DUTIES = 0.5
_LIKE_RIVALS = 0.6
_HARD_NEGATIVES = 0.6
_PLAIN_TITLES = ("专员", "经理", "主管", "助理", "工程师", "实习生", "组长")
_TRADES = ("科技", "网络科技", "实业", "电子", "贸易", "咨询", "集团", "食品", "文化传媒", "")
_MAJORS = (
    "计算机科学与技术 工商管理 市场营销 电子信息工程 英语 会计学 机械工程 汉语言文学 国际经济与贸易"
)
_VIRTUES = re.compile("沟通|责任心|抗压|团队|学习能力|吃苦")
_FORMAL = re.compile("学历|以上|优先|相关专业")


def _title(job: Job, text: str, rng: random.Random) -> str | None:
    return job.posting.title if rng.random() < _TITLED or len(text) < 80 else None


class PairMaker:
    def __init__(self, jobs: Sequence[Job], material: Material, table: WordTable) -> None:
        self._jobs = jobs
        self._material = material
        self._table = table
        self._titles = np.stack([self._vector(job.words[0]) for job in jobs])
        self._shares = np.array([job.share for job in jobs])
        self._virtues = [
            item for job in jobs for item in job.items("requirement") if _VIRTUES.search(item)
        ]

    def _vector(self, title: Sequence[str]) -> Floats:
        vectors, priors = self._table.look_up(title)
        total: Floats = np.exp(priors) @ vectors
        return total / (np.linalg.norm(total) + np.float32(1e-9))

    def _draw(self, nearness: Floats, low: float, high: float, rng: random.Random) -> Job | None:
        rows = np.flatnonzero((nearness >= low) & (nearness < high))
        if not len(rows):
            return None
        bounds = self._shares[rows].cumsum()
        return self._jobs[int(rows[bounds.searchsorted(rng.random() * bounds[-1])])]

    def _rival(self, nearness: Floats, rng: random.Random) -> Job:
        near = self._draw(nearness, *_NEAR, rng) if rng.random() < _HARD_NEGATIVES else None
        return near or self._draw(nearness, -1, _NEAR[0], rng) or rng.choice(self._jobs)

    def _stay(self, period: str, title: str, duties: Sequence[str], rng: random.Random) -> str:
        parts = [
            part
            for part in re.split(r"[^\w+#]", re.sub(r"[(（【\[].*?[)）】\]]", " ", title))
            if part
        ]
        # Real titles often say little, and then the description must speak.
        position = (
            max(parts[:2], key=len) if parts and rng.random() < 0.6 else rng.choice(_PLAIN_TITLES)
        )
        company = f"{rng.choice(self._material.companies)}{rng.choice(_TRADES)}有限公司"
        return f"{period} {company} {position}\n{'；'.join(duties)[:240]}。"

    def _resume(self, source: Job, nearness: Floats, rng: random.Random, own: bool = False) -> str:
        """Of someone who does `source`'s job, after up to two that are not near the posting."""

        def stay(period: str, job: Job, most: int) -> str:
            items = job.items("duty") or [
                r for r in job.items("requirement") if not _FORMAL.search(r)
            ]
            chosen = rng.sample(items, min(len(items), rng.randint(1, most)))
            # The posting's own title would give its own duties away.
            return self._stay(period, "" if own else job.posting.title or "", chosen, rng)

        lines = ["工作经历", stay("2021.03-至今", source, 5)]
        for period in ["2018.07-2021.02", "2016.07-2018.06"][: rng.choice([0, 1, 1, 2])]:
            trade = self._titles @ self._vector(source.words[0])
            earlier = None if own or rng.random() < 0.5 else self._draw(trade, _LIKE, 0.999, rng)
            lines.append(
                stay(period, earlier or self._draw(nearness, -1, _NEAR[0], rng) or source, 3)
            )
        skills = [r for r in source.items("requirement") if not _FORMAL.search(r)]
        if skills and not own and rng.random() < 0.5:
            lines += ["专业技能", *rng.sample(skills, min(len(skills), rng.randint(1, 2)))]
        return "\n".join([*lines, *self._closing(rng)])

    def _closing(self, rng: random.Random) -> list[str]:
        school, major = rng.choice(self._material.schools), rng.choice(_MAJORS.split())
        lines = ["教育背景", f"{school} {major} {rng.choice(['本科', '本科', '大专', '硕士'])}"]
        return lines + (["自我评价", rng.choice(self._virtues)] if rng.random() < 0.4 else [])

    def from_postings(self, rng: random.Random, each: int = 1) -> Iterator[Application]:
        """`each` positives and as many negatives for each posting that is drawn."""
        for row in rng.sample(range(len(self._jobs)), len(self._jobs)):
            if rng.random() < self._jobs[row].share:
                yield from self._applications(row, each, rng)

    def _applications(self, row: int, each: int, rng: random.Random) -> Iterator[Application]:
        job, nearness = self._jobs[row], self._titles @ self._titles[row]
        nearness[row] = np.nan
        has_like = bool((nearness >= _LIKE).any())
        can_part = bool(job.items("duty")) and len(job.items("requirement")) > 1
        own = can_part and (not has_like or rng.random() < _OWN_DUTIES)
        text = "\n".join(["任职要求：", *job.items("requirement")]) if own else job.text
        title = _title(job, text, rng)
        for _ in range(each if own or has_like else 0):
            is_close = own and rng.random() < _LIKE_RIVALS
            rival = self._draw(nearness, _NEAR[1], 2, rng) if is_close else None
            like = None if own else self._draw(nearness, _LIKE, 2, rng)
            for label, source in enumerate([rival or self._rival(nearness, rng), like or job]):
                resume = self._resume(source, nearness, rng, own)
                yield Application(text, resume, label, title, job.posting.id)
