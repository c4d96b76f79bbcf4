"""A real resume's labels, which are values, turned into the roles and fields of its lines."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from typing import Any

from recipes.parser.finding import Finder, Place
from resume_ner.knowledge.lexicon import PEOPLE, any_of
from resume_ner.records import Line
from resume_ner.resumes.model.labels import ABILITIES, ENTRIES, TEXTS, Field, Marked
from resume_ner.text.folding import folded
from resume_ner.training.parser.task import Labelled

Label = Mapping[str, Any]
Wanted = list[tuple[str, list[Place]]]
"""An entry's fields, each with the places where it may stand."""

_STUDY = ("school", "major")
_FURTHER_DETAILS = ("city", "native_place", "ethnicity", "political_status")
_UNMARKED = ("party_joined", "work_started", "label", "text", "graduated")
_WITH_ABILITIES = ("profile", "skills", "awards")
# A major may stand only in the profile, and a misprinted period is not found.
_MAY_BE_ELSEWHERE = ("major", "period")
_HEADINGS = {
    word: kind
    for kind, words in tomllib.loads(
        files(__package__).joinpath("headings.toml").read_text("utf-8")
    ).items()
    for word in words.split()
}
_DEGREES = {
    degree: f"(?:[工理文法医农]学|经济学|管理学|大学)?{any_of(words)}(?:研究生|学位)?"
    for degree, words in PEOPLE.groups("degrees").items()
}
_PROFILE_KEY = re.compile(r"毕业[院学]校|[学院]\s*校\s*:")
_DETAIL_KEY = re.compile("意向|目标|出生|生日|龄|岁|学历|籍贯|民族|面貌|址")
_NATIVE_KEY = re.compile(r"籍\s*贯\W*$")
_KEYED = {
    **{
        name: rf"(?:^|\s)(?:{keys}) ?:\s*([^\s:、,;]{{2,20}})(?=\t|$)"
        for name, keys in {
            "school": "毕业[院学]校",
            "major": "专 *业",
            "degree": "学 *历",
            "target": "求职意向",
            "birth": "生 *日|出生年月",
        }.items()
    },
    "phone": r"(?<![\d@])1[3-9]\d[ -]?[\dx]{4}[ -]?[\dx]{4}(?![\d@])",
    "email": r"[a-z\d._-]+@[a-z\d.-]+",
}
_ANY_TEXT = "|".join(TEXTS)
_SECTION_ROLES = {
    **dict.fromkeys(("skills", "certificates", "languages", "awards"), "skills|awards"),
    **{kind: kind for kind in ("profile", "campus", "summary", "other")},
    "education": f"study.|{_ANY_TEXT}",
}
# How many lines from its first field a header's others may be.
_REACH = 5
_LONGEST_HEADER = 45


