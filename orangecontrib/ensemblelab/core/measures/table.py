"""The one table of measures: key, label, target kinds, direction and function."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ..errors import InputError
from ..prediction import Kind
from . import formulas


@dataclass(frozen=True)
class Measure:
    """A way to score a model. Complexity has no function, as it is read off the model itself."""

    key: str
    label: str
    kinds: tuple[Kind, ...]
    higher_is_better: bool
    function: Callable[[formulas.Sample], float] | None
    meaning: str

    @property
    def description(self) -> str:
        return f"{self.meaning}. {'Higher' if self.higher_is_better else 'Lower'} is better."


_NUMERIC: tuple[Kind, ...] = ("numeric",)
_BINARY: tuple[Kind, ...] = ("binary",)
_CLASSES: tuple[Kind, ...] = ("binary", "multiclass")

# fmt: off
MEASURES: Mapping[str, Measure] = {entry.key: entry for entry in (
    Measure("rmse", "RMSE", _NUMERIC, False, formulas.rmse,
            "Root mean squared error, in the unit of the target"),
    Measure("mae", "MAE", _NUMERIC, False, formulas.mae,
            "Mean absolute error, in the unit of the target"),
    Measure("q2", "Q²", _NUMERIC, True, formulas.q2,
            "Coefficient of determination: 1 is perfect, 0 is no better than the mean"),
    Measure("pearson_r2", "Pearson R²", _NUMERIC, True, formulas.pearson_r2,
            "Squared correlation of predicted with observed values"),
    Measure("spearman", "Spearman rho", _NUMERIC, True, formulas.spearman,
            "Rank correlation of predicted with observed values"),
    Measure("enhancement", "Enhancement", _BINARY + _NUMERIC, True, formulas.enhancement,
            "Hit rate among the m top-scored rows over the overall hit rate: 1 is chance"),
    Measure("auc", "AUC", _BINARY, True, formulas.auc,
            "Chance that an active scores above an inactive: 0.5 is guessing"),
    Measure("sensitivity", "Sensitivity", _BINARY, True, formulas.sensitivity,
            "Share of the actives that are predicted active"),
    Measure("specificity", "Specificity", _BINARY, True, formulas.specificity,
            "Share of the inactives that are predicted inactive"),
    Measure("ppv", "PPV", _BINARY, True, formulas.ppv,
            "Positive predictive value: share of the predicted actives that are active"),
    Measure("f1", "F1", _BINARY, True, formulas.f1,
            "Harmonic mean of sensitivity and positive predictive value"),
    Measure("error_rate", "Error rate", _CLASSES, False, formulas.error_rate,
            "Share of the rows that are put in a wrong class"),
    Measure("mcc", "MCC", _CLASSES, True, formulas.mcc,
            "Matthews correlation of predicted with observed classes: 0 is guessing"),
    Measure("youden", "Youden", _CLASSES, True, formulas.youden,
            "Youden's index, the mean recall rescaled so that 0 is guessing and 1 is perfect"),
    Measure("complexity", "Complexity", _NUMERIC + _CLASSES, False, None,
            "Number of fitted parameters"),
)}
# fmt: on


def measures_for(kind: Kind) -> list[str]:
    """Return the keys of the measures that score predictions for this kind of target."""
    return [key for key, entry in MEASURES.items() if kind in entry.kinds and entry.function]


def measure_label(key: str) -> str:
    """Return the label of a measure; one that is the user's own keeps its name."""
    return MEASURES[key].label if key in MEASURES else key


def higher_is_better(key: str, directions: Mapping[str, bool] | None = None) -> bool:
    """Return the direction of a measure. `directions` gives it for the user's own measures."""
    if key in MEASURES:
        return MEASURES[key].higher_is_better
    if directions is None or key not in directions:
        raise InputError(
            f"'{key}' is not a measure that Ensemble Lab knows. "
            "Say whether higher or lower is better."
        )
    return directions[key]
