"""Numbers that depend on a row's values alone: on any machine, in any batch, in any order."""

from __future__ import annotations

import zlib
from collections.abc import Sequence

import numpy as np
from scipy.special import bdtrc

_NARROW = 8


def mix(words: np.ndarray) -> np.ndarray:
    """Scramble 64-bit words with the SplitMix64 finaliser (Steele, Lea and Flood, 2014)."""
    words = words.astype(np.uint64) + np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        words = (words ^ (words >> np.uint64(shift))) * np.uint64(factor)
    return words ^ (words >> np.uint64(31))


def text_numbers(texts: Sequence[str]) -> np.ndarray:
    """Return a number for each text."""
    return np.array([zlib.crc32(text.encode(errors="replace")) for text in texts], dtype=float)


def hash_rows(X: np.ndarray, names: Sequence[str]) -> np.ndarray:
    """Return a key per row, unchanged by the order of the named columns or by last-bit rounding."""
    bits = np.where(np.isnan(X), np.inf, X + 0.0).astype(float).view(np.uint64)
    rounded = (bits + np.uint64(1 << 11)) >> np.uint64(12)
    return mix(rounded ^ mix(text_numbers(names))).sum(axis=1, dtype=np.uint64)


def copied_rows(keys: np.ndarray, originals: np.ndarray, n_columns: int) -> np.ndarray:
    """Tell which rows are copies of the originals, rather than equal to one by coincidence.

    In data with few distinct rows, new rows often equal old ones. How often shows in the originals
    themselves, and matches count only if there are clearly more than that.
    """
    matches = np.isin(keys, originals)
    _, counts = np.unique(originals, return_counts=True)
    twins = counts[counts > 1].sum()
    chance = (twins + 1) / (len(originals) + 1)
    copied = (
        (twins == 0 and n_columns > _NARROW)
        or bdtrc(int(matches.sum()) - 1, len(keys), chance) < 0.01
        or np.array_equal(np.sort(keys), np.sort(originals))
    )
    return matches & copied
