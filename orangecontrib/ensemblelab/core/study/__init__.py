"""The benchmark study of Amasyali and Ersoy: its protocol and its analysis."""

from .analysis import Analysis, analyse
from .benchmark import run_benchmark
from .design import Design
from .findings import Findings, Options
from .ranks import RankComparison, compare_ranks, critical_difference

__all__ = [
    "Analysis",
    "Design",
    "Findings",
    "Options",
    "RankComparison",
    "analyse",
    "compare_ranks",
    "critical_difference",
    "run_benchmark",
]
