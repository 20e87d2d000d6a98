"""The saved notebooks as static HTML that needs no network: formulas are MathML, and pictures are embedded."""

import re
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from latex2mathml.converter import convert
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments.formatters import HtmlFormatter

from nbcore.bundled import edition
from nbcore.display.messages import _, set_language
from nbcore.display.stills import keep_stills

_MARK = '<meta name="generator" content="nbcore">'
_STYLE = """
body { font: 18px/1.55 system-ui, sans-serif; color: #222; max-width: 60rem; margin: 2rem auto; padding: 0 1rem; }
img { max-width: 100%; height: auto; }
pre { font-size: 15px; overflow-x: auto; padding: .6rem; }
.highlight { background: #f5f5f5; }
table { border-collapse: collapse; border: 0; margin: .6rem 0; }
td, th { padding: .2rem .8rem; border: 0; border-bottom: 1px solid #ddd; }
math[display=block] { margin: 1rem 0; font-size: 1.15em; }
blockquote { border-left: 4px solid #0072b2; margin: 1rem 0; padding: 0 1rem; }
summary { cursor: pointer; color: #0072b2; }
.anchor-link, .prompt { display: none; }
"""


class _MathRenderer(IPythonRenderer):
    def block_math(self, body: str) -> str:
        return convert(body, display="block")

    def inline_math(self, body: str) -> str:
        return convert(body)


class _Exporter(HTMLExporter):
    def markdown2html(self, source: str) -> str:
        source = re.sub(r"\]\(([\w-]+)\.ipynb\)", r"](\1.html)", source)
        return MarkdownWithMath(renderer=_MathRenderer(escape=False)).render(source)


def export(notebooks: Path, folder: Path, language: str) -> Path:
    """Write a page for each notebook, without the speaker notes, and return the path of their index."""
    set_language(language)
    exporter, pages, links = _Exporter(template_name="basic"), {}, []
    source = notebooks if notebooks.name == language else edition(language, notebooks)
    for path in sorted(source.glob("*.ipynb")):
        try:
            notebook: Any = nbformat.read(path, as_version=4)
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
        notebook.cells = [c for c in notebook.cells if c.metadata.get("slideshow", {}).get("slide_type") != "notes"]
        keep_stills(notebook)
        titles = (
            c.source[2:].partition("\n")[0]
            for c in notebook.cells
            if c.cell_type == "markdown" and c.source[:2] == "# "
        )
        title, home = next(titles, path.stem), f'<nav><a href="index.html">{_("Contents")}</a></nav>'
        pages[f"{path.stem}.html"] = title, home + exporter.from_notebook_node(notebook)[0] + home
        links.append(f'<p><a href="{escape(path.stem)}.html">{escape(title)}</a></p>')
    if not pages:
        raise ValueError(f"There are no notebooks in {source}.")
    title = _("Naive Bayes, from the probability table to robust estimation")
    pages["index.html"] = title, f"<h1>{title}</h1>{''.join(links)}"

    folder = edition(language, folder)
    for path in (folder / name for name in pages):
        if path.exists() and _MARK.encode() not in path.read_bytes():
            raise ValueError(f"{path} is not part of a handout, so nothing was written. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    style = HtmlFormatter().get_style_defs(".highlight") + _STYLE
    for name, (title, body) in pages.items():
        head = f'<meta charset="utf-8">{_MARK}<meta name="viewport" content="width=device-width">'
        head += f"<title>{escape(title)}</title><style>{style}</style>"
        page = f'<!doctype html><html lang="{language}"><head>{head}</head><body>{body}</body></html>'
        (folder / name).write_text(page, encoding="utf-8")
    return folder / "index.html"
