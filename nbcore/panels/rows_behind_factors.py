"""Notebooks 2 and 4: the rows behind each factor, as cards that can be added and removed."""

from typing import Any

import pandas as pd

from nbcore.display.colours import GOLD, GREY, INK, WHITE
from nbcore.display.messages import _
from nbcore.drawing.picture import SMALLEST_TYPE, Picture, on_a_phone
from nbcore.drawing.slots import LONGEST_NAME, widest
from nbcore.panels.example import Ask, Example, Rows
from nbcore.panels.example_controls import ExamplePanel, Question
from nbcore.panels.posteriors import outcome, posterior_bar
from nbcore.panels.row_editor import RowEditor, added_and_removed, footnote
from nbcore.panels.working import Products


def factors(table: pd.DataFrame, /, label: Any = None, ask: Ask | None = None, **values: Any) -> ExamplePanel:
    """Ask any question, see the rows behind each factor, and add or remove rows."""
    example = Example.of_table(table, label)
    with on_a_phone(False):
        few_cards = _draw_cards(Picture(), 0, example, example.first_values(), example.rows) <= 330

    def draw(ask: Ask, rows: Rows) -> Picture:
        picture = Picture()
        picture.why = why = example.fitted(rows).explain(ask)
        cards_first = few_cards and not picture.narrow  # many cards would hide the verdict
        top = _draw_cards(picture, 0, example, ask, rows) if cards_first else 6
        left, right, y = picture.either((750, 1088, top + 50), (10, 420, 18))
        foot = posterior_bar(picture, left, right, y, _("posterior"), why) + 10
        right, top = picture.either((720, top), (right, foot + 6))
        foot = max(foot, Products(picture, example, ask, why).draw(right, top, cell=58))
        picture.height = round(foot if cards_first else _draw_cards(picture, foot + 10, example, ask, rows))
        picture.summary = f"{example.listed(ask.values())}: {outcome(why)}"
        footnote(picture, example, rows)
        return picture

    question = Question(example, example.asked(ask, values, "factors"))
    return ExamplePanel(draw, {"ask": question, "rows": RowEditor(example, question)}, {})


def _draw_cards(picture: Picture, top: float, example: Example, ask: Ask, rows: Rows) -> float:
    """Each class's cards, in as many bands as they need. Returns where they end."""
    title = _("Each card is one row. Filled parts match the question.")
    top = picture.sentence(picture.width / 2, top + 18, title, 22, INK, "middle", picture.width - 20) + 26
    longest = picture.either(LONGEST_NAME, 92)
    class_room = min(widest([example.name(label) for label in example.classes], 24), LONGEST_NAME)
    unnamed = [] if all(map(example.unit, ask)) else [example.name(feature) for feature in ask]
    feature_room = min(widest(unnamed), longest) if unnamed else 0
    left = picture.either(34 + class_room, 12) + feature_room
    texts = [example.with_unit(feature, value) for feature in ask for value in example.values[feature]]
    most = int((picture.width - left - 4) / (min(widest(texts), longest) + 16))
    largest = max(sum(row[-1] == label for row in rows) for label in example.classes)
    in_a_band = min(most, largest)
    pitch, line = min((picture.width - left - 4) / in_a_band, 170), 38 if len(ask) <= 2 and not picture.narrow else 25
    added = added_and_removed(example, rows)[0]

    for label, ink in zip(example.classes, example.colours, strict=True):
        own = [row for row in rows if row[-1] == label]
        if picture.narrow:
            picture.text(left, top + 8, example.name(label), 22, ink, "start", picture.width - left - 10)
            top += 26
        else:
            picture.name(10, top + line * len(ask) / 2, example.name(label), 24, ink, "start", class_room)
        for number, row in enumerate(own):
            x, y = left + pitch * (number % in_a_band), top + (line * len(ask) + 8) * (number // in_a_band)
            if own[number:].count(row) <= added[row]:  # one of the newcomers
                picture.box(x - 2, y - 2, x + pitch - 6, y + line * len(ask) + 2, None, stroke=GOLD, width=5)
            for feature, cell in zip(ask, row, strict=False):
                match = cell is not None and cell == ask[feature]
                picture.box(x, y, x + pitch - 8, y + line, ink if match else WHITE, stroke=ink, width=1.5)
                text, colour = example.with_unit(feature, cell), WHITE if match else GREY
                picture.text(x + pitch / 2 - 4, y + line / 2, text, 20 if line > 30 else 18, colour, room=pitch - 15)
                if unnamed and x == left:
                    picture.text(x - 8, y + line / 2, example.name(feature), SMALLEST_TYPE, GREY, "end", feature_room)
                y += line
        top = y + 14
    return top
