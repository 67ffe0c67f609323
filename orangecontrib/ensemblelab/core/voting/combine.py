"""Combine the members' predictions into one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from ..hashing import mix
from ..prediction import target_kind
from .ballots import NO_VOTE, Opinions
from .methods import can_tie, is_adjusted, methods_for, needs_flag, ties_for

#: Sums closer than this are equal.
TOLERANCE = 1e-9
_BLOCK_VALUES = 400_000  # Rows are taken in blocks that stay in the processor's cache.


@dataclass(frozen=True, eq=False)
class Vote:
    """Per row: the winning class, its confidence, class probabilities, and whether it was a tie.

    The winner is always the most probable class. A row that no member predicted has the label -1,
    and NaN elsewhere.
    """

    labels: np.ndarray
    confidence: np.ndarray
    probabilities: np.ndarray
    tied: np.ndarray


@dataclass(frozen=True, eq=False)
class Average:
    """Per row: the mean, and the members' sample SD over √members, which is their disagreement."""

    mean: np.ndarray
    standard_error: np.ndarray


def average(predictions: ArrayLike) -> Average:
    """Average members × rows of numbers. A member with NaN for a row sits that row out."""
    values = np.asarray(predictions, dtype=float)
    if values.ndim != 2:
        raise InputError(f"predictions has shape {values.shape}. Give members × rows.")
    present = np.isfinite(values)
    count = present.sum(axis=0)
    with np.errstate(invalid="ignore", divide="ignore"):
        mean = values.sum(axis=0, where=present) / count
        squares = np.square(values - mean).sum(axis=0, where=present)
        return Average(mean, np.sqrt(squares / (count - 1) / count))


