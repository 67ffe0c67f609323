"""The measures that every widget scores with."""

from .scoring import Scoring, default_m, likely_active, measure, score_prediction
from .table import MEASURES, Measure, higher_is_better, measure_label, measures_for

__all__ = [
    "MEASURES",
    "Measure",
    "Scoring",
    "default_m",
    "higher_is_better",
    "likely_active",
    "measure",
    "measure_label",
    "measures_for",
    "score_prediction",
]
