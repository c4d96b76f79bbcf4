"""What a worker does for the page."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import orjson

from resume_ner.errors import InputError
from resume_ner.matching.ranking import Fit, Ranking, Selection
from resume_ner.pipeline import Pipeline
from resume_ner.readers.documents import Found
from resume_ner.readers.earlier import PassedOver, made_by
from resume_ner.readers.parsed import parsed_record
from resume_ner.readers.person_columns import Applicant
from resume_ner.readers.text import Upload
from resume_ner.records import Document, Resume
from resume_ner.server import jobs
from resume_ner.server.answers import Answer, problem_of
from resume_ner.server.page.bodies import Desk
from resume_ner.server.page.locating import located
from resume_ner.server.page.workbook import shortlist_workbook
from resume_ner.writers.fit_page import fit_page
from resume_ner.writers.pages.marking import Cited
from resume_ner.writers.pages.phrases import HELPERS
from resume_ner.writers.pages.rendering import Templates, table

TEMPLATES = Templates(__package__, person_keys=list(table("words")["person"]), **HELPERS)
_OF_RESUMES = ("parse", "read", "split")


class _Ranked(NamedTuple):
    ranking: Ranking
    fits: list[Fit]
    resumes: dict[str, Resume]
    files: dict[str, str]
    is_shipped: bool


def find(pipeline: Pipeline, upload: Upload, **options: Any) -> list[Found]:
    """Less an earlier result, but for read or parsed resumes that are not from a folder."""
    maker = made_by(upload)
    if maker and ("/" in upload or maker not in _OF_RESUMES):
        advice = "; to read it, add it by itself" if maker in _OF_RESUMES else ""
        return [PassedOver(str(upload), f"a result of {maker}{advice}")]
    return jobs.find(pipeline, upload, **options) or [InputError(f"{upload}: holds no resume")]


def _text_of(document: Document | Resume) -> str:
    """With the details from an applicant's row, which are checked and searched for too."""
    if isinstance(document, Applicant):
        return "\t".join(cell for _, cell in document.details) + f"\n\n{document.text}"
    return document.text if isinstance(document, Document) else ""


def read(pipeline: Pipeline, found: Sequence[Found], file: str) -> Answer:
    errors: list[InputError] = []
    documents = list(pipeline.stages.open(found, errors.append))
    results = [
        {
            "file": str(getattr(document, "file", "") or f"{file} #{document.id}"),
            "text": _text_of(document),
            "record": orjson.dumps(parsed_record(resume)).decode(),
        }
        for document, resume in zip(documents, pipeline.stages.parse(documents), strict=True)
    ]
    return Answer(results, list(map(problem_of, errors)))


def _ranked(pipeline: Pipeline, desk: Desk, explain: bool) -> _Ranked:
    lines = Upload("resumes.jsonl", "\n".join(held.record for held in desk.resumes).encode())
    found = [item for item in jobs.find(pipeline, lines) if isinstance(item, Resume)]
    if len(found) != len(desk.resumes):
        raise InputError("a damaged parsed resume; add the files again")
    sent = {held.id: held for held in desk.resumes}
    resumes = [replace(r, id=held.id) for r, held in zip(found, desk.resumes, strict=True)]
    stages, postings = pipeline.stages, jobs.postings(pipeline, desk.posting).cut
    scored = stages.score(postings, resumes, explain)
    (ranking,) = stages.rank(postings, scored, Selection(explained=None if explain else 0))
    fits = [
        replace(fit, rank=held.rank, duplicate_of=held.repeats) if held.rank else fit
        for fit in ranking.fits
        for held in [sent[fit.resume]]
    ]
    ranking = ranking._replace(fits=iter(fits), candidates=desk.total or len(fits))
    files = {held.id: held.file for held in desk.resumes}
    return _Ranked(ranking, fits, {r.id: r for r in resumes}, files, stages.has_shipped_matcher)


def shortlist(pipeline: Pipeline, desk: Desk) -> str:
    return TEMPLATES.part("ranked.html", **_ranked(pipeline, desk, explain=False)._asdict())


def candidate(pipeline: Pipeline, desk: Desk) -> str:
    ranked, text = _ranked(pipeline, desk, explain=True), desk.resumes[0].text
    fit = ranked.fits[0]
    stretches = located(fit.explanation, text) if fit.explanation else {}
    cited = Cited(text, stretches.values(), f"c{fit.resume}")
    return TEMPLATES.part(
        "candidate.html",
        **ranked._asdict(),
        fit=fit,
        resume=ranked.resumes[fit.resume],
        text=cited.html(),
        links={found: cited.anchor(start) for found, (start, _) in stretches.items()},
    )


def report(pipeline: Pipeline, desk: Desk) -> bytes:
    ranked = _ranked(pipeline, desk, explain=True)
    return b"".join(fit_page([ranked.ranking], ranked.files, ranked.is_shipped))


def workbook(pipeline: Pipeline, desk: Desk) -> bytes:
    ranked = _ranked(pipeline, desk, explain=True)
    return shortlist_workbook(ranked.ranking, ranked.resumes, desk)


def career(pipeline: Pipeline, text: str) -> str:
    """The lines are one person's, so 市政府 is that of the city named above."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    spans = list(pipeline.stages.history_tagger().pipe(lines))
    posts = pipeline.stages.split_career(
        (*pair, None, None) for pair in zip(lines, spans, strict=True)
    )
    return TEMPLATES.part("career.html", lines=list(zip(lines, spans, posts, strict=True)))
