"""A Markdown cell as JupyterLab shows it, in HTML that needs no network: formulas are MathML, pictures are embedded."""

import mimetypes
import re
from base64 import b64encode
from collections.abc import Callable
from html import escape, unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from nbcore.course.markup import CODE, parts_of, plain, without
from nbcore.course.web.maths import Formulas
from nbcore.display.messages import _

# As in JupyterLab, formulas are taken out before the Markdown is read, and none holds an empty line.
_LATEX = r"(?:(?!\n\s*\n)[\s\S])+?"
_FORMULA = re.compile(
    rf"{CODE}|(?P<dollar>\\\\?\$)"
    rf"|\$\$(?P<block>{_LATEX})\$\$|\\\\\[(?P<bracketed>{_LATEX})\\\\\]"
    rf"|(?P<environment>\\begin(?P<name>\{{[a-z]+\*?\}}){_LATEX}\\end(?P=name))"
    r"|(?P<money>\$[0-9][^$\\\n]*\$(?=[0-9]))"  # $5-$10
    r"|\$(?P<inline>(?>\\.|\{[^{}\n]*\}|(?!\n\s*\n)[^$`])++)\$"
    rf"|\\\\\((?P<round>{_LATEX})\\\\\)",
    re.MULTILINE,
)
_HELD = re.compile(r"@@formula(\d+)@@")  # its signs are punctuation to Markdown, as dollars are
_VERBATIM_OR_HELD = re.compile(rf"<code\b.*?</code>|<[^>]*>|{_HELD.pattern}([^\s<@]*)", re.DOTALL)
_ADDRESS = re.compile(r"<(a|code)\b.*?</\1>|<[^>]*>|(https?://[^\s<]*[^\s<.,;:!?)])", re.DOTALL)  # bare, in text
_HEADING = re.compile(r"<h(\d)>(.*?)</h\1>", re.DOTALL)
_PICTURE = re.compile(r"""(<img\b[^>]*?\bsrc=)(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_PASTED = re.compile(r'\]\((attachment:(?:[^()"\n]|\([^()]*\))*+)\)')  # a screenshot's name has spaces
_LINK = re.compile(r'<a href="([^"]*)"')


def code(source: str, language: str = "python", _attributes: str = "") -> str:
    try:
        source = highlight(source, get_lexer_by_name(language), HtmlFormatter(nowrap=True))
    except ClassNotFound:
        source = escape(source)
    html = f'<pre class="highlight"><code>{source}</code></pre>'
    if language == "mermaid":
        html += f'<p class="needs-python">{_("This diagram is drawn only in the notebook.")}</p>'
    return html


_MARKDOWN = MarkdownIt("gfm-like2", {"highlight": code, "alerts": False, "linkify": False})


def markdown(source: str, attachments: dict[str, dict[str, str]], folder: Path, formulas: Formulas) -> str:
    """`folder` is where the notebook lies, from which its pictures are found."""
    held: list[re.Match[str]] = []

    def hold(match: re.Match[str]) -> str:
        if match["fence"] or match["ticks"] or match["money"]:
            return match[0]
        held.append(match)
        return f"@@formula{len(held) - 1}@@"

    def as_typed(html: str) -> str:
        return _HELD.sub(lambda number: escape(held[int(number[1])][0]), html)

    def put_back(match: re.Match[str]) -> str:
        if not match[1]:
            return as_typed(match[0])
        formula, after = held[int(match[1])], match[2]
        if latex := formula["block"] or formula["bracketed"] or formula["environment"]:
            return formulas.html(latex, block=True) + after
        if latex := formula["inline"] or formula["round"]:  # it stays with its comma, or its Korean particle
            return f'<span class="unbroken">{formulas.html(latex, block=False)}{after}</span>'
        return "$" + after

    def heading(match: re.Match[str]) -> str:
        name = escape(plain(as_typed(match[2])).replace(" ", "-"))  # as JupyterLab's links have it
        return f'<h{match[1]} id="{name}">{match[2]}</h{match[1]}>'

    source = without(source, [part for part in parts_of(source) if part.kind != "fold"])
    source = _PASTED.sub(r"](<\1>)", source)
    html = _HEADING.sub(heading, _MARKDOWN.render(_FORMULA.sub(hold, source)))
    html = _ADDRESS.sub(lambda found: f'<a href="{found[2]}">{found[2]}</a>' if found[2] else found[0], html)
    html = _VERBATIM_OR_HELD.sub(put_back, html)
    return with_pictures(html, attachments, folder)


def with_pictures(html: str, attachments: dict[str, dict[str, str]], folder: Path) -> str:
    def picture(match: re.Match[str]) -> str:
        address = match[2] or match[3] or match[4] or ""  # however it is quoted
        return f'{match[1]}"{_embedded(address, attachments, folder)}"'

    return _PICTURE.sub(picture, html)


def _embedded(address: str, attachments: dict[str, dict[str, str]], folder: Path) -> str:
    url = urlsplit(unescape(address))
    name = unquote(url.path)
    kind = mimetypes.guess_file_type(name)[0] or ""
    if url.scheme == "attachment" and name in attachments:
        kind, data = next(iter(attachments[name].items()))
    elif url.netloc or url.scheme not in ("", "attachment"):
        return address
    elif kind.startswith("image/") and (folder / name).is_file():
        data = b64encode((folder / name).read_bytes()).decode()
    else:
        raise ValueError(f"the picture {name} was not found.")
    return escape(f"data:{kind};base64,{data}")


def first_text(tag: str, html: str) -> str:
    found = re.search(rf"<{tag}\b[^>]*>(.*?)</{tag}>", html, re.DOTALL)
    return plain(found[1]) if found else ""


def relink(html: str, address: Callable[[str, str], str | None]) -> str:
    """Point the links to notebooks and headings at `address(notebook, heading)`. Either of those may be empty."""

    def point(match: re.Match[str]) -> str:
        url = urlsplit(unescape(match[1]))
        if url.scheme or url.netloc or not (url.path.endswith(".ipynb") or (url.fragment and not url.path)):
            return match[0]
        found = address(Path(unquote(url.path)).stem, unquote(url.fragment))
        return f'<a href="{escape(found)}"' if found else "<a"

    return _LINK.sub(point, html)
