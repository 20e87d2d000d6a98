"""The lecture's live panels and still figures. Each shows itself as the last line of a cell."""

from nbcore.panels.choosing_m_and_p import sweep, tuning
from nbcore.panels.conditional_independence import joint_tables, sample_size
from nbcore.panels.continuous import bells, bins
from nbcore.panels.dependence import copies, reliability
from nbcore.panels.main_panel import robust
from nbcore.panels.probability_table import prior
from nbcore.panels.rivals import presence_or_counts, race
from nbcore.panels.robust_estimation import belief, smoothing, washout
from nbcore.panels.rows_behind_factors import factors
from nbcore.panels.spam_filter import edit, message
from nbcore.panels.thresholds import threshold
from nbcore.panels.your_own_data import own_data
from nbcore.panels.zero_probability import verdict_map, zero_shares

__all__ = [
    "belief", "bells", "bins", "copies", "edit", "factors", "joint_tables", "message", "own_data", "presence_or_counts",
    "prior", "race", "reliability", "robust", "sample_size", "smoothing", "sweep", "threshold", "tuning", "verdict_map",
    "washout", "zero_shares",
]  # fmt: skip
