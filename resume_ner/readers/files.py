"""Which files a path means, and what each is called in a result."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from resume_ner.errors import InputError

_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")


def files_in(path: str, on_error: Callable[[InputError], None]) -> Iterator[str]:
    if not os.path.isdir(path):
        yield path
        return

    def unreadable(error: OSError) -> None:
        on_error(InputError(f"{error.filename}: cannot be read: {error.strerror}"))

    root = Path(path).resolve()
    seen = {root}

    def is_new(folder: Path) -> bool:
        """A link may lead back up, or to a folder that is read under its own name."""
        real = folder.resolve()
        if real in seen or root.is_relative_to(real):
            return False
        is_inside = real.is_relative_to(root) and all(map(is_shown, real.relative_to(root).parts))
        if is_inside and folder.is_symlink():
            return False
        seen.add(real)
        return True

    for folder, folders, names in os.walk(path, onerror=unreadable, followlinks=True):
        folders[:] = [
            name for name in sorted(filter(is_shown, folders)) if is_new(Path(folder, name))
        ]
        paths = (os.path.join(folder, name) for name in sorted(filter(is_shown, names)))
        yield from (path for path in paths if not Path(path).is_fifo())


def is_shown(name: str) -> bool:
    """Not hidden, and not the lock file of an open Word document."""
    return not name.startswith((".", "~$")) and name.lower() not in _SYSTEM_FILES


def short_names(files: Sequence[str]) -> list[str]:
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
