"""CPU time of the command and its rivals on one core: `python -m benchmarks.speed`."""

import json
import os
import subprocess
import sys
import tempfile
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from benchmarks import plain_crfsuite
from benchmarks.inputs import argument_parser, distinct_lines, source_lines, write_lines
from benchmarks.timing import (
    COMMAND,
    cpu_seconds,
    hardware,
    in_turns,
    print_figures,
    print_times,
    watched,
)
from resume_ner import Tagger

# As many as the labelled corpus has, so that CRFsuite's model is of a real size.
_CRFSUITE_LINES = 4_000


def own_seconds(module: str, path: Path) -> float:
    """For a side that is timed without its start-up, and prints its own time."""
    return float(subprocess.check_output([sys.executable, "-m", f"benchmarks.{module}", path]))


def write_resumes(path: Path, count: int) -> int:
    """Resumes, if there are some to repeat. Gives their number of characters."""
    source = Path(os.environ.get("RESUME_NER_DATA", ""), "fit", "resumes.jsonl")
    lines = source.read_text(encoding="utf-8").splitlines() if source.exists() else []
    texts = [json.loads(line)["text"] for line in islice(cycle(lines), count)]
    write_lines(
        path, (json.dumps({"id": n, "text": t}, ensure_ascii=False) for n, t in enumerate(texts))
    )
    return sum(map(len, texts))


def main() -> None:
    parser = argument_parser(__doc__, lines=36_044, rounds=3)
    parser.add_argument("--resumes", type=int, default=5_000, help="default: %(default)s")
    asked = parser.parse_args()
    print(hardware())
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    source = source_lines(asked.file)[: asked.lines]
    many = list(islice(distinct_lines(source), 10 * asked.lines))
    lines = many[: asked.lines]
    with tempfile.TemporaryDirectory() as folder:
        one = write_lines(Path(folder, "one"), lines[:1])
        whole = write_lines(Path(folder, "whole"), lines)
        tenfold = write_lines(Path(folder, "tenfold"), many)
        resumes = Path(folder, "resumes.jsonl")
        resume_characters = write_resumes(resumes, asked.resumes)
        crfsuite_model, taught = str(Path(folder, "crfsuite")), lines[:_CRFSUITE_LINES]
        tags = Tagger.load().character_tags(taught)
        plain_crfsuite.fit(zip(taught, tags, strict=True), crfsuite_model)
        crfsuite = (sys.executable, "-m", "benchmarks.plain_crfsuite", crfsuite_model)

        on_lines = {
            "tag": partial(cpu_seconds, COMMAND, "tag", "-q", whole),
            "plain CRFsuite": partial(cpu_seconds, *crfsuite, whole),
            "bare network": partial(own_seconds, "bare_network", whole),
            "plain torch": partial(own_seconds, "plain_torch", whole),
            "split": partial(cpu_seconds, COMMAND, "split", "-q", whole),
        }
        others = {
            "parse": partial(cpu_seconds, COMMAND, "parse", "-q", resumes),
            "tag, one line": partial(cpu_seconds, COMMAND, "tag", one),
            "import torch": partial(cpu_seconds, sys.executable, "-c", "import torch"),
        }
        if not resume_characters:
            del others["parse"]
        times = in_turns(on_lines | others, asked.rounds)
        memory = [watched(COMMAND, "tag", "-q", path).megabytes for path in (whole, tenfold)]

    characters = sum(map(len, lines))
    print(f"{len(lines):,} distinct lines, {characters:,} characters, {asked.rounds} rounds")
    median = print_times(times, {**dict.fromkeys(on_lines, characters), "parse": resume_characters})
    figures = {
        f"tag, speed over {rival}": f"{median[rival] / median['tag']:.2f}"
        for rival in ("plain CRFsuite", "plain torch", "bare network")
    }
    figures["one line, over import torch"] = (
        f"{median['tag, one line'] / median['import torch']:.2f}"
    )
    if resume_characters:
        rate = resume_characters / median["parse"]
        figures["parse, rate over tag's"] = f"{rate / (characters / median['tag']):.2f}"
    figures["split, time over tag"] = f"{median['split'] / median['tag']:.2f}"
    figures["tag, peak memory"] = f"{memory[0]:.0f} MB; ten times the lines {memory[1]:.0f} MB"
    print_figures(figures)


if __name__ == "__main__":
    main()
