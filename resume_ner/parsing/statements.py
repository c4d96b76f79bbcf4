"""What one line of a resume states: the spans that are the writer's own posts, and the rest."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from resume_ner.history.dates import Period
from resume_ner.history.tokens import LABELS, Token, tokenize
from resume_ner.parsing.words import LAYOUT
from resume_ner.records import Span

_KEYS = LAYOUT.group_of("keys")
_KEY = re.compile(
    rf"(?<![^\W\d_])({'|'.join(sorted(_KEYS, key=len, reverse=True))})"
    r"[】\]]?(?: ?[:：]|\t|(?<=[】\]]))\s*",
    re.IGNORECASE,
)
_VALUE_END = re.compile(r"\t|\s\s|[|｜\u3000；;]|$")
_CLAUSE = re.compile(r"[一-鿿]{0,12}")
_OTHERS = re.compile("|".join(LAYOUT.words("prose", "others")))
_OWN = re.compile(f"(?:{'|'.join(LAYOUT.words('prose', 'own'))})[了过的]?(?:[^年]{{0,2}}年)?$")
_POST_CUES = frozenset("hold now now_also past later sequence also leave work study".split())
# Between the fields of a header there may be a city, or a word such as 全职.
_FEW_LETTERS = 8


@dataclass(slots=True)
class Statement:
    """A sentence, or the part of one that has a date of its own."""

    start: int
    end: int
    head_end: int = 0
    """Where the posts end and their description begins."""
    spans: list[Span] = field(default_factory=list)
    periods: list[Period] = field(default_factory=list)
    loose_letters: int = 0
    """Letters before `head_end` that are no field, date or cue."""
    told: bool = False
    """A verb, and not the layout, says that the writer held the post."""
    studied: bool = False
    opens_with_verb: bool = False


@dataclass(slots=True)
class Reading:
    text: str
    """The line with field names and descriptions blanked, at its own length."""
    statements: list[Statement]
    has_keys: bool


def read_line(line: str, spans: Sequence[Span]) -> Reading:
    text, spans, description, has_keys = _use_keys(line, spans)
    by_start = {span.start: span for span in spans}
    statements = []
    for tokens, start, end in _sentences(tokenize(text, spans), description):
        statement = _statement(tokens, start, end, by_start)
        statements.append(statement)
        # The splitter needs the rest of the clause: 局长张某出席 is news, and 局长 alone a post.
        clause = _CLAUSE.match(text, statement.head_end, end)
        hidden = clause.end() if clause and statement.spans else statement.head_end
        text = _blank(text, hidden, end - (text[end - 1 : end] in "。；;，,"))
    statements[-1].end = len(line)
    return Reading(text, statements, has_keys)


def _blank(text: str, start: int, end: int) -> str:
    return text[:start] + " " * (end - start) + text[end:] if end > start else text


def _use_keys(line: str, spans: Sequence[Span]) -> tuple[str, Sequence[Span], int, bool]:
    """Take 公司：… and 职位：… at their word.

    Gives the text without the keys, its spans, where a description begins, and whether it had keys.
    """
    keys = list(_KEY.finditer(line))
    text, end = line, len(line)
    for key, following in zip(keys, [*keys[1:], None], strict=False):
        kind, first = _KEYS[key[1].lower()], key.end()
        if any(span.start < key.start() < span.end for span in spans):
            continue
        if kind == "description":
            end = key.start()
            break
        stop = _VALUE_END.search(line, first, following.start() if following else len(line))
        value = line[first : stop.start() if stop else first].rstrip(" ，,。")
        last = first + len(value)
        text = _blank(text, key.start(), last if kind == "aside" else first)
        inside = [span for span in spans if first <= span.start < last and kind != "aside"]
        name = re.split("[（(，,]", value)[0].rstrip()
        missed = kind in LABELS and not any(span.label == kind for span in inside)
        if missed and 0 < len(name) <= 30 and len(inside) < 2:
            inside = [Span(first, first + len(name), kind, name)]
        before = [span for span in spans if span.end <= key.start()]
        spans = [
            *before,
            *inside,
            *(span for span in spans if span.start >= max([last, *(s.end for s in inside)])),
        ]
    return (
        _blank(text, end, len(line)),
        [span for span in spans if span.end <= end],
        end,
        bool(keys),
    )


def _sentences(tokens: Sequence[Token], length: int) -> Iterator[tuple[list[Token], int, int]]:
    sentence: list[Token] = []
    start = depth = 0
    filled = False
    for index, token in enumerate(tokens):
        sentence.append(token)
        depth = max(0, depth + (token.kind == "open") - (token.kind == "close"))
        filled |= token.kind in LABELS or token.kind == "word"
        following = tokens[index + 1] if index + 1 < len(tokens) else None
        if depth or following is None:
            continue
        # A header's date may come last, after a comma; a new statement's has a post after it.
        dates_anew = following.kind == "period" and any(
            later.kind in LABELS for later in tokens[index + 2 : index + 9]
        )
        restarts = dates_anew or not following.cues.isdisjoint(("now", "past"))
        complete = token.kind == "stop" or any(
            t.kind in ("POS", "word", "cue") for t in sentence[-6:]
        )
        if (
            filled
            and complete
            and (token.kind in ("stop", "pause") or (token.kind == "comma" and restarts))
        ):
            yield sentence, start, token.end
            sentence, start, filled = [], token.end, False
    yield sentence, start, length


def _statement(tokens: Sequence[Token], start: int, end: int, spans: dict[int, Span]) -> Statement:
    """Spans count from the start until prose begins, and again wherever a verb gives a post."""
    statement = Statement(start, end, start)
    statement.opens_with_verb = any(not t.cues.isdisjoint(_POST_CUES) for t in tokens[:1])
    in_head, verb = True, False
    # How deep in brackets that opened within the head. All that they hold belongs to it.
    depth = 0
    words = ""
    waiting: list[Period] = []
    for index, token in enumerate(tokens):
        if depth or (token.kind == "open" and in_head):
            depth += (token.kind == "open") - (token.kind == "close")
            statement.spans += [spans[token.start]] if token.kind in LABELS else []
            statement.periods += [token.period] if token.period else []
            statement.head_end = token.end
        elif token.kind == "word":
            words += token.text.ljust(token.end - token.start, "…")
            in_head = in_head and len(words) <= _FEW_LETTERS and not _OTHERS.search(words)
            verb = verb and not _OTHERS.search(token.text)
        elif token.kind in LABELS:
            in_words = bool(words) and bool(_OWN.search(words)) and not _OTHERS.search(words)
            if in_head or verb or (in_words and _has_post(tokens[index : index + 8])):
                statement.spans.append(spans[token.start])
                statement.periods += waiting
                statement.told |= verb or in_words
                statement.loose_letters += len(words)
                statement.head_end, in_head, words, waiting = token.end, True, "", []
            verb = False
        elif token.period or token.kind == "aside":
            periods = [t.period for t in (token, *token.inner) if t.period]
            is_leaving = any("leave" in t.cues for t in tokens[index + 1 : index + 2])
            ends_stay = statement.spans and (
                is_leaving or any(p.end and not p.start for p in periods)
            )
            if ends_stay and in_head:
                statement.head_end, words = token.end, ""
            elif in_head and (not words or not statement.periods):
                statement.periods += periods
                statement.loose_letters += len(words)
                statement.head_end, words = token.end, ""
            else:
                waiting += periods
            statement.studied |= any("study" in inner.cues for inner in token.inner)
        elif token.kind == "cue":
            verb |= not token.cues.isdisjoint(_POST_CUES)
            in_head = in_head and "mention" not in token.cues
            is_layout = not token.cues.isdisjoint(_TRAILING_CUES)
            if in_head and statement.spans and is_layout and len(words) <= 2:
                statement.head_end, words = token.end, ""
                statement.told |= "work" in token.cues
            statement.studied |= in_head and "study" in token.cues
        elif token.kind == "comma":
            # Words are counted by the clause, but once prose has begun it goes on.
            verb = verb and tokens[index - 1].kind == "cue" and not statement.spans
            if not in_head:
                words = ""
    return statement


_TRAILING_CUES = frozenset(("work", "study", "end", "note", "leave"))


def _has_post(tokens: Sequence[Token]) -> bool:
    return any(token.kind == "POS" for token in tokens)
