"""A picture as a file that needs no font. PNG also shows on GitHub and in an untrusted notebook, as SVG does not."""

from functools import cache
from io import BytesIO

from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.font_manager import FontEntry, FontProperties, fontManager, get_font
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from nbcore.drawing import font
from nbcore.drawing.marks import Shape, Text

_SHARPNESS = 2  # PNG pixels to a picture pixel
_SETTINGS = {"svg.fonttype": "path", "pdf.use14corefonts": False, "text.usetex": False, "savefig.bbox": "standard"}


@cache
def _family(file: str) -> str:
    """A name by which matplotlib finds just this font."""
    fontManager.ttflist.append(FontEntry(file, name=f"nbcore {file}"))
    return f"nbcore {file}"


@cache
def font_with(character: str) -> str | None:
    """The file of our own font, or else of one on this machine that has the character."""
    installed = [entry for entry in fontManager.ttflist if "Last Resort" not in entry.name]  # that one has only boxes
    installed.sort(key=lambda entry: (entry.style != "normal", entry.weight != 400, "Sans" not in entry.name))
    for file in [str(font.FILE), *(entry.fname for entry in installed)]:
        if get_font(file).get_char_index(ord(character)):
            return file
    return None


def render(marks: list[Shape | Text], width: int, height: int, form: str) -> bytes:
    """`form` is "png", "svg" or "pdf"."""
    file = BytesIO()
    with rc_context(_SETTINGS):  # type: ignore[arg-type]
        figure = Figure(figsize=(width / 72, height / 72))  # so that a point is a picture pixel
        pixels = Affine2D().scale(1 / width, -1 / height).translate(0, 1) + figure.transFigure
        for order, mark in enumerate(marks):
            if isinstance(mark, Text):
                _write(figure, mark).set(transform=pixels, zorder=order)
            elif mark.paths:
                figure.add_artist(_patch(mark)).set(transform=pixels, zorder=order)
        unsigned = {"Software": None} if form == "png" else {}
        figure.savefig(file, format=form, dpi=72 * _SHARPNESS, facecolor="white", metadata=unsigned)
    return file.getvalue()


def _write(figure: Figure, mark: Text) -> Artist:
    text = "".join(character if font_with(character) else "□" for character in mark.text)
    files = dict.fromkeys([str(font.FILE), *map(font_with, text)])
    return figure.text(
        *mark.baseline,
        text,
        fontproperties=FontProperties(family=list(map(_family, files)), style="normal", weight=400, size=mark.size),
        color=mark.colour,
        ha={"start": "left", "middle": "center", "end": "right"}[mark.anchor],
        va="baseline",
        rotation=90 * mark.upright,
        rotation_mode="anchor",
        parse_math=False,
    )


def _patch(mark: Shape) -> PathPatch:
    return PathPatch(
        Path.make_compound_path(*map(Path, mark.paths)),
        facecolor=mark.fill or "none",
        edgecolor=mark.stroke or "none",
        linewidth=mark.width,
        linestyle=(0, (2.5, 2.5)) if mark.dashed else "-",
        capstyle="round",
        joinstyle="round",
        snap=False,
    )
