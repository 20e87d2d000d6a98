"""The web edition: a page for each notebook, and a first page that lists them."""

import re
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from nbcore.course.web.cell_html import Writer
from nbcore.course.web.prose import first_text, relink
from nbcore.course.web.site import Site
from nbcore.display.messages import _


def add_pages(notebooks: dict[Path, Any], site: Site) -> str:
    """Returns the one to open."""
    course = _("Naive Bayes, from the probability table to robust estimation")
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
        top = f"<nav>{home}<details><summary>{_('On this page')}</summary><ol>{on_this_page}</ol></details></nav>"
        foot = f'<nav class="foot">{link(previous, "← {}")}{home}{link(following, "{} →")}</nav>'
        site.pages[f"{name}.html"] = titles[name], f"{top}<main>{relink(bodies[name], address)}</main>{foot}"

    entries = [
        f'<a href="{quote(name)}.html"><b>{escape(titles[name])}</b>'
        f"<span>{escape(first_text('strong', body))}</span></a>"  # a notebook opens with its question, in bold
        for name, body in bodies.items()
    ]
    advice = _("Read in order. Drag the sliders, and guess before you look. Nothing needs installing.")
    contents = f'<div class="contents">{"".join(entries)}</div>'
    if "index" not in bodies:  # a notebook of that name is the first page
        site.pages["index.html"] = course, f"<main><h1>{course}</h1><p>{advice}</p>{contents}</main>"
    return "index.html"
