"""The benchmark study of Amasyali and Ersoy: its protocol and its analysis."""

from .benchmark import run_benchmark

__all__ = ["run_benchmark"]
