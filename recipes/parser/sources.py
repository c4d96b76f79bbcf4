"""The labelled resumes: real templates under RESUME_NER_DATA, and those written for the project."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from recipes.parser.aligning import Label, aligned
from recipes.parser.digests import restored
from recipes.tagger.sources import CREDITS as TAGGER_CREDITS
from resume_ner import Pipeline
from resume_ner.records import Document, Line
from resume_ner.resumes.model.labels import FIELDS, ROLES, Marked
from resume_ner.training.parser.task import Labelled

_HERE = Path(__file__).parent
_FIELD = re.compile("⟦([^⟦⟧]*)¦([^⟦⟧¦]+)⟧")

CREDITS = [
    {
        "name": "resumes of the 2023 China Software Cup (not distributed)",
        "use": "model-labelled training files",
        "source": "github.com/Farenweh/ResumeParser",
        "licence": "none stated",
    },
    {
        "name": "ResumeCollection",
        "use": "model-labelled training files",
        "source": "github.com/mmmlllnnn/ResumeCollection",
        "licence": "MIT",
    },
    *(
        {**credit, "use": "character vectors" if "bert" in credit["name"] else "generated resumes"}
        for credit in TAGGER_CREDITS
    ),
]


def _documents(folder: Path) -> dict[str, Document]:
    return {document.id: document for document in Pipeline().read(folder)}


def _labels(path: Path) -> list[Label]:
    return list(map(json.loads, path.read_text("utf-8").splitlines()))


def _aligned(documents: Mapping[str, Document], labels: Iterable[Label]) -> list[Labelled]:
    return list(filter(None, (aligned(documents[label["id"]].lines, label) for label in labels)))


def _completed(documents: Mapping[str, Document], labels: Iterable[Label]) -> Iterator[Label]:
    """The corpus has no labels for headings, abilities or lesser details. Ours are for train."""
    ours = {label["id"]: label for label in _labels(_HERE / "labels" / "train.jsonl")}
    for label in labels:
        more = restored(ours.get(label["id"], {}), documents[label["id"]].text)
        yield {**label, **more, "person": label["person"] | more.get("person", {})}


def labelled_files(data: Path, part: str) -> list[Labelled]:
    """Each resume of train or dev twice: from its docx, and from its PDF."""
    resumes = []
    for folder in (data / "resume-files" / part / kind for kind in ("docx", "pdf")):
        documents, labels = _documents(folder), _labels(folder.with_suffix(".jsonl"))
        resumes += _aligned(documents, _completed(documents, labels))
    return resumes


def templates(data: Path) -> list[Labelled]:
    documents = _documents(data / "resume-files" / "unlabelled")
    labels = _labels(_HERE / "labels" / "templates.jsonl")
    return _aligned(documents, (restored(label, documents[label["id"]].text) for label in labels))


def written() -> list[list[Marked]]:
    """A line is its role, a space and its text, with each field as ⟦value¦field⟧."""
    files = sorted((_HERE / "written").glob("*.txt"))
    texts = (text for file in files for text in file.read_text("utf-8").split("=====\n"))
    return [resume for text in texts if (resume := list(written_lines(text)))]


def written_lines(resume: str) -> Iterator[Marked]:
    after_gap = False
    for row in resume.strip().splitlines():
        role, _, marked = row.partition(" ")
        text, fields = "", []
        plain, *rest = _FIELD.split(marked.strip())
        for value, name, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            text += plain
            fields.append((len(text), len(text) + len(value), name))
            text, plain = text + value, after
        if text + plain:
            if role not in ROLES or any(name not in FIELDS for *_, name in fields):
                raise ValueError(f"an unknown role or field in {row!r}")
            yield Marked(Line(text + plain, after_gap=after_gap), role, tuple(fields))
        after_gap = not text + plain
