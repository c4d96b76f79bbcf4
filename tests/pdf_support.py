"""Small PDF files, written by hand. Every glyph of their one embedded font is a hollow box."""

import zlib

WIDTH, HEIGHT = 595, 842


class Pdf:
    """Places are in points from the top left corner, and a text's `y` is its baseline."""

    def __init__(self, mapped=True):
        self.objects = [b"", b"", b"", b""]  # The catalogue, the pages, the font, the resources.
        self.pages, self.forms, self.characters, self.mapped = [], [], [], mapped

    def text(self, text, x=50, y=100, size=10, state="", font="F"):
        if font == "F":
            self.characters += [c for c in dict.fromkeys(text) if c not in self.characters]
            codes = bytes(self.characters.index(c) + 1 for c in text)
        else:
            codes = text.encode("latin-1")
        return f"q {state} BT /{font} {size} Tf {x} {HEIGHT - y} Td <{codes.hex()}> Tj ET Q\n"

    def form(self, content, extra="/BBox [0 0 595 842]"):
        """Gives the operator that draws it."""
        self.forms.append(self.stream(content, f"/Subtype /Form /Resources 4 0 R {extra}"))
        return f"/X{self.forms[-1]} Do\n"

    def scan(self, top=60, bottom=400):
        """Stripes as fine as print, on a picture the size of the page."""
        printed, blank = bytes([0, 0, 255, 255] * 150), b"\xff" * 600
        rows = b"".join(printed if top <= y < bottom else blank for y in range(HEIGHT))
        keys = f"/Subtype /Image /Width 600 /Height {HEIGHT} /ColorSpace /DeviceGray /BitsPerComponent 8"
        self.forms.append(self.stream(zlib.compress(rows), f"{keys} /Filter /FlateDecode"))
        return f"q {WIDTH} 0 0 {HEIGHT} 0 0 cm /X{self.forms[-1]} Do Q\n"

    def page(self, *content, extra="", size=(WIDTH, HEIGHT)):
        stream = self.stream("".join(content))
        keys = (
            f"/MediaBox [0 0 {size[0]} {size[1]}] /Resources 4 0 R /Contents {stream} 0 R {extra}"
        )
        self.pages.append(self.add(f"<< /Type /Page /Parent 2 0 R {keys} >>".encode()))
        return self

    def add(self, body):
        self.objects.append(body)
        return len(self.objects)

    def stream(self, data, keys=""):
        data = data.encode() if isinstance(data, str) else data
        return self.add(
            f"<< {keys} /Length {len(data)} >>\nstream\n".encode() + data + b"\nendstream"
        )

    def bytes(self, trailer=""):
        kids = " ".join(f"{number} 0 R" for number in self.pages)
        forms = " ".join(f"/X{number} {number} 0 R" for number in self.forms)
        standard = "<< /Type /Font /Subtype /Type1 /BaseFont /{} >>".format
        absent = (
            "<< /Type /Font /Subtype /Type0 /BaseFont /Absent /Encoding /UniGB-UCS2-H /DescendantFonts"
            " [<< /Subtype /CIDFontType0 /BaseFont /Absent /CIDSystemInfo"
            " << /Registry (Adobe) /Ordering (GB1) /Supplement 4 >> >>] >>"
        )
        fonts = f"/F 3 0 R /H {standard('Helvetica')} /B {standard('Helvetica-Bold')} /Z {standard('ZapfDingbats')} /A {absent}"
        self.objects[:4] = [
            b"<< /Type /Catalog /Pages 2 0 R >>",
            f"<< /Type /Pages /Kids [{kids}] /Count {len(self.pages)} >>".encode(),
            self._font(),
            f"<< /Font << {fonts} >> /XObject << {forms} >> /ExtGState << /Clear << /ca 0 >> /Faint << /ca .15 >> >> >>".encode(),
        ]
        file, table = b"%PDF-1.7\n", ""
        for number, body in enumerate(self.objects, 1):
            table += f"{len(file):010} 00000 n \n"
            file += b"%d 0 obj\n%s\nendobj\n" % (number, body)
        size = len(self.objects) + 1
        end = f"trailer\n<< /Size {size} /Root 1 0 R {trailer} >>\nstartxref\n{len(file)}\n%%EOF\n"
        return file + f"xref\n0 {size}\n0000000000 65535 f \n{table}{end}".encode()

    def _font(self):
        glyphs = {
            name: self.stream(f"{width} 0 0 -100 {width} 800 d1 {ink}")
            for name, width, ink in (
                ("wide", 1000, "50 -100 900 900 re 300 150 400 400 re f*"),
                ("half", 500, "50 0 400 700 re 200 200 100 300 re f*"),
                ("gap", 500, ""),
            )
        }
        names = ["gap" if c == " " else "half" if c.isascii() else "wide" for c in self.characters]
        pairs = "".join(
            f"1 beginbfchar <{code:02x}> <{c.encode('utf-16-be').hex()}> endbfchar\n"
            for code, c in enumerate(self.characters, 1)
        )
        cmap = self.stream(
            f"begincmap 1 begincodespacerange <00> <ff> endcodespacerange\n{pairs}endcmap"
        )
        return (
            "<< /Type /Font /Subtype /Type3 /FontBBox [0 -100 1000 800] /FontMatrix [.001 0 0 .001 0 0]"
            f" /CharProcs << {' '.join(f'/{name} {number} 0 R' for name, number in glyphs.items())} >>"
            f" /Encoding << /Differences [1 {' '.join('/' + name for name in names)}] >>"
            f" /FirstChar 1 /LastChar {len(names)}"
            f" /Widths [{' '.join('1000' if name == 'wide' else '500' for name in names)}]"
            f" {f'/ToUnicode {cmap} 0 R' if self.mapped else ''} >>"
        ).encode()


def band(x, y, width, height, grey):
    return f"q {grey} g {x} {HEIGHT - y - height} {width} {height} re f Q\n"
