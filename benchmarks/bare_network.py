"""The ceiling: prints the seconds spent inside ONNX Runtime while a file is tagged."""

import sys
import time
from collections import deque
from pathlib import Path
from typing import Any

from resume_ner import Tagger
from resume_ner.runtime.onnx import onnx_runtime


def main(path: Path) -> None:
    session = onnx_runtime().InferenceSession
    run, spent = session.run, 0.0

    def timed(*arguments: Any) -> Any:
        nonlocal spent
        began = time.process_time()
        outputs = run(*arguments)
        spent += time.process_time() - began
        return outputs

    session.run = timed
    deque(Tagger.load().pipe(path.read_text(encoding="utf-8").splitlines()), maxlen=0)
    print(spent)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
