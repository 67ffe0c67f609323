"""The trees as a textbook gives them: recursive, and one node at a time."""

from dataclasses import dataclass

import numpy as np


@dataclass
class Node:
    rows: np.ndarray
    column: int = -1
    threshold: float = 0.0
    children: tuple = ()
    model: object = None

    def child(self, x):
        return self.children[int(x[self.column] > self.threshold + 1e-8)]

    def tested(self):
        below = [child.tested() for child in self.children]
        return {self.column}.union(*below) if below else set()


def grow(X, y, rows, spread, may_split, margin):
    node, best = Node(rows), 1e-9
    if not may_split(rows):
        return node
    for column in range(X.shape[1]):
        values = np.unique(X[rows, column])
        for threshold in (values[1:] + values[:-1]) / 2:
            left = X[rows, column] <= threshold
            sides = rows[left], rows[~left]
            after = sum(len(side) * spread(y[side]) for side in sides) / len(rows)
            gain = 1 - after / spread(y[rows])
            if min(map(len, sides)) >= margin(len(rows)) and gain > best + 1e-9:
                node.column, node.threshold, best, chosen = column, threshold, gain, sides
    if node.column >= 0:
        node.children = tuple(grow(X, y, side, spread, may_split, margin) for side in chosen)
    return node


def rep_tree(X, y, kept, held, min_instances, new):
    def prune(node, held):
        node.model = y[np.concatenate([node.rows, held])].mean()
        error = np.sum((y[held] - y[node.rows].mean()) ** 2)
        if node.children and min(len(child.rows) for child in node.children) >= min_instances:
            below = sum(
                prune(child, held[[node.child(X[row]) is child for row in held]])
                for child in node.children
            )
            if below < error * (1 - 1e-9):
                return below
        node.children = ()
        return error

    def predict(node, x):
        return predict(node.child(x), x) if node.children else node.model

    root = grow(X, y, kept, np.var, lambda rows: y[rows].var() > y[kept].var() / 1000, lambda n: 1)
    prune(root, held)
    return np.array([predict(root, x) for x in new])


def estimated_error(squares, n, parameters):
    factor = (n + 2 * parameters) / (n - parameters) if n > parameters else 10
    return np.sqrt(squares / n) * factor


def node_model(X, y, columns):
    """Return the predictor, squared error and size of a line with its useless terms dropped."""

    def fit(columns):
        design = np.column_stack([np.ones(len(y)), X[:, columns]])
        weights = np.linalg.lstsq(design, y, rcond=None)[0]
        squares = np.sum((y - design @ weights) ** 2)
        return estimated_error(squares, len(y), len(weights)), columns, weights, squares

    best = fit(columns)
    while best[1]:
        smaller = [fit([c for c in best[1] if c != dropped]) for dropped in best[1]]
        candidate = min(smaller, key=lambda result: result[0])
        if candidate[0] > best[0]:
            break
        best = candidate
    _, columns, weights, squares = best
    low, high = X.min(axis=0), X.max(axis=0)

    def predict(x):
        return weights[0] + x.clip(2 * low - high, 2 * high - low)[columns] @ weights[1:]

    return predict, squares, len(weights)


def model_tree(X, y, min_instances, new):
    def may_split(rows):
        return len(rows) >= max(4, min_instances) and y[rows].std() > 0.05 * y.std()

    def prune(node):
        n = len(node.rows)
        node.model, squares, size = node_model(X[node.rows], y[node.rows], sorted(node.tested()))
        if node.children:
            below, parameters = np.sum([prune(child) for child in node.children], axis=0)
            if estimated_error(below, n, parameters + 1) < estimated_error(squares, n, size):
                return below, parameters + 1
        node.children = ()
        return squares, size

    def predict(node, x):
        if not node.children:
            return node.model(x)
        n = len(node.child(x).rows)
        return (n * predict(node.child(x), x) + 15 * node.model(x)) / (n + 15)

    root = grow(X, y, np.arange(len(y)), np.std, may_split, lambda n: max(1, n // 5))
    prune(root)
    return np.array([predict(root, x) for x in new])
