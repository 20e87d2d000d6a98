"""The lecture's live panels and still figures. Each shows itself as the last line of a cell.

panel/ is the mechanism, common/ has the parts that panels share, and each file holds one notebook's panels.
"""

from nbcore.panels.nb1_probability_table import prior
from nbcore.panels.nb2_conditional_independence import factors, joint_tables, sample_size
from nbcore.panels.nb3_spam_filter import edit, message
from nbcore.panels.nb4_zero_probability import verdict_map, zero_shares
from nbcore.panels.nb5_robust_estimation import belief, robust, smoothing, washout
from nbcore.panels.nb6_choosing_m_and_p import sweep, threshold, tuning
from nbcore.panels.nb7_beyond_counting import bells, bins, copies, presence_or_counts, race, reliability
from nbcore.panels.nb8_your_own_data import own_data

__all__ = [
    "belief", "bells", "bins", "copies", "edit", "factors", "joint_tables", "message", "own_data", "presence_or_counts",
    "prior", "race", "reliability", "robust", "sample_size", "smoothing", "sweep", "threshold", "tuning", "verdict_map",
    "washout", "zero_shares",
]  # fmt: skip
