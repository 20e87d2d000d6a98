"""The lecture's live panels and still figures. Each shows itself as the last line of a cell."""

from nbcore.panels.beta import belief, washout
from nbcore.panels.emails import smoothing, tuning, zero_shares
from nbcore.panels.figures import reliability, sweep
from nbcore.panels.independence import factors, joint_tables, sample_size, verdict_map
from nbcore.panels.limits import bins, copies
from nbcore.panels.main import robust
from nbcore.panels.own import own_data
from nbcore.panels.table import prior
from nbcore.panels.words import edit, message

__all__ = [
    "belief", "bins", "copies", "edit", "factors", "joint_tables", "message", "own_data", "prior", "reliability",
    "robust", "sample_size", "smoothing", "sweep", "tuning", "verdict_map", "washout", "zero_shares",
]  # fmt: skip
