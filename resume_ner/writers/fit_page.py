"""A ranking and its reasons as one HTML page that needs no network and runs no script."""

from collections.abc import Iterable, Iterator, Mapping

from markupsafe import Markup

from resume_ner.matching.explanation import Evidence, Explanation, PassageFit
from resume_ner.matching.ranking import Ranking
from resume_ner.writers.pages.marking import Cited
from resume_ner.writers.pages.phrases import HELPERS, all_evidence
from resume_ner.writers.pages.rendering import Templates


def fit_page(
    rankings: Iterable[Ranking], files: Mapping[str, str], is_shipped: bool
) -> Iterator[bytes]:
    """`is_shipped` says that the matcher is the shipped one, which knows no hiring outcomes."""
    lists = [(ranking, list(ranking.fits)) for ranking in rankings]
    templates = Templates(cited_passages=_cited_passages, **HELPERS)
    values = {"lists": lists, "files": files, "is_shipped": is_shipped}
    return map(
        str.encode, templates.page("report.html", ["shortlist.css", "report.css"], [], **values)
    )


def _cited_passages(
    why: Explanation, view: str
) -> tuple[list[tuple[PassageFit, Markup]], dict[Evidence, str]]:
    """The passages, weightiest first, and the id of each piece of evidence in them."""
    evidence = list(all_evidence(why))
    most = max((shade.weight for p in why.passages for shade in p.shades), default=0.0)
    texts, links = [], dict[Evidence, str]()
    for number, passage in enumerate(why.passages):
        starts = {e: e.start or 0 for e in evidence if e.passage == number}
        stretches = [(start, start + len(found.text)) for found, start in starts.items()]
        cited = Cited(passage.text, stretches, f"{view}-{number}")
        links |= {found: cited.anchor(start) for found, start in starts.items()}
        texts.append((passage, cited.html(passage.shades, most)))
    return sorted(texts, key=lambda pair: -pair[0].weight), links
