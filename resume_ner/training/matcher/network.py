"""APJFNN (Qin et al., SIGIR 2018), and the extension of it that learns from few pairs.

A posting and a resume are each encoded once; `pair` sets resumes against postings. Posting
tensors there are 1 × postings, for all against all, or resumes × 1, for one against one.
"""

import math
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from resume_ner.matching.sides import ROLES
from resume_ner.training.matcher.judging import JudgingApjfnn, JudgingSettings
from resume_ner.training.matcher.layers import (
    Attention,
    BiLstm,
    Tensors,
    glorot,
    segment_softmax,
    softmax,
    unit,
)


@dataclass(frozen=True)
class MatcherSettings:
    word_size: int = 128
    hidden_size: int = 48
    """Of each direction."""
    posting_attention: int = 32
    resume_attention: int = 4
    dropout: float = 0.2
    extended: bool = True

    @property
    def cue_size(self) -> int:
        """How many of the numbers in a word's vector are tuned: here all."""
        return self.word_size


class Apjfnn(nn.Module):
    """The paper's network. The methods that end in `_bias` are where the extension enters."""

    def __init__(self, settings: MatcherSettings, head_parts: int = 3) -> None:
        super().__init__()
        self.settings = settings
        hidden, state = settings.hidden_size, 2 * settings.hidden_size
        self.requirement_words = BiLstm(settings.word_size, hidden)
        self.experience_words = BiLstm(settings.word_size, hidden)
        self.requirements = BiLstm(state, hidden)
        self.experiences = BiLstm(state, hidden)
        self.alpha = Attention(state, settings.posting_attention)
        self.beta = Attention(state, settings.posting_attention)
        self.gamma = Attention(state, settings.resume_attention, queries=state)
        self.delta = Attention(state, settings.resume_attention, queries=state)
        self.comparison = nn.Linear(head_parts * state, hidden)
        self.output = nn.Linear(hidden, 1)
        self.dropout = nn.Dropout(settings.dropout)
        glorot(self)

    def posting(self, side: Tensors) -> Tensors:
        members = side["members"]
        states = self.requirement_words.over_words(self.dropout(side["vectors"]), side)
        logits = self.alpha(self.alpha.key(states)) + self.word_bias(side)
        alpha = segment_softmax(logits[:, None], members) * members
        summaries = alpha @ states
        present = members.sum(dim=-1) > 0
        context = self.requirements(summaries, present.sum(dim=-1))
        logits = self.beta(self.beta.key(context)) + self.segment_bias(logits, members, 0)
        beta = softmax(logits, present)
        whole = (beta[:, None] @ context)[:, 0]
        return {
            "alpha": alpha,
            "beta": beta,
            "requirement_shares": present / present.sum(dim=-1, keepdim=True),
            "gamma_queries": self.gamma.query(summaries),
            "posting_state": whole,
        }

    def resume(self, side: Tensors) -> Tensors:
        states = self.experience_words.over_words(self.dropout(side["vectors"]), side)
        return {
            "word_states": states,
            "gamma_keys": self.gamma.key(states),
            "experience_members": side["members"],
        }

    def pair(self, posting: Tensors, resume: Tensors) -> Tensors:
        """`logits` is resumes × postings; `gamma` has requirements × words more, and `delta`
        experiences. `resume` also holds the `word_keys` of these postings."""
        members = resume["experience_members"]
        projected = posting["gamma_queries"][..., None, :] + resume["gamma_keys"][:, None, None]
        likeness = self.likeness(posting, resume)
        logits = self.gamma(projected) + self.gamma_bias(resume, likeness)
        gamma = segment_softmax(logits.flatten(1, 2), members).view_as(logits)
        # The mean over requirements is taken of the weights, which spares a tensor of states.
        mean_gamma = (posting["requirement_shares"][..., None] * gamma).sum(dim=2)
        weights = mean_gamma[:, :, None] * members[:, None]
        summaries = weights.flatten(1, 2) @ resume["word_states"]

        present = (members.sum(dim=-1) > 0)[:, None].expand_as(weights[..., 0])
        sequences = summaries.reshape(-1, members.shape[1], summaries.shape[-1])
        context = self.experiences(sequences, present.sum(dim=-1).flatten())
        context = context.reshape(*present.shape, context.shape[-1])
        query = self.delta.query(posting["posting_state"])[:, :, None]
        logits = self.delta(query + self.delta.key(context))
        logits = logits + self.delta_bias(posting, resume, likeness, gamma)
        delta = softmax(logits, present)
        whole = (delta[..., None] * context).sum(dim=2)

        parts = self.compared(posting["posting_state"].expand_as(whole), whole, resume)
        logits = self.output(self.comparison(torch.cat(parts, dim=-1)).tanh())[..., 0].float()
        logits = logits + self.score_bias(posting, resume, likeness, gamma, delta @ members)
        return {"logits": logits, "gamma": gamma, "delta": delta}

    def compared(self, job: Tensor, person: Tensor, resume: Tensors) -> list[Tensor]:
        return [job, person, job - person]

    def word_bias(self, side: Tensors) -> Tensor | float:
        return 0.0

    def segment_bias(self, logits: Tensor, members: Tensor, side: int) -> Tensor | float:
        return 0.0

    def likeness(self, posting: Tensors, resume: Tensors) -> Tensors:
        return {}

    def gamma_bias(self, resume: Tensors, likeness: Tensors) -> Tensor | float:
        return 0.0

    def delta_bias(
        self, posting: Tensors, resume: Tensors, likeness: Tensors, gamma: Tensor
    ) -> Tensor | float:
        return 0.0

    def score_bias(
        self, posting: Tensors, resume: Tensors, likeness: Tensors, gamma: Tensor, delta: Tensor
    ) -> Tensor | float:
        return 0.0


