"""An ensemble's work row by row: its output columns, and the arithmetic behind one row."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..wording import listed, number
from .ballots import NO_VOTE
from .combine import average, tally
from .methods import TIES, can_tie, is_adjusted, needs_flag
from .panel import Panel, Rule, class_values


@dataclass(frozen=True, eq=False)
class Column:
    """A column for the output. A prediction holds values of the target; any other, numbers."""

    name: str
    values: np.ndarray
    is_prediction: bool = False


@dataclass(frozen=True, eq=False)
class Explanation:
    """A line per member, and the sum that decided the row."""

    members: pd.DataFrame
    sentence: str


def ensemble_columns(panel: Panel, rule: Rule, name: str, standard_error: bool) -> list[Column]:
    """Return the ensemble's prediction, and how far it can be trusted."""
    if panel.kind == "numeric":
        mean = average(panel.values)
        spread = np.fmax.reduce(panel.values) - np.fmin.reduce(panel.values)
        error = [Column(f"{name} standard error", mean.standard_error)] if standard_error else []
        return [Column(name, mean.mean, True), *error, Column(f"{name} disagreement", spread)]
    outcome = panel.vote(rule)
    with np.errstate(invalid="ignore"):
        agreement = (panel.values == outcome.labels).sum(0) / np.isfinite(panel.values).sum(0)
    shares = zip(panel.classes, outcome.probabilities.T, strict=True)
    return [
        Column(name, class_values(outcome.labels), True),
        Column(f"{name} confidence", outcome.confidence),
        Column(f"{name} agreement", agreement),
        *(Column(f"{name} ({value})", share) for value, share in shares),
    ]


def member_columns(panel: Panel, rule: Rule) -> list[Column]:
    """Return each member's prediction and, where they exist, its confidence and propensities."""
    extras = {}
    if panel.kind != "numeric":
        opinions = panel.opinions(rule)
        extras["confidence"] = opinions.weights("confidence", opinions.labels)
        if panel.kind == "binary":
            extras["propensity"] = opinions.propensity("raw")
        if panel.calibrated:
            extras["adjusted propensity"] = opinions.propensity("adjusted")
    columns = []
    for index, name in enumerate(panel.names):
        columns.append(Column(name, panel.values[index], True))
        columns += [Column(f"{name} {title}", table[index]) for title, table in extras.items()]
    return columns


def explain_row(panel: Panel, rule: Rule, row: int) -> Explanation:
    """Return how one row was decided."""
    panel = panel.take(slice(row, row + 1))
    voters = int(np.isfinite(panel.values).sum())
    if panel.kind == "numeric":
        mean = average(panel.values)
        members = pd.DataFrame({"Member": panel.names, "Prediction": panel.values[:, 0]})
        total, error = number(np.nansum(panel.values)), number(mean.standard_error[0])
        sentence = f"{total} / {voters} = {number(mean.mean[0])}, with standard error {error}."
    else:
        members, sentence = _ballots(panel, rule), _count(panel, rule, voters)
    return Explanation(members, sentence if voters else "No member has a prediction for this row.")


def _ballots(panel: Panel, rule: Rule) -> pd.DataFrame:
    opinions = panel.opinions(rule)
    votes = opinions.votes(rule.method)
    table = {"Vote": np.array([*panel.classes, None])[votes]}
    table["Confidence"] = opinions.weights("confidence", votes)
    for key in (rule.method, rule.ties) if can_tie(rule.method) else (rule.method,):
        if needs_flag(key):
            title = "Adjusted propensity" if is_adjusted(key) else "Propensity"
            table[title] = opinions.propensity(key)
    if can_tie(rule.method):
        table["Weight"] = np.where(votes == NO_VOTE, np.nan, opinions.weights(rule.method, votes))
    return pd.DataFrame({"Member": panel.names} | {key: each[:, 0] for key, each in table.items()})


def _count(panel: Panel, rule: Rule, voters: int) -> str:
    outcome = panel.vote(rule)
    totals, counts = (each[:, 0] for each in tally(panel.opinions(rule), rule.method))
    winner, confidence = outcome.labels[0], number(outcome.confidence[0])
    shown = [index for index in np.argsort(-totals) if counts[index] or not can_tie(rule.method)]
    sums = listed(f"{totals[index]:.4g} for '{panel.classes[index]}'" for index in shown)
    tie = f"The tie goes by {TIES[rule.ties].label.lower()}. " if outcome.tied[0] else ""
    if rule.method == "highest-confidence":
        opening = "Highest confidence"
    else:
        opening = "Sum of weights" if can_tie(rule.method) else "Sum of propensities"
        confidence = f"{totals[winner]:.4g} / {voters} = {confidence}"
    return (
        f"{opening}: {sums}. {tie}The winner is '{panel.classes[winner]}', with confidence"
        f" {confidence}."
    )
