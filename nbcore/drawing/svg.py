"""Marks as SVG, which a browser draws while a slider moves."""

from functools import lru_cache
from html import escape
from itertools import chain

from nbcore.drawing.marks import Shape, Text

TALL = 520  # a taller picture is scrolled, since its type would be too small if it shrank to fit the screen


def whole_svg(marks: list[Shape | Text], width: int, height: int, summary: str) -> str:
    tall = ' class="nbcore-tall"' if height > TALL else ""
    usual = 'text-anchor="middle" stroke-linecap="round" stroke-linejoin="round" fill-rule="evenodd"'
    opening = f'<svg viewBox="0 0 {width} {height}"{tall} role="img" aria-label="{escape(summary)}" {usual}>'
    return opening + "".join(map(as_svg, marks)) + "</svg>"


@lru_cache(maxsize=1024)  # most marks stay as they are from one frame to the next
def as_svg(mark: Shape | Text) -> str:
    if isinstance(mark, Text):
        x, y = mark.baseline
        turn = f' transform="rotate(-90 {x:.1f} {y:.1f})"' if mark.upright else ""
        anchor = f' text-anchor="{mark.anchor}"' if mark.anchor != "middle" else ""
        look = f'font-size="{mark.size}" fill="{mark.colour}"{anchor}{turn}'
        return f'<text x="{x:.1f}" y="{y:.1f}" {look}>{escape(mark.text)}</text>'
    path = "".join(("M" + "%.1f,%.1f " * len(points)) % tuple(chain(*points)) for points in mark.paths)
    stroke = f' stroke="{mark.stroke}" stroke-width="{mark.width}"' if mark.stroke else ""
    dashes = f' stroke-dasharray="{2.5 * mark.width}"' if mark.dashed else ""
    return f'<path d="{path}" fill="{mark.fill or "none"}"{stroke}{dashes}/>'
