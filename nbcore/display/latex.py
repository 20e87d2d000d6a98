"""A worked table as LaTeX that needs no package. Its columns are shares of the line's width, and wrap."""

import re
import unicodedata

from nbcore.display.board import Board, Cell
from nbcore.display.messages import _

_LINE_LENGTH = 69  # about how many digits fit on a line of a plain article

_ESCAPES = {sign: "\\" + sign for sign in "#$%&{}"} | {
    "_": r"\_\allowbreak{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "\\": r"\textbackslash{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "`": r"\textasciigrave{}",
    "“": "{``}",
    "”": "{''}",
    "‘": "{`}",
    "’": "{'}",
    "…": r"\ldots{}",
}
_GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau phi chi psi omega"
_SIGNS = dict(zip("αβγδεζηθικλμνξπρστφχψω×≤≥≠≈∞", f"{_GREEK} times le ge ne approx infty".split(), strict=True))
_ESCAPES |= {sign: f"$\\{name}$" for sign, name in _SIGNS.items()} | {"−": "$-$"}


class Source(str):
    """Shows in a notebook as it is to be pasted: with no quotes, and no doubled backslashes."""

    def __repr__(self) -> str:
        return str(self)


def typeset(board: Board) -> Source:
    classes = len(board.lines[0].cells)
    names = 0.34 if classes <= 2 else 0.28  # of the line's width; the classes share the rest
    share = (1 - names) / classes
    columns = column(names) + f"*{{{classes}}}{{{column(share)}}}"
    workings = [cell.working for line in board.lines for cell in line.cells if cell.working]
    longest = max((len(working.above.replace(" ", "")) + 4 * (working.times > 1) for working in workings), default=0)
    roomy = longest + 2 < share * _LINE_LENGTH

    source = [r"\begin{flushleft}\small" if classes > 2 else r"\begin{flushleft}"]
    source.append(r"\setlength{\tabcolsep}{3pt}\renewcommand{\arraystretch}{1.3}\medmuskip=2mu")
    source.append(r"\def\cell#1{\raggedright\hspace{0pt}#1}")  # \hspace lets the first word be hyphenated
    source.append(rf"\begin{{tabular}}{{{columns}}}")
    for line in board.lines:
        if line.ruled:
            source.append(r"\hline\noalign{\smallskip}")
        texts = [escape(line.name), *(_cell(cell, roomy) for cell in line.cells)]
        source.append(" &\n  ".join(rf"\cell{{{text}}}" for text in texts))
        source.append(r"\tabularnewline\noalign{\medskip}")
    source += [r"\end{tabular}\par", rf"\textbf{{{escape(board.verdict)}}}\par"]
    source += [escape(note) + r"\par" for note in board.notes]
    source.append(r"\end{flushleft}")
    return Source(_with_its_needs("\n".join(source)))


def escape(text: str) -> str:
    """Text that stays text, with our signs in TeX."""
    text = "".join(_ESCAPES.get(character, character) for character in unicodedata.normalize("NFC", text))
    text = re.sub("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", _exponent, text)
    return re.sub(r"-(?=-)", "-{}", text)  # two hyphens would make a dash


def _exponent(superscripts: re.Match[str]) -> str:
    digits = unicodedata.normalize("NFKC", superscripts[0]).replace("−", "-")
    return f"$^{{{digits}}}$"


def column(share: float) -> str:
    return rf"p{{\dimexpr{share:.3f}\linewidth-2\tabcolsep\relax}}"


def _cell(cell: Cell, roomy: bool) -> str:
    if cell.working is None:
        return re.sub(r"(?<=[a-z]\$) | (?=\$\\times)", "~", escape(cell.text))  # no break within 2 × 10⁻⁷, or after μ
    above, below, result, times = cell.working
    fraction = rf"\frac{{{above}}}{{{below}}}".replace("×", r"\times")
    if times > 1:
        fraction = rf"\left({fraction}\right)^{{{times}}}"
    style = r"\displaystyle" if roomy else ""
    return rf"${style}{fraction}$ \mbox{{= {escape(result)}}}"


def _with_its_needs(source: str) -> str:
    """A first line says so if plain pdflatex lacks some of the letters."""
    foreign = [character for character in source if character > "ſ" and character not in "–—€"]
    if not foreign:
        return source
    if all("HANGUL" in unicodedata.name(character, "") for character in foreign):
        return "% " + _("Korean needs this in the preamble: {line}", line=r"\usepackage{kotex}") + "\n" + source
    return "% " + _("Some of these letters need xelatex, and a font that has them.") + "\n" + source
