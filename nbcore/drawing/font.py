"""The one typeface of every picture. It covers Hangul, so the lecture does not depend on the fonts of the machine."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from PIL import ImageFont

from nbcore.display.texts import shorten

FILE = Path(__file__).with_name("fonts") / "Pretendard-Medium.otf"
SMALLEST, LEADING = 16, 2  # pixels: the smallest readable type, and the space between lines
_BETWEEN_CLAUSES = re.compile(r"(?<=[,.]) | (?=\(|= \()")  # a space after a comma or a stop, or before a bracket
_advance = cache(ImageFont.truetype(str(FILE), 1000).getlength)  # a character that the font lacks gets a full square


@lru_cache(maxsize=1024)
def width(text: str, size: float) -> float:
    return size * sum(map(_advance, text)) / 1000


def widest(texts: Iterable[str], size: float = SMALLEST) -> float:
    return max([width(text, size) for text in texts], default=0)


@lru_cache(maxsize=1024)
def fit(text: str, size: int, room: float, height: float) -> tuple[list[str], int]:
    """The text's lines, and the largest size at which they fit. At the smallest, they are cut short."""
    for smaller in range(size, SMALLEST - 1, -1):
        most = max(int(height // (smaller + LEADING)), 1)
        lines = wrap(text, smaller, room) if most > 1 else [text]
        if len(lines) <= most and widest(lines, smaller) <= room:
            return lines if text else [], smaller
    if len(lines) > most:  # the last one takes the rest
        lines[most - 1 :] = [" ".join(lines[most - 1 :])]
    return [cut(line, SMALLEST, room) for line in lines if line], SMALLEST


@lru_cache(maxsize=256)
def cut(text: str, size: float, room: float) -> str:
    """The text, shortened until it fits."""
    whole, length = text, len(text)
    while length > 1 and (needed := width(text, size)) > room:
        length = max(1, min(length - 1, int(length * room / needed) + 1))
        text = shorten(whole, length)
    return text


def wrap(text: str, size: float, room: float) -> list[str]:
    """The text in as few lines as fit. Two lines break between clauses if they can, and else evenly."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and width(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    if len(lines) != 2:
        return lines
    clauses = ([text[: space.start()], text[space.end() :]] for space in _BETWEEN_CLAUSES.finditer(text))
    return next((pair for pair in clauses if widest(pair, size) <= room), in_two(text))


def in_two(text: str) -> list[str]:
    """The text as two lines, as even as its spaces allow. One line if it has no space."""
    words = text.split(" ")
    splits = [[" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words))]
    return min(splits, key=widest, default=[text])
