"""Hierarchical clusters of algorithms and of data sets, by their scores."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.cluster import hierarchy
from scipy.spatial import distance

from .cells import BASELINE, Cells


@dataclass(frozen=True, eq=False)
class Tree:
    """An average-linkage tree. `links` is SciPy's linkage matrix, over `names`."""

    names: list[str]
    links: np.ndarray
    distances: np.ndarray

    @classmethod
    def of(cls, profiles: pd.DataFrame) -> Tree | None:
        """Cluster the rows by Euclidean distance. It takes two rows and two columns."""
        if min(profiles.shape) < 2:
            return None
        distances = distance.pdist(profiles.to_numpy())
        links = hierarchy.linkage(distances, "average")
        return cls(list(profiles.index), links, distance.squareform(distances))

    @property
    def order(self) -> list[int]:
        """The leaves from top to bottom."""
        return hierarchy.leaves_list(self.links).tolist()

    @property
    def nearest(self) -> dict[str, str]:
        """The most similar other leaf of each."""
        others = self.distances + np.diag(np.full(len(self.names), np.inf))
        return dict(zip(self.names, np.take(self.names, others.argmin(axis=1)), strict=True))

    @property
    def closest_pair(self) -> list[str]:
        return [self.names[int(leaf)] for leaf in self.links[0, :2]]

    def merges(self) -> pd.DataFrame:
        """Return a row for each step, which joins two leaves or the clusters of earlier steps."""
        steps = np.arange(1, len(self.links) + 1)
        nodes = np.array([*self.names, *(f"step {step}" for step in steps)], dtype=object)
        first, second, height, size = self.links.T
        joined = {"joins": nodes[first.astype(int)], "with": nodes[second.astype(int)]}
        return pd.DataFrame({"step": steps, **joined, "distance": height, "size": size.astype(int)})


def relative_scores(cells: Cells, ranks: pd.DataFrame) -> tuple[pd.DataFrame, str]:
    """Return the ranked scores without the targets' units, and what they were divided by."""
    means = cells.means.loc[ranks.index.sort_values(), ranks.columns]
    if BASELINE in means.index and not cells.higher_is_better:
        unit, name = means.loc[BASELINE], f"{BASELINE}'s"
    else:
        unit, name = means.abs().mean(), "the mean size of all scores"
    return (means / unit).loc[:, unit > 0], name
