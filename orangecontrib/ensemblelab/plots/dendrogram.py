"""Trees of hierarchical clusters, side by side."""

from __future__ import annotations

from collections.abc import Mapping

from ..core.study.clusters import Tree
from .figure import Sheet

_DEPTH = 190
_NAME_WIDTH = 150


def draw_dendrograms(sheet: Sheet, trees: Mapping[str, Tree]) -> None:
    """Draw each tree under its title, with the leaves at the left."""
    left = 0.0
    for title, tree in trees.items():
        left += min(_NAME_WIDTH, max(map(sheet.width, tree.names)))
        _draw_tree(sheet, tree, title, left)
        left += _DEPTH + 50


def _draw_tree(sheet: Sheet, tree: Tree, title: str, left: float) -> None:
    step, height = sheet.line_height, float(tree.links[-1, 2])
    scale = _DEPTH / (height or 1)
    sheet.text(left, -3.4 * step, title, bold=True)
    sheet.line((left, -step), (left + _DEPTH, -step), colour=sheet.faint)
    for share in (0, 0.5, 1) if height else (0,):
        x = left + share * _DEPTH
        sheet.line((x, -step - 4), (x, -step), colour=sheet.faint)
        sheet.text(x, -1.8 * step, f"{share * height:.2g}", 0.5)
    nodes = {leaf: (left, row * step) for row, leaf in enumerate(tree.order)}
    for leaf, (x, y) in nodes.items():
        sheet.text(x - 5, y, tree.names[leaf], 1, max_width=_NAME_WIDTH)
    for first, second, distance, _ in tree.links:
        one, other, x = nodes[int(first)], nodes[int(second)], left + distance * scale
        sheet.line(one, (x, one[1]), (x, other[1]), other)
        nodes[len(nodes)] = (x, (one[1] + other[1]) / 2)
