"""Work in parcels. They are cut alike for any number of workers, so the output is alike too."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from resume_ner.errors import InputError, ResumeNerError
from resume_ner.pipeline import Pipeline
from resume_ner.records import Notice, RankTables, ShortForms
from resume_ner.writers.sheets import TablePart

if TYPE_CHECKING:
    from resume_ner.bulk.fit_job import Scored

Item = TypeVar("Item")

# Under a second of tagging. With its last piece, a parcel still fits one of the tagger's chunks.
PARCEL_CHARACTERS = 230_000


class WorkerError(ResumeNerError):
    """A worker or a cluster cannot be reached, or is lost."""


class Parcel(NamedTuple):
    items: list[Any]
    error: InputError | None = None
    """What stopped the reading after these items."""


class Outcome(NamedTuple):
    output: "bytes | TablePart | Scored | list[Any]"
    amount: int
    """How many lines or resumes are in the output."""
    errors: Sequence[InputError]
    warnings: Sequence[Sequence[Notice]] = ()
    """Those of each document that has any."""


class Setup(NamedTuple):
    """What a worker needs to make the command's pipeline."""

    model: str | None
    device: str
    short_forms: ShortForms
    matcher: str | None = None
    ranks: RankTables | None = None

    def pipeline(self) -> Pipeline:
        return Pipeline(self.model, self.matcher, self.short_forms, self.device, ranks=self.ranks)


class Style(NamedTuple):
    """How results are written."""

    format: str
    columns: Sequence[str]
    """The command's own columns in a table."""
    colour: bool

    @property
    def is_table(self) -> bool:
        return self.format in ("csv", "xlsx")


class Job(Protocol):
    """What a command does with a parcel. It can be pickled."""

    @property
    def style(self) -> Style: ...

    def size(self, item: Any) -> int:
        """The work that an item makes, in characters of tagging."""

    def __call__(self, parcel: Parcel, pipeline: Pipeline) -> Outcome: ...


def parcels(items: Iterable[Item], size: Callable[[Item], int]) -> Iterator[Parcel]:
    """An error in reading travels in the last parcel, so that it does not overtake the results."""
    gathered: list[Item] = []
    total = 0
    try:
        for item in items:
            gathered.append(item)
            total += size(item)
            if total >= PARCEL_CHARACTERS:
                yield Parcel(gathered)
                gathered, total = [], 0
    except InputError as error:
        yield Parcel(gathered, error)
    else:
        if gathered:
            yield Parcel(gathered)


def in_order(
    work: Iterable[Parcel],
    start: Callable[[Parcel], Callable[[], Outcome]],
    workers: Callable[[], int],
) -> Iterator[Outcome]:
    """`start` hands a parcel out and gives the way to wait for it. Few are out at any time."""
    waiting: deque[Callable[[], Outcome]] = deque()
    for parcel in work:
        waiting.append(start(parcel))
        # Enough that no worker idles while an earlier parcel is late.
        while len(waiting) > 3 * workers():
            yield waiting.popleft()()
    while waiting:
        yield waiting.popleft()()