def vote(
    probabilities: ArrayLike,
    method: str = "voting",
    ties: str = "confidence",
    positive: int = 1,
    adjusted: ArrayLike | None = None,
    seed: int = 0,
    row_keys: ArrayLike | None = None,
    *,
    labels: ArrayLike | None = None,
    class_names: Sequence[str] | None = None,
) -> Vote:
    """Combine members × rows × classes of probabilities. A member with NaN sits that row out.

    `positive` is the index of a flag's true value, and `adjusted` its calibrated probability as
    members × rows. `labels` gives the members' own classes where they need not be the most
    probable ones. A tie that the rule leaves standing is drawn from `seed` and the row's key
    (by default its position), among the classes in the order of their sorted `class_names`.
    """
    opinions = read_opinions(probabilities, positive, adjusted, labels, class_names)
    _check_options(opinions, method, ties)
    n_members, n_rows, n_classes = opinions.probabilities.shape
    keys = np.arange(n_rows) if row_keys is None else np.asarray(row_keys)
    if keys.shape != (n_rows,):
        raise InputError(f"row_keys has shape {keys.shape}. Give one integer per row.")
    salt = mix(np.array([seed]))
    step = max(256, _BLOCK_VALUES // (n_members * n_classes))
    blocks = [
        _vote_block(opinions.take(rows), method, ties, keys[rows].astype(np.uint64) ^ salt)
        for start in range(0, max(n_rows, 1), step)
        for rows in [slice(start, start + step)]
    ]
    return Vote(*map(np.concatenate, zip(*blocks, strict=True)))


def read_opinions(
    probabilities: ArrayLike,
    positive: int,
    adjusted: ArrayLike | None,
    labels: ArrayLike | None,
    class_names: Sequence[str] | None,
) -> Opinions:
    """Check the shapes of what `vote` is given."""
    table = np.asarray(probabilities, dtype=float)
    if table.ndim != 3 or not table.shape[0] or not table.shape[2]:
        raise InputError(f"probabilities has shape {table.shape}. Give members × rows × classes.")
    extras = [None if each is None else np.asarray(each, float) for each in (labels, adjusted)]
    if any(each is not None and each.shape != table.shape[:2] for each in extras):
        raise InputError(f"adjusted and labels must be members × rows: {table.shape[:2]}.")
    order = np.arange(table.shape[2])
    if len(order) == 2:
        if positive not in (0, 1):
            raise InputError(f"positive is {positive!r}. Give the true value's index, 0 or 1.")
        order = np.array([1 - positive, positive])
    if class_names is not None:
        order = np.argsort(class_names)
    return Opinions(table, extras[0], extras[1], positive, order)


def tally(opinions: Opinions, method: str) -> tuple[np.ndarray, np.ndarray]:
    """Return classes × rows: each class's total under the method, and its number of votes."""
    votes = opinions.votes(method)
    cast = votes == np.arange(len(opinions.order), dtype=votes.dtype)[:, None, None]
    counts = cast.view(np.uint8).sum(axis=1, dtype=np.uint8 if len(votes) < 256 else np.intp)
    if method == "voting":
        return counts.astype(float), counts
    if not can_tie(method):
        true = np.nansum(opinions.propensity(method), axis=0)
        totals = np.array([counts.sum(axis=0) - true, true])
        return totals[:: 1 if opinions.positive else -1], counts
    weighted = cast * np.nan_to_num(opinions.weights(method, votes))
    return (weighted.max if method == "highest-confidence" else weighted.sum)(axis=1), counts


def _check_options(opinions: Opinions, method: str, ties: str) -> None:
    n_classes = len(opinions.order)
    kind = target_kind(n_classes)
    for key, allowed in ((method, methods_for(kind)), (ties, ties_for(kind))):
        if key not in allowed:
            why = "needs a target with two classes" if needs_flag(key) else "is unknown"
            raise InputError(f"'{key}' {why}. Choose one of {', '.join(allowed)}.")
    if opinions.adjusted is None and (
        is_adjusted(method) or (is_adjusted(ties) and can_tie(method))
    ):
        raise InputError("Adjusted propensity needs calibrated values. Give them as adjusted.")


def _vote_block(
    opinions: Opinions, method: str, ties: str, keys: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    totals, counts = tally(opinions, method)
    voters = counts.sum(axis=0)
    if can_tie(method):
        leading = _highest(totals, counts > 0)
    else:
        true = totals[opinions.positive] > totals[1 - opinions.positive] + TOLERANCE
        leading = (np.arange(2) == opinions.positive)[:, None] == true
    tied = leading.sum(axis=0, dtype=np.int16) > 1
    if len(rows := np.flatnonzero(tied)):
        votes = opinions.votes(method)
        weights = opinions.weights(ties, votes).take(rows, axis=1)
        leading[:, rows] = _break_ties(
            leading[:, rows], votes.take(rows, axis=1), weights, keys[rows], opinions.order
        )
    labels = np.arange(len(leading)) @ leading
    top = (totals * leading).sum(axis=0)
    with np.errstate(invalid="ignore", divide="ignore"):
        if method == "highest-confidence":
            confidence, shares = top, _most_confident(opinions, labels, top)
        else:
            confidence, shares = top / voters, totals
        # The winner's share is lifted just past any equal one, so that argmax gives the label.
        rival = (shares * ~leading).max(axis=0)
        shares = np.maximum(shares, leading * (rival + TOLERANCE))
        shares /= shares.sum(axis=0)
    if not voters.all():
        labels[voters == 0], confidence[voters == 0], shares[:, voters == 0] = (
            NO_VOTE,
            np.nan,
            np.nan,
        )
    return labels, confidence, shares.T, tied


def _highest(totals: np.ndarray, eligible: np.ndarray) -> np.ndarray:
    return eligible & (totals >= (totals * eligible).max(axis=0) - TOLERANCE)


def _break_ties(
    leading: np.ndarray, votes: np.ndarray, weights: np.ndarray, keys: np.ndarray, order: np.ndarray
) -> np.ndarray:
    """Return classes × rows with a single one of the leading classes left in each row."""
    classes = np.arange(len(leading), dtype=votes.dtype)
    strongest = np.array([np.fmax.reduce((votes == each) * weights) for each in classes])
    leading = _highest(strongest, leading)
    if len(rows := np.flatnonzero(leading.sum(axis=0) > 1)):
        ordered = leading[order][:, rows]
        draw = mix(keys[rows]) % ordered.sum(axis=0).astype(np.uint64)
        leading[:, rows] = classes[:, None] == order[(ordered.cumsum(axis=0) > draw).argmax(axis=0)]
    return leading


def _most_confident(opinions: Opinions, labels: np.ndarray, top: np.ndarray) -> np.ndarray:
    """Return classes × rows: the probabilities of the member, or equal members, that decided."""
    confidence = opinions.weights("confidence", opinions.labels)
    decided = (opinions.labels == labels) & (confidence >= top - TOLERANCE)
    return np.sum(opinions.probabilities, axis=0, where=decided[..., None]).T / decided.sum(axis=0)
