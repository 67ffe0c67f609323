"""The 36 regression algorithms of the benchmark study, and its descriptor selection."""

from .algorithm import Algorithm
from .catalog import ALGORITHMS, BASES, ENSEMBLES, METHODS, Method, Parameter, split_name
from .estimator import Regressor, make_regressor
from .selection import select_features

__all__ = [
    "ALGORITHMS",
    "BASES",
    "ENSEMBLES",
    "METHODS",
    "Algorithm",
    "Method",
    "Parameter",
    "Regressor",
    "make_regressor",
    "select_features",
    "split_name",
]
