"""The designed study: descriptor sets × methods × splits × folds, and its methods paragraph."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..measures import Scoring, default_m, measure_label
from ..partitions import Fold, assign_folds, list_folds
from ..wording import counted, listed
from .methods import METHODS
from .pairwise import ALPHA
from .standings import Standings

_ALL = 10**6


@dataclass(frozen=True)
class Design:
    """`methods` are keys of built-in ones. Rows with one value of `group` share a fold."""

    methods: tuple[str, ...] = ()
    splits: int = 3
    folds: int = 10
    seed: int = 0
    group: str = ""
    shuffled: bool = False

    def list_folds(self, y: np.ndarray, categorical: bool, groups: np.ndarray | None) -> list[Fold]:
        classes = y if categorical else None
        assignment = assign_folds(len(y), self.splits, self.folds, self.seed, classes, groups)
        return list_folds(assignment, self.seed)


def study_sentences(
    design: Design,
    sets: Mapping[str, int],
    learners: Sequence[str],
    target: str,
    n_rows: int,
    categorical: bool,
) -> str:
    """Describe a run. `sets` gives the size of each descriptor set."""
    described = (f"{name} ({counted(size, 'descriptor')})" for name, size in sets.items())
    own = [f"{METHODS[key].label} ({METHODS[key].settings})" for key in design.methods]
    text = (
        f"'{target}' was modelled on {counted(n_rows, 'row')} from {listed(described, _ALL)} with "
        f"{listed([*own, *learners], _ALL)}. Every combination was tested on the same "
        f"{counted(design.splits, 'split')} of {'stratified ' * categorical}{design.folds}-fold "
        f"cross-validation (seed {design.seed})."
    )
    if design.group:
        text += f" Rows with one value of '{design.group}' were kept in one fold."
    if own:
        text += (
            " For the built-in methods, missing descriptor values were replaced by the mean and "
            "descriptors scaled by their range, both from the training rows."
        )
    if design.shuffled:
        text += " The target was shuffled first, so the results show chance alone."
    return text


def scoring_sentence(measure: str, scoring: Scoring, n_rows: int, active: str | None) -> str:
    """Say how predictions became the measure. `active` is None unless the target is binary."""
    text = measure_label(measure)
    if measure == "enhancement" or (active and scoring.m):
        text += f" in the top {min(n_rows, scoring.m or default_m(n_rows)):,.0f} of {n_rows:,} rows"
    if active:
        text += f", with class '{active}' as active"
        if measure not in ("enhancement", "auc"):
            text += f" above a score of {scoring.threshold:g}"
    return f"{text}."


def statistics_sentences(standings: Standings) -> str:
    """Describe the tests, with their references."""
    text = (
        "Values per split were compared by analysis of variance with splits as blocks and by the "
        "Tukey–Kramer procedure (Tukey 1953; Kramer 1956, Biometrics 12, 307–310), as in "
        "chemmodlab."
    )
    if standings.folds is not None:
        text += (
            " As that test sees only the noise of fold assignment, a combination was called better "
            "only by paired differences of fold scores, with the variance corrected for "
            "overlapping training sets (Nadeau and Bengio 2003, Machine Learning 52, 239–281) and "
            f"referred to the studentized range, at α = {ALPHA} for all pairs together."
        )
    if standings.measure == "enhancement":
        text += (
            " Enhancement follows Kearsley et al. (1996, J. Chem. Inf. Comput. Sci. 36, 118–127)."
        )
    return text
