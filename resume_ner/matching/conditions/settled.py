"""Requirements that a condition settles cite the condition, and not a clause with like words."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from resume_ner.matching.conditions.asked import ConditionKind, conditions_of
from resume_ner.matching.conditions.checked import Condition
from resume_ner.matching.conditions.clauses import Sentence
from resume_ner.matching.conditions.names import cue
from resume_ner.matching.conditions.years import names_a_field
from resume_ner.matching.explanation import Evidence, Explanation, PartFit, RequirementFit

_FURTHER = re.compile(f"(?={cue('cues', 'further').pattern})")


@lru_cache(maxsize=1_000)
def _stating(kind: ConditionKind, clause: str) -> list[str]:
    """Of a clause that joins demands, such as 本科且熟悉报表, those that set the condition."""
    demands = [demand.lstrip("且、") for demand in _FURTHER.split(clause)]
    own = [d for d in demands if any(ask.kind == kind for ask in conditions_of([Sentence(d)]))]
    return own or [clause]


def _cited(condition: Condition) -> Evidence:
    text = f"{condition.found} years" if condition.kind == "years" else str(condition.found)
    section = condition.section or ""
    return Evidence(text, section, (), (), section, condition=condition.kind)


def _settled(part: PartFit, conditions: Sequence[Condition], post: Evidence | None) -> PartFit:
    own = [
        condition
        for condition in conditions
        if any(part.text in s or s in part.text for s in _stating(condition.kind, condition.text))
    ]
    if not own:
        return part
    if any(condition.met is False for condition in own):
        return replace(part, evidence=None)
    # Years of any work do not show years of this work, which is for the model to find.
    met = [c for c in own if c.met and not (c.kind == "years" and names_a_field(c.text))]
    if met:
        return replace(part, evidence=_cited(met[0]))
    if post and not part.evidence and any(c.kind == "years" and c.met for c in own):
        return replace(part, evidence=post)
    # Work can show a field or a language, but no degree, major or certificate.
    is_open = any(condition.kind in ("years", "language") for condition in own)
    return part if is_open else replace(part, evidence=None)


def _requirement(
    fit: RequirementFit, conditions: Sequence[Condition], post: Evidence | None
) -> RequirementFit:
    """`post` is what shows the title. It shows years in a field too, if it names that field."""
    # 会计工作 is one word.
    fields = (word.removesuffix("工作") for word in fit.key_words)
    post = post if post and any(field and field in post.text for field in fields) else None
    own = [c for c in conditions if c.text in fit.text or fit.text in c.text]
    parts = tuple(_settled(part, own, post) for part in fit.parts)
    if parts == fit.parts:
        return fit
    shown = [part for part in parts if part.evidence]
    if fit.evidence and any(part.evidence == fit.evidence for part in shown):
        return replace(fit, parts=parts)
    is_shown = 2 * len(shown) > len(parts) and not any(c.met is False and c.required for c in own)
    whole = max(shown, key=lambda part: part.weight).evidence if is_shown else None
    return replace(fit, evidence=whole, parts=parts)


def settle(why: Explanation, conditions: Sequence[Condition]) -> Explanation:
    asked = why.requirements
    post = next((r.evidence for r in asked if r.kind == "title"), None)
    settled = (r if r.kind == "title" else _requirement(r, conditions, post) for r in asked)
    return replace(why, requirements=tuple(settled))
