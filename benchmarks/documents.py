"""How much is lost when resumes come as docx or PDF: `python -m benchmarks.documents FILE`.

FILE is JSON Lines of id, text and work experiences. Each resume is set in every layout of
office.py, written by LibreOffice in both formats, and parsed.
"""

import json
import sys
import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import resume_ner
from benchmarks import office


def f1(references: Mapping[str, Sequence[Mapping[str, Any]]], source: Path) -> float:
    """A work experience is right when its dates and its employer, department and position are."""
    hits = total = 0
    for resume in resume_ner.parse(source):
        wanted = Counter(
            (
                e["start"],
                e["end"],
                *"".join((e["employer"] + e["department"] + e["position"]).split()),
            )
            for e in references[resume.id]
        )
        found = Counter(
            (
                e.start,
                e.end,
                *"".join(
                    "".join([*e.location, e.organization or "", *e.units, e.position or ""]).split()
                ),
            )
            for e in resume.experiences
            if e.kind == "work"
        )
        hits += (wanted & found).total()
        total += wanted.total() + found.total()
    return 200 * hits / total


def main(path: Path) -> None:
    resumes = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    references = {resume["id"]: resume["experiences"] for resume in resumes}
    print(f"text: {f1(references, path):.2f}")
    for layout in office.LAYOUTS:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            drafts = [folder / f"{resume['id']}.docx" for resume in resumes]
            for resume, draft in zip(resumes, drafts, strict=True):
                layout(resume["text"].splitlines()).save(str(draft))
            for kind in ("docx", "pdf"):
                office.convert(drafts, kind, folder / kind)
                print(f"{layout.__name__}, {kind}: {f1(references, folder / kind):.2f}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
