"""The BiLSTM tagger with its network and Viterbi in torch, on whichever device it is given."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from resume_ner.runtime.model_folder import ModelFolder
from resume_ner.tagging.chain import RECENTRE_STEPS, Floats, step_groups
from resume_ner.tagging.lines import SPACE, Ints, Lines
from resume_ner.tagging.scheme import Mask
from resume_ner.tagging.tagger import Tagger, reads_simplified
from resume_ner.tagging.windows import windows
from resume_ner.training.tagger.initial import load_network

# Each step is a kernel launch, so batches are far larger than would suit a processor's cache.
_BATCH_CHARACTERS = 65_536
_GROUP_LINES = 16_384


class DeviceTagger(Tagger):
    def __init__(self, folder: ModelFolder, device: torch.device) -> None:
        # Building a network seeds torch, which is not a loader's business.
        with torch.random.fork_rng(devices=[device] if device.type == "cuda" else []):
            scorer = load_network(folder)
        transitions, constrained = folder.tensor("transitions"), folder.kind != "bilstm"
        super().__init__(scorer.scheme, scorer, transitions, constrained, reads_simplified(folder))
        self._device = device
        self._features = scorer.features
        self._network = scorer.network.to(device)

    def _sent(self, array: NDArray[Any]) -> Tensor:
        return torch.tensor(array, device=self._device)

    @torch.inference_mode()
    def _decode(self, lines: Lines) -> tuple[Floats, Ints]:
        features = {name: self._sent(rows) for name, rows in self._features(lines).items()}
        emissions = torch.zeros(len(lines.codes), len(self._scheme.tags), device=self._device)
        for batch in _padded_batches(lines):
            places, mask, kept = (self._sent(array) for array in batch)
            inputs = {name: rows[places] for name, rows in features.items()}
            emissions[places[kept]] = self._network({**inputs, "mask": mask})[kept]
        spaces, edges = self._sent(lines.codes == SPACE), self._sent(self._scheme.span_edges)
        emissions.masked_fill_(spaces[:, None] & edges, -torch.inf)
        tags = device_viterbi(emissions, self._sent(self._transitions), lines.starts, lines.lengths)
        return emissions.numpy(force=True), tags.numpy(force=True)


def _padded_batches(lines: Lines) -> Iterator[tuple[Ints, Mask, Mask]]:
    """Places as steps × windows, those that are no padding, and those whose scores count."""
    table = np.array(windows(lines))
    waiting = np.argsort(table[0] - table[1], kind="stable")
    while len(waiting):
        longest = table[1, waiting[0]] - table[0, waiting[0]]
        batch, waiting = np.split(waiting, [_BATCH_CHARACTERS // longest])
        starts, stops, kept_starts, kept_stops = table[:, batch]
        places = starts + np.arange(longest)[:, None]
        mask = places < stops
        yield places * mask, mask, (kept_starts <= places) & (places < kept_stops)


def device_viterbi(emissions: Tensor, transitions: Tensor, starts: Ints, lengths: Ints) -> Tensor:
    """`chain.viterbi` on the device of its tensors, which it never has to wait for."""
    edge, device = len(transitions) - 1, emissions.device
    inner, arriving = transitions[:edge, :edge], transitions[:edge].T
    tags = torch.zeros(len(emissions), dtype=torch.int64, device=device)
    for group, steps in step_groups(starts, lengths, _GROUP_LINES):
        places = torch.tensor(group, device=device)
        scores = emissions[places]
        scores[steps[0]] += transitions[edge, :edge]
        for number, step in enumerate(steps[1:], 1):
            previous = scores[steps[number - 1]][: step.stop - step.start]
            best = (previous[:, :, None] + inner).amax(dim=1)
            if number % RECENTRE_STEPS == 0:
                best -= best.amax(dim=1, keepdim=True)
            scores[step] += best

        following = torch.full((steps[0].stop,), edge, device=device)
        for step in reversed(steps):
            running = following[: step.stop - step.start]
            running[:] = (scores[step] + arriving[running]).argmax(dim=1)
            tags[places[step]] = running
    return tags
