"""Time Ensemble Lab beside its peers, and print each ratio beside its target.

    ENSEMBLELAB_REFERENCE=FOLDER python tasks.py benchmarks

This takes about half an hour, most of it Weka's. A peer that is not installed is left out.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator

import pandas as pd

from benchmarks import comparator_speed, cores, tukey_speed, voting_speed, weka_peer, weka_study

Row = tuple[str, str, float, float, float]


def beside_weka() -> Iterator[Row]:
    if not weka_peer.available():
        print(weka_peer.MISSING, file=sys.stderr)
        return
    ratios = weka_study.measure().set_index("dataset")["ratio"]
    yield "The tuned 36-algorithm study, over the six sets", "Weka", 10, 20, ratios.pop("all")
    yield "The same on the wide set, mtp2", "Weka", 10, 20, ratios["mtp2"]
    yield f"The same where the lead is least, {ratios.idxmin()}", "Weka", 3, 5, ratios.min()


def rows() -> Iterator[Row]:
    yield from beside_weka()
    targets = [("Orange", 5, 10), ("R", 2, 3)]
    for row, target in zip(comparator_speed.measure().itertuples(), targets, strict=False):
        yield f"Split Comparator, {row.work.partition(',')[0]}", *target, row.ratio
    for module, target in (
        (tukey_speed, ("SciPy", 50, 200)),
        (voting_speed, ("scikit-learn", 10, 30)),
        (cores, ("ours on one", 1.7, 1.9)),
    ):
        for row in module.measure().itertuples():
            yield row.work, *target, row.ratio


if __name__ == "__main__":
    table = pd.DataFrame(rows(), columns=["work", "peer", "must reach", "aim", "measured"])
    print(table.to_string(index=False, float_format="{:.3g}×".format))
