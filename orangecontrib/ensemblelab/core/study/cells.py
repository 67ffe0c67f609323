"""A scores table arranged by model and data set, which every analysis of a study starts from."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..errors import InputError
from ..limits import check_limit
from ..scores import score_matrix, tidy_scores
from .design import ORIGINAL, REDUCED

#: The model that every other is measured against.
BASELINE = "ZeroR"


def split_variants(scores: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Return the tidy scores for each version of the descriptors, or under "" if none is named.

    Descriptor sets that are already a part of the models' names are not versions.
    """
    table = tidy_scores(scores)
    if "set" in table and (table["set"] == "test").any():
        table = table[table["set"] == "test"]
    if "dataset" not in table:
        table = table.assign(dataset="the data")
    if "descriptors" not in table:
        return {"": table}
    parts = {str(name): part for name, part in table.groupby("descriptors")}
    named_in_models = table.groupby("model")["descriptors"].nunique().max() == 1
    if len(parts) > 1 and named_in_models and set(parts) != {ORIGINAL, REDUCED}:
        return {"": table}
    return parts


@dataclass(frozen=True, eq=False)
class Cells:
    """One measure of a study, sorted by name so that the order of the rows never matters.

    `folds` holds models × folds for each data set. `means` is models × data sets, and is missing
    where any fold is. `overlap` is each data set's n_test/n_train, if the scores are per fold.
    """

    folds: dict[str, pd.DataFrame]
    means: pd.DataFrame
    overlap: pd.Series | None
    higher_is_better: bool

    @classmethod
    def of(cls, scores: pd.DataFrame, measure: str, higher_is_better: bool) -> Cells:
        """Arrange a tidy table that has a `dataset` column."""
        models = pd.Index(np.unique(scores["model"]), name="model")
        check_limit("models to compare", len(models))
        blocks = ["dataset", *(name for name in ("split", "fold") if name in scores)]
        matrix = score_matrix(scores, measure, blocks)
        names, starts = np.unique(matrix.columns.get_level_values("dataset"), return_index=True)
        spans = map(slice, starts, [*starts[1:], None])
        folds = {name: matrix.iloc[:, span] for name, span in zip(names, spans, strict=True)}
        means = pd.DataFrame(
            {name: each.to_numpy().mean(axis=1) for name, each in folds.items()}, models
        )
        if means.isna().all(axis=None):
            raise InputError(f"No model has a complete {measure} score on any data set.")
        return cls(folds, means, _overlap(scores), higher_is_better)

    @property
    def sign(self) -> int:
        """What turns a score into a loss."""
        return -1 if self.higher_is_better else 1

    @property
    def losses(self) -> pd.DataFrame:
        """The means, signed so that lower is better."""
        return self.sign * self.means


def _overlap(scores: pd.DataFrame) -> pd.Series | None:
    if "fold" not in scores:
        return None
    splits = ["dataset", "split"] if "split" in scores else ["dataset"]
    folds = scores.groupby(splits)["fold"].nunique().groupby("dataset").max()
    ratios = 1 / (folds - 1).where(folds > 1)
    if "n_test" in scores and "n_train" in scores:
        sizes = scores.groupby("dataset")[["n_test", "n_train"]].mean()
        ratios = (sizes["n_test"] / sizes["n_train"].where(sizes["n_train"] > 0)).fillna(ratios)
    return ratios if ratios.notna().any() else None