class _Aligner:
    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines, self.finder = lines, Finder(lines)
        self.fields: list[list[Field]] = [[] for _ in lines]
        self.roles = [""] * len(lines)
        self.sections = ["profile"] * len(lines)

    def is_free(self, place: Place) -> bool:
        taken = self.fields[place.line]
        return all(end <= place.start or place.end <= start for start, end, _ in taken)

    def mark(self, name: str, place: Place) -> None:
        if self.is_free(place):
            self.fields[place.line].append((place.start, place.end, name))

    def mark_headings(self, kinds: Mapping[str, str]) -> None:
        words = "|".join(" *".join(map(re.escape, w)) for w in sorted(kinds, key=len)[::-1])
        alone = rf"(?:^|(?<=\t))[^一-鿿\t]*?({words})(?=[^一-鿿\t]*(?:\t|$)|:)"
        for place in self.finder.matches(alone):
            kind = kinds[self.finder.text(place).replace(" ", "")]
            self.mark(f"heading:{kind}", place)
            self.sections[place.line :] = [kind] * (len(self.lines) - place.line)
            text = self.finder.texts[place.line]
            if not re.search(r"[一-鿿]|\d{3}|@", re.sub(words, "", text)):
                self.roles[place.line] = "heading"
                for twin in re.finditer("[a-z]+(?:[ &-]+[a-z]+)*", text):
                    self.mark(f"heading:{kind}", Place(place.line, *twin.span()))

    def mark_entry(self, entry: str, wanted: Wanted, section: str) -> bool:
        """At the closest free places. False if a field is not found."""
        options = (self._around(anchor, wanted) for anchor in wanted[0][1])
        best = min(
            filter(None, options), key=lambda found: self._cost(found, section), default=None
        )
        if best is None:
            return False
        for (name, _), place in zip(wanted, best, strict=True):
            self.mark(name, place)
        numbers = sorted({place.line for place in best})
        is_keyed = entry == "study" and _PROFILE_KEY.search(self.finder.texts[best[0].line])
        if is_keyed and self.sections[best[0].line] != "education":
            self._mark_as_profile(numbers)
            return True
        for number in range(numbers[0], numbers[-1] + 1):
            is_first = number == numbers[0]
            further = f"{entry}+" if number in numbers else f"{entry}+|{entry}."
            self.roles[number] = self.roles[number] or (entry if is_first else further)
        return True

    def _mark_as_profile(self, numbers: Sequence[int]) -> None:
        for number in numbers:
            self.roles[number] = "profile"
            self.fields[number] = [
                (start, end, "graduated" if name == "period" else name)
                for start, end, name in self.fields[number]
            ]

    def _around(self, anchor: Place, wanted: Wanted) -> list[Place] | None:
        found = [anchor]
        for _, places in wanted[1:]:
            near = [
                place
                for place in places
                if abs(place.line - anchor.line) <= _REACH and self.is_free(place)
                if all(
                    p.line != place.line or p.end <= place.start or place.end <= p.start
                    for p in found
                )
            ]
            if not near:
                return None
            found.append(min(near, key=lambda place: self._distance(place, anchor)))
        return found if self.is_free(anchor) else None

    def _distance(self, place: Place, anchor: Place) -> float:
        """Other entries' lines, and the lines of descriptions, are far."""
        is_long = len(self.lines[place.line].text) > _LONGEST_HEADER
        apart = abs(place.line - anchor.line) + 0.1 * (place.line < anchor.line)
        is_part = self.finder.texts[place.line][place.end : place.end + 1] in ("院", "系")
        return apart + 3 * bool(self.roles[place.line]) + 2 * is_long * bool(apart) + is_part

    def _cost(self, found: Sequence[Place], section: str) -> float:
        anchor = found[0]
        astray = self.sections[anchor.line] not in section.split()
        loose = len(self.lines[anchor.line].text) - sum(place.end - place.start for place in found)
        return sum(self._distance(p, anchor) for p in found) + 2 * astray + min(loose, 60) / 20

    def mark_person(self, person: Label, education: Sequence[Label]) -> None:
        finder, degree = self.finder, person["highest_degree"]
        found = {
            "email": finder.value(person["email"]),
            "phone": finder.phone(person["phone"]) if person["phone"] else [],
            "name": finder.value(person["name"]),
            "target": finder.value(person["target_position"]),
            "birth": finder.period(person["birth"], None) if person["birth"] else [],
            "age": finder.matches(rf"(?<![\d.]){person['age']}(?![\d.%])(?: ?周?岁)?"),
            "gender": finder.matches(rf"(?<![一-鿿]){person['gender']}(?![一-鿿])"),
            "degree": finder.matches(_DEGREES[degree]) if degree else [],
            **{key: [p for e in education for p in finder.value(e[key])] for key in _STUDY},
            **{key: finder.value(person.get(key)) for key in _FURTHER_DETAILS},
        }
        for name, places in found.items():
            likely = [p for p in places if self.is_free(p) and self._may_be_profile(p, name)]
            if name in ("city", "native_place"):
                likely.sort(key=lambda place: self._is_native(place) != (name == "native_place"))
            for place in likely if name in ("name", "phone", "email", "degree") else likely[:1]:
                self.mark(name, place)
                self.roles[place.line] = "profile"

    def mark_keyed(self) -> None:
        """The labels have one value of each detail, and a cover or a sidebar may give another."""
        for name, pattern in _KEYED.items():
            for place in self.finder.matches(pattern):
                if self.is_free(place) and self._may_be_profile(place, name):
                    self.mark(name, place)
                    self.roles[place.line] = "profile"

    def _is_native(self, place: Place) -> bool:
        return bool(_NATIVE_KEY.search(self.finder.texts[place.line], 0, place.start))

    def _may_be_profile(self, place: Place, name: str) -> bool:
        text = self.finder.texts[place.line]
        is_sentence = len(text) > 2 * _LONGEST_HEADER or re.search("。|;|我[是叫]|[请荐职]人", text)
        is_sure = name in ("email", "phone", "name") or _DETAIL_KEY.search(text)
        in_profile = "profile" in (self.sections[place.line], self.roles[place.line])
        is_open = self.roles[place.line] in ("", "profile")
        return is_open and not is_sentence and bool(is_sure or in_profile or name == "gender")

    def mark_rest(self, openings: Sequence[str]) -> None:
        """A line goes on from the one above, but after a gap it may begin an unheaded section."""
        described = {place.line for opening in openings for place in self.finder.value(opening)}
        entry, role = "", "profile|other|summary"
        for number, line in enumerate(self.lines):
            own = self.roles[number]
            if any(name.startswith("heading") for *_, name in self.fields[number]):
                entry, role = "", _SECTION_ROLES.get(self.sections[number], _ANY_TEXT)
            if own.split("|")[0].rstrip("+") in ENTRIES:
                entry = own.split("|")[0].rstrip("+")
                role = f"{entry}." + f"|{entry}+" * self._is_short(number + 1)
                continue
            if own == "profile":
                # A sidebar's line may have fallen inside a description.
                after = f"{entry}.|{_ANY_TEXT}" if entry else _ANY_TEXT
                entry, role = "", after if self.sections[number] != "profile" else role
            elif entry == "job" and number in described:
                role = "job."
            elif entry and (self._may_be_header(number) or line.after_gap):
                role = f"{entry}.|{_ANY_TEXT}"
            elif line.after_gap and number and "heading" not in self.roles[number - 1 : number + 1]:
                is_same = role == "campus" and self._may_be_header(number)
                role = role if is_same or _ANY_TEXT in role else f"{role}|{_ANY_TEXT}"
            is_english = not re.search("[一-鿿]", line.text)
            is_label = self._is_short(number) and not self.finder.is_dated(number)
            self.roles[number] = own or role + "|heading" * (is_english or is_label)
            if entry and not self._is_short(number + 1):
                role = role.replace(f"|{entry}+", "")

    def mark_abilities(self, label: Label) -> None:
        """The longest first, since a certificate's name may hold a language's."""
        named = [(text, name) for name in ABILITIES for text in label.get(f"{name}s", ())]
        for text, name in sorted(named, key=lambda item: -len(item[0])):
            places = [p for p in self.finder.word(text) if self.is_free(p) and self._listing(p)]
            for place in places[:1] if name == "language" else places:
                self.mark(name, place)
                self.roles[place.line] = self._listing(place)

    def _listing(self, place: Place) -> str:
        """Those of its line's roles in which an ability may stand."""
        return "|".join(r for r in _WITH_ABILITIES if r in self.roles[place.line].split("|"))

    def _is_short(self, number: int) -> bool:
        return number < len(self.lines) and len(self.lines[number].text) < 9

    def _may_be_header(self, number: int) -> bool:
        return self.finder.is_dated(number) and len(self.lines[number].text) < _LONGEST_HEADER


