"""The parts of a Markdown cell that a reader does not see at once: folds, comments and hidden elements."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from html import unescape
from html.parser import HTMLParser

# A fenced block, or a span within one line.
CODE = r"^ *(?P<fence>```+|~~~+)[^`\n]*\n[\s\S]*?^ *(?P=fence)[`~]* *$|(?<![\\`])(?P<ticks>`+)[^`\n].*?(?P=ticks)"
_NO_TAG = re.compile(r"<(?!!--|/?(details|summary)\b|/?[a-z][a-z0-9-]*(\s[^<>]*)?/?>)", re.IGNORECASE)  # as in a < b
_LINK_AS_COMMENT = re.compile(r"^ *\[[^\]\n]*\]: *(#|<>)\s.*$", re.MULTILINE)


@dataclass
class Part:
    kind: str  # "fold", "hidden" or "notebook-only"
    start: int
    end: int  # of the cell, if the part is never closed
    title: str = ""  # a fold's summary, as plain text


class _Finder(HTMLParser):
    def __init__(self, source: str) -> None:
        super().__init__()
        self.source, self.parts = source, list[Part]()
        self.lines = [0, *(newline.end() for newline in re.finditer("\n", source))]
        self.open: dict[str, list[Part | None]] = defaultdict(list)  # by tag

    def here(self) -> int:
        line, column = self.getpos()
        return self.lines[line - 1] + column

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        unseen = re.search(r"display\s*:\s*none|visibility\s*:\s*hidden", given.get("style", ""), re.IGNORECASE)
        part = None
        if unseen or "hidden" in given or tag in ("script", "template"):
            part = Part("hidden", self.here(), len(self.source))
        elif tag == "details":
            part = Part("fold", self.here(), len(self.source))
        elif "notebook-only" in given.get("class", "").split():
            part = Part("notebook-only", self.here(), len(self.source))
        self.open[tag].append(part)
        self.parts += [part] if part else []
        if tag in ("img", "br", "hr", "input"):  # these have no end tag
            self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if self.open[tag] and (part := self.open[tag].pop()):
            part.end = self.source.index(">", self.here()) + 1

    def handle_data(self, data: str) -> None:
        if self.open["summary"] and self.open["details"] and (fold := self.open["details"][-1]):
            fold.title += data

    def handle_comment(self, data: str) -> None:
        self.parts.append(Part("hidden", self.here(), self.here() + len(f"<!--{data}-->")))


def parts_of(source: str) -> list[Part]:
    """Those within others too. HTML that is quoted as code is only text."""

    def mask(code: re.Match[str]) -> str:
        is_stray = code["ticks"] and "</summary>" in code[0]  # an apostrophe typed as a backtick hides no fold
        return code[0] if is_stray else re.sub(r"[<\[]", " ", code[0])

    masked = re.sub(CODE, mask, source, flags=re.MULTILINE)
    finder = _Finder(masked)
    finder.feed(_NO_TAG.sub(" ", masked))
    finder.close()
    for part in finder.parts:
        part.title = " ".join(part.title.split())
    return finder.parts + [Part("hidden", *comment.span()) for comment in _LINK_AS_COMMENT.finditer(masked)]


def without(source: str, parts: Iterable[Part]) -> str:
    kept, position = "", 0
    for part in sorted(parts, key=lambda part: part.start):
        kept += source[position : part.start]
        position = max(position, part.end)
    return (kept + source[position:]).strip() if position else source


def plain(html: str) -> str:
    return unescape(re.sub(r"<[^>]*>", "", html))
