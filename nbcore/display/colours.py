"""The colours of every picture and table."""

from functools import lru_cache

# After Okabe and Ito's colour-blind-safe set, darkened to read as text on white.
ZERO, GOLD, INDIGO = "#d0021b", "#9a7400", "#4b3b9f"
CLASS_COLOURS = ("#c8500a", "#0072b2", "#00805d", "#7d2a68", GOLD, INDIGO)
SPAM_COLOURS = list(CLASS_COLOURS[2:4])
INK, GREY, FAINT, WHITE = "#222222", "#666666", "#e2e2e2", "#ffffff"
HIGHLIGHT = "#fff3c4"


@lru_cache(maxsize=256)
def tint(colour: str, strength: float) -> str:
    """A colour thinned with white."""
    return "#" + "".join(f"{round(255 - strength * (255 - value)):02x}" for value in bytes.fromhex(colour[1:]))
