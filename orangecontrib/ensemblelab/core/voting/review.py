"""Did combining help? The ensemble beside its members, and each method beside the others."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..measures import MEASURES, Scoring, measures_for, score_prediction
from ..prediction import Prediction
from ..wording import counted, listed, number
from .methods import METHODS, methods_for
from .panel import Panel, Rule

HELD_OUT, TRAINING, UNKNOWN = "held-out", "training", "unknown"
ROWS = "Scored on"


@dataclass(frozen=True, eq=False)
class Review:
    """Scores of the ensemble (first) and its members, and of every method, on the same rows.

    The column `ROWS` says whether those are held-out or training scores, or that nobody can tell.
    """

    members: pd.DataFrame
    methods: pd.DataFrame
    n_rows: int
    n_left_out: int

    @property
    def status(self) -> str:
        return str(self.members[ROWS].iloc[0])


def review(
    panel: Panel, rule: Rule, name: str, actual: np.ndarray, seen: Sequence[np.ndarray | None]
) -> Review | None:
    """Score on the rows with a target; `seen` marks each member's training rows, None if unknown.

    If any of those rows are new to all members, only they are scored. Returns None with no target.
    """
    known = ~np.isnan(actual)
    if not known.any():
        return None
    new = known & ~np.any([np.zeros_like(known) if mask is None else mask for mask in seen], axis=0)
    rows = new if new.any() else known
    status = [
        UNKNOWN if mask is None else TRAINING if mask[rows].any() else HELD_OUT for mask in seen
    ]
    overall = next(each for each in (TRAINING, UNKNOWN, HELD_OUT) if each in status)
    panel, keys = panel.take(rows), measures_for(panel.kind)
    scoring = Scoring(threshold=None, active=panel.positive(rule))

    def line(model: str, prediction: Prediction, scored_on: str) -> dict[str, object]:
        scores = score_prediction(keys, actual[rows], prediction, scoring)
        return {"model": model, ROWS: scored_on, **scores}

    rules = [replace(rule, method=method) for method in methods_for(panel.kind)]
    methods = [
        line(METHODS[each.method].label, panel.predict(each), overall)
        for each in rules
        if panel.calibrated or not each.needs_calibration
    ]
    members = [line(name, panel.predict(rule), overall)]
    members += map(line, panel.names, panel.predictions, status)
    return Review(pd.DataFrame(members), pd.DataFrame(methods), rows.sum(), (known & ~rows).sum())


def verdict(scores: Review, measure: str) -> tuple[str, str]:
    """Return the answer to "did combining help?", and a sentence on how far to trust it."""
    entry, table = MEASURES[measure], scores.members.set_index("model")[measure]
    own, members = table.iloc[0], table.iloc[1:].dropna()
    rows = counted(scores.n_rows, "row" if scores.status == UNKNOWN else f"{scores.status} row")
    if np.isnan(own) or members.empty:
        return f"{entry.label} is undefined on these {rows}.", "Compare by another measure."
    lead = np.round((own - members) * (1 if entry.higher_is_better else -1) / (abs(own) or 1), 9)
    best = lead.idxmin()
    facts = (
        f"{entry.label} on {rows}: {number(own)} for the ensemble, "
        f"{number(members[best])} for {best}."
    )
    if scores.status == TRAINING:
        return facts, "Training scores flatter. Connect Test Data to see whether combining helps."
    answer = {1: "beat", 0: "equalled", -1: "did not beat"}[int(np.sign(lead[best]))]
    detail = f"The ensemble beats {(lead > 0).sum()} of {counted(len(members), 'member')}. "
    if scores.status == UNKNOWN:
        detail += "A saved model does not say which rows it trained on: make sure these are new."
    else:
        detail += "Split Comparator can tell whether a difference is more than chance."
    return f"Combining {answer} the best member. {facts}", detail


def prediction_summary(panel: Panel, rule: Rule, target: str) -> str:
    """Return what was predicted, for rows whose true values nobody knows."""
    values = panel.predict(rule).values
    opening = f"{len(panel.names)} members predicted {target} for {counted(len(values), 'row')}"
    if panel.kind == "numeric":
        return f"{opening}: from {number(np.nanmin(values))} to {number(np.nanmax(values))}."
    counts = ((int((values == at).sum()), name) for at, name in enumerate(panel.classes))
    return f"{opening}: {listed(f'{count:,} “{name}”' for count, name in counts)}."


def pairwise_agreement(panel: Panel) -> pd.DataFrame:
    """Return members × members: the share of equal classes, or for numbers the correlation."""
    if panel.kind == "numeric":
        return pd.DataFrame(panel.values.T, columns=panel.names).corr()
    present = np.isfinite(panel.values).astype(np.float32)
    votes = ((panel.values == index).astype(np.float32) for index in range(len(panel.classes)))
    with np.errstate(invalid="ignore"):
        shares = sum(each @ each.T for each in votes) / (present @ present.T).astype(float)
    return pd.DataFrame(shares, panel.names, panel.names)


def outside_range(X: np.ndarray, training: np.ndarray, categorical: np.ndarray) -> np.ndarray:
    """Return rows × columns: whether a value is beyond the training range, or a new category."""
    outside = (np.fmin.reduce(training) > X) | (np.fmax.reduce(training) < X)
    for column in np.flatnonzero(categorical):
        outside[:, column] = ~np.isin(X[:, column], training[:, column]) & ~np.isnan(X[:, column])
    return outside
