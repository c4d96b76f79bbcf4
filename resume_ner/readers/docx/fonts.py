"""How much room text takes, near enough without the fonts themselves."""

import re
from functools import lru_cache

# Ems from one line to the next. Word adds 30% to the lines of an East Asian font.
_LINE_HEIGHTS = (
    (re.compile("雅黑|yahei|正黑|jhenghei|malgun|arial unicode"), 1.72),
    (re.compile("思源|source han|noto s.* (?:cjk|sc)|苹方|pingfang|普惠"), 1.85),
    (re.compile("华文细黑|stxihei"), 1.42),
    (re.compile("华文|^st[a-z]+$"), 1.6),
    (re.compile("等线|dengxian"), 1.36),
    (re.compile("方正|^fz"), 1.5),
    (re.compile("calibri|tahoma|verdana|century"), 1.22),
    (re.compile("times|arial|helvetica|cambria|georgia"), 1.15),
)
_USUAL_LINE_HEIGHT = 1.3
_FIXED_PITCH = re.compile("^(?:新?宋体|黑体|楷体|仿宋|幼圆|隶书|n?sim|kaiti|fangsong)")
_ICONS = re.compile("wingdings|webdings|awesome|iconfont|icomoon|material icons|mdl2")

# In ems.
_FIXED_WIDTH = 0.5
_SPACE_WIDTH = 0.29
_THIN_WIDTH = 0.3
_LATIN_WIDTH = 0.57
_THIN = b"!(),-./:;Ifijlrt|"


@lru_cache(maxsize=256)
def line_height(font: str) -> float:
    """In ems."""
    name = font.lower()
    return next((ems for names, ems in _LINE_HEIGHTS if names.search(name)), _USUAL_LINE_HEIGHT)


@lru_cache(maxsize=256)
def is_icons(font: str) -> bool:
    return bool(_ICONS.search(font.lower()))


def text_width(text: str, font: str, has_wide_spaces: bool) -> float:
    """In ems. `font` is that of the Latin characters."""
    latin = text.encode("ascii", "ignore")
    narrow = len(latin)
    wide = len(text) - narrow
    if not narrow or _FIXED_PITCH.match(font.lower()):
        return wide + narrow * _FIXED_WIDTH
    spaces = text.count(" ")
    is_wide = has_wide_spaces and (wide > 0 or "  " in text or spaces == narrow)
    space = _FIXED_WIDTH if is_wide else _SPACE_WIDTH
    thin = narrow - len(latin.translate(None, _THIN))
    return wide + spaces * space + thin * _THIN_WIDTH + (narrow - spaces - thin) * _LATIN_WIDTH
