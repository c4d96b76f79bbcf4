"""The rules that come from the corpora: names, titles, duties and careers told in prose."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from recipes.parser.generated.drafts import MARKS
from recipes.tagger.lexicon import data_rules
from recipes.tagger.sources import Sources
from resume_ner.records import Example

_BORROWED = """province city prefecture county township university short_name posting_title keyword
english_title english_duty initials real_position""".split()
_MARK = re.compile(f"[{MARKS}]")
# A posting's demands and offers, which nobody would write about a job that they have done.
_NOT_A_DUTY = re.compile(
    "优先|以上|学历|经验|薪|险|休|福利|待遇|补[贴助]|[你您]|我们|岁|要求|能力|精神|者|岗位|职责|任职|面试"
    r"|上班|晋升|奖|提成|专业|[\t_]|^(?:熟|具|有|能|了解|精通|掌握|良好|提供|公司|工作|可|享|年|会|善|热|愿)"
)
_A_DUTY = re.compile(
    "负责|参与|协助|完成|进行|制定|组织|维护|管理|处理|跟进|配合|开发|分析|设计|执行|确保"
)
# Programmers' duties would crowd out the rest, so only one in a few is kept.
_SOFTWARE = re.compile("[A-Za-z]{3}|前端|后端|代码|架构|算法|系统|模型|软件|技术|测试")
_SOFTWARE_THINNING = 4
_PERSONAL = re.compile(
    r"(?P<gender>(?<=[，,：:])[男女](?=[，,。])|(?<=»)(?:先生|女士))"
    r"|(?P<birth>\d{4}年(?:\d+月)?(?:\d+日)?(?=出?生[，,。于；])|(?<=生于)\d{4}年(?:\d+月)?(?:\d+日)?)"
    r"|(?P<age>(?<!\d)\d\d岁)"
    r"|(?P<ethnicity>(?<=[，,])[一-鿿]{1,3}族(?=[，,。]))"
    r"|(?P<political_status>中共党员|(?<=[，,])(?:党员|民[建进盟革][会盟党]员|九三学社社员))"
    r"|(?P<party_joined>\d{4}年(?:\d+月)?(?=入党|加入中国共产党))"
    r"|(?P<work_started>\d{4}年(?:\d+月)?(?=参加工作))"
    r"|(?P<degree>(?:(?:博士|硕士)?研究生|博士|硕士|(?:大学)?[本专]科|大专|中专|高中|学士|大学)(?=学历|学位|文化))"
)
_LONGEST_BIOGRAPHY = 240
_LONGEST_CAREER = 14


def corpus_rules(data: Path) -> dict[str, list[str]]:
    sources = Sources(data)
    lines = sources.corpus("career-lines", "train")
    borrowed = data_rules(sources, lines)
    seekers = sources.records("fit/resume-keywords.jsonl.gz")
    careers = sources.records("career-lines/unlabelled-careers.jsonl.gz")
    return {
        **{name: _unmarked(borrowed[name]) for name in _BORROWED},
        "posting_duty": _unmarked(
            duty.rstrip("，,、.")
            for number, duty in enumerate(borrowed["duty"])
            if _A_DUTY.search(duty) and not _NOT_A_DUTY.search(duty)
            if number % _SOFTWARE_THINNING == 0 or not _SOFTWARE.search(duty)
        ),
        "job_type": sorted(
            {job for s in seekers for job in s["desired_jobs"] if "其他" not in job}
        ),
        "real_career": [_career(career["entries"]) for career in careers],
        "real_sentence": [
            _personal(line.text) for line in lines if line.spans and not _MARK.search(line.text)
        ],
        "real_biography": list(_biographies(sources.corpus("resume-ner", "train"))),
    }


def _unmarked(texts: Iterable[str]) -> list[str]:
    return [text for text in texts if not _MARK.search(text)]


def _personal(text: str) -> str:
    return _PERSONAL.sub(lambda found: f"«{found.lastgroup}={found[0]}»", text)


def _career(entries: list[str]) -> str:
    """A long career keeps its beginning and its end."""
    entries = _unmarked(entries)
    half = _LONGEST_CAREER // 2
    return "¶".join(map(_personal, entries[:half] + entries[half:][-half:]))


def _biographies(sentences: Sequence[Example]) -> Iterator[str]:
    """Runs of sentences about one person, who gets a made-up name."""
    name, told = "", ""
    for sentence in sentences:
        names = [span for span in sentence.spans if span.label == "NAME"]
        if names and names[0].start == 0 and names[0].text != name:
            if "任" in told:
                yield told
            name, told = names[0].text, ""
        if len(told) > _LONGEST_BIOGRAPHY or not name or _MARK.search(sentence.text):
            continue
        text = sentence.text
        for span in sentence.spans:
            if span.label == "LOC" and span.text.endswith("人"):
                text = text.replace(span.text, f"«native_place={span.text[:-1]}»人")
        if "任" in told and "任" in text:
            told += "{sentence_break}"
        told += _personal(text.replace(name, "«name={^full_name}»"))
