"""Which part of public life a post belongs to."""

import re
from collections.abc import Sequence

from resume_ner.careers.ranks.levels import Level
from resume_ner.careers.ranks.tables import Tables, by_ending
from resume_ner.knowledge.lexicon import any_of

# A body of one of these is what its ending says, whoever runs it: 省委党校, 化工部第六设计院.
_INSTITUTIONS = ("enterprise", "finance", "education", "research", "other")
# Within a firm or a school, only these are bodies of their own.
_APART = re.compile("(?:公司|银行|医院|中学|小学|第.+研究[院所])$")
_SECOND_NAME = re.compile("（[^）]*）?$|[）”]$")


class Sectors:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._word = re.compile(any_of(tables.sector_words))
        self._central, self._services = tables.words("party_openings"), tables.words("services")

    def of_post(
        self, full_name: str | None, names: Sequence[str], title: str, level: Level, is_study: bool
    ) -> str | None:
        """`names` are the organisation's own, which may be empty, and then its units'."""
        if listed := self._tables.sectors.get(full_name or ""):
            sector: str | None = listed
        else:
            sector = self._of_name(names[0])
        for unit in names[1:]:
            sector = self._within(sector, unit, bool(names[0]))
        if is_study:
            return sector if sector in ("research", "military") else "education"
        if level.kind == "village" and sector not in _INSTITUTIONS:
            return "other"
        return sector or self._by_title(names[0], title, level)

    def _of_name(self, name: str) -> str | None:
        endings = self._tables.sectors
        ending = by_ending(name, endings) or by_ending(_SECOND_NAME.sub("", name), endings)
        if ending in _INSTITUTIONS and ending != "enterprise":
            return ending
        words = [self._tables.sector_words[word] for word in self._word.findall(name)]
        if ending == "enterprise":
            return "finance" if "finance" in words else ending
        # 保险 and 证券 also name the offices that oversee them.
        words = [word for word in words if word != "finance" or not ending]
        if ending == "government" and not words and name.startswith(self._central):
            return "party"
        return words[0] if words else ending or None

    def _within(self, outer: str | None, unit: str, is_named: bool) -> str | None:
        inner = self._of_name(unit)
        if outer in ("military", "finance"):
            return outer
        if inner == "league":
            return inner
        if outer is None:
            # Any firm has a 部 or a 处, and any body a party committee.
            is_common = inner == "government" or (inner == "party" and is_named)
            return None if is_common else inner
        if outer in _INSTITUTIONS:
            return inner if inner and _APART.search(unit) else outer
        return inner if inner in _INSTITUTIONS else outer

    def _by_title(self, name: str, title: str, level: Level) -> str | None:
        sector = by_ending(title, self._tables.sector_titles)
        if not name:
            return sector or ("government" if level.kind in ("town", "zone") and title else None)
        if name.endswith(self._services) and sector in ("", "party", "government"):
            return "other"
        # Offices and schools say what they are in their names. Firms need not: 华为, 宝钢.
        return "enterprise" if sector in ("", "party", "research") else sector
