"""The lecture's live panels and still figures. Each shows itself as the last line of a cell.

panel/ is the mechanism, common/ has the parts that panels share, and each file holds one notebook's panels.
"""

from nbcore.panels.nb1_probability_table import area, crowd, prior, row_and_column
from nbcore.panels.nb2_conditional_independence import (
    children,
    factors,
    graph,
    holes,
    joint_tables,
    on_a_grid,
    sample_size,
)
from nbcore.panels.nb3_spam_filter import edit, hundred, lit_words, mail, message
from nbcore.panels.nb4_zero_probability import samples, shrinking, verdict_map, zero, zero_shares
from nbcore.panels.nb5_robust_estimation import add_one, balance, belief, ghosts, robust, smoothing, washout
from nbcore.panels.nb6_choosing_m_and_p import precision_and_recall, stepping_out, sweep, threshold, tuning
from nbcore.panels.nb7_beyond_counting import bells, bins, copies, reliability
from nbcore.panels.nb7b_two_rivals import presence_or_counts, race
from nbcore.panels.nb8_your_own_data import own_data

__all__ = [
    "add_one", "area", "balance", "belief", "bells", "bins", "children", "copies", "crowd", "edit", "factors", "ghosts",
    "graph", "holes", "hundred", "joint_tables", "lit_words", "mail", "message", "on_a_grid", "own_data",
    "precision_and_recall", "presence_or_counts", "prior", "race", "reliability", "robust", "row_and_column",
    "sample_size", "samples", "shrinking", "smoothing", "stepping_out", "sweep", "threshold", "tuning", "verdict_map",
    "washout", "zero", "zero_shares",
]  # fmt: skip
