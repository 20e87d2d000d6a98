"""LaTeX as MathML, which a browser sets with no script."""

import re
from html import escape

from math_core import LatexError, LatexToMathML

_MACROS = {
    "mathds": r"\mathbb{#1}",
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
}
# What JupyterLab's MathJax takes, and how the converter needs it. JupyterLab numbers no equation that has no tag.
_REWRITES = {
    r"\\DeclareMathOperator(\*?)\s*\{?(\\[A-Za-z]+)\}?\s*\{((?:[^{}]|\{[^{}]*\})*)\}": r"\\def\2{\\operatorname\1{\3}}",
    r"\\(?:re)?newcommand\*?\s*\{?(\\[A-Za-z]+)\}?": r"\\def\1{}\\renewcommand{\1}",
    r"\\(begin|end)\{(equation|align|alignat|gather|multline)\}": r"\\\1{\2*}",
    r"\\(begin|end)\{split\}": r"\\\1{aligned}",
    r"\\begin\{eqnarray\*?\}": r"\\begin{darray}{rcl}",
    r"\\end\{eqnarray\*?\}": r"\\end{darray}",
    r"\\tag\{([^{}]*)\}": r"\\qquad\\text{(\1)}",
    r"\\label\{[^{}]*\}|\\(nonumber|notag|tiny|small|normalsize|large|Large|LARGE|huge|Huge)\b": "",
    r"\\mathop\{(?:\\(?:mathrm|text|operatorname)\{([^{}]*)\}|\\rm ([^{}]*))\}(\\limits)?": r"\\operatorname*{\1\2}",
    r"(\\mathop\{(?:[^{}]|\{[^{}]*\})*\})\\limits": r"\1",
    r"\\[hm]box\b": r"\\text",
    r"\\(color|textcolor)\{#([0-9A-Fa-f]{6})\}": r"\\\1[HTML]{\2}",
}
_TEXT = re.compile(r"(\\text[a-z]{0,2})\{([^{}]*)\}")


class Formulas:
    """Those of one notebook, in which a command that one cell defines holds in the cells after it."""

    def __init__(self) -> None:
        self.converter = LatexToMathML(
            macros=_MACROS, global_group=True, fancy_error=False, allow_unreliable_rendering=True
        )
        self.problems: list[str] = []
        self.tags: dict[str, str] = {}  # by label

    def html(self, latex: str, block: bool) -> str:
        """One that cannot be set shows as it was typed."""
        labels, tags = re.findall(r"\\label\{(.*?)\}", latex), re.findall(r"\\tag\{(.*?)\}", latex)
        self.tags |= zip(labels, tags, strict=False)
        known = re.sub(r"\\(eq)?ref\{(.*?)\}", self._reference, latex)
        for pattern, replacement in _REWRITES.items():
            known = re.sub(pattern, replacement, known)
        try:
            mathml = self.converter.convert_with_global_state(_TEXT.sub(_text, known), displaystyle=block)
        except LatexError as error:
            self.problems.append(f"the formula {latex.strip()} shows as it was typed. {str(error).partition(': ')[2]}")
            return f'<code class="unset">{escape(latex)}</code>'
        return f'<span class="formula">{mathml}</span>' if block else mathml

    def _reference(self, command: re.Match[str]) -> str:
        tag = self.tags.get(command[2], "???")
        return f"\\text{{({tag})}}" if command[1] else f"\\text{{{tag}}}"


def _text(command: re.Match[str]) -> str:
    """MathJax takes any sign in a text, and goes back to mathematics between dollars."""
    pieces = re.split(r"(?<!\\)\$", command[2])
    pieces[::2] = [command[1] + "{" + re.sub(r"(?<!\\)([_#&%])", r"\\\1", words) + "}" for words in pieces[::2]]
    return "".join(pieces)
