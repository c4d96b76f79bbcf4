"""One small resume in each format, and helpers for the readers' tests."""

import base64
import io
import random
import zipfile

import pytest

from resume_ner.errors import InputError
from resume_ner.readers.libreoffice import find_libreoffice
from resume_ner.readers.page import text_of
from resume_ner.readers.registry import read_bytes

needs_libreoffice = pytest.mark.skipif(not find_libreoffice(), reason="needs LibreOffice")

LINES = ["工作经历", "2019.03-2022.06\t岚溪镕铸有限公司\t质量主管", "负责来料检验。"]
HTML = """<html><head><meta http-equiv="Content-Type" content="text/html; charset=gb2312">
<title>简历</title><style>.bar { background: #369; color: #fff; font: bold 14pt/2 serif }</style>
</head><body><div class="bar">工作经历</div>
<table><tr><td>2019.03-2022.06<td>岚溪镕铸有限公司<td>质量主管<tr><td colspan=3>负责来料检验。</table>
</body></html>"""
MARKDOWN = "## 工作经历\n\n| 2019.03-2022.06 | 岚溪镕铸有限公司 | **质量主管** |\n|-|-|-|\n\n负责来料检验。\n"


def texts(content, name):
    content = content.encode() if isinstance(content, str) else content
    return [line.text for line in read_bytes(content, name).lines]


def text(content, name):
    content = content.encode() if isinstance(content, str) else content
    return text_of(read_bytes(content, name).lines)


def codes(content, name):
    content = content.encode() if isinstance(content, str) else content
    return [warning.code for warning in read_bytes(content, name).warnings]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in files.items():
            archive.writestr(zipfile.ZipInfo(path), content, method)
    return buffer.getvalue()


def mht(page, sheet=""):
    return (
        'From: <Saved by a browser>\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\tboundary="B"\r\n\r\n'
        '--B\r\nContent-Type: text/html; charset="gb2312"\r\nContent-Transfer-Encoding: base64\r\n\r\n'
        f"{base64.encodebytes(page.encode('gb18030')).decode()}\r\n"
        f"--B\r\nContent-Type: text/css\r\n\r\n{sheet}\r\n--B--\r\n"
    ).encode()


def rtf(body):
    escaped = "".join(
        c if c.isascii() else "".join(f"\\'{byte:02x}" for byte in c.encode("gbk")) for c in body
    )
    return (
        r"{\rtf1\ansi\ansicpg936\deff0{\fonttbl{\f0\fcharset134 SimSun;}}"
        r"{\colortbl;\red255\green255\blue255;\red0\green0\blue128;}{\*\generator Test;}"
        f"{escaped}}}"
    ).encode()


def odt_content(body):
    spaces = {name: name for name in ("office", "text", "table", "style", "drawing")}
    spaces |= {"fo": "xsl-fo-compatible", "svg": "svg-compatible"}
    declared = " ".join(
        f'xmlns:{prefix.replace("drawing", "draw")}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in spaces.items()
    )
    return f"""<office:document-content {declared} office:version="1.2"><office:automatic-styles>
<style:style style:name="H" style:family="paragraph"><style:text-properties fo:font-size="14pt" fo:font-weight="bold"/></style:style>
<style:style style:name="W" style:family="text"><style:text-properties fo:color="#ffffff"/></style:style>
<style:style style:name="D" style:family="table-cell"><style:table-cell-properties fo:background-color="#000080"/></style:style>
<style:style style:name="F" style:family="graphic"><style:graphic-properties style:vertical-pos="from-top" style:vertical-rel="page"/></style:style>
</office:automatic-styles><office:body><office:text>{body}</office:text></office:body></office:document-content>"""


def odt(body):
    kind = "application/vnd.oasis.opendocument.text"
    manifest = f"""<m:manifest xmlns:m="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0" m:version="1.2">
<m:file-entry m:full-path="/" m:media-type="{kind}"/><m:file-entry m:full-path="content.xml" m:media-type="text/xml"/></m:manifest>"""
    files = {"mimetype": kind, "content.xml": odt_content(body), "META-INF/manifest.xml": manifest}
    return zipped(files, zipfile.ZIP_STORED)


RTF = rtf(
    r"{\b\fs28 工作经历}\par\trowd\cellx3000\cellx6000\cellx9000\pard\intbl 2019.03-2022.06\cell "
    r"岚溪镕铸有限公司\cell 质量主管\cell\row\pard 负责来料检验。\par"
)
ODT_BODY = (
    '<text:h text:style-name="H">工作经历</text:h><table:table><table:table-column table:number-columns-repeated="3"/><table:table-row>'
    + "".join(
        f"<table:table-cell><text:p>{field}</text:p></table:table-cell>"
        for field in LINES[1].split("\t")
    )
    + "</table:table-row></table:table><text:p>负责来料检验。</text:p>"
)
SAMPLES = {
    "a.txt": "\n".join(LINES).encode("gb18030"),
    "a.md": MARKDOWN.encode(),
    "a.html": HTML.encode("gb18030"),
    "a.mht": mht(HTML),
    "a.rtf": RTF,
    "a.odt": odt(ODT_BODY),
    "a.zip": zipped({"a.rtf": RTF}),
}


def mutations(content, count, seed=0):
    """Copies with bytes changed, cut out or repeated, and some cut short."""
    rng = random.Random(seed)
    for _ in range(count):
        copy = bytearray(content)
        for _ in range(rng.randint(1, 4)):
            at, other = rng.randrange(len(copy) + 1), rng.randrange(len(copy) + 1)
            new = rng.choice([rng.randbytes(1), b"", b"-1", b"9" * 12, copy[other : other + 20]])
            copy[at : at + rng.choice([0, 1, len(new), 20])] = new
        yield bytes(copy[: rng.randrange(len(copy) + 1)] if rng.random() < 0.1 else copy)


def assert_read_or_refused(content, name):
    try:
        lines = read_bytes(content, name).lines
    except InputError as error:
        assert str(error).startswith(name) and "\n" not in str(error)
    else:
        assert all(line.text.encode().strip() and "\n" not in line.text for line in lines)
