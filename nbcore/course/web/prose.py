"""A Markdown cell as HTML that needs no network: formulas are MathML, and pictures are embedded."""

import mimetypes
import re
from base64 import b64encode
from collections.abc import Callable
from html import escape, unescape
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

_NOTEBOOK_ONLY = re.compile(r'<span class="notebook-only">.*?</span>', re.DOTALL)
_PICTURE = re.compile(r"""(<img\b[^>]*?\bsrc=)(["'])(.*?)\2""")
_LINK = re.compile(r'<a href="([^"]*)"')
_INLINE_FORMULA = re.compile(r'<math [^>]*"inline">.*?</math>[^\s<]*', re.DOTALL)  # with its comma or its particle
_PARTS = {"mfrac": 2, "msub": 2, "msup": 2, "msubsup": 3}  # how many each takes


def mathml(latex: str, display: str) -> str:
    known = re.sub(r"\{(align|aligned|split)\}", "{align*}", latex)
    known = re.sub(r"\\(begin|end)\{equation\*?\}", "", known)
    try:
        formula = convert_to_element(known, display=display)
    except Exception as error:  # latex2mathml's errors have no common class
        raise ValueError(f"the formula {latex.strip()} cannot be read ({type(error).__name__}).") from None
    for part in formula.iter():
        if re.match(r"\\[A-Za-z]", part.text or ""):
            raise ValueError(f"the formula {latex.strip()} has the unknown command {part.text}.")
        if len(part) != _PARTS.get(part.tag, len(part)):
            raise ValueError(f"the formula {latex.strip()} lacks a part.")
        part.text = part.text and unescape(part.text)  # it writes signs as entities, and text as it comes
        if part.text == "/":
            part.attrib |= {"lspace": "0", "rspace": "0"}
        if part.text in ("ln", "log", "exp"):
            part.set("class", "function")
    return tostring(formula, encoding="unicode", short_empty_elements=False)


class _Renderer(IPythonRenderer):
    def block_math(self, body: str) -> str:
        return f'<span class="formula">{mathml(body, "block")}</span>'

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(f"\\begin{{{name}}}{body}\\end{{{name}}}")

    def inline_math(self, body: str) -> str:
        return mathml(body, "inline")

    def heading(self, text: str, level: int, **_others: Any) -> str:
        return f'<h{level} id="{escape(plain(text).replace(" ", "-"))}">{text}</h{level}>\n'  # as JupyterLab's links do

    def image(self, text: str, url: str, title: str | None = None) -> str:
        return f'<img src="{escape(unescape(url))}" alt="{escape(plain(text))}">'


def plain(html: str) -> str:
    return unescape(re.sub(r"<[^>]*>", "", html))


def first_text(tag: str, html: str) -> str:
    found = re.search(rf"<{tag}\b[^>]*>(.*?)</{tag}>", html, re.DOTALL)
    return plain(found[1]) if found else ""


def markdown(source: str, attachments: dict[str, dict[str, str]], folder: Path) -> str:
    """`folder` is where the notebook lies, from which its pictures are found."""

    def embed(match: re.Match[str]) -> str:
        url = unescape(match[3])
        scheme, name = urlsplit(url).scheme, unquote(urlsplit(url).path)
        kind = mimetypes.guess_type(name)[0] or ""
        if scheme == "attachment" and name in attachments:
            kind, data = next(iter(attachments[name].items()))
        elif scheme not in ("", "attachment"):
            return match[0]
        elif kind.startswith("image/") and (folder / name).is_file():
            data = b64encode((folder / name).read_bytes()).decode()
        else:
            raise ValueError(f"the picture {name} was not found.")
        return f'{match[1]}"data:{escape(kind)};base64,{escape(data)}"'

    html = MarkdownWithMath(renderer=_Renderer(escape=False)).render(_NOTEBOOK_ONLY.sub("", source))
    html = _INLINE_FORMULA.sub(r'<span class="unbroken">\g<0></span>', html)
    return _PICTURE.sub(embed, html)


def relink(html: str, address: Callable[[str, str], str | None]) -> str:
    """Point the links to notebooks and headings at `address(notebook, heading)`. Either of those may be empty."""

    def point(match: re.Match[str]) -> str:
        url = urlsplit(unescape(match[1]))
        if url.scheme or url.netloc or not (url.path.endswith(".ipynb") or (url.fragment and not url.path)):
            return match[0]
        found = address(Path(unquote(url.path)).stem, unquote(url.fragment))
        return f'<a href="{escape(found)}"' if found else "<a"

    return _LINK.sub(point, html)
