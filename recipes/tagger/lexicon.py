"""The grammar's rules that come from data: names, titles, duties, dates and real posts."""

import random
import re
import string
from collections import defaultdict
from collections.abc import Iterable, Sequence

from recipes.tagger.corrections import corrected
from recipes.tagger.generate import marked
from recipes.tagger.sources import Sources
from resume_ner.records import Example

_TITLE = re.compile(
    r"[\w+#.]{0,12}(?:师|员|经理|专家|主管|助理|总监|实习生|负责人|顾问|代表|主任|组长|店长|合伙人|管培生"
    r"|开发|运营|销售|客服|会计|司机|医生|护士|主播|策划|编辑|学徒|领班|教练|[作装修电焊技]工)"
)
# Sales talk, and units or places that would need spans of their own.
_NOT_A_TITLE = re.compile(
    r"招|急|薪|休|险|包[吃住]|诚|兼|[及或和与]|\d|_|部(?!署)|中心|公司|集团|银行|医院|学校|团队|方向|远程|外[派企]"
)
_NAMES_A_BODY = re.compile("有限|集团|大学|学院|银行|医院|研究[院所]|[【】:：]")
_ENGLISH_TITLE = re.compile(
    r"\b(?:[A-Z][A-Za-z]+ ){1,3}(?:[A-Z][a-z]+(?:er|or|ist|ant)|Analyst|Lead|Intern|Architect)\b"
)
_ENGLISH_DUTY = re.compile(r"\b[A-Z][a-z]+(?: [a-z]+,?){4,10}\.?")
_TITLES_OF_A_KIND = 120


def data_rules(sources: Sources, train: Sequence[Example]) -> dict[str, list[str]]:
    divisions = sources.divisions()

    def named(level: str) -> list[str]:
        return sorted({row["名称"] for row in divisions if row["级别"] == level})

    provinces = named("省级")
    cities = [name[:-1] for name in named("地级") if name.endswith("市")]
    # Most employers are in a few cities.
    cities += [
        "北京",
        "上海",
        "深圳",
        "广州",
        "杭州",
        "成都",
        "南京",
        "武汉",
        "苏州",
        "西安",
        "天津",
        "重庆",
    ] * 25
    postings = list(sources.records("fit/postings.jsonl.gz"))
    seekers = list(sources.records("fit/resume-keywords.jsonl.gz"))
    job_types = [job for seeker in seekers for job in seeker["desired_jobs"]]
    titles = _titles([posting["title"] for posting in postings] + job_types, cities)
    duties = _duties([posting["text"] for posting in postings])
    positions = set(_positions(train))
    executives = [example for example in train if "公司" in example.text]
    letters = random.Random(0)
    rules = {
        "province": provinces + [name[:-1] for name in provinces if name.endswith("省")],
        "province_stem": [name[:-1] for name in provinces if name.endswith("省")],
        "city": cities,
        "county_stem": [name[:-1] for name in named("县级") if re.fullmatch("..县", name)],
        "prefecture": named("地级"),
        "county": named("县级"),
        "autonomous_place": [name for name in named("地级") + named("县级") if "自治" in name],
        "township": sources.lines("names/townships.txt.gz"),
        "university": [line.split("/")[0] for line in sources.lines("names/universities.txt.gz")],
        "short_name": [
            name for name in sources.lines("names/company-short-names.txt.gz") if len(name) <= 4
        ],
        "posting_title": titles,
        "duty": duties,
        "fragment": _untitled(clause for duty in duties for clause in duty.split("，")[1:]),
        "keyword": _untitled(
            word for seeker in seekers for word in seeker["keywords"] if word not in positions
        ),
        "english_title": _matches(_ENGLISH_TITLE, [posting["title"] for posting in postings]),
        "english_duty": _matches(_ENGLISH_DUTY, [posting["text"] for posting in postings]),
        "initials": [
            "".join(letters.choices(string.ascii_uppercase, k=letters.randint(2, 4)))
            for _ in range(2000)
        ],
        "real_position": _positions(train),
        "executive_position": _positions(executives),
        "real_post": sorted({post for example in train for post in _posts(example)}),
        **_resume_rules(sources),
        **_dates(),
    }
    return {
        name: [c for c in choices if not re.search("[{}]", c)] for name, choices in rules.items()
    }


