"""A picture as a PNG, which shows on GitHub, in an untrusted notebook and in the handout, as SVG does not."""

from io import BytesIO

from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, get_font
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from nbcore.drawing import font
from nbcore.drawing.marks import Shape, Text

_SHARPNESS = 2  # PNG pixels to a picture pixel


def has_glyph(character: str) -> bool:
    return get_font(font.FILE).get_char_index(ord(character)) != 0


def png(marks: list[Shape | Text], width: int, height: int) -> bytes:
    figure = Figure(figsize=(width / 72, height / 72))  # so that a point is a picture pixel
    pixels = Affine2D().scale(1 / width, -1 / height).translate(0, 1) + figure.transFigure
    for order, mark in enumerate(marks):
        if isinstance(mark, Text):
            figure.text(
                *mark.baseline,
                "".join(character if has_glyph(character) else "□" for character in mark.text),
                fontproperties=FontProperties(fname=font.FILE, size=mark.size),
                color=mark.colour,
                ha={"start": "left", "middle": "center", "end": "right"}[mark.anchor],
                va="baseline",
                rotation=90 * mark.upright,
                rotation_mode="anchor",
                parse_math=False,
                transform=pixels,
                zorder=order,
            )
        elif mark.paths:
            patch = PathPatch(
                Path.make_compound_path(*map(Path, mark.paths)),
                facecolor=mark.fill or "none",
                edgecolor=mark.stroke or "none",
                linewidth=mark.width,
                linestyle=(0, (2.5, 2.5)) if mark.dashed else "-",
                capstyle="round",
                joinstyle="round",
                snap=False,
                transform=pixels,
                zorder=order,
            )
            figure.add_artist(patch)
    file = BytesIO()
    figure.savefig(file, format="png", dpi=72 * _SHARPNESS, facecolor="white", metadata={"Software": None})
    return file.getvalue()
