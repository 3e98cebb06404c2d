"""The interactive figures.

Each function draws a static figure that makes the point, and returns the numbers that the site's
script replays. Call one as the last line of a cell.
"""

from .bells import bells_on_a_line
from .chances import s_curve
from .choosing import flexibility_dial, pool_or_split
from .clustered import shared_errors
from .dragging import covariance_rectangles, one_points_pull
from .loss import beat_the_line, descent
from .losses import three_losses
from .projection import shadow_on_a_plane
from .simulated import sampling_machine, strips, two_bands
from .spoiling import spoiled_data
from .studies import study_stream

__all__ = [
    "beat_the_line",
    "bells_on_a_line",
    "covariance_rectangles",
    "descent",
    "flexibility_dial",
    "one_points_pull",
    "pool_or_split",
    "s_curve",
    "sampling_machine",
    "shadow_on_a_plane",
    "shared_errors",
    "spoiled_data",
    "strips",
    "study_stream",
    "three_losses",
    "two_bands",
]
