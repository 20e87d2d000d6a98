"""Pictures as plain lists of marks, shown as SVG while a slider moves and as PNG in a saved notebook."""

import logging

# On a slow machine matplotlib's first import says this, in the middle of whichever cell draws the first still.
logging.getLogger("matplotlib.font_manager").addFilter(lambda note: "building the font cache" not in note.getMessage())
