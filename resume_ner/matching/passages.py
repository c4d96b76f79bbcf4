"""What the matcher reads of a resume: its experiences in time order, then the other sections."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from resume_ner.matching.redaction import redact
from resume_ner.records import Experience, Resume

# The profile is personal details and the post sought, neither of which is experience.
_SECTIONS = ("education", "campus", "awards", "other", "summary", "skills", "projects", "work")


@dataclass(frozen=True, slots=True)
class Passage:
    """One of APJFNN's experiences."""

    kind: str
    """`experience`, or the kind of a section."""
    position: str = ""
    body: str = ""
    """The organisation and its units."""
    description: str = ""
    period: str = ""
    """For the reader alone."""

    @property
    def text(self) -> str:
        return "\n".join(filter(None, [self.position, self.body, self.description]))


def jobs(resume: Resume) -> list[Experience]:
    """The posts held, earliest first. Undated ones keep the resume's order, before the rest."""
    held = [e for e in resume.experiences if e.kind == "work" and e.status != "mentioned"]
    return sorted(held, key=lambda e: e.start or ("" if not e.end else e.end))


def _joined(parts: Iterator[str | None]) -> str:
    return " ".join(dict.fromkeys(filter(None, parts)))


def _joint(posts: Sequence[Experience]) -> Passage:
    first = posts[0]
    return Passage(
        "experience",
        _joined(post.position for post in posts),
        _joined(name for post in posts for name in (post.organization, *post.units)),
        first.description,
        f"{first.start or ''} ~ {first.end or ''}".strip() if first.start or first.end else "",
    )


def passages_of(resume: Resume) -> list[Passage]:
    """Every path to the matcher leads through here, and so through the redaction."""
    together = groupby(jobs(resume), key=lambda e: (e.start, e.end, e.description))
    found = [_joint(list(posts)) for _, posts in together]
    for kind in _SECTIONS if found else ("profile", *_SECTIONS):
        if text := "\n".join(section.text for section in resume.sections if section.kind == kind):
            found.append(Passage(kind, description=text))
    whole = "\n".join([*(section.text for section in resume.sections), *(p.text for p in found)])
    fields = iter(redact([f for p in found for f in (p.position, p.body, p.description)], whole))
    return [Passage(p.kind, next(fields), next(fields), next(fields), p.period) for p in found]
