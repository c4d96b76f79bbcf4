"""The ceiling: the shipped ONNX graph alone, on full batches of lines of one length.

Prints the seconds spent inside ONNX Runtime, which leaves out everything else.
"""

import sys
import time
from pathlib import Path

from resume_ner.io.graphs import open_graph
from resume_ner.io.model_folder import ModelFolder, shipped_model
from resume_ner.tagging.lines import Lines
from resume_ner.tagging.lstm import GRAPH_FILE, LstmScorer


def main(path: Path) -> None:
    folder = ModelFolder(shipped_model("tagger"))
    session = open_graph(folder.read(GRAPH_FILE))
    # All lines at once fill the batches better than the command's chunks can.
    lines = Lines.of(path.read_text(encoding="utf-8").splitlines())
    spent = 0.0
    for inputs, _, _ in LstmScorer(folder).batches(lines):
        began = time.perf_counter()
        session.run(None, inputs)
        spent += time.perf_counter() - began
    print(spent)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
