"""Pictures that lay themselves out.

picture.py    a `Picture` is a list of marks, and a `Block` is a part that knows its size and paints itself
layout.py     blocks that hold others: `Row`, `Column`, `Table`
words.py      blocks of text: `Label`, `Number`, `Sentence`, `Fraction`, `legend`
plots.py      `Plot` for numbers, `Grid` for categories, and `Bar`. What is in them is painted on `Axes` (axes.py)
figures.py    rows as people or tokens, and imaginary rows as ghosts; graph.py draws the assumption
svg.py        marks as SVG, for a browser; still.py makes PNG and PDF of them
"""

import logging

# On a slow machine matplotlib's first import says this, in the middle of whichever cell draws the first still.
logging.getLogger("matplotlib.font_manager").addFilter(lambda note: "building the font cache" not in note.getMessage())