# A title or a position says in a word what a paragraph says in thirty.
_FIRST_ROLE_WEIGHTS = {"title": 6.0, "position": 9.0, "body": 0.7, "other": 0.7}
# Adam moves every weight by about the learning rate a step, too little for these few scalars.
_SCALAR_PACE = 3.0


class ExtendedApjfnn(Apjfnn):
    """APJFNN that starts as an idf-weighted cosine with word overlap, and learns from there.

    Each attention adds its logits to a prior, and also weighs the word vectors themselves. What
    it gathers from those is compared directly, beside the paper's head.
    """

    def __init__(self, settings: MatcherSettings, head_parts: int = 4) -> None:
        super().__init__(settings, head_parts)
        self.salience = Attention(2 * settings.hidden_size, settings.posting_attention)
        for layer in (self.alpha, self.beta, self.gamma, self.delta, self.salience):
            nn.init.zeros_(layer.vector.weight)
        nn.init.zeros_(self.output.weight)

        def scalars(*values: float) -> nn.Parameter:
            return nn.Parameter(torch.tensor(values) / _SCALAR_PACE)

        self.role_priors = scalars(*(math.log(_FIRST_ROLE_WEIGHTS.get(r, 1)) for r in ROLES))
        self.mass_powers = scalars(1.0, 1.0)
        self.gamma_weights = scalars(2.5, 0.5)
        self.delta_weight = scalars(2.5)
        self.score_weights = scalars(10.0, 3.0, 5.0, -4.0)

    def posting(self, side: Tensors) -> Tensors:
        encoded = super().posting(side)
        alpha, beta = encoded["alpha"], encoded["beta"]
        gathered = alpha @ side["vectors"]
        keys = side["keys"]
        every_key = torch.arange(keys.max() + 1, device=keys.device)  # type: ignore[call-overload]
        bags = alpha @ (keys[..., None] == every_key).float()
        bag = (beta[..., None] * bags).sum(dim=1)
        return {
            **encoded,
            "requirement_shares": beta,
            "requirement_vectors": unit(gathered),
            "posting_vector": unit((beta[..., None] * gathered).sum(dim=1)),
            "requirement_bags": (bags > 0).float(),
            "posting_bag": unit(bag),
        }

    def resume(self, side: Tensors) -> Tensors:
        encoded = super().resume(side)
        salience = self.salience(self.salience.key(encoded["word_states"])) + self.word_bias(side)
        members = side["members"]
        masses = self.segment_bias(salience, members, 1)
        shares = softmax(masses, members.sum(dim=-1) > 0)[:, None] @ members
        shares = shares * segment_softmax(salience[:, None], members)
        return {
            **encoded,
            "word_vectors": side["vectors"],
            "salience": salience,
            "experience_masses": masses,
            "resume_vector": unit(shares @ side["vectors"]),
            "resume_bag": unit(shares),
        }

    def compared(self, job: Tensor, person: Tensor, resume: Tensors) -> list[Tensor]:
        return [job, person, job - person, job * person]

    def word_bias(self, side: Tensors) -> Tensor:
        return side["priors"] + _SCALAR_PACE * self.role_priors[side["roles"]]

    def segment_bias(self, logits: Tensor, members: Tensor, side: int) -> Tensor:
        """A segment starts with the weight of its words together."""
        masses = (members * logits.exp()[:, None]).sum(dim=-1)
        return _SCALAR_PACE * self.mass_powers[side] * (masses + 1e-8).log()

    def likeness(self, posting: Tensors, resume: Tensors) -> Tensors:
        """For each requirement and resume word: how near they lie, and if the word is in it."""
        requirements, keys = posting["requirement_vectors"], resume["word_keys"]
        near = requirements.flatten(1, 2) @ resume["word_vectors"].transpose(1, 2)
        shared = posting["requirement_bags"][0][:, :, keys].permute(2, 0, 1, 3)
        overlap = posting["posting_bag"][0][:, keys].transpose(0, 1)
        return {"near": near.float().view_as(shared), "shared": shared, "overlap": overlap}

    def gamma_bias(self, resume: Tensors, likeness: Tensors) -> Tensor:
        near, shared = _SCALAR_PACE * self.gamma_weights
        salience = resume["salience"][:, None, None]
        bias: Tensor = salience + near * likeness["near"] + shared * likeness["shared"]
        return bias

    def delta_bias(
        self, posting: Tensors, resume: Tensors, likeness: Tensors, gamma: Tensor
    ) -> Tensor:
        """An experience gains by how near the words that gamma chose in it lie."""
        near = (posting["beta"][..., None] * gamma * likeness["near"]).sum(dim=2)
        nearness = near @ resume["experience_members"].transpose(1, 2)
        return resume["experience_masses"][:, None] + _SCALAR_PACE * self.delta_weight * nearness

    def score_bias(
        self, posting: Tensors, resume: Tensors, likeness: Tensors, gamma: Tensor, delta: Tensor
    ) -> Tensor:
        weights = posting["beta"][..., None] * gamma * delta[:, :, None]
        nearness = (weights * likeness["near"]).sum(dim=(2, 3))
        # Attention finds a few fitting words in any resume. These two read it as a whole, which
        # tells a career from a mention.
        cosine = (resume["resume_vector"] * posting["posting_vector"]).sum(dim=-1)
        overlap = (resume["resume_bag"] * likeness["overlap"]).sum(dim=-1)
        a, b, c, offset = _SCALAR_PACE * self.score_weights
        bias: Tensor = a * cosine + b * nearness + c * overlap.log1p() + offset
        return bias


