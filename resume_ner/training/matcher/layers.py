"""What the matching networks are made of. Padding never reaches a result."""

import torch
from torch import Tensor, nn

Tensors = dict[str, Tensor]
_SHORT = 16


class BiLstm(nn.Module):
    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        # One LSTM a direction: packing, which a bidirectional one needs, is far slower on a CPU.
        self.rightward = nn.LSTM(inputs, hidden, batch_first=True)
        self.leftward = nn.LSTM(inputs, hidden, batch_first=True)

    def forward(self, values: Tensor, lengths: Tensor) -> Tensor:
        """From sequences × steps × inputs to the states of both directions."""
        count, steps = values.shape[:2]
        step = torch.arange(steps, device=values.device)
        mirrored = torch.where(step < lengths[:, None], lengths[:, None] - 1 - step, step)
        rows = mirrored + steps * torch.arange(count, device=values.device)[:, None]
        leftward = self.leftward(take(values, rows))[0]
        return torch.cat([self.rightward(values)[0], take(leftward, rows)], dim=-1)

    def over_words(self, vectors: Tensor, side: Tensors) -> Tensor:
        """The states of a side's words, with each segment read by itself."""
        spread, lengths = side["spread"], side["lengths"]
        if not self.training:
            return take(self(take(vectors, spread), lengths), side["collect"])
        # Most of a batch would be padding, so segments of about one length are read together.
        classes = (lengths / _SHORT).clamp(min=1).log2().ceil()
        places, states, done = torch.zeros_like(spread), [], 0
        for size in classes.unique():  # type: ignore[no-untyped-call]
            rows = (classes == size).nonzero()[:, 0]
            own = spread[rows, : int(lengths[rows].max())]
            states.append(self(take(vectors, own), lengths[rows]).flatten(0, 1))
            numbers = torch.arange(done, done := done + own.numel(), device=own.device)
            places[rows, : own.shape[1]] = numbers.view_as(own)
        return take(torch.cat(states), places.flatten()[side["collect"]])


def take(values: Tensor, places: Tensor) -> Tensor:
    """The vectors at `places`, which count through the first two axes."""
    return nn.functional.embedding(places, values.reshape(-1, values.shape[-1]))


class Attention(nn.Module):
    """v · tanh(W x + b), or with a `query` v · tanh(W query + U x)."""

    def __init__(self, inputs: int, size: int, queries: int = 0) -> None:
        super().__init__()
        self.key = nn.Linear(inputs, size, bias=not queries)
        self.query = nn.Linear(queries, size, bias=False) if queries else nn.Identity()
        self.vector = nn.Linear(size, 1, bias=False)

    def forward(self, projected: Tensor) -> Tensor:
        """The logits of what `key` and `query` gave, summed. A side projects its part once."""
        logits: Tensor = self.vector(projected.tanh())[..., 0]
        return logits.float()


def softmax(logits: Tensor, mask: Tensor) -> Tensor:
    return logits.masked_fill(~mask, -1e30).softmax(dim=-1)


def segment_softmax(logits: Tensor, members: Tensor) -> Tensor:
    """A softmax within each segment. Sides × rows × words, by sides × segments × words."""
    # Half precision has too little range for the weights before they are divided.
    with torch.autocast(logits.device.type, enabled=False):
        logits = logits.masked_fill(members.sum(dim=1, keepdim=True) == 0, -1e30)
        weights = (logits - logits.amax(dim=-1, keepdim=True).detach()).exp()
        totals = weights @ members.transpose(1, 2) @ members
        return weights / totals.clamp(min=1e-20)


def unit(vectors: Tensor) -> Tensor:
    return vectors * (vectors.float().square().sum(dim=-1, keepdim=True) + 1e-8).rsqrt()


def glorot(network: nn.Module) -> None:
    for parameter in network.parameters():
        if parameter.dim() > 1:
            nn.init.xavier_uniform_(parameter)
