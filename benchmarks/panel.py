"""The cost of `panel` and `people`, and the conflicts among mayors: `python -m benchmarks.panel`.

Needs RESUME_NER_DATA and Linux.
"""

import json
import tempfile
from pathlib import Path

from benchmarks.tree import cpu_seconds, unlabelled_careers, write_tenth_and_whole

YEARS = ("--years", "2000-2020")
RUNS = {
    "parse": ("parse",),
    "people": ("people",),
    "panel": ("panel", *YEARS),
    "panel --office": ("panel", *YEARS, "--office", "市长,市委书记"),
}


def main() -> None:
    careers = list({tuple(career["entries"]): career for career in unlabelled_careers()}.values())
    print(f"{len(careers):,} distinct careers")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        output = folder / "output.jsonl"
        tenth, whole = (
            {name: cpu_seconds(*run, path, "-o", output) for name, run in RUNS.items()}
            for path in write_tenth_and_whole(folder, careers)
        )
        rows = list(map(json.loads, output.read_text("utf-8").splitlines()))
    for name in list(RUNS)[1:]:
        over_parse, growth = whole[name] / whole["parse"], whole[name] / tenth[name]
        print(f"{name:16} {over_parse:.2f} times parse; all take {growth:.1f} times a tenth")
    for keys in ("division_code", "year", "office"), ("division_code", "year"):
        filled = {tuple(map(row.get, keys)) for row in rows}
        torn = {tuple(map(row.get, keys)) for row in rows if row["conflict"]}
        print(f"conflicts by {', '.join(keys)}: {len(torn):,} of {len(filled):,}")


if __name__ == "__main__":
    main()
