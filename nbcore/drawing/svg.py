"""Marks as SVG, which a browser draws while a slider moves."""

from functools import lru_cache
from html import escape

from nbcore.drawing.marks import Shape, Text


@lru_cache(maxsize=1024)  # most marks stay as they are from one frame to the next
def as_svg(mark: Shape | Text) -> str:
    if isinstance(mark, Text):
        x, y = mark.baseline
        turn = f' transform="rotate(-90 {x:.1f} {y:.1f})"' * mark.upright
        look = f'font-size="{mark.size}" fill="{mark.colour}" text-anchor="{mark.anchor}"{turn}'
        return f'<text x="{x:.1f}" y="{y:.1f}" {look}>{escape(mark.text)}</text>'
    path = "".join("M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in points) for points in mark.paths)
    stroke = f' stroke="{mark.stroke}" stroke-width="{mark.width}"' if mark.stroke else ""
    dashes = f' stroke-dasharray="{2.5 * mark.width}"' * mark.dashed
    return f'<path d="{path}" fill="{mark.fill or "none"}"{stroke}{dashes}/>'
