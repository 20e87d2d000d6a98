"""A folder of static pages, and the files that they share. Nothing is written until all of it is ready."""

import json
import shutil
from html import escape, unescape
from io import BytesIO
from pathlib import Path
from urllib.parse import quote

from fontTools import subset
from pygments.formatters import HtmlFormatter

from nbcore.display.messages import language
from nbcore.drawing import font

FILES = "nbcore-files"
_HERE = Path(__file__).parent


class Site:
    def __init__(self, folder: Path, kind: str) -> None:
        """`kind` is "handout" or "slides"."""
        self.folder, self.kind = folder, kind
        self.pages: dict[str, str] = {}
        self.files = {name: (_HERE / name).read_bytes() for name in ("replay.js", "common.css", f"{kind}.css")}
        self.files["common.css"] += HtmlFormatter(style="default").get_style_defs(".highlight").encode()
        self.characters: set[str] = set()
        generator = "nbcore" if kind == "handout" else f"nbcore {kind}"
        self.opening = f'<!doctype html><html lang="{language()}"><head><meta charset="utf-8">'
        self.opening += f'<meta name="generator" content="{generator}">'

    def is_ours(self, path: Path) -> bool:
        """Whether an earlier build of this kind, in this language, wrote it."""
        return path.read_bytes().startswith(self.opening.encode())

    def require_room(self, names: list[str]) -> None:
        for path in (self.folder / name for name in names):
            if path.exists() and not self.is_ours(path):
                raise ValueError(
                    f"{path} is no page of the {self.kind} in this language, so nothing was written. "
                    "Choose another folder."
                )

    def use_font(self, svg: str) -> str:
        self.characters |= set(unescape(svg))
        return svg

    def add_frames(self, notebook: str, files: dict[str, str], characters: str) -> str:
        """Keep a panel's frames as scripts, which a page can load even from a disk. Returns how their names start."""
        self.characters |= set(characters)
        start = f"{notebook}-{len(self.files)}-"
        for name, packed in files.items():
            self.files[f"{start}{name}.js"] = f"document.currentScript.frames = {json.dumps(packed)}".encode()
        return f"{FILES}/{quote(start)}"

    def add_page(
        self, name: str, title: str, body: str, styles: tuple[str, ...] = (), scripts: tuple[str, ...] = ()
    ) -> None:
        head = f'<meta name="viewport" content="width=device-width, initial-scale=1"><title>{escape(title)}</title>'
        head += '<link rel="icon" href="data:,">'
        for style in (*styles, "common.css", f"{self.kind}.css"):
            head += f'<link rel="stylesheet" href="{FILES}/{style}">'
        for script in ("replay.js", *scripts):
            head += f'<script defer src="{FILES}/{script}"></script>'
        self.pages[name] = f"{self.opening}{head}</head><body>{body}</body></html>"

    def write(self) -> None:
        """In place of an earlier build, none of whose pages may stay behind with its solutions."""
        self.require_room(list(self.pages))
        self.files["font.woff"] = _font(self.characters)
        self.files["font-licence.txt"] = (font.FILE.parent / "OFL.txt").read_bytes()
        for page in self.folder.glob("*.html"):
            if self.is_ours(page):
                page.unlink()
        shutil.rmtree(self.folder / FILES, ignore_errors=True)
        (self.folder / FILES).mkdir(parents=True)
        for name, data in self.files.items():
            (self.folder / FILES / name).write_bytes(data)
        for name, html in self.pages.items():
            (self.folder / name).write_text(html)


def _font(characters: set[str]) -> bytes:
    """Only the characters that the pictures use. The licence asks that such a part not keep the font's name."""
    options = subset.Options(flavor="woff", layout_features=["kern"], name_IDs=[0, 13, 14])
    face, cutter, file = subset.load_font(str(font.FILE), options), subset.Subsetter(options), BytesIO()
    cutter.populate(text="".join(characters))
    cutter.subset(face)
    face["CFF "].cff.fontNames = ["nbcore"]
    subset.save_font(face, file, options)
    return file.getvalue()
