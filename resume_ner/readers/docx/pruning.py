"""What is cut from a part unread. It is most of a template's XML, and this only saves time."""

from resume_ner.readers.docx.markup import WP, A, W

UNUSED_TAGS = (
    *(
        W + name
        for name in (
            "adjustRightInd autoSpaceDE autoSpaceDN bCs bidi bookmarkEnd bookmarkStart iCs"
            " keepLines keepNext kern kinsoku lang noProof outlineLvl overflowPunct proofErr szCs "
            "textAlignment topLinePunct widowControl wordWrap"
        ).split()
    ),
    *(WP + name for name in ("cNvGraphicFramePr", "effectExtent", "simplePos")),
    *(A + name for name in ("effectLst", "effectRef", "lnRef")),
)


def without_bulk(content: bytes) -> bytes:
    """Without the shapes' copies for older readers, their outlines, and the unused styles."""
    content = _without(content, b"mc:Fallback", b"><w:pict", after=b"</mc:Choice>")
    content = _without(content, b"a:custGeom", b">")
    return _without(content, b"w:latentStyles", b" ")


def _without(content: bytes, tag: bytes, opening: bytes, after: bytes = b"") -> bytes:
    start = after + b"<" + tag + opening
    first, *rest = content.split(start)
    kept = [first]
    for piece in rest:
        inside, end, following = piece.partition(b"</" + tag + b">")
        is_whole = end and b"<" + tag not in inside
        kept += (after, following) if is_whole else (start, piece)
    return b"".join(kept)
