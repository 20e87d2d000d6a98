"""The one typeface of every picture. It covers Hangul, so nothing depends on the fonts of the machine."""

from functools import cache
from pathlib import Path

from PIL import ImageFont

FILE = Path(__file__).with_name("fonts") / "Pretendard-Medium.otf"
_advance = cache(ImageFont.truetype(str(FILE), 1000).getlength)


def width(text: str, size: float) -> float:
    return size * sum(map(_advance, text)) / 1000
