"""Names, lists and numbers as they appear in sentences and tables."""

from __future__ import annotations

import math
from collections.abc import Iterable

#: How an undefined value is shown.
MISSING = "–"


def unique_names(names: Iterable[str]) -> list[str]:
    """Tell equal names apart as "kNN", "kNN (2)", leaving every other name as it is."""
    names = list(names)
    taken = set(names)
    last: dict[str, int] = {}
    result = []
    for name in names:
        unique = name
        while name in last and unique in taken:
            last[name] += 1
            unique = f"{name} ({last[name]})"
        last.setdefault(name, 1)
        taken.add(unique)
        result.append(unique)
    return result


def inert(text: str) -> str:
    """Return a name such as =1+1 behind a space, so that no spreadsheet runs it as a formula.

    Orange's readers and ours trim the space again.
    """
    return f" {text}" if text.startswith(("=", "{=", "+", "-", "@")) else text


def listed(names: Iterable[object], most: int = 5) -> str:
    """Return "a, b and c", or "a, b and 7 more" past `most` names."""
    words = [str(name) for name in names]
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """Return "1 row" or "1,200 rows"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def number(value: float, digits: int = 3) -> str:
    """Return a value with `digits` decimals, or with that many significant ones if it is tiny."""
    if math.isnan(value):
        return MISSING
    if value and not 10 ** (1 - digits) <= abs(value) < 1e9:
        return f"{value:.{digits}g}"
    return f"{value:.{digits}f}"


def p_text(p: float) -> str:
    """Return "p = 0.031" or "p < 0.001", or "no test" where there is no p."""
    return "no test" if math.isnan(p) else "p < 0.001" if p < 0.001 else f"p = {p:.3f}"
