"""Rank models by Dot Product or Borda."""

from .ranking import rank_models

__all__ = ["rank_models"]
