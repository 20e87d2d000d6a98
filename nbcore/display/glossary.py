"""The colours of classes, and the translated names of the bundled data, which data/glossary.json holds."""

import json
from collections.abc import Iterable
from itertools import cycle, islice
from typing import Any

from nbcore.bundled import DATA
from nbcore.display.messages import language
from nbcore.display.notation import CLASS_COLOURS

_ENTRIES = json.loads((DATA / "glossary.json").read_text(encoding="utf-8"))


def _entry(classes: Iterable[object]) -> dict[str, Any]:
    """A data set is known by its classes, so the "weight" of someone's parcels is not taken for a person's."""
    labels = list(classes)
    return next((entry for entry in _ENTRIES if entry["classes"] == labels), {})


def colours(classes: Iterable[object]) -> list[str]:
    """A colour for each of the sorted classes."""
    labels = list(classes)
    first = _entry(labels).get("first_colour", 0)
    return list(islice(cycle(CLASS_COLOURS), first, first + len(labels)))


def translated(name: object, classes: Iterable[object]) -> str:
    """A class, a column or a value, on one line and in the chosen language."""
    text = " ".join(str(name).split())
    return _entry(classes).get(language(), {}).get(text, text)


def gloss(name: object, classes: Iterable[object]) -> str:
    """A name as the data has it, after its translation if it has one."""
    translation = _entry(classes).get(language(), {}).get(str(name))
    return f"{translation}({name})" if translation else str(name)
