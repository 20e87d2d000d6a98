"""A worked table as on the board, with a line for each factor and a column for each class, in text and in HTML."""

from typing import NamedTuple

from nbcore.display.colours import ZERO
from nbcore.display.texts import as_html, printable


class Working(NamedTuple):
    """A fraction and what it comes to, in parts that can be typeset."""

    above: str
    below: str
    result: str
    times: int = 1  # the fraction's power


class Cell(NamedTuple):
    text: str
    zero: bool = False  # a probability of exactly 0
    working: Working | None = None


class Line(NamedTuple):
    name: str
    cells: list[Cell]
    ruled: bool = False  # has a line above it

    def texts(self) -> list[str]:
        return [self.name, *(cell.text for cell in self.cells)]


class Board(NamedTuple):
    lines: list[Line]  # the heading, the prior, the factors, the score and the posterior
    colours: list[str]
    verdict: str
    notes: list[str]

    def text(self, plain: bool = False) -> str:
        """`plain` keeps to characters that can be printed."""
        spell = printable if plain else str
        table = [[spell(text) for text in line.texts()] for line in self.lines]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = ["   ".join(map(str.ljust, texts, widths, strict=True)).rstrip() for texts in table]
        return "\n".join([*lines, spell(self.verdict), *map(spell, self.notes)])

    def html(self, wrap: bool = False) -> str:
        """Styles are inline, since an untrusted notebook loses its <style> blocks."""
        rows: list[str] = []
        size = 20 if max(len("".join(line.texts())) for line in self.lines) < 85 else 17
        for line in self.lines:
            rule = "border-top:2px solid #444;" if line.ruled else ""
            zeros = [False, *(cell.zero for cell in line.cells)]
            cells: list[str] = []
            for text, ink, zero in zip(line.texts(), ["#222", *self.colours], zeros, strict=True):
                look = f"color:#fff;background:{ZERO}" if zero else f"color:{ink};background:#fff"
                if wrap and (not rows or not cells):  # the names of the classes and of the factors
                    look += ";white-space:normal;min-width:11em"
                cells.append(f'<td style="{rule}{look};text-align:left;padding:2px 14px">{as_html(text)}</td>')
            rows.append(f"<tr>{''.join(cells)}</tr>")
        notes = "".join(f"<div>{as_html(note)}</div>" for note in self.notes)
        return (
            '<div style="background:#fff;color:#222;font-size:20px;line-height:1.35;padding:6px">'
            f'<table style="font-size:{size}px;white-space:nowrap;margin:0 0 4px;table-layout:auto">'
            f"{''.join(rows)}</table><div><b>{as_html(self.verdict)}</b></div>{notes}</div>"
        )
