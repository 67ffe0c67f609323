"""What models are ranked on: each measure on each set, taken from a scores table."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..errors import InputError
from ..limits import check_limit
from ..measures import higher_is_better
from ..prediction import Kind
from ..scores import SETS, score_matrix
from ..wording import listed

DEFAULT_MEASURES: Mapping[Kind, tuple[str, ...]] = {
    "numeric": ("rmse", "spearman", "q2", "complexity"),
    "binary": ("sensitivity", "specificity", "mcc", "complexity"),
    "multiclass": ("youden", "mcc", "complexity"),
}


@dataclass(frozen=True, eq=False)
class Criteria:
    """`values` is sets × models × measures. `signs` is 1 where higher is better, else −1."""

    sets: Sequence[str]
    models: Sequence[str]
    measures: Sequence[str]
    values: np.ndarray
    signs: np.ndarray
    notes: Sequence[str]


def read_criteria(
    scores: pd.DataFrame, measures: Sequence[str], directions: Mapping[str, bool] | None = None
) -> Criteria:
    """Take the measures from a tidy scores table. One without sets holds test scores.

    Scores per split or fold are averaged; a model that lacks one of them has no average.
    """
    scores = scores.assign(set=scores.get("set", "test"), model=_model_names(scores))
    models = list(scores["model"].unique())
    check_limit("models to rank", len(models))
    sets = [name for name in SETS if (scores["set"] == name).any()]
    blocks = [name for name in ("split", "fold") if name in scores]
    notes = [f"Scores are averaged over each model's {listed(f'{b}s' for b in blocks)}."] * bool(
        blocks
    )
    columns = {}
    for key in measures:
        if key == "complexity":
            sizes = scores.groupby("model")[key].mean()[models]
            if sizes.isna().any():
                unknown = listed(sizes.index[sizes.isna()])
                notes.append(f"Complexity is left out for all, as it is unknown for {unknown}.")
            else:
                columns[key] = np.tile(sizes, (len(sets), 1))
        else:
            table = score_matrix(scores, key, ["set", *blocks]).loc[models]
            columns[key] = np.array([_mean(table[[name]]) for name in sets])
    if not columns:
        raise InputError(" ".join([*notes, "There is no measure to rank on. Tick at least one."]))
    signs = np.array([1 if higher_is_better(key, directions) else -1 for key in columns])
    return Criteria(sets, models, list(columns), np.dstack(list(columns.values())), signs, notes)


def _model_names(scores: pd.DataFrame) -> pd.Series:
    if "dataset" in scores and scores["dataset"].nunique() > 1:
        raise InputError(
            "The scores table covers several data sets, whose scores cannot be averaged. "
            "Keep one with Select Rows, or give the table to Ensemble Benchmark."
        )
    if "descriptors" in scores and (scores.groupby("model")["descriptors"].nunique() > 1).any():
        return scores["descriptors"] + "/" + scores["model"]
    return scores["model"]


def _mean(table: pd.DataFrame) -> pd.Series:
    """Average over the blocks in which the measure is defined for anyone."""
    return table.dropna(axis=1, how="all").mean(axis=1, skipna=False)
