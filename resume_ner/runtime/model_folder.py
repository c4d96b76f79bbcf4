"""A model on disk: meta.json, weights.safetensors and any other files of its kind."""

import json
import os
import shutil
import tempfile
import zlib
from collections.abc import Mapping
from dataclasses import fields
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from resume_ner.errors import ModelError, OutputError

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Settings = TypeVar("Settings", bound="DataclassInstance")

FORMAT_VERSION = 1
META_FILE = "meta.json"
WEIGHTS_FILE = "weights.safetensors"
_META_TYPES = {"kind": str, "labels": list, "settings": dict, "crc32": dict}


def shipped_model(name: str) -> Path:
    """Where a shipped model is: in the package once installed, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "models" / name
    return installed if installed.is_dir() else package.parent / "models" / name


class ModelFolder:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        if not (self.path / META_FILE).is_file():
            cause = f"it has no {META_FILE}" if self.path.is_dir() else "there is no such folder"
            raise ModelError(f"{self.path}: not a model folder: {cause}")
        try:
            meta = json.loads(self._bytes(META_FILE))
        except ValueError as error:
            raise self.damaged(META_FILE, f"it is not JSON ({error})") from None
        version = meta.get("format_version") if isinstance(meta, dict) else None
        if not isinstance(version, int) or version < 1:
            raise self.damaged(META_FILE, "it has no valid 'format_version'")
        if version > FORMAT_VERSION:
            raise ModelError(
                f"{self.path / META_FILE}: model format {version} is newer than this version "
                f"reads ({FORMAT_VERSION}); upgrade resume-ner"
            )
        for key, expected in _META_TYPES.items():
            if not isinstance(meta.get(key), expected):
                raise self.damaged(META_FILE, f"it has no valid {key!r}")
        self.meta: dict[str, Any] = meta
        self.kind: str = meta["kind"]
        self.labels: list[str] = meta["labels"]

    def damaged(self, name: str, cause: str) -> ModelError:
        return ModelError(
            f"{self.path / name}: the model is damaged: {cause}; copy or train it again"
        )

    def settings(self, name: str, kind: type[Settings]) -> Settings:
        """A group of settings as its dataclass, which every field must be stored for."""
        stored = self.meta["settings"].get(name)
        names = [field.name for field in fields(kind)]
        if not isinstance(stored, dict) or not stored.keys() >= set(names):
            raise self.damaged(META_FILE, f"its {name} settings are missing")
        return kind(**{key: stored[key] for key in names})

    def _bytes(self, name: str) -> bytes:
        try:
            return (self.path / name).read_bytes()
        except OSError as error:
            raise self.damaged(name, str(error.strerror).lower()) from None

    def read(self, name: str) -> bytes:
        content = self._bytes(name)
        if zlib.crc32(content) != self.meta["crc32"].get(name):
            raise self.damaged(name, f"its checksum is not the one in {META_FILE}")
        return content

    @cached_property
    def _tensors(self) -> dict[str, NDArray[Any]]:
        return safetensors.numpy.load(self.read(WEIGHTS_FILE))

    def tensor(self, name: str) -> NDArray[Any]:
        if name not in self._tensors:
            raise self.damaged(WEIGHTS_FILE, f"it has no {name!r}, which a {self.kind} needs")
        return self._tensors[name]


def check_target(path: Path) -> None:
    """Refuse a target where saving a model would fail, or would destroy something else."""
    in_use = path.exists() and (not path.is_dir() or any(path.iterdir()))
    if in_use and not (path / WEIGHTS_FILE).is_file():
        raise OutputError(f"{path}: exists and is not a model folder; choose another name")
    try:
        path.absolute().parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.absolute().parent).close()
    except OSError as error:
        raise OutputError(f"{path}: cannot be written: {error.strerror}") from None


def save_model(
    path: Path,
    meta: Mapping[str, Any],
    tensors: Mapping[str, NDArray[Any]],
    files: Mapping[str, bytes],
) -> None:
    """Write the folder beside `path` and rename it into place. Other files in it are kept."""
    check_target(path)
    path = path.resolve()
    weights = safetensors.numpy.save({k: np.ascontiguousarray(v) for k, v in tensors.items()})
    contents = {WEIGHTS_FILE: weights, **files}
    checksums = {name: zlib.crc32(content) for name, content in contents.items()}
    described = {"format_version": FORMAT_VERSION, **meta, "crc32": checksums}
    contents[META_FILE] = (json.dumps(described, ensure_ascii=False, indent=2) + "\n").encode()
    with tempfile.TemporaryDirectory(prefix=f".{path.name}-", dir=path.parent) as scratch:
        new = Path(scratch, "new")
        if path.exists():
            shutil.copytree(path, new, symlinks=True)
        new.mkdir(exist_ok=True)
        for name, content in contents.items():
            (new / name).unlink(missing_ok=True)
            (new / name).write_bytes(content)
        old = Path(scratch, "old")
        try:
            if path.exists():
                path.rename(old)
            new.rename(path)
        finally:
            if not path.exists() and old.exists():
                old.rename(path)
