"""Made-up applicants for an opening, for want of real outcomes. All that they say is labelled."""

import random
import re
import tomllib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from recipes.matcher.occupations import FAR, NEAR, OCCUPATIONS, SAME, kinship
from recipes.matcher.openings import Deed, Opening, Post
from recipes.matcher.sources import Material
from recipes.matcher.stock import Stock, position_of
from resume_ner.matching.passages import Tenure

PHRASES = tomllib.loads(Path(__file__).with_name("phrases.toml").read_text("utf-8"))
# The marks around what is wished, denied and done by another.
_MARKS = {"wished": "«»", "denied": "‹›", "others": "<>"}
_PLAIN_TITLES = ("专员", "经理", "主管", "助理", "工程师", "职员", "组长", "负责人", "", "", "")
_FIRMS = (
    "科技",
    "网络",
    "实业",
    "电子",
    "贸易",
    "咨询",
    "集团",
    "食品",
    "传媒",
    "信息",
    "制造",
    "",
)
_MAJORS = "计算机科学与技术 工商管理 市场营销 电子信息工程 英语 会计学 机械工程 汉语言文学 软件工程"
_HOPING = re.compile("希望|期望|想|期待")
_BEGINNING = re.compile("实习生?|应届生?|校招|初级|学徒|(?<!经理)(?<!总裁)助理")
_LEADING = re.compile("经理|总监|主管|负责人|专家|主任|架构|长|管理")
_RANK = re.compile("(?:专员|工程师|助理|顾问|经理|主管|员|师)$")


class Stay(NamedTuple):
    """A job, or a section of that `kind`."""

    kind: str
    deeds: Sequence[Deed]
    position: str = ""
    body: str = ""
    kinship: int | None = None
    tenure: Tenure = Tenure()


class Applicant(NamedTuple):
    kind: str
    grade: int
    """3 fits well; 2 is of the trade, with a shortfall; 1 is of a neighbouring one; 0 is not."""
    stays: Sequence[Stay]


