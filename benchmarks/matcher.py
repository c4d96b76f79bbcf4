"""The shipped matcher on the data under DATA: ranking, attention, evidence and speed."""

import json
import random
import re
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import click
import numpy as np
import torch
from torch import Tensor

import resume_ner
from benchmarks.applications import data_argument, held_out_applications
from recipes.matcher.sources import Material
from resume_ner.matching.engine import Engine
from resume_ner.matching.model import FitModel, matcher_folder
from resume_ner.matching.passages import passages_of
from resume_ner.matching.postings import cut_posting
from resume_ner.matching.sides import Segment, Side, posting_side, resume_side
from resume_ner.tagging.lines import Ints
from resume_ner.training.matcher.evaluation import scores_of
from resume_ner.training.matcher.export import load_network, torch_runner
from resume_ner.training.matcher.layers import Tensors
from resume_ner.training.matcher.metrics import Scores, matching_scores, mean_interval, ndcg
from resume_ner.training.matcher.network import ExtendedApjfnn
from resume_ner.training.matcher.pairs import Pair, labels_of, pairs_of

_CPU = torch.device("cpu")
_REMOVED = 5
_LIKE_IDF = 8
_POSTINGS_A_TRADE = 6


def read(model: FitModel, text: str) -> Side:
    return resume_side(passages_of(resume_ner.parse_text(text)), model.limits)


def all_scores(model: FitModel, postings: Sequence[Side], resumes: Sequence[Side]) -> Scores:
    groups = model.engine.postings(postings)
    return np.array([model.scores(groups, resume) for resume in resumes]).T


def print_ndcg(name: str, grades: Ints, scores: Scores) -> None:
    values = np.array(list(map(ndcg, grades, scores)))
    print(f"{name}, {scores.shape}: nDCG@10 {values.mean():.4f} {mean_interval(values)}")


def other_trades(model: FitModel, material: Material, others: Sequence[Side]) -> None:
    """Held-out postings against the resumes of trades.txt, with `others` to distract."""
    text = Path(__file__).with_name("trades.txt").read_text("utf-8")
    trades = dict(block.split("\n", 1) for block in text.split("\n== ")[1:])
    resumes = [(trade, one) for trade, body in trades.items() for one in body.split("\n--\n")]
    found: dict[str, list[Side]] = {trade: [] for trade in trades}
    for job in material.held_out:
        named = [trade for trade in trades if re.search(trade, str(job.posting.title).lower())]
        if len(named) == 1 and len(found[named[0]]) < _POSTINGS_A_TRADE:
            found[named[0]].append(posting_side(job.posting, model.limits))
    postings = [(trade, side) for trade, sides in found.items() for side in sides]
    owners = [trade for trade, _ in resumes] + [""] * len(others)
    grades = np.array([[2 * (trade == owner) for owner in owners] for trade, _ in postings])
    sides = [*(read(model, text) for _, text in resumes), *others]
    print_ndcg("Other trades", grades, all_scores(model, [side for _, side in postings], sides))


class Uniform(ExtendedApjfnn):
    """The same weights, with beta and gamma flat."""

    def segment_bias(self, logits: Tensor, members: Tensor, side: int) -> Tensor:
        return super().segment_bias(logits, members, side) * side

    def gamma_bias(self, resume: Tensors, likeness: Tensors) -> Tensor:
        return torch.zeros(())


def with_uniform_attention(model: FitModel) -> FitModel:
    trained = load_network(matcher_folder(None))
    network = Uniform(trained.settings)
    network.load_state_dict(trained.state_dict())
    for layer in (network.beta, network.gamma):
        torch.nn.init.zeros_(layer.vector.weight)
    return replace(model, engine=Engine(model.engine.table, torch_runner(network, _CPU), 1))


def without(side: Side, places: set[int]) -> Side:
    segments, first = [], 0
    for source, words, roles in side.segments:
        kept = [n for n in range(len(words)) if first + n not in places]
        segments.append(Segment(source, [words[n] for n in kept], [roles[n] for n in kept]))
        first += len(words)
    return Side([segment for segment in segments if segment.words])


def is_faithful(model: FitModel, pair: Pair, rng: random.Random) -> bool:
    """Whether losing the words most attended to costs more than losing others of like idf."""
    attended = model.engine.attention(pair.posting, pair.resume).on_words()
    top = np.argsort(-attended)[:_REMOVED].tolist()
    priors = model.engine.table.look_up(pair.resume.words)[1]
    others: set[int] = set()
    for place in top:
        nearest = np.argsort(abs(priors - priors[place]), kind="stable").tolist()
        others.add(rng.choice([n for n in nearest if n not in {*top, *others}][:_LIKE_IDF]))
    groups = model.engine.postings([pair.posting])
    left = [model.engine.logits(groups, without(pair.resume, p))[0] for p in (set(top), others)]
    return bool(left[0] < left[1])


def print_faithfulness(name: str, model: FitModel, pairs: Sequence[Pair]) -> None:
    rng = random.Random(0)
    fitting = [pair for pair in pairs if pair.label and len(pair.resume.words) > 2 * _REMOVED]
    share = statistics.mean(is_faithful(model, pair, rng) for pair in fitting)
    print(f"Faithful evidence, {name}: {share:.1%} of {len(fitting):,} fitting pairs")


def seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def print_speed(model: FitModel, postings: Sequence[Side], resumes: Sequence[Side]) -> None:
    run = torch_runner(load_network(matcher_folder(None)), _CPU)
    plain = replace(model, engine=Engine(model.engine.table, run, 1))
    ours = statistics.median(seconds(lambda: all_scores(model, postings, resumes)) for _ in "123")
    singly = seconds(lambda: [all_scores(plain, [p], [r]) for p in postings for r in resumes])
    print(
        f"All pairs {ours:.2f} s; one at a time in torch {singly:.2f} s: {singly / ours:.1f} times"
    )


@click.command(help=__doc__)
@data_argument
def main(data: Path) -> None:
    torch.set_num_threads(1)
    model, paths = FitModel.load(), (data / "fit/jobs.jsonl", data / "fit/resumes.jsonl")
    jobs, people = (list(map(json.loads, path.read_bytes().splitlines())) for path in paths)
    postings = [posting_side(cut_posting(j["text"], j["title"]), model.limits) for j in jobs]
    resumes = [read(model, person["text"]) for person in people]
    grades = np.array([[job["grades"].get(p["id"], 0) for p in people] for job in jobs])
    print_ndcg("fit/", grades, all_scores(model, postings, resumes))
    print_speed(model, postings, resumes)
    graded = [Pair(j, postings[j], resumes[r], 1) for j, r in np.argwhere(grades >= 2).tolist()]
    print_faithfulness("fit/", model, graded)

    material = Material(data)
    other_trades(model, material, resumes)
    pairs = pairs_of(held_out_applications(material, 2_000, each=2), model.limits)
    print_faithfulness("held out", model, pairs)
    for name, scorer in {"as shipped": model, "uniform": with_uniform_attention(model)}.items():
        found = matching_scores([p.job for p in pairs], labels_of(pairs), scores_of(scorer, pairs))
        print(f"Held-out pairs, attention {name}: AUC {found['auc']} {found['intervals']['auc']}")


if __name__ == "__main__":
    main()