def _resume_rules(sources: Sources) -> dict[str, list[str]]:
    """The employers and titles of real resumes."""
    jobs = sources.resume_jobs()
    titles = {job["position"] for job in jobs}
    return {
        "resume_employer": [marked(name) for name in corrected(job["employer"] for job in jobs)],
        "resume_title": sorted(t for t in titles if re.fullmatch(r"[^\W部科组]+", t)),
    }


def _untitled(phrases: Iterable[str]) -> list[str]:
    """The short Chinese phrases that could be no title and no unit."""
    return sorted(
        phrase
        for phrase in set(phrases)
        if re.fullmatch("[一-鿿]{2,12}", phrase)
        and not _TITLE.fullmatch(phrase[-4:])
        and not phrase.endswith(tuple("部局厂院处科室司行所会长中心"))
    )


def _matches(pattern: re.Pattern[str], texts: Sequence[str]) -> list[str]:
    return sorted({match for text in texts for match in pattern.findall(text)})


def _positions(examples: Sequence[Example]) -> list[str]:
    return [span.text for example in examples for span in example.spans if span.label == "POS"]


def _titles(headlines: Sequence[str], cities: Sequence[str]) -> list[str]:
    """Clean titles, with no ending so common that it crowds out the rest."""
    parts = {part for line in headlines for part in re.split(r"[^\w+#.]", line)}
    by_ending: dict[str, list[str]] = defaultdict(list)
    for part in sorted(parts):
        if _TITLE.fullmatch(part) and not _NOT_A_TITLE.search(part) and part[:2] not in cities:
            by_ending[part[-4:]].append(part)
    rng = random.Random(0)
    return [
        title
        for titles in by_ending.values()
        for title in rng.sample(titles, min(len(titles), _TITLES_OF_A_KIND))
    ]


def _duties(texts: Sequence[str]) -> list[str]:
    sentences = {
        re.sub(r"^\W*(\d+\W+)?", "", sentence).strip()
        for text in texts
        for sentence in re.split("[\n。；;！!]", text)
    }
    return sorted(
        sentence
        for sentence in sentences
        if 8 <= len(sentence) <= 50
        and re.match("[一-鿿]{2}", sentence)
        and not _NAMES_A_BODY.search(sentence)
        and not _TITLE.fullmatch(sentence[-4:])
        and not re.search("[«»]", sentence)
    )


def _posts(example: Example) -> list[str]:
    """Each unbroken run from a place or organisation to a position, as the grammar marks it."""
    posts, marked, end = [], "", -1
    for span in example.spans:
        if span.start != end:
            marked = ""
        marked += f"«{span.label[0]}{span.text}»"
        end = span.end
        if span.label == "POS" and marked[1] in "LO":
            posts.append(marked)
    return posts


def _dates() -> dict[str, list[str]]:
    """Only a date's shape matters, since the tagger reads every digit alike."""
    shapes = ["2019.03"] * 5 + ["2019年3月", "2019年10月"] * 2
    shapes += [
        "2019.3",
        "2019/03",
        "2019/3",
        "2019-03",
        "2019年",
        "2019",
        "19.03",
        "19年3月",
        "03/2019",
    ]
    dashes = ["-"] * 6 + [" - "] * 3 + ["至", "至", "--", " 至 ", "到", "一"]
    periods = [f"{shape}{dash}{shape}" for shape in shapes for dash in dashes] * 2
    open_ends = [
        "至今",
        "至今",
        "-至今",
        "-至今",
        " - 至今",
        " 至今",
        "-今",
        "-现在",
        " - Present",
        "-now",
        "-",
    ]
    periods += [shape + end for shape in shapes for end in open_ends]
    return {
        "date": ["2019年3月", "2019年10月", "2019年", "2019.03", "二〇〇八年三月", "同年9月"],
        "day": ["2019年3月5日", "2019年10月25日", "3月15日"],
        "numeric_period": periods,
    }
