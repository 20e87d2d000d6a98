"""The lecture as reveal.js slides: one deck for what is said in class, and one for what comes after."""

import re
from dataclasses import dataclass, field
from functools import partial
from html import escape, unescape
from importlib.metadata import distribution
from itertools import groupby
from pathlib import Path
from typing import Any
from urllib.parse import quote

from nbcore.course.cells import slide_type, tags
from nbcore.course.web.cell_html import Writer
from nbcore.course.web.predictions import answers_in
from nbcore.course.web.prose import first_text, relink
from nbcore.course.web.site import Site
from nbcore.display.messages import _

IN_CLASS, AFTER_CLASS = "index.html", "self-study.html"
_FOLD = re.compile(r"</?details[^>]*>|<summary\b.*?</summary>", re.DOTALL)


@dataclass
class Slide:
    deck: str
    notebook: str
    name: str
    steps: list[str] = field(default_factory=lambda: [""])
    notes: str = ""

    def html(self) -> str:
        later = "".join(f'<div class="fragment">{step}</div>' for step in self.steps[1:])
        notes = f'<aside class="notes">{self.notes}</aside>' if self.notes else ""
        return f'<section id="{escape(self.name)}"><div class="fit">{self.steps[0]}{later}</div>{notes}</section>'


def with_slides(notebooks: dict[Path, Any]) -> dict[Path, Any]:
    if found := {path: each for path, each in notebooks.items() if "slide" in map(slide_type, each.cells)}:
        return found
    raise ValueError('No notebook has a cell whose slide type is "Slide". Set it in the Property Inspector.')


def add_pages(notebooks: dict[Path, Any], site: Site, student: bool) -> str:
    """Returns the one to open."""
    slides, titles = [], {}
    for path, notebook in notebooks.items():
        own = _slides(path, notebook.cells, site, student)
        slides += own
        titles[path.stem] = first_text("h1", own[0].steps[0]) or path.stem

    def address(here: Slide, notebook: str, heading: str) -> str | None:
        for slide in slides:
            headings = map(unescape, re.findall(r'<(?:h\d|a) id="(.*?)"', "".join(slide.steps)))
            if slide.notebook == (notebook or here.notebook) and (not heading or heading in headings):
                return ("" if slide.deck == here.deck else slide.deck) + f"#/{quote(slide.name)}"
        return None

    _add_scripts(site)
    decks = {IN_CLASS: site.title, AFTER_CLASS: _("Self-study, exercises and answers")}
    decks = {deck: title for deck, title in decks.items() if any(slide.deck == deck for slide in slides)}
    for deck, title in decks.items():
        own = [slide for slide in slides if slide.deck == deck]
        others = {name: text for name, text in decks.items() if name != deck}
        sections = [_cover(f"<h1>{escape(title)}</h1>{site.byline}", own, titles, others)]
        sections += [relink(slide.html(), partial(address, slide)) for slide in own]
        every_slide = f'<div class="slides">{"".join(sections)}</div>'
        body = f'<div class="reveal {deck.removesuffix(".html")}" role="main">{every_slide}</div>'
        site.pages[deck] = title, body
    return next(iter(decks))


def _add_scripts(site: Site) -> None:
    reveal = Path(str(distribution("pyreveal").locate_file("pyreveal/revealjs")))
    theirs = [reveal / "dist" / name for name in ("reveal.css", "reveal.js", "plugin/notes.js")]
    ours = [Path(__file__).with_name(name) for name in ("slides.js", "speaker.js")]
    site.files = {path.name: path.read_bytes() for path in theirs} | site.files
    site.files |= {path.name: path.read_bytes() for path in ours}
    site.others["reveal-licence.txt"] = (reveal / "LICENSE").read_bytes()


def _slides(path: Path, cells: list[Any], site: Site, student: bool) -> list[Slide]:
    """From a cell tagged "after-class" on, they go to the second deck."""
    slides: list[Slide] = []
    deck, writer = IN_CLASS, Writer(path, site)
    for cell in cells:
        kind, last = slide_type(cell), deck
        deck = AFTER_CLASS if "after-class" in tags(cell) else deck
        if kind == "skip":
            if cell.cell_type == "markdown":
                writer.shown(cell)  # it may define commands for the formulas
            continue
        if not slides or kind in ("slide", "subslide") or deck != last:
            slides.append(Slide(deck, path.stem, f"{path.stem}-{len(slides)}" if slides else path.stem))
        html, slide = writer.shown(cell), slides[-1]
        slide.notes += _FOLD.sub("", writer.notes(cell))
        if kind == "fragment" and html and slide.steps[-1]:
            slide.steps.append(html)
        else:
            slide.steps[-1] += html
    if not student:
        _tell_the_speaker_the_answers(slides)
    return slides


def _tell_the_speaker_the_answers(slides: list[Slide]) -> None:
    """A heading that ends in "(2A)" asks what the fold called "Answer 2A" answers. Its panel may be a slide later."""
    for name, answer in answers_in("".join(*slide.steps for slide in slides)).items():
        for position, slide in enumerate(slides):
            if f"({name})</h" in (html := "".join(slide.steps)):
                for each in slides[position : position + (1 if "<figure" in html else 2)]:
                    each.notes += f"<hr><b>{name}</b>{answer}"


def _cover(heading: str, slides: list[Slide], titles: dict[str, str], other_decks: dict[str, str]) -> str:
    links = []
    for notebook, (first, *_others) in groupby(slides, key=lambda slide: slide.notebook):
        links.append(f'<a href="#/{quote(first.name)}">{escape(titles[notebook])}</a>')
    others = [f'<a href="{deck}">{escape(text)}</a>' for deck, text in other_decks.items()]
    keys = _("→ or Page Down: next. S: speaker view. B: black screen. F: full screen.")
    printing = f'<a href="?print-pdf">{_("Lay out for printing")}</a>'
    return (
        f'<section class="cover"><div class="fit">{heading}<p>{"<br>".join(links)}</p>'
        f'<p class="help">{keys}<br>{" · ".join([*others, printing])}</p></div></section>'
    )
