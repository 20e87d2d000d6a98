"""The colours of every picture and table."""

from functools import lru_cache

# Each has a contrast of 4.5 to 1 as text on white. Those that are used together differ in grey, as well as in hue.
ZERO, GOLD, INDIGO = "#b3001b", "#8f6b00", "#3d2f8a"
CLASS_COLOURS = ("#b84a00", "#00369c", "#00624a", "#40092f", GOLD, "#8a3fc0")
INK, GREY, FAINT, STRIPE, WHITE = "#222222", "#5f5f5f", "#e2e2e2", "#f4f4f4", "#ffffff"
PRIOR, LIKELIHOOD = GOLD, CLASS_COLOURS[2]  # in the picture of Bayes' theorem, and in its formula
HIGHLIGHT = "#fff3c4"


@lru_cache(maxsize=256)
def tint(colour: str, strength: float) -> str:
    """A colour thinned with white."""
    return "#" + "".join(f"{round(255 - strength * (255 - value)):02x}" for value in bytes.fromhex(colour[1:]))


def darker(colour: str) -> str:
    """For text that stands on the colour's own tint."""
    return "#" + "".join(f"{round(0.75 * value):02x}" for value in bytes.fromhex(colour[1:]))
