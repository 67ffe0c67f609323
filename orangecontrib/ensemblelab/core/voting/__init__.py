"""Combine the predictions of several members."""

from .combine import Average, Vote, average, vote

__all__ = ["Average", "Vote", "average", "vote"]
