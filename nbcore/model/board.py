"""An explanation, laid out as on the board: a line for each factor and a column for each class."""

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from nbcore.messages import _
from nbcore.model.feature import Factor
from nbcore.notation import ZERO, colours, fraction, gloss, number, posteriors, scores, shorten

if TYPE_CHECKING:
    from nbcore.model.explanation import Explanation


class Board(NamedTuple):
    lines: list[list[str]]  # the heading, the prior, the factors, the score and the posterior
    colours: list[str]
    verdict: str
    notes: list[str]

    def text(self) -> str:
        widths = [max(map(len, column)) for column in zip(*self.lines, strict=True)]
        lines = ["   ".join(map(str.ljust, line, widths)).rstrip() for line in self.lines]
        return "\n".join([*lines, self.verdict, *self.notes])

    def html(self) -> str:
        """Styles are inline, since an untrusted notebook loses its <style> blocks."""
        rows, size = [], 20 if max(len("".join(line)) for line in self.lines) < 85 else 17
        for position, line in enumerate(self.lines):
            ruled = "border-top:2px solid #444;" * (position in (1, len(self.lines) - 2))
            cells = []
            for text, ink in zip(line, ["#222", *self.colours], strict=True):
                look = f"color:#fff;background:{ZERO}" if position and is_zero(text) else f"color:{ink};background:#fff"
                cells.append(f'<td style="{ruled}{look};text-align:left;padding:2px 14px">{as_html(text)}</td>')
            rows.append(f"<tr>{''.join(cells)}</tr>")
        notes = "".join(f"<div>{as_html(note)}</div>" for note in self.notes)
        return (
            '<div style="background:#fff;color:#222;font-size:20px;line-height:1.35;padding:6px">'
            f'<table style="font-size:{size}px;white-space:nowrap;margin:0 0 4px;table-layout:auto">'
            f"{''.join(rows)}</table><div><b>{as_html(self.verdict)}</b></div>{notes}</div>"
        )


def as_html(text: str) -> str:
    """Text that stays text. MathJax pairs up dollar signs and backslashes only within one element."""
    return escape(text).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def is_zero(cell: str) -> bool:
    return cell == "0" or cell.endswith("= 0")


def write(why: "Explanation", most_factors: int = 7, most_classes: int = 4) -> Board:
    """Show the leading classes and the factors that part them most, and sum up the other factors in one line."""
    log_scores = why.log_scores.to_numpy()
    shown = np.sort(np.argsort(-log_scores, kind="stable")[:most_classes])
    factors, rest = why.factors, list[Factor]()
    if len(factors) > most_factors:
        factors, rest = strongest(factors, shown, most_factors - 1)

    total, labels = why.sizes.sum(), {label: shorten(gloss(label, why.classes), 28) for label in why.classes}
    lines = [["", *(labels[label] for label in why.classes[shown])]]
    lines.append([_("prior"), *(f"{why.sizes[k]}/{total} = {number(np.log(why.sizes[k] / total))}" for k in shown)])
    lines += [["× " + name(factor, why.classes), *(_working(factor, k) for k in shown)] for factor in factors]
    if rest:
        logs = np.sum([factor.log for factor in rest], axis=0)
        lines.append(["× " + name_the_rest(rest), *(number(logs[k]) for k in shown)])
    lines.append(["= " + _("score"), *scores(log_scores[shown].tolist())])
    shares = posteriors(why.log_posterior.tolist())
    lines.append([_("posterior"), *(shares[k] for k in shown)])

    notes = []
    for k in shown[np.isinf(log_scores[shown])]:
        culprits = [name(factor, why.classes) for factor in factors + rest if factor.log[k] == -np.inf]
        blame = ", ".join(culprits[:3]) + ", …" * (len(culprits) > 3)
        notes.append(_("{label} scores 0 because of {blame}.", label=labels[why.classes[k]], blame=blame))
    if len(shown) < len(why.classes):
        notes.append(_("Shown: the top {shown} of {count} classes.", shown=len(shown), count=len(why.classes)))
    if why.left_out:
        notes.append(_("Left out: {reasons}", reasons=shorten(" ".join(why.left_out), 400)))
    inks = colours(why.classes)
    return Board(lines, [inks[k] for k in shown], _verdict([labels[label] for label in why.winners]), notes)


def _verdict(winners: list[str]) -> str:
    if not winners:
        return _("No verdict: every class scores 0, so the posterior is 0/0.")
    if len(winners) > 1:
        return _("A tie between {classes}.", classes=", ".join(winners))
    return _("Verdict: {label}", label=winners[0])


def name(factor: Factor, classes: np.ndarray) -> str:
    value = shorten(factor.value, 24)
    match factor.kind:
        case "present":
            return f"“{value}”"
        case "absent":
            return _("no “{word}”", word=value)
        case "other absent":
            return _("{count:,} absent words", count=factor.value)
    return f"{shorten(gloss(factor.column, classes), 24)} = {value}"


def strongest(
    factors: list[Factor], shown: np.ndarray, most: int, pinned: Sequence[str] = ()
) -> tuple[list[Factor], list[Factor]]:
    """The `most` factors to write out, and the rest.

    The absent words, a zero of each class that has one, and the last `pinned` word always get a line. Then come the
    other zeros, the other pinned words, and the factors that part the `shown` classes most.
    """

    def rank(factor: Factor) -> tuple[bool, int, float]:
        logs = factor.log[shown]
        if logs.min() == -np.inf:
            return False, recency.get(factor.value, -1), 0
        return True, -recency.get(factor.value, -1), -round(logs.max() - logs.min(), 9)

    recency = {word: position for position, word in enumerate(pinned)}
    ranked = sorted(factors, key=rank)
    sure = [next((factor for factor in ranked if factor.log[k] == -np.inf), None) for k in shown]
    sure += [factor for factor in ranked if factor.kind == "other absent" or factor.value in pinned[-1:]]
    ranked.sort(key=lambda factor: factor not in sure)
    return sorted(ranked[:most], key=lambda factor: factor.kind == "other absent"), ranked[most:]


def name_the_rest(rest: list[Factor]) -> str:
    if zeros := sum(factor.log.min() == -np.inf for factor in rest):
        return _("{count} more (zeros: {zeros})", count=len(rest), zeros=zeros)
    return _("{count} other factors", count=len(rest))


def _working(factor: Factor, k: int) -> str:
    result = number(factor.log[k])
    if factor.fraction:
        counts, totals, m, p = factor.fraction
        return f"{fraction(counts[k], totals[k], m, p)} = {result}"
    if factor.bell:
        return _(
            "density {result} (μ {mean:.4g}, σ {sd:.3g})", result=result, mean=factor.bell[0][k], sd=factor.bell[1][k]
        )
    return result
