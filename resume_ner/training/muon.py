"""Muon (Jordan and others, 2024): the steps of hidden matrices are made orthogonal.

A small network then learns several times as much from an epoch. torch's own works in bfloat16,
which most processors only emulate.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn

_MOMENTUM = 0.95
_WEIGHT_DECAY = 0.05
_NARROWEST = 64
# The published polynomial, which pushes every singular value towards 1.
_ROUNDS, _LINEAR, _CUBIC, _QUINTIC = 5, 3.4445, -4.775, 2.0315
# Makes a step about as large as Adam's, so that one learning rate serves both.
_LIKE_ADAM = 0.2


class Muon(torch.optim.Adam):
    """Embeddings, biases and narrow matrices are left to Adam."""

    def __init__(self, model: nn.Module) -> None:
        parameters = list(model.parameters())
        super().__init__(parameters, fused=parameters[0].is_cpu)
        tables = {id(part.weight) for part in model.modules() if isinstance(part, nn.Embedding)}
        matrices = (p for p in parameters if p.dim() == 2 and id(p) not in tables)
        self._matrices = [matrix for matrix in matrices if min(matrix.shape) >= _NARROWEST]

    @torch.no_grad()
    def step(self, closure: Callable[[], float] | None = None) -> Any:
        rate = self.param_groups[0]["lr"]
        for matrix in self._matrices:
            if matrix.grad is None:
                continue
            state = self.state[matrix]
            if not state:
                state.update(step=torch.zeros(()), momentum=torch.zeros_like(matrix))
            ahead = matrix.grad.lerp(state["momentum"].lerp_(matrix.grad, 1 - _MOMENTUM), _MOMENTUM)
            size = rate * _LIKE_ADAM * max(matrix.shape) ** 0.5
            matrix.mul_(1 - rate * _WEIGHT_DECAY).sub_(orthogonal(ahead), alpha=size)
            matrix.grad = None
        return super().step(closure)


def orthogonal(matrix: Tensor) -> Tensor:
    """Nearly: its singular values end between about 0.7 and 1.2."""
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonal(matrix.T).T
    matrix = matrix / (matrix.square().sum().sqrt() + 1e-7)
    for _ in range(_ROUNDS):
        gram = matrix @ matrix.T
        higher = torch.addmm(gram, gram, gram, beta=_CUBIC, alpha=_QUINTIC)
        matrix = torch.addmm(matrix, higher, matrix, beta=_LINEAR)
    return matrix
