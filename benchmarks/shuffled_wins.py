"""Count significant wins over ZeroR when the target is shuffled, as the table of doc/study.md.

    ENSEMBLELAB_REFERENCE=FOLDER python -m benchmarks.shuffled_wins [--shuffles N] [--jobs N]

A two-sided test at 0.05 may give 2.5% of false wins. With more, the exit status is 1.
"""

from __future__ import annotations

import argparse
import sys
from collections import Counter

import pandas as pd

from benchmarks.paper import show
from benchmarks.weka_study import read_set, reference_folder
from orangecontrib.ensemblelab.core.study import Options, analyse, run_benchmark
from orangecontrib.ensemblelab.core.study.design import DESCRIPTORS, LEAKY, ORIGINAL, REDUCED

#: Sets with more descriptors than rows.
WIDE = ("pah", "pdgfr", "phen", "selwood")
CHANCE = 0.025


def count(scores: pd.DataFrame) -> Counter[str]:
    """Count the tests of one study, and the wins over ZeroR that each kind of test finds."""
    counts: Counter[str] = Counter(studies=1)
    for test, corrected in (("corrected", True), ("plain", False)):
        findings = analyse(scores, Options(corrected=corrected)).shown
        counts[test] = int(findings.wins.significant["ZeroR"].sum())
    counts["tests"] = (len(findings.models) - 1) * len(findings.datasets)
    counts["verdicts"] = "ZeroR" not in findings.comparison.contenders
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shuffles", type=int, default=5)
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    datasets = {name: read_set(reference_folder(), name) for name in WIDE}
    totals: dict[str, Counter[str]] = {name: Counter() for name in (ORIGINAL, REDUCED, LEAKY)}
    for descriptors, total in totals.items():
        for seed in range(arguments.shuffles):
            options = {"descriptors": descriptors, "seed": seed, "jobs": arguments.jobs}
            total.update(count(run_benchmark(datasets, shuffled=True, **options)))
    rows = {
        DESCRIPTORS[name]: {
            "Tests": total["tests"],
            "Corrected test": f"{total['corrected']} ({total['corrected'] / total['tests']:.1%})",
            "Plain test": f"{total['plain']} ({total['plain'] / total['tests']:.1%})",
            "Verdicts against ZeroR": f"{total['verdicts']} of {total['studies']}",
        }
        for name, total in totals.items()
    }
    show("Significant wins over ZeroR", pd.DataFrame(rows).T.rename_axis("Descriptors"))
    honest = (totals[ORIGINAL], totals[REDUCED])
    return int(any(total["corrected"] > CHANCE * total["tests"] for total in honest))


if __name__ == "__main__":
    sys.exit(main())
