"""The shipped form of APJFNN, which judges each word, job and requirement on its way to a score.

The word LSTM says whose deed a word is. Each job is set against the posting's trade, and each
clause against each requirement. The head alone turns all that into the score. In the shapes
below, b is resumes, p postings, k requirements, t their words, l experiences, c their clauses
and j their words.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from resume_ner.matching.passages import Tenure
from resume_ner.matching.sides import BREAKS, FINER_ROLES, ROLES
from resume_ner.matching.stances import STANCES
from resume_ner.training.matcher.layers import (
    Attention,
    BiLstm,
    Tensors,
    glorot,
    segment_softmax,
    softmax,
    unit,
)

_TITLE, _POSITION = ROLES.index("title"), ROLES.index("position")
# For spelling, skill and meaning: the cosine that two unrelated words may have by chance.
_CHANCE = (0.3, 0.3, 0.4)
_MATCHES = len(_CHANCE)
_VIEWS = _MATCHES + 1
# A year of work counts for half when it lies this many years back.
_HALF_LIFE = 3.0
# In a side's gist, a word of the title or of a position counts as this many others.
_TITLE_WEIGHT, _POSITION_WEIGHT = 30, 4


@dataclass(frozen=True)
class JudgingSettings:
    skill_size: int = 96
    meaning_size: int = 64
    trade_size: int = 48
    cue_size: int = 8
    """The parts of a word's vector. Only the last is learned with the network."""
    input_size: int = 48
    hidden_size: int = 24
    resume_attention: int = 16
    dropout: float = 0.15
    extended: bool = True

    @property
    def word_size(self) -> int:
        return self.skill_size + self.meaning_size + self.trade_size + self.cue_size


def _judge(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.Tanh(), nn.Linear(hidden, outputs))


def _joined(like: Tensor, *parts: Tensor) -> Tensor:
    """The parts side by side, each spread over the leading axes of `like`."""
    zeros = torch.zeros_like(like[..., :1])
    return torch.cat([part + zeros for part in parts], dim=-1)


def _cosines(left: list[Tensor], right: list[Tensor]) -> Tensor:
    """Each row of `left` with each of `right`, in each view. The rows are of unit length."""
    return torch.stack([a @ b.transpose(-1, -2) for a, b in zip(left, right, strict=True)], dim=-1)


def _gists(weights: Tensor, views: list[Tensor], name: str) -> Tensors:
    """What a whole side is about, in each view."""
    return {f"{name}_gist_{n}": unit(weights[:, None] @ view) for n, view in enumerate(views)}


def _mean(values: Tensor, weights: Tensor) -> Tensor:
    """Sides × groups × sizes, from the words' values and sides × groups × words."""
    return weights @ values / (weights.sum(dim=-1, keepdim=True) + 1e-6)