class Applicants:
    """Each method that is named in `pool` makes one kind."""

    def __init__(
        self, opening: Opening, stock: Stock, material: Material, rng: random.Random
    ) -> None:
        self._opening, self._stock, self._material, self._rng = opening, stock, material, rng
        self._judged = [n for n, want in enumerate(opening.wants) if want.deeds]

    def pool(self) -> list[Applicant]:
        choices: list[list[Callable[[], Applicant]]] = [
            [self.fitting],
            [self.fitting, self.partial],
            [self.partial, self.partial, self.colleague, self.manager],
            [self.junior, self.junior, self.partial],
            [self.neighbour],
            [self.neighbour, self.neighbour, self.lapsed],
            [self.bystander, self.wishful],
            [self.stranger, self.stranger, self.wishful, self.bystander],
        ]
        return [self._rng.choice(kinds)() for kinds in choices]

    def _chance(self, share: float) -> bool:
        return self._rng.random() < share

    def _line(self, lines: str) -> str:
        return self._rng.choice(lines.strip().splitlines())

    def _filled(
        self, template: str, numbers: Sequence[int], marks: str = ""
    ) -> tuple[str, list[int]]:
        slots = template.count("{}")
        chosen = (self._rng.sample(numbers, len(numbers)) * slots)[:slots]
        hearts = (self._opening.wants[number].heart for number in chosen)
        return template.format(*(heart.join(marks) if marks else heart for heart in hearts)), chosen

    def _said(self, stance: str, numbers: Sequence[int], count: int = 1) -> list[Deed]:
        """Sentences that name some of these requirements, and show none."""
        lines = (self._line(PHRASES[stance]) for _ in range(count if numbers else 0))
        turns = PHRASES["neutral"]["turns"]
        said = (self._line(turns) * self._chance(0.2) + self._filled(s, numbers)[0] for s in lines)
        return [Deed(text.join(_MARKS[stance])) for text in said]

    def _some(self, deeds: Sequence[Deed], least: int, most: int) -> list[Deed]:
        return self._rng.sample(deeds, min(len(deeds), self._rng.randint(least, most)))

    def _dressed(self, deed: Deed) -> Deed:
        lead = self._line(PHRASES["neutral"]["leads"]) if self._chance(0.17) else ""
        result = "，" + self._line(PHRASES["neutral"]["results"]) if self._chance(0.15) else ""
        return deed._replace(text=lead + deed.text + result)

    def _job(self, post: Post, near: int | None, years: float, since: float = 0) -> Stay:
        rng = self._rng
        position = rng.choice(_PLAIN_TITLES) if self._chance(0.15) and post.deeds else post.title
        usual = OCCUPATIONS[post.occupation].employers if post.occupation else []
        ending = rng.choice(usual if usual and self._chance(0.6) else _FIRMS)
        body = rng.choice(self._material.companies) + ending + rng.choice(["", "有限公司"])
        tenure = Tenure(True, True, min(years, 8), min(since, 8), years < 1 and self._chance(0.3))
        deeds = list(map(self._dressed, post.deeds))
        return Stay("experience", deeds, position, body if self._chance(0.95) else "", near, tenure)

    def _own_post(self, deeds: Sequence[Deed], is_alike: bool = False) -> Post:
        """`is_alike` if it is of the opening's own speciality, whose title it then often has."""
        opening, is_named = self._opening, self._chance(0.45 if is_alike else 0.15)
        title = position_of(opening.title) if is_named else self._stock.title(opening.occupation)
        title = _BEGINNING.sub("", title) if is_named else title
        return Post(title, self._rng.sample(deeds, len(deeds)), opening.occupation)

    def _other_job(self, is_near: bool, years: float, since: float = 0) -> Stay:
        occupation = self._stock.other_trade(self._opening.occupation, is_near)
        title, deeds, _ = self._stock.post(occupation, self._opening)
        post = Post(title, deeds[: self._rng.randint(1, 2) if since else 5], occupation)
        return self._job(post, kinship(self._opening.occupation, occupation), years, since)

    def _earlier(self, since: float, near: float, share: float = 0.7) -> list[Stay]:
        years = self._rng.uniform(0.5, 4)
        return [self._other_job(self._chance(near), years, since)] if self._chance(share) else []

    def _shown(self, low: float, high: float) -> tuple[list[Deed], list[int]]:
        """Deeds for such a share of the requirements, and the requirements that are left."""
        count = max(1, round(min(len(self._judged), 8) * self._rng.uniform(low, high)))
        numbers = self._rng.sample(self._judged, len(self._judged))
        # One person keeps to one manner: in the posting's words, or mostly in their own.
        manner, told = (
            self._rng.choice([0.2, 0.7, 0.95]),
            [self._opening.wants[n].deeds for n in numbers[:count]],
        )
        is_own = self._opening.is_written
        deeds = [ways[self._chance(manner)] if is_own else self._rng.choice(ways) for ways in told]
        return deeds, [n for n in numbers if not any(n in deed.shows for deed in deeds)]

    def _career(self, deeds: list[Deed], years: float, is_alike: bool) -> list[Stay]:
        """In the trade, in one job or two. Some deeds may stand in another section."""
        routine, apart = self._opening.routine[: 4 if is_alike else None], []
        if len(deeds) > 2 and self._chance(0.35):
            count = self._rng.randint(1, len(deeds) - 1)
            kind = self._rng.choice(["skills", "projects", "projects", "summary", "other"])
            apart, deeds = [Stay(kind, deeds[:count])], deeds[count:]
        if years < 2 or self._chance(0.45):
            last = self._job(
                self._own_post(deeds + self._some(routine, 0, 2), is_alike), SAME, years
            )
            return [*self._earlier(years, 0.75, 0.4 if years >= 2 else 0.2), last, *apart]
        cut, lately = self._rng.randint(0, len(deeds) // 2), years * self._rng.uniform(0.3, 0.8)
        first = self._own_post(deeds[:cut] + self._some(self._opening.routine, 1, 2))
        post = self._own_post(deeds[cut:] + self._some(routine, 0, 1), is_alike)
        return [
            self._job(first, SAME, years - lately, lately),
            self._job(post, SAME, lately),
            *apart,
        ]

    def _finished(
        self, kind: str, grade: int, stays: list[Stay], remarks: Sequence[Deed] = ()
    ) -> Applicant:
        """With the sections that any resume has. A remark may stand in any of them."""
        rng, neutral = self._rng, PHRASES["neutral"]
        study = [rng.choice(self._material.schools), rng.choice(_MAJORS.split())]
        study.append(rng.choice(["本科", "本科", "大专", "硕士", "学士"]))
        sections = {"education": [Deed(" ".join(study))] * self._chance(0.85)}
        asides = [self._line(neutral["asides"]) for _ in range(rng.randint(0, 3))]
        asides += [rng.choice(self._stock.virtues)] * self._chance(0.3)
        told = [Deed(text.join("«»") if _HOPING.search(text) else text) for text in asides]
        shown = sorted(
            {n for stay in stays for deed in stay.deeds for n in deed.shows} & {*self._judged}
        )
        if shown and self._chance(0.45):
            line, named = self._filled(self._line(neutral["skills"]), shown)
            sections["skills"] = [Deed(line, frozenset(named))]
        latest = max(n for n, stay in enumerate(stays) if stay.kind == "experience")
        for deed in [*remarks, *told]:
            in_job = 0.7 if "<" in deed.text else 0.5 if "‹" in deed.text else 0.25
            if not self._chance(in_job):
                place = rng.choice(["summary", "summary", "other", "skills", "education"])
                sections.setdefault(place, []).append(deed)
            else:
                deeds = list(stays[latest].deeds)
                deeds.insert(rng.randint(len(deeds) // 2, len(deeds)), deed)
                stays[latest] = stays[latest]._replace(deeds=deeds)
        order = ("education", "other", "summary", "skills")
        rest = [Stay(name, sections[name]) for name in order if sections.get(name)]
        return Applicant(kind, grade, [*stays, *rest])

    def _gaps(self, left: Sequence[int], share: float) -> list[Deed]:
        counts = {"denied": share, "others": share / 2, "wished": share / 2}
        return [d for name, c in counts.items() for d in self._said(name, left, self._chance(c))]

    def _echo(self, left: Sequence[int], share: float) -> list[Deed]:
        """The posting's words, with nothing but the writer's trade to say that they are no deed."""
        if not left or not self._chance(share):
            return []
        other = self._stock.other_trade(self._opening.occupation, False)
        carriers = [deed.text for deed in self._stock.post(other, self._opening).deeds] or [""]
        carrier, hearts = self._rng.choice(carriers), self._filled("{}、{}", left, "<>")[0]
        cut = self._rng.randint(0, min(len(carrier), 12))
        return [Deed(carrier[:cut] + hearts + carrier[cut : cut + 6])]

    def fitting(self) -> Applicant:
        deeds, left = self._shown(0.6 if self._opening.is_written else 0.35, 1)
        stays = self._career(deeds, self._rng.uniform(2.5, 10), is_alike=True)
        return self._finished("fitting", 3, stays, self._gaps(left, 0.06))

    def partial(self) -> Applicant:
        deeds, left = self._shown(0.1, 0.55)
        # One who says what they lack may have all the rest.
        is_frank = self._chance(0.45) and len(self._judged) > 3
        deeds, left = self._shown(0.3, 0.75) if is_frank else (deeds, left)
        deeds = (deeds if is_frank or self._chance(0.75) else []) + self._some(
            self._opening.routine, 1, 3
        )
        left = [n for n in left if not any(n in deed.shows for deed in deeds)]
        stays = self._career(deeds, self._rng.uniform(2, 10), is_alike=False)
        remarks = self._said("denied", left, is_frank) + self._gaps(left, 0.2)
        return self._finished("partial", 2, stays, remarks)

    def colleague(self) -> Applicant:
        """Of the trade, in whatever speciality and under whatever title some posting had."""
        occupation, years = self._opening.occupation, self._rng.uniform(1, 8)
        if occupation not in self._stock.trades:
            return self.partial()
        last = self._job(self._stock.post(occupation, self._opening, 0.8), SAME, years)
        return self._finished("colleague", 2, [*self._earlier(years, 0.7, 0.5), last])

    def manager(self) -> Applicant:
        """Has risen above the work that the opening is for."""
        if _LEADING.search(self._opening.title):
            return self.partial()
        rng, years, neutral = self._rng, self._rng.uniform(2, 6), PHRASES["neutral"]
        first = self._own_post(self._shown(0.15, 0.5)[0])
        leading = [Deed(self._line(neutral["managing"])) for _ in range(rng.randint(1, 3))]
        post = self._own_post(leading + self._shown(0.1, 0.4)[0])
        post = post._replace(title=_RANK.sub("", post.title) + self._line(neutral["heads"]))
        stays = [self._job(first, SAME, rng.uniform(2, 5), years), self._job(post, SAME, years)]
        return self._finished("manager", 2, stays)

    def junior(self) -> Applicant:
        """Little experience is no shortfall in a post for beginners."""
        deeds, left = self._shown(0.35, 0.9)
        if self._chance(0.4):
            lead = self._line(PHRASES["neutral"]["juniors"])
            deeds[0] = deeds[0]._replace(text=lead + deeds[0].text)
        stays = self._career(deeds, self._rng.uniform(0.3, 1.9), self._chance(0.6))
        if self._chance(0.3):
            stays = [self._as_trainee(stay) if stay.kinship == SAME else stay for stay in stays]
        if _BEGINNING.search(self._opening.title):
            return self._finished("junior", 3, stays)
        return self._finished("junior", 2, stays, self._gaps(left, 0.2))

    def _as_trainee(self, stay: Stay) -> Stay:
        title = self._line(PHRASES["neutral"]["trainees"]).format(_RANK.sub("", stay.position))
        tenure = stay.tenure._replace(is_internship="实习" in title)
        return stay._replace(position=title, tenure=tenure)

    def neighbour(self) -> Applicant:
        years, written = self._rng.uniform(1.5, 7), self._opening.neighbours
        if written and self._chance(0.7):
            last = self._job(self._rng.choice(written), NEAR, years)
        else:
            last = self._other_job(True, years)
            # Neighbours share a task or a tool.
            last = last._replace(deeds=[*last.deeds, *self._shown(0, 0.15)[0] * self._chance(0.4)])
        left = [n for n in self._judged if not any(n in deed.shows for deed in last.deeds)]
        remarks = self._gaps(left, 0.25) + self._said("others", left, self._chance(0.25))
        remarks += self._echo(left, 0.3)
        return self._finished("neighbour", 1, [*self._earlier(years, 0.5), last], remarks)

    def lapsed(self) -> Applicant:
        away, (deeds, left) = self._rng.uniform(5, 12), self._shown(0.1, 0.4)
        first = self._job(self._own_post(deeds), SAME, self._rng.uniform(0.4, 2.5), away)
        lately = away * self._rng.uniform(0.4, 0.8) if self._chance(0.5) else away
        between = [self._other_job(False, away - lately, lately)] * (lately < away)
        stays = [first, *between, self._other_job(self._chance(0.15), lately)]
        return self._finished("lapsed", 1, stays, self._gaps(left, 0.3))

    def bystander(self) -> Applicant:
        opening, years = self._opening, self._rng.uniform(1.5, 7)
        around = self._rng.choice(list(PHRASES["around"].values()))
        if opening.bystanders and self._chance(0.4):
            post = self._rng.choice(opening.bystanders)
        elif (
            kinship(opening.occupation, around["of"]) == FAR and around["of"] in self._stock.trades
        ):
            lines = [self._line(around["lines"]) for _ in range(self._rng.randint(1, 3))]
            deeds = [Deed(self._filled(line, self._judged, "<>")[0]) for line in lines]
            deeds += self._stock.post(around["of"], opening).deeds[: self._rng.randint(0, 2)]
            post = Post(self._rng.choice(around["titles"].split()), deeds)
        else:
            return self.wishful()
        stays = [*self._earlier(years, 0), self._job(post, FAR, years)]
        return self._finished(
            "bystander", 0, stays, self._gaps(self._judged, 0.15) + self._echo(self._judged, 0.5)
        )

    def wishful(self) -> Applicant:
        years, line = self._rng.uniform(1, 7), self._line(PHRASES["wished"])
        remarks = [Deed(line.replace("{}", position_of(self._opening.title)).join("«»"))]
        remarks += self._said("wished", self._judged, self._rng.randint(1, 4))
        remarks += self._said("denied", self._judged, self._chance(0.3))
        remarks += self._echo(self._judged, 0.5)
        stays = [*self._earlier(years, 0), self._other_job(False, years)]
        return self._finished("wishful", 0, stays, remarks)

    def stranger(self) -> Applicant:
        years = self._rng.uniform(0.5, 8)
        return self._finished(
            "stranger", 0, [*self._earlier(years, 0), self._other_job(False, years)]
        )
