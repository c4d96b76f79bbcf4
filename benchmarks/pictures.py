"""What OCR costs in accuracy: `python -m benchmarks.pictures LABELS PDFS [COUNT]`.

LABELS is JSON Lines of id and work experiences, and the folder PDFS has a file for each id. The
first COUNT (20) are parsed as they are, and again with every page as a JPEG of 150 dpi.
"""

import io
import json
import sys
import tempfile
import time
from pathlib import Path

import pypdfium2

from benchmarks.documents import f1

_DPI = 150
_COUNT = 20


def scanned(path: Path) -> tuple[bytes, str, int]:
    """Its bytes, suffix and pages. Several pictures are one resume only inside a PDF."""
    first, *rest = (page.render(_DPI / 72).to_pil() for page in pypdfium2.PdfDocument(path))
    file = io.BytesIO()
    if rest:
        first.save(file, "PDF", save_all=True, append_images=rest, resolution=_DPI)
    else:
        first.save(file, "JPEG")
    return file.getvalue(), ".pdf" if rest else ".jpg", 1 + len(rest)


def main(labels: Path, folder: Path, count: int) -> None:
    resumes = map(json.loads, labels.read_text(encoding="utf-8").splitlines()[:count])
    references = {resume["id"]: resume["experiences"] for resume in resumes}
    with tempfile.TemporaryDirectory() as originals, tempfile.TemporaryDirectory() as pictures:
        pages = 0
        for name in references:
            path = folder / f"{name}.pdf"
            content, suffix, length = scanned(path)
            Path(originals, path.name).write_bytes(path.read_bytes())
            Path(pictures, name + suffix).write_bytes(content)
            pages += length
        print(f"job F1, {len(references)} PDFs: {f1(references, Path(originals)):.2f}", flush=True)
        began = time.process_time()
        print(f"job F1, {pages} pictures: {f1(references, Path(pictures)):.2f}")
        print(f"CPU seconds a picture: {(time.process_time() - began) / pages:.1f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]) if sys.argv[3:] else _COUNT)
