"""Learners and models whose answers a test dictates."""

import os

import numpy as np
from Orange.base import Learner, Model
from Orange.data import Domain


class Fixed(Model):
    """Gives every row the same probabilities, or the same number."""

    def __init__(self, domain, answer, name):
        super().__init__(Domain(domain.attributes, domain.class_var))
        self.answer, self.name = answer, name

    def predict(self, X):
        return np.full((len(X), *np.shape(self.answer)), self.answer, dtype=float)


class Raises(Learner):
    def fit(self, X, Y, W=None):
        raise RuntimeError("no convergence")


class Crashes(Learner):
    def fit(self, X, Y, W=None):
        os._exit(1)


def named(learner, name):
    learner.name = name
    return learner
