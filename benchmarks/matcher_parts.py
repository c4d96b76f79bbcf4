"""Train the shipped network again from DATA with a part left out, and measure each form."""

import tempfile
from pathlib import Path

import click
import torch
from torch import Tensor, nn

from benchmarks.applications import data_argument
from benchmarks.development import Development, figure
from recipes.matcher.build import pools, save, taught, word_table
from recipes.matcher.sources import Material
from resume_ner import Matcher
from resume_ner.cli.progress import training_progress
from resume_ner.training.matcher.judging import JudgingApjfnn, JudgingSettings
from resume_ner.training.matcher.layers import BiLstm


class Stepwise(BiLstm):
    """A layer as wide as the LSTM, which sees each step alone."""

    def __init__(self, lstm: BiLstm) -> None:
        nn.Module.__init__(self)
        self.layer = nn.Linear(lstm.rightward.input_size, 2 * lstm.rightward.hidden_size)

    def forward(self, values: Tensor, lengths: Tensor) -> Tensor:
        return torch.tanh(self.layer(values))


class WithoutLstms(JudgingApjfnn):
    def __init__(self, settings: JudgingSettings) -> None:
        super().__init__(settings)
        for name, layer in list(self.named_children()):
            if isinstance(layer, BiLstm):
                setattr(self, name, Stepwise(layer))


class WithoutHead(JudgingApjfnn):
    """The score follows the share of the requirements that is shown, as beta weighs them."""

    def __init__(self, settings: JudgingSettings) -> None:
        super().__init__(settings)
        self.line = nn.Parameter(torch.tensor([2.0, -2.0]))

    def head(self, job: Tensor, person: Tensor, summary: Tensor) -> Tensor:
        return self.line[0] * summary[..., 0] + self.line[1]


@click.command(help=__doc__)
@data_argument
def main(data: Path) -> None:
    torch.set_num_threads(1)
    material, development = Material(data), Development(data)
    table = word_table(material)
    train, held_out = pools(material, table)
    written = [pool for pool in held_out if pool.is_written]
    for form in (JudgingApjfnn, WithoutHead, WithoutLstms):
        torch.manual_seed(0)
        with training_progress() as report:
            task = taught(form(JudgingSettings()), table, train, held_out, report)
        with tempfile.TemporaryDirectory() as folder:
            save(task, table, held_out, Path(folder) / "matcher")
            matcher = Matcher.load(Path(folder) / "matcher")
        found = {f"held-out {name}": values for name, values in task.measures(written).items()}
        found |= {**development.on_pools(matcher), "nDCG@10": development.on_jobs(matcher)}
        found["other trades"] = development.on_other_trades(matcher, material)
        print(form.__name__, *(f"{name} {figure(v)}" for name, v in found.items()), sep="; ")


if __name__ == "__main__":
    main()
