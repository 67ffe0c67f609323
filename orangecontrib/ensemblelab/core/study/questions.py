"""The seven questions of Amasyali and Ersoy, answered from a study's own findings."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy import special

from ..regressors import ENSEMBLES
from ..ties import is_tie
from ..wording import counted, listed, p_text
from .cells import BASELINE
from .design import ORIGINAL, REDUCED
from .findings import Findings
from .grid import SINGLE, balanced, by_place, grid_name, grid_place
from .ranks import compare_losses

_THIN = "The evidence is too thin to tell"
_NO_ENSEMBLES = "No ensemble was run."


def answers(findings: Findings, variants: Mapping[str, Findings]) -> pd.DataFrame:
    """Return the questions and their answers for one version of the descriptors."""
    ranks, alpha = by_place(findings.comparison.ranks), findings.options.alpha
    found = {
        "Do ensembles do better than single algorithms?": _ensembles_help(ranks, alpha),
        "Which ensemble is the most successful?": _best_ensemble(ranks, alpha),
        "Which pair of base and ensemble does best?": _best_pair(ranks, alpha),
        "Which base does well in ensembles?": _best_base(ranks, alpha),
        "Which single algorithm is the most successful?": _best_single(ranks, alpha),
        "How do the algorithms and the data sets group?": _groups(findings),
        "How does reducing the descriptors change the results?": _reduction(variants, alpha),
    }
    return pd.DataFrame({"question": list(found), "answer": list(found.values())})


def _ensembles_help(ranks: pd.DataFrame, alpha: float) -> str:
    pairs = [(form, base) for form, base in ranks.index if form != SINGLE]
    pairs = [(form, base) for form, base in pairs if (SINGLE, base) in ranks.index]
    if not pairs:
        return "No base was run both alone and in an ensemble."
    alone = ranks.loc[[(SINGLE, base) for _, base in pairs]].to_numpy()
    gains = alone - ranks.loc[pairs].to_numpy()
    better, worse = int((gains.sum(axis=0) > 0).sum()), int((gains.sum(axis=0) < 0).sum())
    count = (
        f"{(gains.sum(axis=1) > 0).sum()} of {counted(len(pairs), 'ensemble')} "
        "had a better mean rank than the base alone."
    )
    if gains.shape[1] == 1:
        return f"{_THIN} from one data set. {count}"
    p = _sign_test(better, worse)
    verdict = _THIN if p >= alpha else "Yes" if better > worse else "No"
    return (
        f"{verdict}. On average, ensembles outrank their bases on {better} of "
        f"{gains.shape[1]} data sets (sign test, {p_text(p)}). {count}"
    )


def _best_ensemble(ranks: pd.DataFrame, alpha: float) -> str:
    if not ranks.index.isin(ENSEMBLES, level="form").any():
        return _NO_ENSEMBLES
    return _leader(balanced(ranks, ENSEMBLES).groupby("form").mean(), alpha, "ensemble")


def _best_pair(ranks: pd.DataFrame, alpha: float) -> str:
    pairs = ranks.drop(index=SINGLE, level="form", errors="ignore")
    if pairs.empty:
        return _NO_ENSEMBLES
    return _leader(pairs.set_axis([grid_name(*place) for place in pairs.index]), alpha, "pair")


def _best_base(ranks: pd.DataFrame, alpha: float) -> str:
    means = ranks.drop(index=SINGLE, level="form", errors="ignore").mean(axis=1)
    if means.empty:
        return _NO_ENSEMBLES
    leader = _leader(balanced(ranks, ENSEMBLES).groupby("base").mean(), alpha, "base")
    partners = [
        listed((grid_name(*place) for place in part.index[part == part.min()]), 4)
        for _, part in means.groupby("base")
    ]
    return f"{leader} The best-ranked ensemble of each base: {', '.join(partners)}."


def _best_single(ranks: pd.DataFrame, alpha: float) -> str:
    singles = ranks[ranks.index.isin([SINGLE], level="form")].droplevel("form")
    if singles.empty:
        return "No base was run alone."
    return _leader(singles, alpha, "single algorithm")


def _leader(ranks: pd.DataFrame, alpha: float, noun: str) -> str:
    """Give the order of the rows by mean rank, and say how far a test among them bears it out."""
    if ranks.empty:
        return f"{_THIN}: no base was run in every ensemble."
    if len(ranks) == 1:
        return f"{ranks.index[0]} is the only {noun} that can be judged."
    means = ranks.mean(axis=1).round(9).sort_values(kind="stable")
    places = ", ".join(f"{name} {mean:.1f}" for name, mean in means.iloc[:7].items())
    order = f"Mean ranks: {places}{', …' if len(means) > 7 else '.'}"
    if ranks.shape[1] == 1:
        return f"{_THIN} from one data set. {order}"
    test, first = compare_losses(ranks, alpha), means.index[0]
    friedman = f"Friedman {p_text(test.friedman_p)}"
    behind = test.mean_ranks.index[
        test.mean_ranks - test.mean_ranks[first] >= test.critical_difference
    ]
    if not test.significant or behind.empty:
        return f"{_THIN} ({friedman}). {order}"
    if len(behind) == len(ranks) - 1:
        return f"{first}, which is significantly ahead of every other {noun} ({friedman}). {order}"
    return (
        f"{first} leads, and is significantly ahead of {listed(behind)} ({friedman}). "
        f"{_THIN} it from the rest. {order}"
    )


def _groups(findings: Findings) -> str:
    algorithms, datasets = findings.algorithm_tree, findings.dataset_tree
    if not algorithms or not datasets or min(len(algorithms.names), len(datasets.names)) < 3:
        return f"{_THIN}: it takes at least three algorithms and three data sets."
    text = f"The most alike algorithms are {listed(algorithms.closest_pair)}"
    text += f", and the most alike data sets {listed(datasets.closest_pair)}."
    if findings.grid.empty:
        return text
    places = [
        (grid_place(name), grid_place(other))
        for name, other in algorithms.nearest.items()
        if name != BASELINE
    ]
    same_base = sum(one[1] == other[1] for one, other in places)
    same_ensemble = sum(one[0] == other[0] != SINGLE for one, other in places)
    return (
        f"Of {len(places)} algorithms, {same_base} are closest to one with the same base, and "
        f"{same_ensemble} to one with the same ensemble. {text} This describes, and tests nothing."
    )


def _reduction(variants: Mapping[str, Findings], alpha: float) -> str:
    if not {ORIGINAL, REDUCED} <= set(variants):
        return "To find out, run the study on the original and the reduced descriptors together."
    before, after = (
        variants[name].cells.losses.drop(index=BASELINE, errors="ignore")
        for name in (ORIGINAL, REDUCED)
    )
    before, after = before.align(after, join="inner")
    change = (after - before).mask(is_tie(after, before), 0).dropna(how="all", axis=1)
    if change.empty:
        return f"{_THIN}: no algorithm has scores for both versions of a data set."
    better, worse = int((change.median() < 0).sum()), int((change.median() > 0).sum())
    p = _sign_test(better, worse)
    verdict = _THIN if p >= alpha else "It helps" if better > worse else "It harms"
    relative = (change / before.abs()).replace([np.inf, -np.inf], np.nan).median().median()
    side = "worse" if relative > 0 else "better"
    size = f" The median change is {abs(relative):.1%} for the {side}."
    return (
        f"{verdict}. With reduced descriptors the typical algorithm does better on {better} and "
        f"worse on {worse} of {counted(change.shape[1], 'data set')} (sign test, {p_text(p)})."
        + (size if abs(relative) > 0 else "")
    )


def _sign_test(better: int, worse: int) -> float:
    """Return the exact two-sided p of so uneven a count. Ties count for neither side."""
    return min(1.0, 2 * float(special.bdtr(min(better, worse), better + worse, 0.5)))
