"""The corpora and name lists under RESUME_NER_DATA. Test sets are never read here."""

import csv
import gzip
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from resume_ner.records import Example
from resume_ner.training.tagger.corpus_files import read_corpus

CREDITS = [
    {
        "name": "career-platform",
        "use": "labelled training entries",
        "source": "github.com/kundtx/Career_Platform_with_Demo",
        "licence": "MIT",
    },
    {
        "name": "career-lines (not distributed)",
        "use": "model-labelled training lines, and unlabelled careers",
        "source": "public biographies gathered by github.com/kaihu1991/food_security, "
        "pencoa/Tools4EKG and liuxiyang641/academician",
        "licence": "none stated",
    },
    {
        "name": "ResumeNER train (Zhang and Yang, ACL 2018)",
        "use": "sentences for the teacher to label; its spans check those labels",
        "source": "github.com/jiesutd/LatticeLSTM",
        "licence": "none stated",
    },
    {
        "name": "place, company and university names",
        "use": "generated lines",
        "source": "github.com/yescallop/areacodes, modood/Administrative-divisions-of-China, "
        "wainshine/Company-Names-Corpus, kundtx/Career_Platform_with_Demo",
        "licence": "CC0, WTFPL, Apache-2.0, MIT",
    },
    {
        "name": "job postings and job types",
        "use": "titles, duties and keywords for generated lines",
        "source": "github.com/lastsunday/job-hunting-data, waitforlove7/JobCloud, tenchat/4c "
        "and three small sets",
        "licence": "ISC for JobCloud; otherwise none stated",
    },
    {
        "name": "resume-files train (not distributed)",
        "use": "employers and titles for generated lines",
        "source": "resumes of the 2023 China Software Cup, from github.com/Farenweh/ResumeParser",
        "licence": "none stated",
    },
    {
        "name": "google-bert/bert-base-chinese",
        "use": "character vectors, and the teacher's input",
        "source": "huggingface.co/google-bert/bert-base-chinese",
        "licence": "Apache-2.0",
    },
]


class Sources:
    def __init__(self, root: Path) -> None:
        self._root = root

    def corpus(self, name: str, part: str) -> list[Example]:
        suffix = "char.bmes" if name == "resume-ner" else "jsonl"
        return read_corpus(str(self._root / name / f"{part}.{suffix}"))

    def lines(self, name: str) -> list[str]:
        with gzip.open(self._root / name, "rt", encoding="utf-8-sig") as file:
            return [line.strip() for line in file if line.strip()]

    def records(self, name: str) -> Iterator[dict[str, Any]]:
        return map(json.loads, self.lines(name))

    def resume_jobs(self) -> list[dict[str, Any]]:
        labels = (self._root / "resume-files" / "train" / "pdf.jsonl").read_text(encoding="utf-8")
        return [job for line in labels.splitlines() for job in json.loads(line)["experiences"]]

    def divisions(self) -> list[dict[str, str]]:
        return list(csv.DictReader(self.lines("names/divisions.csv.gz")))

    def unlabelled(self) -> list[str]:
        """The career lines that differ in more than dates from each other and from train."""

        def words(text: str) -> str:
            return re.sub(r"[\W\d年月至]", "", text)

        careers = self.records("career-lines/unlabelled-careers.jsonl.gz")
        distinct = {words(line): line for career in careers for line in career["entries"]}
        for example in self.corpus("career-lines", "train"):
            distinct.pop(words(example.text), None)
        return list(distinct.values())
