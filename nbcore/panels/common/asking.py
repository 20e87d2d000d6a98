"""The controls of a table: a question, two features to show, and rows that come and go."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product
from math import ceil, prod
from typing import Any

from nbcore.display.colours import GREY
from nbcore.display.messages import _
from nbcore.drawing.layout import NOTHING
from nbcore.drawing.picture import Block, Picture
from nbcore.drawing.words import Sentence
from nbcore.panels.common.example import MOST_FIGURES, Ask, Example, Row, Rows
from nbcore.panels.common.sliders import steps
from nbcore.panels.panel import Panel
from nbcore.panels.panel.controls import Control, Edits, Measure, Menu, Menus, Values

FEW = 16  # edits of each kind, in the web edition


def menu_of(label: str, example: Example, choices: Sequence[Any], start: Any) -> Menu:
    """Of features, values or classes."""
    return Menu(label, start, choices, [example.name(choice) for choice in choices])


def question(example: Example, asked: Ask, features: Sequence[Any] = ()) -> Menus:
    """A menu for each feature, of its values and None for "not known". If `features` are named: of their values."""
    start, unknown = example.first_values() | dict(asked), [] if features else [None]
    for name in features:
        if start[name] is None:
            raise ValueError(_("This picture needs a value for {name!r}.", name=name))
    features = features or example.features
    menus: dict[Any, Menu | Measure] = {}
    for name in features:
        if name in example.measured:
            ticks = example.ticks(name)
            stops = steps(float(ticks[0]), ticks[-1], (ticks[1] - ticks[0]) / 20)
            menus[name] = Measure(example.heading(name), start[name], stops, choices=[*map(float, ticks)])
        else:
            menus[name] = menu_of(example.name(name), example, [*example.values[name], *unknown], start[name])
    spread_out = example.rows[:: ceil(len(example.rows) / MOST_FIGURES)]
    rows = [dict(zip(example.features, row, strict=False)) for row in spread_out]
    samples = [{name: row[name] for name in features} for row in rows if unknown or None not in row.values()]
    return Menus(", ".join(map(example.name, features)), menus, lambda ask: example.asked(ask, {}, ""), samples=samples)


def first_features(example: Example, asked: Ask) -> list[Any]:
    """All of them, with those asked about first."""
    return list(dict.fromkeys([*asked, *example.features]))


def on_two_features(example: Example, ask: Ask, draw: Callable[[Any, Any], Picture]) -> Picture | Panel:
    """`draw(down, across)`, with menus for those two if there is a choice. With a lone feature, `down` is None."""
    features = first_features(example, ask)
    down, across = features[:2] if len(features) > 1 else (None, features[0])
    if len(features) <= 2:
        return draw(down, across)
    menus: dict[Any, Menu] = {
        "down": menu_of(_("down"), example, example.features, down),
        "across": menu_of(_("across"), example, example.features, across),
    }
    return Panel(lambda features: draw(*features.values()), {"features": Menus(_("features"), menus, distinct=True)})


def row_edits(example: Example, on_the_web: bool) -> dict[str, Control]:
    """Add the question as a row, or remove any row but the last of its class. A large table has no such control."""

    @lru_cache(maxsize=2)
    def removals(rows: Rows) -> dict[str, Rows]:
        counts = Counter(rows)
        return {
            ", ".join(map(example.name, row)) + f" (×{counts[row]})" * (counts[row] > 1): _without(row, rows)
            for row in _removable(rows)
        }

    def menus(values: Values) -> dict[str, dict[str, Rows]]:
        rows, cells = values["rows"], values["ask"].values()
        added = {example.name(label): (*rows, (*cells, label)) for label in example.classes if len(rows) < MOST_FIGURES}
        return {_("Add this row as…"): added, _("Remove a row…"): removals(rows)}

    def samples(values: Values) -> dict[str, Rows]:
        """One row more, or one fewer. Any question can be added if there are few, and else the one first asked."""
        rows, questions = values["rows"], [tuple(values["ask"].values())]
        if not example.measured and prod(map(len, example.values.values())) <= FEW:
            questions += product(*example.values.values())
        found = {_("as they are"): rows}
        for cells, label in product(questions, example.classes):
            found[_("add {row} as {label}", row=example.listed(cells), label=example.name(label))] = (
                *rows,
                (*cells, label),
            )
        return found | {
            _("remove {row}", row=example.listed(row)): _without(row, rows) for row in _removable(rows)[: FEW - 1]
        }

    edits = Edits(_("the rows"), example.rows, menus, samples if on_the_web else None)
    return {"rows": edits} if example.outline else {}


def _removable(rows: Rows) -> list[Row]:
    sizes = Counter(row[-1] for row in rows)
    return [row for row in dict.fromkeys(rows) if sizes[row[-1]] > 1]


def _without(row: Row, rows: Rows) -> Rows:
    newest = len(rows) - 1 - rows[::-1].index(row)
    return rows[:newest] + rows[newest + 1 :]


def footnote(example: Example, rows: Rows) -> tuple[Block, str]:
    """If the rows are not those of the table: a line for under the picture, and the same for its summary."""
    if rows is example.rows:
        return NOTHING, ""
    now, before = Counter(rows), Counter(example.rows)
    notes = [f"+{count} {example.listed(row)}" for row, count in (now - before).items()]
    notes += [f"−{count} {example.listed(row)}" for row, count in (before - now).items()]
    text = _("Rows changed: {changes}", changes="   ".join(notes))
    return (Sentence(text, 18, GREY, "start"), f". {text}") if notes else (NOTHING, "")
