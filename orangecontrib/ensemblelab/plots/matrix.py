"""A labelled matrix of shaded cells."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
import pandas as pd

from .figure import Sheet, blues, ink_on

_NAME_WIDTH = 290


def draw_matrix(
    sheet: Sheet,
    values: pd.DataFrame,
    shades: np.ndarray,
    text: Callable[[float], str],
    title: str,
    left: float = 0,
) -> float:
    """Draw the values on shades from 0 to 1, starting at `left`. Returns the right edge."""
    width, height = (56, 34) if values.shape[1] <= 8 else (sheet.width("0.00") + 8, 24)
    left += min(_NAME_WIDTH, max(map(sheet.width, values.index))) + 6
    longest = min(_NAME_WIDTH, max(map(sheet.width, values.columns)))
    slanted = longest > width - 4
    for column, name in enumerate(values.columns):
        x = left + (column + 0.5) * width
        anchor, angle = (0, 40) if slanted else (0.5, 0)
        sheet.text(x, -11, name, anchor, angle=angle, max_width=_NAME_WIDTH)
    sheet.text(left, -34 - slanted * 0.64 * longest, title, bold=True)
    for row, name in enumerate(values.index):
        y = row * height
        sheet.text(left - 6, y + height / 2, name, 1, max_width=_NAME_WIDTH)
        for column, other in enumerate(values.columns):
            x, label = left + column * width, text(values.iat[row, column])
            colour = blues(np.nan_to_num(shades[row, column]))
            sheet.box(x, y, width - 1, height - 1, colour, tip=[name, other, label])
            sheet.text(x + width / 2, y + height / 2, label, 0.5, colour=ink_on(colour))
    return left + max(values.shape[1] * width + slanted * 0.6 * longest, sheet.width(title, True))
