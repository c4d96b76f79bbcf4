"""Resumes from files, folders, JSON Lines and tables."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from resume_ner.errors import InputError
from resume_ner.io.entries import Entry, InputOptions, format_of, json_entries, read_entries
from resume_ner.io.pdf import pdf_text
from resume_ner.io.tables import HistoryTest
from resume_ner.io.text import STDIN, display_name, open_bytes, read_lines, sniff_json
from resume_ner.io.word import docx_text
from resume_ner.io.workbook import OLE_SIGNATURE
from resume_ner.io.wrapping import BreakTest
from resume_ner.limits import MAX_RESUME_BYTES, MAX_RESUME_CHARACTERS
from resume_ner.records import Document

_TEXT = ("", ".txt", ".text", ".md", ".markdown")
_DOCUMENTS = (".docx", ".doc", ".pdf", ".wps")
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")


class DocumentReader:
    def __init__(
        self,
        options: InputOptions,
        is_history: HistoryTest,
        is_break: BreakTest,
        on_error: Callable[[InputError], None],
    ) -> None:
        """A file or record that cannot be read goes to `on_error`, and the rest are still read."""
        self._options = replace(options, whole_cells=True)
        self._is_history = is_history
        self._is_break = is_break
        self._on_error = on_error

    def read(self, paths: Sequence[str], skip: str | None = None) -> Iterator[Document]:
        """`skip` is the run's own output, which may lie in a folder being read."""
        found = dict.fromkeys(file for path in paths for file in self._files(path))
        own = os.path.realpath(skip) if skip else None
        files = [file for file in found if not own or os.path.realpath(file) != own]
        taken: Counter[str] = Counter()
        for path, name in zip(files, _names(files), strict=True):
            try:
                for document in self._documents(path, name, len(files) > 1):
                    yield replace(document, id=_untaken(document.id, taken))
            except InputError as error:
                self._on_error(error)

    def _files(self, path: str) -> Iterator[str]:
        if not os.path.isdir(path):
            yield path
            return

        def unreadable(error: OSError) -> None:
            self._on_error(InputError(f"{error.filename}: cannot be read: {error.strerror}"))

        for folder, folders, names in os.walk(path, onerror=unreadable):
            folders[:] = sorted(filter(_is_shown, folders))
            paths = (os.path.join(folder, name) for name in sorted(filter(_is_shown, names)))
            yield from (path for path in paths if not Path(path).is_fifo())

    def _documents(self, path: str, name: str, several: bool) -> Iterator[Document]:
        kind = format_of(path, self._options)
        if kind in (None, "text") and path == STDIN:
            is_json, lines = sniff_json(read_lines(path, self._options.encoding))
            if kind or not is_json:
                yield Document(name, _joined(lines, display_name(path)))
                return
            entries = json_entries(display_name(path), lines, self._options)
        elif kind in (None, "text"):
            yield Document(name, self._text(path))
            return
        else:
            entries = read_entries(path, self._options, self._is_history)
        for entry in entries:
            if len(entry.text) > MAX_RESUME_CHARACTERS:
                self._on_error(
                    InputError(f"{entry.place}: more than {MAX_RESUME_CHARACTERS:,} characters")
                )
            else:
                yield _document(entry, name if several else "")

    def _text(self, path: str) -> str:
        suffix = Path(path).suffix.lower()
        with open_bytes(path) as file:
            if os.fstat(file.fileno()).st_size > MAX_RESUME_BYTES:
                raise InputError(f"{path}: larger than {MAX_RESUME_BYTES >> 20} MB")
            is_text = suffix in _TEXT or self._options.input_format == "text"
            content = b"" if is_text else file.read()
        if is_text:
            text = _joined(read_lines(path, self._options.encoding), path)
        elif suffix not in _DOCUMENTS:
            raise InputError(
                f"{path}: not a kind of file that is read; save it as txt, docx or PDF"
            )
        elif b"%PDF-" in content[:1024] or (suffix == ".pdf" and not content.startswith(b"PK")):
            text = pdf_text(content, path, self._is_break)
        elif suffix == ".docx" or content.startswith((b"PK", OLE_SIGNATURE)):
            text = docx_text(content, path)
        else:
            raise InputError(f"{path}: an old .doc file; open it in Word and save it as .docx")
        if not is_text and not text.strip():
            raise InputError(f"{path}: has no text; if it holds a scan, that needs OCR first")
        return _joined(enumerate([text]), path)


def _joined(lines: Iterator[tuple[int, str]], name: str) -> str:
    kept, size = [], 0
    for _, line in lines:
        kept.append(line)
        size += len(line) + 1
        if size > MAX_RESUME_CHARACTERS + 1:
            raise InputError(
                f"{name}: more than {MAX_RESUME_CHARACTERS:,} characters, too long for one "
                "resume; `resume-ner split` reads a list of histories"
            )
    return "\n".join(kept)


def _is_shown(name: str) -> bool:
    """Not hidden, and not the lock file of an open Word document."""
    return not name.startswith((".", "~$")) and name.lower() not in _SYSTEM_FILES


def _names(files: Sequence[str]) -> list[str]:
    """Each file's name without its extension, or as much more of its path as tells it apart."""
    paths = [Path(os.fsencode(file).decode(errors="replace")) for file in files]
    stems = Counter(path.stem for path in paths)
    names = Counter(path.name for path in paths)
    return [
        path.stem
        if stems[path.stem] == 1
        else path.name
        if names[path.name] == 1
        else path.as_posix()
        for path in paths
    ]


def _untaken(name: str, taken: Counter[str]) -> str:
    unique = name
    while taken[unique]:
        taken[name] += 1
        unique = f"{name}#{taken[name]}"
    taken[unique] += 1
    return unique


def _document(entry: Entry, file: str) -> Document:
    columns = dict(entry.origin)
    number = columns.pop("line")
    given = columns.pop("id", None)
    fallback = ":".join(filter(None, [file, str(columns.get("row", number))]))
    return Document(fallback if given in (None, "") else str(given), entry.text, columns)
