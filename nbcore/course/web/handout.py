"""The web edition: a page for each notebook, and a first page that lists them."""

import re
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from nbcore.course.web.cell_html import Writer
from nbcore.course.web.predictions import answers_in, with_buttons
from nbcore.course.web.prose import first_text, relink
from nbcore.course.web.site import SHARED, Site
from nbcore.display.messages import _


def add_pages(notebooks: dict[Path, Any], site: Site, downloads: dict[str, bytes]) -> str:
    """`downloads` are notebooks to offer, by their files' names. Returns the page to open."""
    site.others |= downloads
    bodies = {path.stem: "".join(map(Writer(path, site).shown, each.cells)) for path, each in notebooks.items()}
    titles = {name: first_text("h1", body) or name for name, body in bodies.items()}

    def address(notebook: str, heading: str) -> str | None:
        if notebook and notebook not in bodies:
            return None
        return (f"{quote(notebook)}.html" if notebook else "") + (f"#{heading}" if heading else "")

    def link(name: str | None, text: str) -> str:
        return f'<a href="{quote(name)}.html">{escape(text.format(titles[name]))}</a>' if name else "<span></span>"

    names = list(bodies)
    for previous, name, following in zip([None, *names], names, [*names[1:], None], strict=False):
        sections = re.findall(r'<h2 id="(.*?)">(.*?)</h2>', bodies[name], re.DOTALL)
        on_this_page = "".join(f'<li><a href="#{anchor}">{text}</a></li>' for anchor, text in sections)
        home = f'<a href="index.html">{_("Contents")}</a>'
        file = f"{name}.ipynb"
        download = f'<a download {SHARED}{quote(file)}">{_("Download")} .ipynb</a>' if file in downloads else ""
        menu = f"<details><summary>{_('On this page')}</summary><ol>{on_this_page}</ol></details>"
        top = f'<nav aria-label="{_("On this page")}">{home}{download}{menu}</nav>'
        foot = f'<nav class="foot">{link(previous, "← {}")}{home}{link(following, "{} →")}</nav>'
        body = relink(with_buttons(bodies[name], answers_in(bodies[name])), address)
        site.pages[f"{name}.html"] = titles[name], f"{top}<main>{body}{site.byline}</main>{foot}"

    if "index" not in bodies:  # a notebook of that name is the first page
        site.pages["index.html"] = site.title, _front_page(site, bodies, titles)
    return "index.html"


def _front_page(site: Site, bodies: dict[str, str], titles: dict[str, str]) -> str:
    """A notebook opens with its question, in bold. The first one's question and picture invite the reader in."""
    entries = [
        f'<a href="{quote(name)}.html">{_thumbnail(body)}<b>{escape(titles[name])}</b>'
        f"<span>{escape(first_text('strong', body))}</span></a>"
        for name, body in bodies.items()
    ]
    name, body = next(iter(bodies.items()))
    picture = re.search("<figure>.*?</figure>", body, re.DOTALL)
    advice = _("Read in order. Drag the sliders, and guess before you look. Nothing needs installing.")
    return (
        f'<main class="front"><h1>{escape(site.title)}</h1>{site.byline}<p>{advice}</p>'
        f'<p class="lead">{escape(first_text("strong", body))}</p>'
        f'{picture[0] if picture else ""}<p><a class="start" href="{quote(name)}.html">{_("Start reading")} →</a></p>'
        f'<div class="contents">{"".join(entries)}</div></main>'
    )


def _thumbnail(body: str) -> str:
    """The page's richest picture of its first three, without its words, which would be too small to read."""
    pictures = re.findall(r'<div class="(?:wide|whole)"><svg (viewBox="[^"]*").*?>(<.*?)</svg>', body, re.DOTALL)[:3]
    shapes = [(box, "".join(re.findall("<path .*?/>", marks))) for box, marks in pictures]
    box, paths = max(shapes, key=lambda each: len(each[1]), default=("", ""))
    return f'<svg {box} aria-hidden="true" stroke-linecap="round" fill-rule="evenodd">{paths}</svg>' if paths else ""
