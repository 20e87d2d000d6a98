"""A folder of static pages, and the files that they share. A build owns only the files that it wrote."""

import hashlib
import json
import re
from contextlib import suppress
from html import escape, unescape
from io import BytesIO
from pathlib import Path
from urllib.parse import quote

from fontTools import subset
from pygments.formatters import HtmlFormatter

from nbcore.course.markup import plain
from nbcore.course.saving import write_together
from nbcore.course.settings import Course
from nbcore.course.students import OUR_PAGE, STUDENTS_PAGE
from nbcore.display.messages import _, language
from nbcore.drawing import font

FILES = "nbcore-files"
SHARED = 'data-shared href="'  # starts a link to one of `others`, whose folder is not known until all are there
_HERE = Path(__file__).parent
_MATHS_FONT = _HERE / "fonts" / "STIXTwoMath.woff"
_ITALICS = [0x210E, *range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C)]  # what a browser shows for a lone letter


class Site:
    def __init__(self, folder: Path, kind: str, student: bool, course: Course) -> None:
        """`kind` is "handout" or "slides"."""
        self.folder, self.kind, self.audience = folder, kind, STUDENTS_PAGE * student
        self.title = course.title or _("Naive Bayes, from the probability table to robust estimation")
        self.author = course.author
        self.byline = f'<p class="author">{escape(course.author)}</p>' if course.author else ""
        self.pages: dict[str, tuple[str, str]] = {}  # a title and a body
        names = ["replay.js", "marking.js", "predicting.js", "common.css", f"{kind}.css"]
        self.files = {name: (_HERE / name).read_bytes() for name in names}  # those that every page loads
        self.files["common.css"] += HtmlFormatter(style="default").get_style_defs(".highlight").encode()
        self.others: dict[str, bytes] = {}
        self.characters: set[str] = set()
        self.opening = f'<!doctype html><html lang="{language()}"><head><meta charset="utf-8">'
        self.opening += OUR_PAGE + ("" if kind == "handout" else f" {kind}") + '">'
        self.record = f"{FILES}/{kind}.json"  # what a build wrote, as [name, digest]

    def earlier_build(self) -> dict[str, str]:
        """Its files that nobody has changed since, with their digests."""
        if (self.folder / self.record).exists():
            listed = json.loads((self.folder / self.record).read_bytes())
            return {name: digest for name, digest in listed if self._digest_of(name) == digest}
        pages = [path.name for path in self.folder.glob("*.html") if self._is_this_kind(path.name)]
        return {name: self._digest_of(name) for name in pages}  # version 0.2 kept no record

    def require_room(self, names: list[str]) -> None:
        ours = self.earlier_build()
        for name in names:
            if (self.folder / name).exists() and not (name in ours and self._is_this_kind(name)):
                raise ValueError(
                    f"{self.folder / name} has been edited, or is no page of the {self.kind} in this language, "
                    "so nothing was written. Move it away, or choose another folder."
                )

    def _is_this_kind(self, name: str) -> bool:
        return (self.folder / name).read_bytes().startswith(self.opening.encode())

    def _digest_of(self, name: str) -> str:
        return _digest((self.folder / name).read_bytes()) if (self.folder / name).is_file() else ""

    def use_font(self, svg: str) -> str:
        self.characters |= set(unescape(svg))
        return svg

    def add_data(self, notebook: str, files: dict[str, str]) -> str:
        """Keep packed data as scripts, which a page can load even from a disk. Returns how their names start."""
        start = f"{notebook}-{_digest(str(files).encode())}-"
        for name, packed in files.items():
            self.others[f"{start}{name}.js"] = f"document.currentScript.packed = {json.dumps(packed)}".encode()
        return quote(start)

    def write(self) -> None:
        """Each build's files have a folder of their own, so at every moment a page has all that it needs."""
        self.require_room(list(self.pages))
        shared = self.files | self.others | self._fonts()
        home = f"{FILES}/{_digest(b''.join(shared.values()))}"
        files = {f"{home}/{name}": data for name, data in shared.items()}
        files |= {name: self._page(home, *page).encode() for name, page in self.pages.items()}

        earlier = self.earlier_build()
        listed = sorted({*earlier.items(), *((name, _digest(data)) for name, data in files.items())})
        write_together(self.folder, {self.record: json.dumps(listed).encode()} | files)
        for name in earlier.keys() - files.keys():
            (self.folder / name).unlink()
            with suppress(OSError):  # unless other files are in it
                (self.folder / name).parent.rmdir()

    def _page(self, home: str, title: str, body: str) -> str:
        head = f'<meta name="viewport" content="width=device-width, initial-scale=1"><title>{escape(title)}</title>'
        head += '<link rel="icon" href="data:,">'
        head += f'<meta name="author" content="{escape(self.author)}">' if self.author else ""
        for name in self.files:
            if name.endswith(".css"):
                head += f'<link rel="stylesheet" href="{home}/{name}">'
            else:
                head += f'<script defer src="{home}/{name}"></script>'
        body = body.replace(SHARED, f'href="{home}/')
        return f"{self.opening}{self.audience}{head}</head><body>{body}</body></html>"

    def _fonts(self) -> dict[str, bytes]:
        formulas = [*re.findall(r"<math\b.*?</math>", body, re.DOTALL) for _title, body in self.pages.values()]
        signs = {*plain("".join(formulas)), *map(chr, _ITALICS), "√"}
        return {
            "font.woff": _cut(font.FILE, self.characters),
            "font-licence.txt": font.FILE.with_name("OFL.txt").read_bytes(),
            "maths.woff": _cut(_MATHS_FONT, signs),
            "maths-licence.txt": _MATHS_FONT.with_name("OFL.txt").read_bytes(),
        }


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def _cut(path: Path, characters: set[str]) -> bytes:
    """Only the characters that are used. The licence asks that such a part not keep the font's name."""
    options = subset.Options(flavor="woff", layout_features=["kern", "ssty", "dtls", "flac"], name_IDs=[0, 13, 14])
    face, cutter, file = subset.load_font(str(path), options), subset.Subsetter(options), BytesIO()
    cutter.populate(text="".join(characters))
    cutter.subset(face)
    if "CFF " in face:
        face["CFF "].cff.fontNames = ["nbcore"]
    subset.save_font(face, file, options)
    return file.getvalue()
