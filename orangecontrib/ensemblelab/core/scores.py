"""The scores table: one row per model and block, then one numeric column per measure."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from .errors import InputError
from .measures import MEASURES
from .numbers import as_text, looks_numeric, read_numbers
from .wording import listed

KEY_COLUMNS = ("model", "dataset", "descriptors", "method", "set", "split", "fold")
#: Columns that describe a row and are never measures.
ROW_COLUMNS = ("n_train", "n_test", "m", "threshold")
SETS = ("train", "verify", "test")


def _squeezed(name: object) -> str:
    return re.sub(r"[\s_\-\ufeff]", "", str(name)).casefold()


_NAMES = {_squeezed(name): name for name in (*KEY_COLUMNS, *ROW_COLUMNS, *MEASURES)}
_NAMES |= {_squeezed(entry.label): key for key, entry in MEASURES.items()}
_NAMES |= {"srcc": "spearman", "rho": "spearman", "fmeasure": "f1"}
_SET_NAMES = {name: name for name in SETS}
_SET_NAMES |= {"training": "train", "testing": "test"}
_SET_NAMES |= dict.fromkeys(("verification", "validation"), "verify")


def column_key(name: object) -> str:
    """Return the key for a heading such as " RMSE" or "Error rate"; any other is only trimmed."""
    return _NAMES.get(_squeezed(name), str(name).strip())


def measure_columns(scores: pd.DataFrame) -> list[str]:
    """Return the measures of a tidy scores table, in its order."""
    return [name for name in scores.columns if name not in KEY_COLUMNS + ROW_COLUMNS]


def looks_like_scores(columns: Iterable[object]) -> bool:
    """Tell whether these headings are those of a scores table rather than of data."""
    keys = {column_key(name) for name in columns}
    return "model" in keys and bool(keys & {*MEASURES, "split", "fold"})


def tidy_scores(scores: pd.DataFrame) -> pd.DataFrame:
    """Return a scores table, perhaps typed by hand, in the form that the analyses read.

    Headings become keys, names text and measures floats. Empty rows and columns of remarks go.
    """
    table = scores.rename(columns=column_key).reset_index(drop=True)
    if table.columns.has_duplicates:
        twice = listed(table.columns[table.columns.duplicated()].unique())
        raise InputError(f"The scores table has two columns for {twice}. Remove one of them.")
    keys = pd.DataFrame({name: as_text(table[name]) for name in KEY_COLUMNS if name in table})
    if "method" in keys and "model" not in keys:
        prefix = keys["descriptors"] + "/" if "descriptors" in keys else ""
        keys.insert(0, "model", (prefix + keys["method"]).where(keys["method"] != "", ""))
    if "model" not in keys:
        raise InputError(
            f"The scores table has no 'model' column; its columns are {listed(table.columns)}. "
            "Put the headings in the first row, and the models' names under 'model'."
        )
    numeric = [
        name
        for name in table.columns.difference(KEY_COLUMNS, sort=False)
        if name in MEASURES or name in ROW_COLUMNS or _is_own_measure(table[name])
    ]
    values = pd.DataFrame({name: read_numbers(table[name]) for name in numeric}, index=table.index)
    filled = (keys != "").any(axis=1) | values.notna().any(axis=1)
    tidy = pd.concat([_tidy_keys(keys[filled]), values[filled]], axis=1)
    if tidy.empty or not measure_columns(tidy):
        raise InputError("The scores table has no scores. Add a numeric column, such as 'rmse'.")
    _refuse_respellings(tidy)
    return tidy.replace([np.inf, -np.inf], np.nan).reset_index(drop=True)


def score_matrix(scores: pd.DataFrame, measure: str, blocks: Sequence[str]) -> pd.DataFrame:
    """Return one measure of a tidy table as models × blocks, both sorted. A gap is NaN.

    Each model may have only one row per block.
    """
    keys = ["model", *blocks]
    absent = [name for name in (*keys, measure) if name not in scores]
    if absent:
        raise InputError(f"The scores table has no column for {listed(absent)}. Add it.")
    repeated = scores[scores.duplicated(keys)]
    if len(repeated):
        where = ", ".join(f"{name} {repeated[name].iloc[0]}" for name in keys)
        raise InputError(
            f"The scores table has more than one row for {where}. "
            "Keep one, for instance with Select Rows, or give the models different names."
        )
    values = scores.set_index(keys)[measure].sort_index()
    return values.unstack(list(blocks)).sort_index(axis=1) if blocks else values.to_frame()


def _refuse_respellings(scores: pd.DataFrame) -> None:
    """Refuse PLS beside pls if they share no block, as they are then one model and not two."""
    keys = [name for name in ("model", "dataset", "set", "split", "fold") if name in scores]
    for name in (each for each in ("model", "dataset") if each in scores and len(keys) > 1):
        spellings = defaultdict(list)
        for text in scores[name].unique():
            spellings[unicodedata.normalize("NFKC", text).casefold().rstrip(".")].append(text)
        blocks = [each for each in keys if each != name]
        for group in (each for each in spellings.values() if len(each) > 1):
            if not scores[scores[name].isin(group)].duplicated(blocks).any():
                raise InputError(
                    f"The scores table spells one {name} as {listed(map(repr, group))}. "
                    "Use one spelling, or names that differ clearly."
                )


def _is_own_measure(column: pd.Series) -> bool:
    return looks_numeric(column) and bool(column.notna().any())


def _tidy_keys(keys: pd.DataFrame) -> pd.DataFrame:
    keys = keys.loc[:, (keys != "").any() | (keys.columns == "model")].copy()
    for name, column in keys.items():
        if name not in ("descriptors", "method") and (column == "").any():
            row = column.index[column == ""][0] + 1
            raise InputError(f"Row {row} of the scores table has no {name}. Fill in the cell.")
        if name in ("split", "fold") and column.str.fullmatch(r"\d{1,9}(\.0*)?").all():
            keys[name] = column.astype(float).astype(int)
    if "set" in keys:
        sets = keys["set"].map(lambda name: _SET_NAMES.get(_squeezed(name).removesuffix("set")))
        if sets.isna().any():
            raise InputError(
                f"The scores table names the set {listed(keys['set'][sets.isna()].unique())}. "
                "Call each set train, verify or test."
            )
        keys["set"] = sets
    return keys