class JudgingApjfnn(nn.Module):
    def __init__(self, settings: JudgingSettings) -> None:
        super().__init__()
        self.settings = settings
        inputs, hidden, width = settings.input_size, settings.hidden_size, settings.resume_attention
        state, tenure = 2 * hidden, len(Tenure()) + 1
        self.words = nn.Linear(settings.word_size + 1, inputs)
        self.roles = nn.Embedding(len(FINER_ROLES), inputs)
        self.breaks = nn.Embedding(len(BREAKS), inputs)
        self.requirement_words = BiLstm(inputs, hidden)
        self.experience_words = BiLstm(inputs, hidden)
        self.requirements = BiLstm(state, hidden)
        self.alpha = Attention(state, width)
        self.beta = Attention(state, width)
        self.stance = nn.Linear(state, len(STANCES))
        self.salience = nn.Linear(state, 1)
        self.role_kinds = nn.Embedding(len(FINER_ROLES), 4)
        self.kinship = _judge(4 * _VIEWS + _MATCHES + len(STANCES) + 7, hidden, 2)
        self.gamma = Attention(state, width, queries=state)
        self.likeness = nn.Linear(_MATCHES + _VIEWS + 4 + tenure + 4, width)
        self.shown = _judge(1 + len(STANCES) * _MATCHES + 2 + 4, hidden, 1)
        self.demand = nn.Linear(state, 4)
        self.gathered = nn.Linear(state + settings.cue_size, 8)
        self.level = nn.Linear(state, 4)
        self.experiences = BiLstm(8 + 8 + 6 + 2 * tenure + _MATCHES + len(STANCES) + 1, hidden)
        self.delta = Attention(state, width, queries=state)
        summary = 1 + len(STANCES) * _MATCHES + 6 + 5 * _VIEWS + 4
        self.comparison = nn.Linear(3 * state + summary, 2 * hidden)
        self.output = nn.Linear(2 * hidden, 1)
        self.dropout = nn.Dropout(settings.dropout)
        glorot(self)
        for layer in (self.alpha.vector, self.beta.vector, self.salience):
            nn.init.zeros_(layer.weight)

    def keep_judgements(self) -> None:
        """For learning from outcomes alone, which say nothing of what is evidence."""
        scoring = [self.requirements, self.beta, self.gathered, self.experiences, self.delta]
        self.requires_grad_(False)
        for layer in (*scoring, self.comparison, self.output):
            layer.requires_grad_(True)

    def _states(self, lstm: BiLstm, side: Tensors) -> Tensor:
        # A view is about one long, so its numbers are small beside those of a role.
        words = self.words(torch.cat([4 * side["vectors"], side["priors"][..., None]], dim=-1))
        # With whole words left out, no single cue is relied on.
        words = words * nn.functional.dropout(torch.ones_like(words[..., :1]), 0.08, self.training)
        inputs = self.dropout(words) + self.roles(side["roles"]) + self.breaks(side["breaks"])
        return lstm.over_words(inputs, side)

    def _views(self, side: Tensors) -> list[Tensor]:
        """Spelling, skill, meaning and trade."""
        s = self.settings
        sizes = [s.skill_size, s.meaning_size, s.trade_size, s.cue_size]
        return [side["spellings"], *torch.split(side["vectors"].detach(), sizes, dim=-1)[:-1]]

    def posting(self, side: Tensors) -> Tensors:
        members, views = side["members"], self._views(side)
        states = self._states(self.requirement_words, side)
        logits = self.alpha(self.alpha.key(states)) + 1.5 * side["priors"]
        alpha = segment_softmax(logits[:, None], members) * members
        summaries = alpha @ states
        present = members.sum(dim=-1) > 0
        context = self.requirements(summaries, present.sum(dim=-1))
        masses = (members * logits.exp()[:, None]).sum(dim=-1)
        beta = softmax(self.beta(self.beta.key(context)) + 0.5 * (masses + 1e-8).log(), present)
        whole = (beta[:, None] @ context)[:, 0]
        title = (side["roles"] == _TITLE) * side["priors"].exp()
        pooling = torch.cat([title[:, None], beta[:, None] @ alpha, alpha], dim=1)
        encoded = {
            "alpha": alpha,
            "beta": beta,
            "has_title": (title.sum(dim=-1, keepdim=True) > 0).float(),
            "gamma_queries": self.gamma.query(self.dropout(summaries)),
            "demands": self.demand(summaries).tanh(),
            "posting_state": whole,
            "asked_level": _mean(self.level(states), (title > 0).float()[:, None]).tanh(),
        }
        weights = members.sum(dim=1) * side["priors"].exp()
        encoded |= _gists(weights + (_TITLE_WEIGHT - 1) * title, views, "asked")
        # The title, the whole posting, and then each requirement.
        encoded |= {f"asked_{n}": unit(pooling @ view) for n, view in enumerate(views)}
        return encoded | {f"asked_words_{n}": unit(views[n]) for n in range(_MATCHES)}

    def resume(self, side: Tensors) -> Tensors:
        members, clauses, views = side["members"], side["clauses"], self._views(side)
        states = self._states(self.experience_words, side)
        stance_logits = self.stance(states).float()
        stances = stance_logits.softmax(dim=-1) * members.sum(dim=1)[..., None]
        done = stances[..., 0]
        weights = (side["priors"] + self.salience(states)[..., 0]).exp()
        is_position = (side["roles"] == _POSITION).float()
        told = (weights * done)[:, None]
        positions = members * (is_position * side["priors"].exp())[:, None]
        pooling = torch.cat([positions, members * told], dim=1)
        sizes = members.sum(dim=-1, keepdim=True)
        by_experience = members / sizes.clamp(min=1)
        by_clause = clauses / clauses.sum(dim=-1, keepdim=True).clamp(min=1)
        kinds, cues = (
            self.role_kinds(side["roles"]),
            side["vectors"][..., -self.settings.cue_size :],
        )
        years, since = side["tenures"][..., 2:3], side["tenures"][..., 3:4]
        lately = 0.5 ** (since / _HALF_LIFE) * (1 - 0.5 ** (years / _HALF_LIFE))
        flags, internship = side["tenures"][..., :2], side["tenures"][..., 4:]
        has_position = (positions.sum(dim=-1, keepdim=True) > 0).float()
        encoded = {
            "word_states": self.gathered(torch.cat([states, 4 * cues], dim=-1)),
            "stance_logits": stance_logits,
            "word_stances": stances,
            "word_weights": weights,
            "experience_members": members,
            "clause_members": clauses,
            "clause_homes": by_clause @ members.transpose(1, 2),
            "clause_kinds": by_clause @ kinds,
            "clause_credits": by_clause @ done[..., None],
            "gamma_keys": self.gamma.key(self.dropout(by_clause @ states)),
            "experience_stances": by_experience @ stances,
            "experience_kinds": torch.cat(
                [by_experience @ kinds, has_position, sizes.log1p() / 4], -1
            ),
            "held": torch.cat(
                [flags, years.log1p(), since.log1p(), internship, 2 * lately], dim=-1
            ),
        }
        encoded["levels"] = _mean(self.level(states), members * is_position[:, None]).tanh()
        own = (side["priors"].exp() * done).detach()
        encoded |= _gists(own * (1 + (_POSITION_WEIGHT - 1) * is_position), views, "told")
        # Each experience's position, and then each one's whole text.
        encoded |= {f"told_{n}": unit(pooling @ view) for n, view in enumerate(views)}
        encoded |= {f"clauses_{n}": unit((clauses * told) @ view) for n, view in enumerate(views)}
        return encoded | {f"told_words_{n}": unit(views[n]) for n in range(_MATCHES)}

    def _covers(self, job: Tensors, person: Tensors) -> tuple[Tensor, Tensor, Tensor]:
        """How much of each requirement is in each clause as a deed, and in the whole resume in
        each stance; and how like the requirement each word is."""
        stances, alpha = person["word_stances"], job["alpha"]
        deeds = person["clause_members"].transpose(-1, -2) * stances[..., :1]  # b 1 j c
        columns = torch.cat([stances, deeds], dim=-1)
        covers, likeness = [], []
        for n, chance in enumerate(_CHANCE):
            cosines = job[f"asked_words_{n}"] @ person[f"told_words_{n}"].transpose(-1, -2)
            matches = (cosines - chance).relu().square()  # b p t j
            covers.append(alpha @ (matches @ columns * (1.5 / (1 - chance) ** 2)).tanh())
            likeness.append(matches)
        found = torch.stack(covers, dim=-1)  # b p k stances+c matches
        whole = found[..., : len(STANCES), :].flatten(-2)
        return found[..., len(STANCES) :, :], whole, alpha.detach() @ (likeness[0] + likeness[1])

    def _kinship(self, job: Tensors, person: Tensors, covers: Tensor) -> tuple[Tensor, Tensor]:
        """The logits that an experience is at least near the posting's trade, and that it is of
        it; and the cosines of its position and its text with the title and the posting."""
        asked = [job[f"asked_{n}"][..., :2, :] for n in range(_VIEWS)]
        cosines = _cosines([person[f"told_{n}"] for n in range(_VIEWS)], asked).flatten(-2)
        count = person["experience_members"].shape[-2]
        parts = [2 * cosines[..., :count, :], 2 * cosines[..., count:, :], 4 * covers]
        parts += [
            person["experience_stances"],
            person["experience_kinds"],
            job["has_title"][..., None],
        ]
        return self.kinship(_joined(covers, *parts)), torch.cat(parts[:2], dim=-1)

    def pair(self, posting: Tensors, resume: Tensors) -> Tensors:
        """`logits` is resumes × postings, and the other results have further axes after those."""
        job = posting
        person = {name: tensor[:, None] for name, tensor in resume.items()}
        beta, homes, held = job["beta"][..., None, :], person["clause_homes"], person["held"]
        members, clauses = person["experience_members"], person["clause_members"]
        is_experience = members.sum(dim=-1, keepdim=True) > 0  # b 1 l 1
        covers, whole_covers, word_likeness = self._covers(job, person)

        # Each experience against the trade.
        by_experience = (homes.transpose(-1, -2)[:, :, None] @ covers).tanh()  # b p k l matches
        experience_covers = (job["beta"][..., None, None] * by_experience).sum(dim=2)
        kinship, nearness = self._kinship(job, person, experience_covers)  # b p l 2
        kin = kinship.sigmoid() * is_experience
        best_kin = kin.amax(dim=-2, keepdim=True)

        # Gamma: each clause against each requirement.
        asked = [job[f"asked_{n}"][..., 2:, :] for n in range(_VIEWS)]
        cosines = _cosines(asked, [person[f"clauses_{n}"] for n in range(_VIEWS)])
        cosines = cosines * person["clause_credits"][:, :, None]  # b p k c views
        place = _joined(homes @ kin, homes @ kin, best_kin, homes @ held, person["clause_kinds"])
        likeness = self.likeness(_joined(covers, 3 * covers, 3 * cosines, place[:, :, None]))
        projected = likeness + job["gamma_queries"][..., None, :] + person["gamma_keys"][:, :, None]
        is_clause = clauses.sum(dim=-1)[:, :, None] > 0
        answers = (2 * self.gamma(projected)).masked_fill(~is_clause, -20.0)  # b p k c
        best = answers.amax(dim=-1, keepdim=True)
        seen = _joined(best, best / 2, 3 * whole_covers, best_kin, job["demands"])
        shown = (best + self.shown(seen))[..., 0]  # b p k

        word_logits = answers.clamp(-12, 12) @ clauses + (word_likeness + 0.01).log()
        word_logits = word_logits + person["word_weights"][:, :, None].log()
        gamma = segment_softmax(word_logits.flatten(1, 2), resume["experience_members"])
        gamma = gamma.view_as(word_logits)  # b p k j
        gathered = (beta @ gamma * members) @ person["word_states"]  # b p l 8

        # Delta: the career in its order.
        answered = (beta @ (answers.sigmoid() @ homes).tanh()).transpose(-1, -2)
        parts = [
            gathered,
            person["levels"],
            job["asked_level"],
            kin,
            kinship / 4,
            best_kin,
            held,
            held * kin[..., 1:],
            4 * experience_covers,
        ]
        steps = _joined(kin, *parts, person["experience_stances"], 3 * answered)
        present = is_experience[..., 0].expand_as(steps[..., 0])
        context = self.experiences(steps.flatten(0, 1), present.sum(dim=-1).flatten())
        context = context.reshape(*present.shape, context.shape[-1])
        query = self.delta.query(job["posting_state"])[:, :, None]
        delta = softmax(self.delta(query + self.delta.key(context)), present)
        career = (delta[..., None] * context).sum(dim=2)

        met = (beta @ torch.cat([shown.sigmoid()[..., None], whole_covers], dim=-1))[..., 0, :]
        lately = held[..., -1:]
        practice = (kin * lately).sum(dim=-2)
        share = practice / (lately.sum(dim=-2) + 0.05)
        summary = torch.cat([3 * met, best_kin[..., 0, :], practice, share], dim=-1)
        closeness = _cosines(
            [job[f"asked_gist_{n}"] for n in range(_VIEWS)],
            [person[f"told_gist_{n}"] for n in range(_VIEWS)],
        )[..., 0, 0, :]  # b p views
        near, level = (delta[..., None] * nearness).sum(dim=2), job["asked_level"][..., 0, :]
        summary = _joined(summary, summary, near, 4 * closeness, level)
        logits = self.head(job["posting_state"], career, summary)
        judged = {"shown": shown, "answers": answers, "kinship": kinship, "closeness": closeness}
        judged["stances"] = person["stance_logits"]
        return {"logits": logits, "gamma": gamma, "delta": delta, **judged}

    def head(self, job: Tensor, person: Tensor, summary: Tensor) -> Tensor:
        """The paper's, given also how much was shown and how much of the career is in the trade."""
        job = self.dropout(job)
        compared = self.comparison(_joined(person, job, person, job - person, summary))
        logits: Tensor = 2 * self.output(compared.tanh())[..., 0].float()
        return logits
