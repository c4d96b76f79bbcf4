"""The zip of a docx: its parts, and the links between them."""

import io
import posixpath
import re
import zipfile
from typing import NamedTuple
from urllib.parse import unquote

from resume_ner.errors import InputError
from resume_ner.limits import MAX_RESUME_UNPACKED_BYTES
from resume_ner.readers.docx.markup import Element
from resume_ner.readers.docx.pruning import UNUSED_TAGS, without_bulk

# Strict files differ from the usual ones in little but their namespaces.
_STRICT_ROOT = b"http://purl.oclc.org/ooxml/"
_STRICT_NAMESPACE = re.compile(re.escape(_STRICT_ROOT) + rb"(\w+)/(\w+)")
_ROOT_TAG_BYTES = 10_000


class Link(NamedTuple):
    kind: str
    part: str


class Package:
    def __init__(self, content: bytes, name: str) -> None:
        self._name = name
        self._zip = zipfile.ZipFile(io.BytesIO(content))
        self._items = {_key(item.filename): item for item in self._zip.infolist()}
        if any(item.flag_bits & 1 for item in self._items.values()):
            raise InputError(f"{name}: encrypted; save a copy without the password")
        self._bytes_left = MAX_RESUME_UNPACKED_BYTES
        self._check_size(sum(item.file_size for item in self._items.values()))

    def _check_size(self, size: int) -> None:
        if size > self._bytes_left:
            limit = MAX_RESUME_UNPACKED_BYTES >> 20
            raise InputError(f"{self._name}: unpacks to more than {limit} MB")

    def __contains__(self, part: str) -> bool:
        return _key(part) in self._items

    def read(self, part: str) -> bytes:
        item = self._items[_key(part)]
        # One part may be asked for many times, and its stated size may be false.
        self._check_size(item.file_size)
        self._bytes_left -= item.file_size
        with self._zip.open(item) as file:
            return file.read(item.file_size + 1)

    def xml(self, part: str) -> Element:
        from lxml import etree

        content = without_bulk(self.read(part))
        if _STRICT_ROOT in content[:_ROOT_TAG_BYTES]:
            content = _STRICT_NAMESPACE.sub(
                rb"http://schemas.openxmlformats.org/\1/2006/\2", content
            )
        parser = etree.XMLParser(
            resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
        )
        root = etree.fromstring(content, parser)
        if root.getroottree().docinfo.doctype:
            raise ValueError("a part declares a document type")
        etree.strip_elements(root, *UNUSED_TAGS)
        return root

    def links(self, part: str = "") -> dict[str, Link]:
        """By id. Links that leave the file, or lead to no part, are left out."""
        folder, file = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", file + ".rels")
        links = {}
        for link in self.xml(listing) if listing in self else ():
            target = posixpath.normpath(posixpath.join(folder, link.get("Target", "")))
            if link.get("TargetMode") != "External" and target in self:
                kind = link.get("Type", "").rpartition("/")[2]
                links[link.get("Id")] = Link(kind, target.lstrip("/"))
        return links

    def main_part(self) -> str:
        linked = (link.part for link in self.links().values() if link.kind == "officeDocument")
        part = next(linked, "word/document.xml")
        if part not in self:
            raise ValueError("it has no main part")
        return part

    def first_of_kind(self, links: dict[str, Link], kind: str) -> Element | None:
        return next((self.xml(link.part) for link in links.values() if link.kind == kind), None)


def _key(part: str) -> str:
    return unquote(part).replace("\\", "/").lstrip("/").lower()
