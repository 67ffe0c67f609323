"""The 36 regression algorithms of the benchmark study, and its descriptor selection.

Their scikit-learn form is in `estimator`, which a worker process then need not import.
"""

from .algorithm import Algorithm
from .catalog import ALGORITHMS, BASES, ENSEMBLES, METHODS, Method, Parameter, split_name
from .selection import select_features

__all__ = [
    "ALGORITHMS",
    "BASES",
    "ENSEMBLES",
    "METHODS",
    "Algorithm",
    "Method",
    "Parameter",
    "select_features",
    "split_name",
]
