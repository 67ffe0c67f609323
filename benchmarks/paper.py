"""Set our results beside the paper's and Weka's, as the tables of doc/paper.md.

    ENSEMBLELAB_REFERENCE=FOLDER python -m benchmarks.paper [--seed N] [--jobs N]

The exit status is 1 if a result is further from the paper's or Weka's than we allow.
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pandas as pd

from benchmarks.weka_study import SETS, read_folds, read_set, reference_folder
from orangecontrib.ensemblelab.core import run_benchmark
from orangecontrib.ensemblelab.core.regressors import BASES, ENSEMBLES, split_name

MOST_ABOVE_PAPER = 0.04
MOST_RATIO_TO_WEKA = 1.05
WORSE = 1.10

Study = Callable[..., pd.DataFrame]


def mean_rmse(folder: Path, seed: int, jobs: int, **options: object) -> pd.DataFrame:
    """Run the study on the six sets, and return algorithms × data sets."""
    datasets = {name: read_set(folder, name) for name in SETS}
    scores = run_benchmark(datasets, seed=seed, jobs=jobs, **options)
    return scores.pivot_table("rmse", "model", "dataset", observed=True)


def show(title: str, table: pd.DataFrame) -> None:
    """Print a table in Markdown."""
    table = table.reset_index()
    print(f"\n{title}\n")
    for row in [table.columns, ["---"] * table.shape[1], *table.to_numpy()]:
        cells = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |")


def beside_paper(title: str, ours: pd.DataFrame, names: pd.Series, scores: pd.Series) -> bool:
    """Show the best algorithm of each set, and tell whether all are close to the paper's."""
    table = {
        "ZeroR": ours.loc["ZeroR"],
        "Our best": ours.idxmin(),
        "Our RMSE": ours.min(),
        "Paper's best": names,
        "Paper's RMSE": scores.map("{:.2f}".format),
        "Difference": (ours.min() - scores).map("{:+.3f}".format),
    }
    show(title, pd.DataFrame(table).rename_axis("Set"))
    return bool(((ours.min() - scores) <= MOST_ABOVE_PAPER).all())


def flattery(study: Study, on_all_rows: pd.DataFrame) -> None:
    """Show what selection on all rows gains, on the real targets and on shuffled ones."""

    def typical(scores: pd.DataFrame) -> pd.Series:
        return scores.drop("ZeroR").median() / scores.loc["ZeroR"]

    inside = study(descriptors="reduced")
    gain = 1 - (on_all_rows / inside).drop("ZeroR").median()
    table = {
        "Best, inside": inside.min(),
        "Best, all rows": on_all_rows.min(),
        "Median flattery": gain.map("{:.0%}".format),
        "Shuffled, inside": typical(study(descriptors="reduced", shuffled=True)),
        "Shuffled, all rows": typical(study(descriptors="reduced-on-all-rows", shuffled=True)),
    }
    show(
        "Selection inside each training half and on all rows",
        pd.DataFrame(table).rename_axis("Set"),
    )


def beside_weka(study: Study, folder: Path) -> bool:
    """Show our RMSE over Weka's on the same folds, and tell whether every median is close."""
    weka = pd.read_csv(folder / "reference" / "weka-study.csv").pivot_table(
        "rmse", "model", "dataset"
    )
    ours = study(folds={name: read_folds(folder, name) for name in SETS})
    ratios = (ours / weka).drop("ZeroR")
    medians = {
        family: ratios[[family in split_name(model) for model in ratios.index]].stack().median()
        for family in BASES + ENSEMBLES
    }
    show("Our RMSE over Weka's", pd.DataFrame(medians, index=["Median"]).rename_axis(""))
    worse = ratios[(ratios > WORSE).any(axis=1)].map("{:.2f}".format)
    show("Algorithms over 10% worse than Weka's on any set", worse.rename_axis("Algorithm"))
    return max(medians.values()) <= MOST_RATIO_TO_WEKA


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare with the paper's and Weka's results.")
    parser.add_argument("--seed", type=int, default=101)
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    folder = reference_folder()
    study = partial(mean_rmse, folder, arguments.seed, arguments.jobs)
    paper = pd.read_csv(folder / "reference" / "paper.csv", index_col="dataset")
    on_all_rows = study(descriptors="reduced-on-all-rows")
    passed = [
        beside_paper("Original descriptors", study(), paper.best_algorithm, paper.best_rmse),
        beside_paper(
            "Reduced on all rows, as published",
            on_all_rows,
            paper.best_algorithm_reduced,
            paper.best_rmse_reduced,
        ),
        beside_weka(study, folder),
    ]
    flattery(study, on_all_rows)
    if not all(passed):
        sys.exit("A result is further from the paper's or Weka's than we allow. See the tables.")


if __name__ == "__main__":
    main()
