"""Small docx files, written as XML. Lengths are in points."""

import io
import zipfile
from xml.sax.saxutils import escape

OOXML = "http://schemas.openxmlformats.org"
OFFICE = "http://schemas.microsoft.com/office/word/2010"
PREFIXES = {
    "w": f"{OOXML}/wordprocessingml/2006/main",
    "r": f"{OOXML}/officeDocument/2006/relationships",
    "a": f"{OOXML}/drawingml/2006/main",
    "wp": f"{OOXML}/drawingml/2006/wordprocessingDrawing",
    "pic": f"{OOXML}/drawingml/2006/picture",
    "dgm": f"{OOXML}/drawingml/2006/diagram",
    "mc": f"{OOXML}/markup-compatibility/2006",
    "wps": f"{OFFICE}/wordprocessingShape",
    "wpg": f"{OFFICE}/wordprocessingGroup",
    "wpc": f"{OFFICE}/wordprocessingCanvas",
    "v": "urn:schemas-microsoft-com:vml",
}
# 600 by 800, with margins of 50.
PAPER = '<w:pgSz w:w="12000" w:h="16000"/><w:pgMar w:left="1000" w:top="1000" w:right="1000" w:bottom="1000" w:header="400"/>'
ROW = '<w:spacing w:line="400" w:lineRule="exact"/>'
PAGE_BREAK = '<w:p><w:r><w:br w:type="page"/></w:r></w:p>'


def part(tag, content):
    namespaces = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in PREFIXES.items())
    return f"<{tag} {namespaces}>{content}</{tag}>"


def links(entries):
    rows = (
        f'<Relationship Id="{name}" Type="{PREFIXES["r"]}/{kind}" Target="{target}"/>'
        for name, kind, target in entries
    )
    return (
        f'<Relationships xmlns="{OOXML}/package/2006/relationships">{"".join(rows)}</Relationships>'
    )


def files(*body, section="", before_body="", **parts):
    """Each of `parts` is linked by its name, which less any digits is also its kind."""
    ending = f"<w:sectPr>{PAPER}{section}</w:sectPr>"
    content = f"{before_body}<w:body>{''.join(body)}{ending}</w:body>"
    return {
        "_rels/.rels": links([("main", "officeDocument", "word/document.xml")]),
        "word/document.xml": part("w:document", content),
        "word/_rels/document.xml.rels": links((n, n.rstrip("12"), f"{n}.xml") for n in parts),
        **{f"word/{name}.xml": xml for name, xml in parts.items() if xml is not None},
    }


def zipped(contents):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in contents.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def run(text, look=""):
    text = escape(text).replace("\t", '</w:t><w:tab/><w:t xml:space="preserve">')
    text = text.replace("\n", '</w:t><w:br/><w:t xml:space="preserve">')
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def p(*content, form=ROW, look=""):
    """A paragraph of texts and XML. Its rows are 20 points tall."""
    runs = (item if item.startswith("<") else run(item, look) for item in content)
    return f"<w:p><w:pPr>{form}</w:pPr>{''.join(runs)}</w:p>"


def story(content):
    return content if content.startswith("<") else "".join(map(p, content.split("\n")))


def cell(content="", form=""):
    return f"<w:tc><w:tcPr>{form}</w:tcPr>{story(content)}</w:tc>"


def table(*rows, form="", widths=(150, 200, 150)):
    grid = "".join(f'<w:gridCol w:w="{20 * width}"/>' for width in widths)
    cells = ("".join(c if c.startswith("<w:tc>") else cell(c) for c in row) for row in rows)
    body = "".join(f"<w:tr>{row}</w:tr>" for row in cells)
    return f"<w:tbl><w:tblPr>{form}</w:tblPr><w:tblGrid>{grid}</w:tblGrid>{body}</w:tbl>"


def emu(points):
    return round(points * 12700)


def transform(place, inner=None, turn=""):
    def pair(offset, extent, box):
        x, y, width, height = map(emu, box)
        return f'<a:{offset} x="{x}" y="{y}"/><a:{extent} cx="{width}" cy="{height}"/>'

    children = pair("chOff", "chExt", inner) if inner else ""
    return f"<a:xfrm {turn}>{pair('off', 'ext', place)}{children}</a:xfrm>"


def shape(content="", place=(0, 0, 0, 0), fill=None, fit=""):
    paint = f'<a:solidFill><a:srgbClr val="{fill}"/></a:solidFill>' if fill else "<a:noFill/>"
    text = f"<wps:txbx><w:txbxContent>{story(content)}</w:txbxContent></wps:txbx>" * bool(content)
    body = f'<wps:bodyPr lIns="0" tIns="0" rIns="0" bIns="0">{fit}</wps:bodyPr>'
    paint = '<a:prstGeom prst="rect"/>' + paint
    return f"<wps:wsp><wps:spPr>{transform(place)}{paint}</wps:spPr>{text}{body}</wps:wsp>"


def group(*members, place=(0, 0, 0, 0), inner, tag="wgp", turn=""):
    properties = f"<wpg:grpSpPr>{transform(place, inner, turn)}</wpg:grpSpPr>"
    return f"<wpg:{tag}>{properties}{''.join(members)}</wpg:{tag}>"


def graphic(content, width, height):
    extent = f'<wp:extent cx="{emu(width)}" cy="{emu(height)}"/>'
    return f"{extent}<a:graphic><a:graphicData>{content}</a:graphicData></a:graphic>"


def inline(content, width, height):
    return f"<w:r><w:drawing><wp:inline>{graphic(content, width, height)}</wp:inline></w:drawing></w:r>"


def floating(content, x, y, width=200, height=100, base=("page", "page"), wrap="None"):
    position = "".join(
        f'<wp:position{axis} relativeFrom="{origin}"><wp:posOffset>{emu(at)}</wp:posOffset></wp:position{axis}>'
        for axis, origin, at in zip("HV", base, (x, y), strict=True)
    )
    anchor = f"<wp:anchor>{position}<wp:wrap{wrap}/>{graphic(content, width, height)}</wp:anchor>"
    return f"<w:r><w:drawing>{anchor}</w:drawing></w:r>"


def box(content, *place, **options):
    return floating(shape(content), *place, **options)


def vml_box(content, style, paint='filled="f"'):
    text = f'<v:textbox inset="0,0,0,0"><w:txbxContent>{story(content)}</w:txbxContent></v:textbox>'
    return f'<v:rect style="position:absolute;{style}" {paint}>{text}</v:rect>'


def pict(content):
    return f"<w:r><w:pict>{content}</w:pict></w:r>"
