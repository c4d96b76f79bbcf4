"""The yardstick: the shipped weights in plain torch, with CRF.decode on unsorted batches of 64.

Prints the seconds spent tagging, which leaves out importing torch, loading and writing.
"""

import sys
import time
from itertools import islice
from pathlib import Path

import numpy as np
import torch

from resume_ner.runtime.model_folder import ModelFolder, shipped_model
from resume_ner.tagging.lines import Lines
from resume_ner.training.tagger.initial import load_network
from resume_ner.training.tagger.network import ConstrainedCRF

BATCH_LINES = 64


@torch.inference_mode()
def main(path: Path) -> None:
    torch.set_num_threads(1)
    scorer = load_network(ModelFolder(shipped_model("tagger")))
    crf = scorer.network.crf
    assert isinstance(crf, ConstrainedCRF)
    texts = iter(path.read_text(encoding="utf-8").splitlines())
    began = time.process_time()
    while chunk := list(islice(texts, BATCH_LINES)):
        lines = Lines.of(chunk)
        steps = np.arange(lines.lengths.max())[:, None]
        mask = steps < lines.lengths
        places = (lines.starts + steps) * mask
        batch = {
            name: torch.from_numpy(ids[places]) for name, ids in scorer.features(lines).items()
        }
        batch["mask"] = torch.from_numpy(mask)
        crf.decode(scorer.network(batch), batch["mask"])
    print(time.process_time() - began)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
