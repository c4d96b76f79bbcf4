"""A resume's lines sorted into sections, headers and the descriptions under them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from resume_ner.resumes.section_headings import Heading, unknown_heading
from resume_ner.resumes.stay_headers import Header
from resume_ner.text.dates import Period
from resume_ner.text.months import NOW

# A dated post under these is a role in a project or a society, and no job.
_NO_JOBS = ("projects", "campus")


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    """Without the heading, if the line has one."""
    heading: Heading | None
    header: Header | None
    after_blank: bool


@dataclass(slots=True)
class Stay:
    header: Header
    section: str
    written: list[str]
    """The header's own lines."""
    description: list[str] = field(default_factory=list)
    employer: "Stay | None" = None
    """The stay whose employer this one shares, for a title listed under a company."""


@dataclass(slots=True)
class Block:
    """A section, or the part of one that a stay or the text between stays takes up."""

    kind: str
    lines: list[str] = field(default_factory=list)
    stay: Stay | None = None
    opens_section: bool = False


def outline(lines: Sequence[Line]) -> list[Block]:
    ornaments = {line.heading.ornament for line in lines if line.heading and not line.text}
    # Blank lines part paragraphs, unless the whole text is double-spaced.
    blanks_count = 2 * sum(line.after_blank for line in lines) <= len(lines) + 1
    section = "profile"
    blocks = [Block(section)]
    index = 0
    while index < len(lines):
        line, stay = lines[index], blocks[-1].stay
        is_break = line.after_blank and blanks_count
        if kind := _section_opened(line, stay, ornaments, is_break):
            section, stay = kind, None
            blocks.append(Block(section, [] if line.heading else [line.text], opens_section=True))
            if not line.heading or not line.text:
                index += 1
                continue

        header, count, passed = _header_at(lines, index)
        if header and section not in _NO_JOBS and _is_stay(header, stay, section):
            written = [other.text for other in lines[index : index + count]]
            new = Stay(header, section, written, passed, _employer_above(header, stay))
            blocks.append(Block(section, stay=new))
            index += count
            continue
        if (
            stay
            and is_break
            and (stay.description or stay.header.rest())
            and not _is_listed(line.text)
        ):
            blocks.append(Block("other" if section in ("profile", "work") else section))
        (blocks[-1].stay.description if blocks[-1].stay else blocks[-1].lines).append(line.text)
        index += 1
    return blocks


def _is_listed(text: str) -> bool:
    return not text[0].isalpha() or text.startswith(
        ("工作", "主要", "职责", "业绩", "负责", "项目")
    )


def _section_opened(
    line: Line, stay: Stay | None, ornaments: set[str], is_break: bool
) -> str | None:
    if line.heading:
        return line.heading.kind
    if line.header:
        return None
    ornament = unknown_heading(line.text)
    # A heading in words of the writer's own is known by looking like the others.
    if ornament in ornaments and (is_break or (ornament and ornament not in "-*·•0.0、0)0）")):
        return "other"
    return None


def _header_at(lines: Sequence[Line], index: int) -> tuple[Header | None, int, list[str]]:
    """The header that starts here, how many lines it takes, and other text among them."""
    header, count = lines[index].header, 1
    passed: list[str] = []
    for place in range(index + 1, min(index + 8, len(lines))):
        line = lines[place]
        if header is None or line.heading:
            break
        if line.header is None:
            # A city or 规模：500人 may stand among a header's lines.
            if len(line.text) > 24 or line.text[-1] in "。；;":
                break
            continue
        if not header.completed_by(line.header) or (
            line.after_blank
            and len(header.fields) > 1
            and header.names_body
            and "POS" in header.fields
        ):
            break
        between = [other.text for other in lines[index + count : place]]
        passed += filter(None, [header.rest(), *between])
        header, count = header.joined(line.header), place - index + 1
    return header, count, passed


def _within(period: Period, outer: Period | None) -> bool:
    if not outer or not outer.start or not outer.end or not period.start:
        return False
    end = period.end or period.start
    ends_inside = outer.end == NOW or (end != NOW and end <= outer.end and period.start < outer.end)
    return outer.start <= period.start and ends_inside


def _is_stay(header: Header, above: Stay | None, section: str) -> bool:
    """Whether a header begins a stay, or only mentions a body or a title under the one above."""
    first, period = header.statements[0], header.period
    # Under a header of fields, prose is a description; in a text that is all prose, it is not.
    job = above if above and above.header.is_bare else None
    in_list = job is not None and _is_list_entry(job)
    # An undated bullet under a line that has none begins that line's description.
    if job and header.is_bulleted and not job.header.is_bulleted and not period:
        in_list = False
    inside = bool(period and job and _within(period, job.header.period))
    is_told = any(s.told or s.studied for s in header.statements)
    is_clean = header.is_bare and not first.loose_letters
    has_title = "POS" in header.fields

    if section == "awards" and not (period and period.is_range and header.is_bare and has_title):
        return False
    if not header.names_body:
        if not has_title or section == "education":
            return False
        if period and period.is_range:
            return header.is_bare or (first.told and not inside)
        return first.told and (job is None or in_list) and section in ("profile", "work")
    if period is None:
        if job:
            return (
                first.opens_with_verb and in_list
                if first.told
                else is_clean and has_title and not header.is_item
            )
        return is_told or section == "education" or (header.is_bare and has_title)
    if not inside:
        return has_title or is_told or is_clean or section == "education"
    # Within the dates of the job above, only a header as clear as that one's is another job.
    is_clear = period.is_range and first.start == 0 and not first.loose_letters and not first.told
    return (has_title or is_told) and (is_clear or (in_list and header.opens_with_date))


def _is_list_entry(stay: Stay) -> bool:
    """A line of a dated list, which has nothing written under it."""
    return stay.header.opens_with_date and not stay.description


def _employer_above(header: Header, above: Stay | None) -> Stay | None:
    if header.names_body or above is None:
        return None
    owner = above.employer or above
    first, period = header.statements[0], header.period
    # Words beside the title may be an employer that the tagger missed, or 自由职业.
    if first.loose_letters and not first.told:
        return None
    is_company_line = "POS" not in owner.header.fields or len(owner.written) > 1
    inside = period is not None and _within(period, owner.header.period)
    return owner if is_company_line or inside or first.told else None
