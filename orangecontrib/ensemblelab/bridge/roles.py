"""Columns that Orange reads as something else than the user meant: ids, and numbers as text."""

from __future__ import annotations

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd
from Orange.data import Domain, Table, Variable

from ..core.errors import InputError
from ..core.numbers import stray_cell
from ..core.wording import listed
from .spreadsheets import names_rows, refuse_summaries

#: What Orange calls a column without a heading.
UNNAMED = re.compile(r"Feature \d+")
#: Fewer rows than this may count up by chance.
_FEWEST_COUNTED = 10


def is_id(heading: str, values: np.ndarray, leads: bool = False) -> bool:
    """Tell whether whole numbers label the rows: by their heading, or by counting them.

    Under any other heading than an id's or none, only the column that `leads` can count rows.
    """
    known = values[~np.isnan(values)]
    if not len(known) or (known % 1).any():
        return False
    if names_rows(heading):
        return len(np.unique(known)) > len(known) / 2
    counts = known[0] in (0, 1) and bool((np.diff(known) == 1).all())
    return counts and (
        bool(UNNAMED.fullmatch(heading)) or (leads and len(known) >= _FEWEST_COUNTED)
    )


def id_descriptors(data: Table) -> list[str]:
    """Return the names of the descriptors that are really ids."""
    attributes = data.domain.attributes
    return [
        each.name
        for place, each in enumerate(attributes if len(attributes) > 1 else ())
        if (not place or names_rows(each.name))
        and each.is_continuous
        and is_id(each.name, data.get_column(each), leads=not place)
    ]


def without_ids(data: Table) -> tuple[Table, list[str]]:
    """Return the data with its ids among the metas, and the note that says so."""
    domain, names = data.domain, id_descriptors(data)
    if not names:
        return data, []
    kept = [each for each in domain.attributes if each.name not in names]
    metas = [*domain.metas, *(domain[name] for name in names)]
    return data.transform(Domain(kept, domain.class_vars, metas)), [id_note(names)]


def id_note(names: list[str]) -> str:
    return f"Not used as a descriptor, because it is an id: {listed(names)}."


def refuse_misread_numbers(data: Table, title: str) -> None:
    """Refuse measurements that a decimal comma or a stray cell turned into categories or text."""
    found = [(variable, cell) for variable, cell, certain in _misread(data) if certain]
    if not found:
        return
    (variable, cell), names = found[0], listed(each.name for each, _ in found)
    cure = (
        "Open the file with CSV File Import and set its number format, or save it with "
        "decimal points and no grouping"
        if "," in cell
        else "Correct or empty such cells in the file, or skip the column in the File widget"
    )
    raise InputError(
        f"{title} has numbers that Orange read as text or categories in {names}, "
        f"because of cells like '{cell}' in {variable.name}. {cure}."
    )


def refuse_totals(data: Table) -> None:
    """Refuse a closing row of totals, which Orange reads as one more compound."""
    for variable in [each for each in data.domain.metas if each.is_string][:1]:
        refuse_summaries([str(label) for label in data.get_column(variable)])


def doubtful_columns(data: Table) -> list[str]:
    """Return a warning for whole numbers among other text, which may well be categories."""
    return [
        f"'{variable.name}' holds numbers but also '{cell}', so it is "
        f"{'no descriptor' if variable in data.domain.metas else 'used as categories'}. "
        "If it is a quantity, correct or empty such cells in the file."
        for variable, cell, certain in _misread(data)
        if not certain
    ]


def _misread(data: Table) -> Iterator[tuple[Variable, str, bool]]:
    """Yield what Orange's readers may have misread. A categorical meta is the user's own choice."""
    domain = data.domain
    for variable in (*domain.variables, *(each for each in domain.metas if each.is_string)):
        if variable.is_continuous or variable.compute_value or names_rows(variable.name):
            continue
        cells = variable.values if variable.is_discrete else pd.unique(data.get_column(variable))
        if stray := stray_cell(cells):
            yield variable, *stray
