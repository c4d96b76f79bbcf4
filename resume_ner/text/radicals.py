"""Code points that only look like ordinary characters, as some fonts and typists give them.

A font that draws 一 and the radical ⼀ with one glyph may name that glyph by either.
"""

import unicodedata

_KANGXI = range(0x2F00, 0x2FD6)
_COMPATIBILITY = range(0xF900, 0xFADA)
_SUZHOU_TENS = range(0x3038, 0x303B)
# The CJK Radicals Supplement, which NFKC leaves alone, in rows of sixteen. A dot keeps its place
# for one that looks like no character in use.
_SUPPLEMENT_START = 0x2E80
_SUPPLEMENT = (
    ".厂乛乚乙亻冂几刀刂卜㔾小小兀尣"
    "尢尣巳幺彑彐忄心扌攵.旡日月歺母"
    "民氵氺灬爫爫丬牛犭王疋罒示礻竹糹"
    "纟罓罒网网网羊羊羊耂肀聿月臼艹艹"
    "艹虎衤覀西见角角讠贝足车辶辶辶阝"
    "钅長镸长门阜阝雨青韦页风飞食食飠"
    "饣首马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜"
    "龙龜亀龟"
)

RADICALS: dict[int, str] = {
    **{
        code: plain
        for code in (*_KANGXI, *_COMPATIBILITY, *_SUZHOU_TENS)
        if (plain := unicodedata.normalize("NFKC", chr(code))) != chr(code)
    },
    **{code: plain for code, plain in enumerate(_SUPPLEMENT, _SUPPLEMENT_START) if plain != "."},
    # NFKC gives the old forms 戶 and 靑, but Chinese fonts draw these as they are written today.
    0x2F3E: "户",
    0x2FAD: "青",
}
"""Each is one character for one, so offsets are kept."""
