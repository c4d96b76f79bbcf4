"""Where a network starts from: chance, pretrained character vectors, or a saved model."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import torch

from resume_ner.errors import ModelError
from resume_ner.runtime.model_folder import ModelFolder
from resume_ner.tagging.chain import Floats
from resume_ner.tagging.lines import look_up
from resume_ner.tagging.scheme import Rules, Scheme
from resume_ner.text.folding import for_simplifying_tagger
from resume_ner.training.tagger.network import FORBIDDEN, BiLstmCrf, NetworkSettings
from resume_ner.training.tagger.task import TorchScorer
from resume_ner.training.tagger.vocabulary import Vocabulary


def new_network(
    vocabulary: Vocabulary,
    scheme: Scheme,
    rules: Rules,
    settings: NetworkSettings,
    seed: int = 0,
    crf: bool = True,
) -> TorchScorer:
    torch.manual_seed(seed)
    sizes = len(vocabulary.characters), len(vocabulary.bigrams)
    return TorchScorer(
        BiLstmCrf(settings, *sizes, scheme.allowed(rules), crf=crf), vocabulary, scheme
    )


@torch.no_grad()
def set_character_vectors(scorer: TorchScorer, vectors: Mapping[str, Floats]) -> None:
    """Start the characters that have a pretrained vector from it, scaled like the others."""
    unfolded = {ord(c): vector for c, vector in vectors.items() if for_simplifying_tagger(c) == c}
    rows = torch.from_numpy(look_up(scorer.vocabulary.characters, np.array(list(unfolded))))
    values = torch.tensor(np.stack(list(unfolded.values())))
    weight = scorer.network.character_vectors.weight
    weight[rows[rows > 0]] = (values * weight.std() / values.std())[rows > 0]


def load_network(
    folder: ModelFolder,
    more: Vocabulary | None = None,
    scheme: Scheme | None = None,
    rules: Rules | None = None,
    seed: int = 0,
    crf: bool = True,
) -> TorchScorer:
    """A saved network, grown by `more` and fitted to `scheme`. What is new starts as unknown."""
    if folder.kind not in ("bilstm", "bilstm-crf"):
        raise ModelError(
            f"{folder.path}: a model of kind {folder.kind!r} has no BiLSTM to go on from"
        )
    if isinstance(stored := folder.meta["settings"].get("network"), dict):
        # The first release had no such setting.
        stored.setdefault("summed", False)
    settings = folder.settings("network", NetworkSettings)
    saved = Vocabulary(folder.tensor("characters"), folder.tensor("bigrams"))
    saved_scheme = Scheme(folder.labels)
    vocabulary = saved | more if more else saved
    scheme = scheme or saved_scheme
    scorer = new_network(vocabulary, scheme, rules or Rules(), settings, seed, crf)

    state = {name: tensor.numpy() for name, tensor in scorer.network.state_dict().items()}
    for name, known, wanted in (
        ("character_vectors.weight", saved.characters, vocabulary.characters),
        ("bigram_vectors.weight", saved.bigrams, vocabulary.bigrams),
    ):
        state[name][:] = folder.tensor(name)[np.append(0, look_up(known, wanted))]
    for name in state:
        if name.startswith(("rightward.", "leftward.")):
            state[name][:] = folder.tensor(name)

    shared = [tag for tag in scheme.tags if tag in saved_scheme.tags]
    new, old = ([tags.index(tag) for tag in shared] for tags in (scheme.tags, saved_scheme.tags))
    for name in ("output.weight", "output.bias"):
        state[name][new] = folder.tensor(name)[old]
    new, old = [*new, -1], [*old, -1]
    transitions = scorer.network.crf.matrix()
    transitions[np.ix_(new, new)] = folder.tensor("transitions")[np.ix_(old, old)]
    # The rules of this run decide what is forbidden, not those of the saved one.
    transitions[transitions == FORBIDDEN] = 0
    scorer.network.crf.load_matrix(transitions)
    scorer.network.eval()
    return scorer


@torch.no_grad()
def with_summed_inputs(scorer: TorchScorer) -> TorchScorer:
    """A network that reads half as many inputs, and gives nearly the same scores.

    The bigrams' weights now read the sum, so each character gets the vector for which they best
    repeat what its own weights gave.
    """
    settings = scorer.network.settings
    if settings.summed:
        return scorer
    state = scorer.network.state_dict()
    names = ["rightward.weight_ih_l0", "leftward.weight_ih_l0"]
    weights, size = torch.cat([state[name] for name in names]), settings.character_size
    change = torch.linalg.pinv(weights[:, size:]) @ weights[:, :size]
    state["character_vectors.weight"] = state["character_vectors.weight"] @ change.T
    state.update({name: state[name][:, size:] for name in names})
    summed = new_network(scorer.vocabulary, scorer.scheme, Rules(), replace(settings, summed=True))
    summed.network.load_state_dict(state)
    summed.network.eval()
    return summed
