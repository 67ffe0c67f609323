"""The names, titles and parameters of the 36 algorithms."""

from __future__ import annotations

import math
from dataclasses import dataclass
from numbers import Real

from ..errors import InputError


@dataclass(frozen=True)
class Parameter:
    """A setting of a method. Tuning tries each value of `grid`; `low` and `high` are allowed."""

    name: str
    label: str
    default: float
    grid: tuple[float, ...]
    low: float
    high: float = math.inf
    integer: bool = False
    unit: str = ""

    def check(self, value: object) -> float:
        """Return `value` if it is allowed."""
        if isinstance(value, Real) and not isinstance(value, bool):
            number = float(value)
            whole = number.is_integer() or not self.integer
            if math.isfinite(number) and whole and self.low <= number <= self.high:
                return int(number) if self.integer else number
        kind = "a whole number" if self.integer else "a percentage" if self.unit else "a number"
        end = "up" if self.high == math.inf else f"to {self.high:g}"
        raise InputError(
            f"{self.name} cannot be {value!r}. "
            f"Give {kind} from {self.low:g} {end}, such as {self.default:g}."
        )


@dataclass(frozen=True)
class Method:
    """A base regressor or an ensemble, with its one parameter if it has any."""

    title: str
    parameter: Parameter | None = None


MEMBERS = Parameter("members", "Members", 10, (10,), 1, integer=True)

METHODS = {
    "ZeroR": Method("Mean of the target"),
    "M5P": Method(
        "M5′ model tree",
        Parameter("min_instances", "Fewest rows to split", 4, (1, 2, 3, 4, 5), 1, integer=True),
    ),
    "REP": Method(
        "Reduced-error pruning tree",
        Parameter("min_instances", "Fewest rows in a leaf", 2, (1, 2, 3, 4, 5), 1, integer=True),
    ),
    "PLS": Method(
        "Partial least squares", Parameter("components", "Components", 5, (5,), 1, integer=True)
    ),
    "SLR": Method("Simple linear regression"),
    "DS": Method("Decision stump"),
    "kNN": Method(
        "k nearest neighbours", Parameter("k", "Neighbours", 1, (1, 3, 5), 1, integer=True)
    ),
    "SVR": Method(
        "Support vector regression",
        Parameter("C", "Cost (C)", 1, (0.01, 0.1, 1, 10, 100), 0.0001, 10_000),
    ),
    "BG": Method(
        "Bagging", Parameter("bag_size", "Bag size", 100, (50, 75, 100), 1, 100, unit="%")
    ),
    "AR": Method(
        "Additive regression", Parameter("shrinkage", "Shrinkage", 1, (0.1, 0.5, 1), 0.001, 1)
    ),
    "RS": Method(
        "Random subspace",
        Parameter("subspace_size", "Subspace size", 50, (25, 50, 75), 1, 100, unit="%"),
    ),
    "RotF": Method(
        "Rotation forest", Parameter("removed", "Rows removed", 50, (25, 50, 75), 0, 99, unit="%")
    ),
}

BASES = ("M5P", "REP", "PLS", "SLR", "DS", "kNN", "SVR")
ENSEMBLES = ("BG", "AR", "RS", "RotF")
ALGORITHMS = ("ZeroR", *BASES, *(f"{ensemble}-{base}" for ensemble in ENSEMBLES for base in BASES))


def split_name(name: str) -> tuple[str | None, str]:
    """Return the ensemble, if any, and the base in a name such as "AR-DS"."""
    if name not in ALGORITHMS:
        raise InputError(
            f"There is no algorithm named {name!r}. Use ZeroR, a base ({', '.join(BASES)}), "
            f"or an ensemble ({', '.join(ENSEMBLES)}) joined to a base, as in AR-DS."
        )
    ensemble, _, base = name.rpartition("-")
    return ensemble or None, base