def _entries(label: Label, finder: Finder) -> Iterator[tuple[str, Wanted, str]]:
    def wanted(item: Label, **names: str) -> Wanted:
        found = [(name, finder.value(item[key])) for name, key in names.items() if item[key]]
        dates = finder.period(item["start"], item["end"])
        if not dates and item["start"] and item["end"]:
            # The two dates may stand on two lines.
            halves = finder.period(item["start"], None), finder.period(None, item["end"])
            return [*found, *(("period", half) for half in halves)]
        return [*found, ("period", dates)] if item["start"] or item["end"] else found

    for job in label["experiences"]:
        fields = wanted(job, employer="employer", department="department", title="position")
        yield "job", fields, "work internship"
    for study in label["education"]:
        yield "study", wanted(study, school="school", major="major"), "education"
    for project in label["projects"]:
        yield "project", wanted(project, project="name"), "projects"


def aligned(lines: Sequence[Line], label: Label) -> Labelled | None:
    """None if some entry of the label is not among the lines."""
    aligner = _Aligner(lines)
    finder = aligner.finder
    own = {"".join(folded(word).split()): kind for word, kind in label.get("headings", ())}
    aligner.mark_headings(own | _HEADINGS)
    unmarked = set(_UNMARKED)
    for entry, wanted, section in _entries(label, finder):
        for spared in ("", *_MAY_BE_ELSEWHERE):
            rest = [(name, places) for name, places in wanted if name != spared]
            if not wanted or (rest and aligner.mark_entry(entry, rest, section)):
                unmarked.add(spared)
                break
        else:
            return None
    # The labels give neither a placeholder for a date, nor a degree as it is written.
    optional: list[tuple[str, list[Place], Sequence[str]]]
    optional = [("period", finder.period(None, None), ENTRIES)]
    optional += [("degree", finder.matches(words), ("study",)) for words in _DEGREES.values()]
    optional += [("role", finder.value(role), ("project",)) for role in label.get("roles", ())]
    for name, places, entries in optional:
        for place in places:
            _mark_beside(aligner, name, place, entries)
    aligner.mark_person(label["person"], label["education"])
    aligner.mark_keyed()
    aligner.mark_rest([job["opening"][:5] for job in label["experiences"] if job["opening"]])
    aligner.mark_abilities(label)
    fields = (tuple(sorted(own)) for own in aligner.fields)
    return Labelled(list(map(Marked, lines, aligner.roles, fields)), frozenset(unmarked - {""}))


def _mark_beside(aligner: _Aligner, name: str, place: Place, entries: Sequence[str]) -> None:
    """Marks it in a header, or adds its line to one if it is all that the line holds."""
    roles, number = aligner.roles, place.line
    is_alone = len(aligner.lines[number].text) - (place.end - place.start) < 5
    above, below = (roles[n] if 0 <= n < len(roles) else "" for n in (number - 1, number + 1))
    if is_alone and not roles[number] and below in entries and name == "period":
        roles[number], roles[number + 1] = below, f"{below}+"
    elif is_alone and not roles[number] and above.rstrip("+") in entries:
        roles[number] = above.rstrip("+") + "+"
    if roles[number].split("|")[0].rstrip("+") in entries:
        aligner.mark(name, place)
