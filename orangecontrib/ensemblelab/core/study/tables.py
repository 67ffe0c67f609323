"""The tables of a study, as they are shown and saved."""

from __future__ import annotations

from collections.abc import Collection, Mapping

import numpy as np
import pandas as pd

from ..wording import listed, unique_names
from .cells import BASELINE
from .findings import Findings


def rank_table(findings: Findings, as_scores: bool = False) -> pd.DataFrame:
    """Return each model's mean rank and SD, then its rank or its score on each data set.

    Models and data sets that were left out are there, without ranks.
    """
    comparison, means = findings.comparison, findings.cells.means
    models = [*findings.models, *comparison.left_out]
    body = (means if as_scores else comparison.ranks).reindex(models, columns=means.columns)
    summary = {"mean rank": comparison.mean_ranks, "SD": comparison.ranks.std(axis=1)}
    return _with_names(pd.concat([pd.DataFrame(summary).reindex(models), body], axis=1), "model")


def grid_table(findings: Findings) -> pd.DataFrame:
    """Return the base × ensemble table of mean ranks."""
    return _with_names(findings.grid, "base")


def wins_table(findings: Findings, selection: Collection[str]) -> pd.DataFrame:
    """Return wins and significant wins as X(Y)."""
    return _with_names(findings.wins.as_text(findings.rivals(selection)), "model")


def best_table(variants: Mapping[str, Findings]) -> pd.DataFrame:
    """Return ZeroR's score and the best model of each data set, for each set of descriptors."""
    rows: dict[str, dict[str, object]] = {}
    for variant, findings in variants.items():
        suffix = f" ({variant})" if len(variants) > 1 else ""
        for dataset, standing in findings.standings.items():
            row = rows.setdefault(dataset, {BASELINE: standing.baseline})
            row[f"best{suffix}"] = listed(standing.best, 3)
            row[f"{findings.options.label}{suffix}"] = standing.scores.iloc[0]
    table = pd.DataFrame.from_dict(rows, orient="index").dropna(how="all", axis=1)
    return _with_names(table.sort_index(), "dataset")


def friedman_table(findings: Findings) -> pd.DataFrame:
    """Return the test of the ranks as one row."""
    comparison = findings.comparison
    k, n = comparison.ranks.shape
    row = {
        "models": k,
        "data sets": n,
        "F": comparison.friedman_f,
        "df1": k - 1,
        "df2": (k - 1) * (n - 1),
        "p": comparison.friedman_p,
        "alpha": comparison.alpha,
        "critical difference": comparison.critical_difference,
    }
    return pd.DataFrame([row] if min(k, n) > 1 else [])


def variant_tables(findings: Findings, selection: Collection[str]) -> dict[str, pd.DataFrame]:
    """Return every table that belongs to one version of the descriptors, by title."""
    trees = {"Algorithm tree": findings.algorithm_tree, "Data set tree": findings.dataset_tree}
    return {
        "Ranks": rank_table(findings),
        "Mean scores": rank_table(findings, as_scores=True),
        "Ensembles": grid_table(findings),
        "Friedman": friedman_table(findings),
        "Wins": wins_table(findings, selection),
        **{title: tree.merges() for title, tree in trees.items() if tree},
    }


def merit(ranks: np.ndarray, n_models: int) -> np.ndarray:
    """Return ranks on a scale from 0 for the last place to 1 for the first."""
    return (n_models - ranks) / max(1, n_models - 1)


def _with_names(table: pd.DataFrame, heading: str) -> pd.DataFrame:
    """Put the index in a first column, whatever the other columns are called."""
    table = table.set_axis(unique_names([heading, *table.columns])[1:], axis=1)
    return table.rename_axis(heading).reset_index()
