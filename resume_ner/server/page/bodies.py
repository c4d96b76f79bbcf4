"""What the page sends."""

from pydantic import Field

from resume_ner.server import limits
from resume_ner.server.bodies import Body


class Held(Body):
    """A resume that was read earlier."""

    id: str
    file: str
    record: str
    """The JSON line of `parse`."""
    text: str = ""
    rank: int | None = None
    """Among all the resumes, where only some are sent."""
    repeats: str | None = None
    """The file of the same person's first resume."""
    starred: bool = False


class Unread(Body):
    file: str
    zh: str
    en: str


class Desk(Body):
    posting: str
    resumes: list[Held] = Field(min_length=1, max_length=limits.MAX_RESUMES)
    total: int = 0
    """How many were read, where only some are sent."""
    unread: list[Unread] = Field([], max_length=limits.MAX_RESUMES)
    english: bool = False


class Career(Body):
    text: str = Field(max_length=limits.MAX_CAREER_CHARACTERS)
