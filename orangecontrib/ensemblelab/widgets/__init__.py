"""The Ensemble Lab category of the Orange canvas."""

from ..bridge import arff  # noqa: F401  (importing it lets Orange open ARFF files)

NAME = "Ensemble Lab"
DESCRIPTION = "Rank, compare and combine models."
ICON = "../icons/Category.svg"
BACKGROUND = "#c9e4f5"
PRIORITY = 6
