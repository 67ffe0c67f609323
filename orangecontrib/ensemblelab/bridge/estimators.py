"""A scikit-learn style estimator of ours as an Orange learner."""

from __future__ import annotations

from typing import Any

import numpy as np
from Orange.base import Learner, Model
from Orange.data import Domain, Table
from sklearn.base import clone, is_classifier

from ..core.errors import InputError
from .columns import select_descriptors
from .data import class_count, descriptor_matrix, has_target, to_dataset

#: The version of what a saved model holds. Raise it whenever an older release would misread that.
FORMAT_VERSION = 1


class StrictModel(Model):
    """A model that refuses data which lacks its descriptors, instead of imputing them."""

    def __init__(self, domain: Domain) -> None:
        super().__init__(domain)
        self.format_version = FORMAT_VERSION

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        # Refused here and not on loading, because Load Model would not show the reason.
        if self.format_version > FORMAT_VERSION:
            raise InputError(
                f"The model was saved by a newer Ensemble Lab, in format {self.format_version}; "
                f"this one reads up to {FORMAT_VERSION}. Update it under Options, Add-ons."
            )
        return super().__call__(*args, **kwargs)

    def data_to_model_domain(self, data: Table, *args: Any, **kwargs: Any) -> Table:
        descriptors = select_descriptors(data, self.original_domain.attributes)
        return descriptors.transform(self.domain)


class EstimatorModel(StrictModel):
    """A fitted estimator."""

    def __init__(self, estimator: Any, domain: Domain) -> None:
        super().__init__(domain)
        self.estimator = estimator

    def predict(self, X: np.ndarray) -> np.ndarray:
        matrix = descriptor_matrix(X, self.domain.attributes)
        n_classes = class_count(self.domain.class_var)
        if not n_classes:
            return np.ravel(self.estimator.predict(matrix))
        probabilities = np.zeros((len(matrix), n_classes))
        probabilities[:, self.estimator.classes_.astype(int)] = self.estimator.predict_proba(matrix)
        return probabilities


class EstimatorLearner(Learner):
    """Fits a copy of an estimator, which must itself deal with missing descriptor values."""

    def __init__(self, estimator: Any, name: str, preprocessors: Any = None) -> None:
        super().__init__(preprocessors)
        self.estimator = estimator
        self.name = name

    def incompatibility_reason(self, domain: Domain) -> str | None:
        if is_classifier(self.estimator):
            return None if domain.has_discrete_class else "A categorical target is expected."
        return None if domain.has_continuous_class else "A numeric target is expected."

    def fit_storage(self, data: Table) -> EstimatorModel:
        arrays = to_dataset(data[has_target(data)])
        y = arrays.y.astype(int) if arrays.n_classes else arrays.y
        return EstimatorModel(clone(self.estimator).fit(arrays.X, y), data.domain)
