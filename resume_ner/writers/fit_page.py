"""A ranking and its reasons as one HTML page that needs no network and runs no script."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from importlib.resources import files as package_files

from resume_ner.matching.explanation import Explanation, PassageFit, RequirementFit, Shade
from resume_ner.matching.ranking import Fit, Ranking
from resume_ner.writers.fits import HEADER, heading, shortlist_cells

_LEVELS = 6
_HEAD = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Shortlist</title>"""
_KEY = (
    '<p class="note">Bars are the weight of each requirement (β) and experience (δ). '
    '<span class="asked"><mark class="s4">Orange</mark></span> shades the words that matter in a '
    'requirement (α), and <mark class="s4">blue</mark> the words of the resume that answer (γ). '
    "▒ stands for a personal detail, which the model never reads.</p>"
)


def _shaded(text: str, shades: Sequence[Shade], most: float = 0.0) -> str:
    most = most or max((shade.weight for shade in shades), default=0.0)
    parts, end = [], 0
    for shade in shades:
        # The root keeps a heavy word from leaving all the others white.
        if most and (level := int((shade.weight / most) ** 0.7 * _LEVELS)):
            word = escape(text[shade.start : shade.end])
            parts += [escape(text[end : shade.start]), f'<mark class="s{level}">{word}</mark>']
            end = shade.end
    return "".join([*parts, escape(text[end:])])


def _bar(weight: float, most: float, label: str) -> str:
    width = weight / most if most else 0
    return f'<div class="bar"><span><i style="width:{width:.0%}"></i></span>{label}</div>'


def _requirement(requirement: RequirementFit, most: float) -> str:
    found, answer = requirement.evidence, '<span class="none">no evidence</span>'
    if found:
        answer = f"{_shaded(found.text, found.shades)} <small>{escape(found.source)}</small>"
    return (
        f"<tr><td>{_bar(requirement.weight, most, f'{requirement.weight:.0%}')}</td>"
        f'<td class="asked">{_shaded(requirement.text, requirement.shades)}</td>'
        f"<td>{answer}</td></tr>"
    )


def _passage(passage: PassageFit, most: float, heaviest_word: float) -> str:
    return (
        f"<tr><td>{_bar(passage.weight, most, f'{passage.weight:.0%}')}</td>"
        f"<td><small>{escape(passage.period or passage.kind)}</small></td>"
        f'<td class="told">{_shaded(passage.text, passage.shades, heaviest_word)}</td></tr>'
    )


def _reasons(why: Explanation) -> Iterator[str]:
    if not why.passages:
        return
    yield '<table class="requirements" lang="zh-CN"><tr><th>weight<th>requirement<th>best evidence'
    most = max(requirement.weight for requirement in why.requirements)
    yield from (_requirement(requirement, most) for requirement in why.requirements)
    yield '</table><table class="passages" lang="zh-CN"><tr><th>weight<th>when<th>experience'
    most = max(passage.weight for passage in why.passages)
    word = max(shade.weight for passage in why.passages for shade in passage.shades)
    yield from (_passage(passage, most, word) for passage in why.passages)
    yield "</table>"


def _row(fit: Fit, cells: list[str], anchor: str) -> str:
    cells = [escape(cell) for cell in cells]
    if fit.explanation:
        cells[1] = f'<a href="#{anchor}">{cells[1]}</a>'
    cells[2] = _bar(fit.score, 1, cells[2])
    return "<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>"


def _section(number: int, ranking: Ranking, files: Mapping[str, str]) -> Iterator[str]:
    fits = [(f, shortlist_cells(f, ranking, files), f"c{number}-{f.rank}") for f in ranking.fits]
    explained = sum(fit.explanation is not None for fit, _, _ in fits)
    notes = [f"{len(fits):,} of {ranking.candidates:,} resumes", *ranking.warnings]
    if explained < len(fits):
        notes.append(f"reasons are shown for the first {explained}; --top N shows them for N")
    yield f'<h1 lang="zh-CN">{escape(heading(ranking))}</h1>'
    yield f'<p class="note">{escape("; ".join(notes))}</p>'
    yield f'<table class="ranking" lang="zh-CN"><tr><th>{"<th>".join(HEADER)}'
    yield from (_row(*fit) for fit in fits)
    yield "</table>" + _KEY
    for fit, cells, anchor in fits:
        if fit.explanation:
            name, warnings = escape(cells[1]), escape(cells[-1])
            yield f'<section id="{anchor}"><h2>{fit.rank}. {name} <b>{cells[2]}</b></h2>'
            yield f'<p class="none">{warnings}</p>' if warnings else ""
            yield from _reasons(fit.explanation)
            yield "</section>"


def fit_page(rankings: Iterable[Ranking], files: Mapping[str, str], caution: str) -> Iterator[str]:
    style = package_files(__package__).joinpath("fit_page.css").read_text("utf-8")
    yield f"{_HEAD}\n<style>{style}</style>\n</head>\n<body>"
    yield f'<p class="caution">{escape(caution)}</p>'
    for number, ranking in enumerate(rankings, 1):
        yield from _section(number, ranking, files)
    yield "</body>\n</html>"