class Bpjfnn(nn.Module):
    """The paper's baseline: each side is one long sentence, and its states are averaged."""

    def __init__(self, settings: MatcherSettings) -> None:
        super().__init__()
        self.settings = settings
        self.requirement_words = BiLstm(settings.word_size, settings.hidden_size)
        self.experience_words = BiLstm(settings.word_size, settings.hidden_size)
        self.comparison = nn.Linear(6 * settings.hidden_size, settings.hidden_size)
        self.output = nn.Linear(settings.hidden_size, 1)
        self.dropout = nn.Dropout(settings.dropout)
        glorot(self)

    def _mean(self, lstm: BiLstm, side: Tensors) -> Tensor:
        is_word = side["members"].sum(dim=1)
        lengths = is_word.sum(dim=1)
        states = lstm(self.dropout(side["vectors"]), lengths.long())
        mean: Tensor = (is_word[..., None] * states).sum(dim=1) / lengths[:, None]
        return mean

    def posting(self, side: Tensors) -> Tensors:
        return {"posting_state": self._mean(self.requirement_words, side)}

    def resume(self, side: Tensors) -> Tensors:
        return {"resume_state": self._mean(self.experience_words, side)}

    def pair(self, posting: Tensors, resume: Tensors) -> Tensors:
        job, person = posting["posting_state"], resume["resume_state"][:, None]
        compared = self.comparison(torch.cat([job, person, job - person], dim=-1)).tanh()
        return {"logits": self.output(compared)[..., 0].float()}


Exported = Apjfnn | JudgingApjfnn
"""A network that a model folder can hold."""
Network = Exported | Bpjfnn


def new_network(settings: MatcherSettings | JudgingSettings) -> Exported:
    if isinstance(settings, JudgingSettings):
        return JudgingApjfnn(settings)
    return (ExtendedApjfnn if settings.extended else Apjfnn)(settings)
