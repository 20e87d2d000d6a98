"""How classes and columns are named and coloured. data/glossary.json does that for the bundled data."""

import json
from collections.abc import Hashable, Iterable, Mapping
from itertools import cycle, islice
from typing import Any

from nbcore.bundled import DATA
from nbcore.display.colours import CLASS_COLOURS
from nbcore.display.messages import language

_ENTRIES = {tuple(entry["classes"]): entry for entry in json.loads((DATA / "glossary.json").read_bytes())}


def _entry(classes: Iterable[object]) -> dict[str, Any]:
    """A data set is known by its classes, so the "weight" of someone's parcels is not taken for a person's."""
    return _ENTRIES.get(tuple(classes), {})


def colours(classes: Iterable[object]) -> list[str]:
    """A colour for each of the sorted classes."""
    labels = list(classes)
    return list(islice(cycle(_entry(labels).get("colours", CLASS_COLOURS)), len(labels)))


SPAM_COLOURS = colours(["good", "spam"])


def translated(name: object, classes: Iterable[object]) -> str:
    """A class, a column or a value, on one line and in the chosen language."""
    text = " ".join(str(name).split())
    return _entry(classes).get(language(), {}).get(text, text)


def gloss(name: object, classes: Iterable[object]) -> str:
    """A name as the data has it, after its translation if it has one."""
    translation = _entry(classes).get(language(), {}).get(str(name))
    return f"{translation}({name})" if translation else str(name)


def class_legend(classes: Any) -> list[tuple[str, str]]:
    return [(translated(label, classes), ink) for label, ink in zip(classes, colours(classes), strict=True)]


def with_its_unit(feature: Hashable, classes: Any, notes: Mapping[Any, Any]) -> str:
    unit = notes.get("units", {}).get(feature)
    return translated(feature, classes) + (f" ({unit})" if unit else "")
