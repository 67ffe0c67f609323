"""One algorithm in words, as it is set up and as it was fitted."""

from __future__ import annotations

from collections.abc import Mapping

import pandas as pd

from ..regressors import METHODS, Algorithm, Parameter
from ..wording import counted, listed

_WORKINGS = {
    "BG": "Each member learns from its own random draw of the rows, and their mean is predicted.",
    "AR": "Starting from the mean, each member learns what the ones before it got wrong.",
    "RS": "Each member learns from its own random part of the descriptors, and their mean is "
    "predicted.",
    "RotF": "Each member learns from its own rotation of the descriptors, and their mean is "
    "predicted.",
}


def workings(method: str | None) -> str:
    """Say how an ensemble works."""
    return _WORKINGS.get(method or "", "The base learns alone.")


def title(algorithm: Algorithm) -> str:
    """Return a phrase such as "Bagging of 10 members, each PLS (Partial least squares)"."""
    base = algorithm.base
    base = f"{base} ({METHODS[base].title})" if isinstance(base, str) else base.name
    if algorithm.ensemble is None:
        return f"{base} alone"
    return (
        f"{METHODS[algorithm.ensemble].title} with {counted(algorithm.members, 'member')} of {base}"
    )


def is_tuned(algorithm: Algorithm, parameter: Parameter) -> bool:
    return algorithm.tune and parameter.name not in algorithm.params and len(parameter.grid) > 1


def parameter_table(algorithm: Algorithm, fitted: Mapping[str, float]) -> pd.DataFrame:
    """Return each parameter's value and origin. A tuned one has no value until it is `fitted`."""
    rows = []
    for parameter in algorithm.parameters:
        value = algorithm.params.get(parameter.name, parameter.default)
        text, origin = _amount(parameter, value), "fixed"
        if is_tuned(algorithm, parameter):
            known = parameter.name in fitted
            text = _amount(parameter, fitted[parameter.name]) if known else "chosen on the data"
            origin = f"tuned over {', '.join(_amount(parameter, each) for each in parameter.grid)}"
        rows.append((parameter.label, text, origin))
    if algorithm.ensemble:
        rows.insert(0, ("Members", str(algorithm.members), "fixed"))
    return pd.DataFrame(rows, columns=["parameter", "value", "origin"])


def recipe_paragraph(algorithm: Algorithm, fitted: Mapping[str, float], seed: int) -> str:
    """Describe an algorithm for a methods section."""
    table = parameter_table(algorithm, fitted)
    values = [f"{name}: {value} ({origin})" for name, value, origin in table.to_numpy()]
    tuned = any(is_tuned(algorithm, parameter) for parameter in algorithm.parameters)
    sentences = [
        f"The method was {title(algorithm)}, as in Amasyali and Ersoy's comparative review of "
        f"regression ensembles, with seed {seed}.",
        f"{listed(values)}." * bool(values),
        "Tuning was by 2-fold cross-validation of the training rows." * tuned,
        "Descriptors were reduced on the training rows by correlation-based feature selection "
        "(Hall 1998)." * algorithm.reduce,
    ]
    return " ".join(filter(None, sentences))


def _amount(parameter: Parameter, value: float) -> str:
    return f"{value:g}{parameter.unit}"
