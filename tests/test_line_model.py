"""The line model's decoding, training and folder."""

import random
from itertools import product

import numpy as np
import pytest
import torch

from recipes.parser.aligning import aligned
from recipes.parser.digests import digested, restored
from recipes.parser.sources import written, written_lines
from resume_ner.readers.plain import read_plain
from resume_ner.resumes.model.features import characters_of
from resume_ner.resumes.model.marker import Marker, role_probabilities
from resume_ner.resumes.model.segments import best_segments
from resume_ner.text.folding import LINE_BREAK
from resume_ner.training.muon import Muon, orthogonal
from resume_ner.training.parser.export import save_parser
from resume_ner.training.parser.network import ParserNetwork, ParserSettings
from resume_ner.training.parser.task import Labelled, ParserTask, member_of
from resume_ner.training.trainer import Trainer, TrainerSettings
from tests.conftest import ROOT
from tests.support import path_scores

MARKED = """profile ⟦林某¦name⟧
heading ⟦工作经历¦heading:work⟧
job ⟦2019.03-至今¦period⟧ ⟦云杉出行¦employer⟧
job+ ⟦产品经理¦title⟧
job. 负责会员体系的规划与上线。"""


@pytest.mark.parametrize("seed", range(5))
def test_segments_are_the_best_of_all(seed):
    rng = np.random.default_rng(seed)
    fields, cuts = rng.normal(size=(5, 3)).astype("f"), rng.normal(size=5).astype("f")

    def score(labels, begins):
        if any(labels[i] != labels[i - 1] and not begins[i] for i in range(1, 5)):
            return -np.inf
        return fields[range(5), labels].sum() + cuts[1:] @ begins[1:]

    labels, firsts = best_segments(fields, cuts, np.array([0]), np.array([5]))
    every = product(product(range(3), repeat=5), product([1], *[[0, 1]] * 4))
    best = max(score(*choice) for choice in every)
    assert score(labels, np.isin(range(5), firsts)) == pytest.approx(best, abs=1e-5)


def test_a_roles_probability_is_that_of_its_paths():
    rng = np.random.default_rng(0)
    emissions, transitions = (
        rng.normal(size=(4, 3)).astype("f"),
        rng.normal(size=(4, 4)).astype("f"),
    )
    expected = np.zeros((4, 3))
    for path, score in path_scores(emissions, transitions).items():
        expected[range(4), path] += np.exp(score)
    expected /= expected.sum(axis=1, keepdims=True)
    assert role_probabilities(emissions, transitions) == pytest.approx(expected, abs=1e-5)


def test_a_small_network_learns_a_resume_and_its_folder_agrees(tmp_path):
    marked = list(written_lines(MARKED))
    lines, text = [m.line for m in marked], characters_of([m.line for m in marked])
    vocabulary = np.unique(text.codes), np.unique(text.bigrams)
    torch.manual_seed(0)
    settings = ParserSettings(8, 4, 24, 16, (1,), (1,), dropout=0, token_dropout=0)
    network = ParserNetwork(settings, *map(len, vocabulary))
    task = ParserTask(network, vocabulary, lambda rng: Labelled(marked), 640, lambda marker: 0)
    Trainer(task, TrainerSettings(epochs=1, learning_rate=0.02, averaging=0, device="cpu")).fit()
    save_parser([network, network], vocabulary, tmp_path / "model", {})
    for marker in (Marker(vocabulary, [member_of(network)]), Marker.load(tmp_path / "model")):
        assert [m[:3] for m in marker(lines)] == [m[:3] for m in marked]


def test_a_line_is_cut_into_pieces_at_gaps_and_marks_but_not_between_latin_words():
    text = characters_of(read_plain("云杉 | Data Engineer\t职位：会计\n记账").lines)
    pieces = ("".join(map(chr, piece)) for piece in np.split(text.codes, text.runs.pieces[1:]))
    assert [piece.strip(" \t|:" + LINE_BREAK).lower() for piece in pieces] == [
        *("云杉", "data engineer", "职位", "会计", "记账")
    ]


@pytest.mark.parametrize("shape", [(64, 200), (200, 64)])
def test_muon_takes_an_orthogonal_step_down_the_gradient(shape):
    torch.manual_seed(0)
    layer = torch.nn.Linear(*shape)
    gradient, before = torch.randn_like(layer.weight), layer.weight.detach().clone()
    layer.weight.grad = gradient.clone()
    Muon(layer).step()
    singular = torch.linalg.svdvals(orthogonal(gradient))
    assert 0.6 < singular.min() <= singular.max() < 1.3
    step = (before - layer.weight).flatten()
    assert torch.cosine_similarity(step, orthogonal(gradient).flatten(), dim=0) > 0.99


def test_labels_are_aligned_by_way_of_their_digests():
    marked = list(written_lines(MARKED))
    text = "\n".join(m.line.text for m in marked)
    details = "gender birth age phone email target_position highest_degree".split()
    job = {"start": "2019-03", "end": "now", "employer": "云杉出行", "department": ""}
    label = {
        "person": {"name": "林某", **dict.fromkeys(details)},
        "experiences": [{**job, "position": "产品经理", "opening": "负责会员体系"}],
        **{key: [] for key in ("education", "projects", "headings")},
    }
    hidden = digested(label)
    assert "云杉" not in str(hidden)
    assert aligned(read_plain(text).lines, restored(hidden, text)).lines == marked


def test_the_written_resumes_are_well_formed():
    lines = [marked.line.text for resume in written() for marked in resume]
    assert len(lines) > 1_000
    assert [text for text in lines if "⟦" in text or "⟧" in text] == []


def test_the_shipped_model_is_small():
    assert sum(f.stat().st_size for f in (ROOT / "models" / "parser").iterdir()) < 6_000_000


def test_fields_lie_inside_their_lines_whatever_the_text():
    rng, marker = random.Random(0), Marker.load()
    pieces = [*MARKED.split(), "\t", " ", "\u200b", "\u3000", "😀", "長" * 450, "\x00"]
    for _ in range(40):
        rows = ("".join(rng.choices(pieces, k=rng.randint(1, 6))) for _ in range(rng.randint(1, 9)))
        for line, _, fields, confidence, _ in marker(read_plain("\n".join(rows)).lines):
            edges = [edge for start, end, _ in fields for edge in (start, end)]
            assert edges == sorted(edges)
            assert max(edges, default=0) <= len(line.text)
            assert 0 <= confidence <= 1.001
