"""The protocol of a study: which algorithm is tested on which rows and descriptors."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from ..limits import check_size
from ..partitions import Fold, assign_folds, list_folds, shuffle_target
from ..regressors import Algorithm, select_features
from ..regressors.preparation import checked
from ..running import Dataset, Entry

ORIGINAL, REDUCED, LEAKY = "original", "reduced", "reduced-on-all-rows"

#: The choices of descriptors, with their labels.
DESCRIPTORS = {
    ORIGINAL: "Original",
    REDUCED: "Reduced",
    "both": "Original and reduced",
    LEAKY: "Reduced on all rows, as published",
}


@dataclass(frozen=True)
class Design:
    """How a study is run. The defaults are the protocol of Amasyali and Ersoy."""

    descriptors: str = ORIGINAL
    splits: int = 5
    folds: int = 2
    members: int = 10
    tune: bool = True
    seed: int = 0
    shuffled: bool = False

    def __post_init__(self) -> None:
        if self.descriptors not in DESCRIPTORS:
            raise InputError(
                f"descriptors cannot be {self.descriptors!r}. Use one of {', '.join(DESCRIPTORS)}."
            )
        if self.seed < 0:
            raise InputError(f"The seed cannot be {self.seed}. Give 0 or more.")

    @property
    def variants(self) -> tuple[str, ...]:
        """The versions of the descriptors that each algorithm is tested on."""
        return (ORIGINAL, REDUCED) if self.descriptors == "both" else (self.descriptors,)


@dataclass(frozen=True, eq=False)
class Problem:
    """A data set as it is studied, with its target shuffled if need be, and its folds."""

    name: str
    data: Dataset
    folds: list[Fold]

    @classmethod
    def of(
        cls, name: str, data: Dataset, design: Design, assignment: ArrayLike | None = None
    ) -> Problem:
        """Check the data and draw its folds, unless `assignment` gives them as rows × splits."""
        X, y = checked(data.X, data.y)
        check_size(*X.shape)
        known = ~np.isnan(y)
        if assignment is None:
            groups = None if data.groups is None else np.asarray(data.groups)[known]
            assignment = np.zeros((len(y), max(0, design.splits)), dtype=int)
            assignment[known] = assign_folds(
                int(known.sum()), design.splits, design.folds, design.seed, groups=groups
            )
        elif np.shape(assignment)[:1] != y.shape:
            raise InputError(
                f"The folds have shape {np.shape(assignment)} for {len(y)} rows. "
                "Give rows × splits of fold numbers."
            )
        folds = list_folds(assignment, design.seed, known)
        if not folds or not all(len(fold.train) for fold in folds):
            raise InputError("A split has fewer than two folds. Give each at least two.")
        y = shuffle_target(y, design.seed) if design.shuffled else y
        return cls(name, Dataset(X, y, data.groups), folds)

    def selected(self) -> np.ndarray:
        """Return the columns that selection keeps when it sees every row."""
        return select_features(self.data.X, self.data.y)

    def entries(self, algorithms: Mapping[str, Algorithm], design: Design) -> list[Entry]:
        """Return the runner's work: each named algorithm on each version of the descriptors."""
        entries = []
        for variant in design.variants:
            data = self.data
            if variant == LEAKY:
                data = replace(data, X=data.X[:, self.selected()])
            for name, algorithm in algorithms.items():
                keys = {"dataset": self.name, "model": name}
                if design.descriptors != ORIGINAL:
                    keys["descriptors"] = variant
                method = replace(algorithm, reduce=True) if variant == REDUCED else algorithm
                entries.append(Entry(keys, method, data, data.y, self.folds))
        return entries
