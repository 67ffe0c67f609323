"""Time a vote of 25 members on 1,000,000 rows beside scikit-learn's hard voting.

python -m benchmarks.voting_speed

The members' predictions are made beforehand. scikit-learn is handed their labels; ours is handed
their probabilities, and also returns confidences and class shares.
"""

from __future__ import annotations

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.ensemble import VotingClassifier

from benchmarks.common import seconds
from orangecontrib.ensemblelab.core import vote

MEMBERS, ROWS = 25, 1_000_000


class Column(ClassifierMixin, BaseEstimator):
    """A member whose labels are one column of the input."""

    def __init__(self, index: int = 0) -> None:
        self.index = index

    def fit(self, X: np.ndarray, y: np.ndarray) -> Column:
        self.classes_ = np.unique(y)
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return X[:, self.index]


def measure() -> pd.DataFrame:
    rows = []
    for n_classes in (2, 3):
        table = np.random.default_rng(0).dirichlet(np.ones(n_classes), (MEMBERS, ROWS))
        labels = table.argmax(axis=2).T
        members = [(str(index), Column(index)) for index in range(MEMBERS)]
        peer = VotingClassifier(members).fit(labels[:n_classes], np.arange(n_classes))
        outcome = vote(table)
        if (outcome.labels != peer.predict(labels))[~outcome.tied].any():
            raise AssertionError("The two votes differ where there is no tie.")
        times = {
            "peer": seconds(lambda peer=peer, labels=labels: peer.predict(labels), 2),
            "ours": seconds(lambda table=table: vote(table), 2),
        }
        work = f"Voting, 25 members × 1,000,000 rows, {n_classes} classes"
        rows.append({"work": work, **times, "ratio": times["peer"] / times["ours"]})
    return pd.DataFrame(rows)


if __name__ == "__main__":
    print(measure().to_string(index=False, float_format="%.2f"))
