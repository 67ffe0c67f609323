"""The ways to combine votes and to break ties, and the targets that each applies to."""

from __future__ import annotations

from dataclasses import dataclass

from ..prediction import Kind


@dataclass(frozen=True)
class Option:
    label: str
    meaning: str


AVERAGE = "average"

METHODS = {
    "voting": Option("Voting", "The class with the most votes wins."),
    "confidence-weighted": Option(
        "Confidence-weighted voting",
        "Each vote counts as much as the probability that the member gives it.",
    ),
    "highest-confidence": Option("Highest confidence wins", "The most confident member decides."),
    "raw-propensity-weighted": Option(
        "Raw propensity-weighted voting",
        "Each vote counts by how far the probability of the true value is from 0.5.",
    ),
    "adjusted-propensity-weighted": Option(
        "Adjusted propensity-weighted voting",
        "Each vote counts by how far the calibrated probability of the true value is from 0.5.",
    ),
    "average-raw-propensity": Option(
        "Average raw propensity", "True if the mean probability of the true value is above 0.5."
    ),
    "average-adjusted-propensity": Option(
        "Average adjusted propensity",
        "True if the mean calibrated probability of the true value is above 0.5.",
    ),
    AVERAGE: Option("Average", "The mean of the members' predictions."),
}

TIES = {
    "confidence": Option(
        "Highest confidence", "The tied class that a member predicted most confidently wins."
    ),
    "random": Option("Random selection", "A draw that depends on the seed and the row alone."),
    "raw-propensity": Option(
        "Raw propensity", "The class of the member whose probability is furthest from 0.5 wins."
    ),
    "adjusted-propensity": Option(
        "Adjusted propensity",
        "The class of the member whose calibrated probability is furthest from 0.5 wins.",
    ),
}


def needs_flag(key: str) -> bool:
    """Tell whether a method or a tie rule needs a target with two classes."""
    return "propensity" in key


def is_adjusted(key: str) -> bool:
    """Tell whether a method or a tie rule needs calibrated members."""
    return "adjusted" in key


def can_tie(method: str) -> bool:
    """Tell whether a method has any use for a tie rule."""
    return not method.startswith(AVERAGE)


def methods_for(kind: Kind) -> list[str]:
    if kind == "numeric":
        return [AVERAGE]
    return [key for key in METHODS if key != AVERAGE and (kind == "binary" or not needs_flag(key))]


def ties_for(kind: Kind) -> list[str]:
    return [key for key in TIES if kind == "binary" or not needs_flag(key)]
