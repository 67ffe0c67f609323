"""The Ensemble Lab category of the Orange canvas."""

from ..bridge import arff  # noqa: F401  (importing it lets Orange open ARFF files)
from ..icons import icon_path

NAME = "Ensemble Lab"
DESCRIPTION = "Rank, compare and combine models."
ICON = icon_path("Category")
BACKGROUND = "#dcefc4"
PRIORITY = 6
