"""The training, verification and test rows of a ranking."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from Orange.data import Table, Variable

from ...core.errors import InputError
from ...core.partitions import partition
from ...core.scores import SETS
from ...core.wording import counted
from ..data import class_count, has_target, split_off_groups, target_values
from ..models import observed
from ..rows import KnownRows, seen_rows

TITLES = {"train": "Data", "verify": "Verification Data", "test": "Test Data"}


@dataclass(frozen=True)
class Partition:
    """How Data is divided, in percent, when it is all there is."""

    test: int = 25
    verify: int = 15
    group: str | None = None


@dataclass(frozen=True, eq=False)
class Sets:
    """The rows of each set that there is, and what the user should know about them."""

    tables: dict[str, Table]
    test_groups: np.ndarray | None = None
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def divide(data: Table, shares: Partition, seed: int) -> Sets:
    """Divide the rows that have a target at random, stratified for classes."""
    if shares.test + shares.verify >= 100:
        raise InputError("Test and verification leave no rows to train on. Lower their shares.")
    data, groups = split_off_groups(data, shares.group)
    known = np.flatnonzero(has_target(data))
    classes = target_values(data)[known] if class_count(data.domain.class_var) else None
    sizes = [100 - shares.test - shares.verify, shares.verify, shares.test]
    parts = partition(len(known), sizes, seed, classes, None if groups is None else groups[known])
    rows = {name: known[parts == part] for part, name in enumerate(SETS) if sizes[part]}
    for name, chosen in rows.items():
        if not len(chosen):
            unit = "rows" if groups is None else f"values of '{shares.group}'"
            raise InputError(
                f"There are too few {unit} for a {name} set. Add some, or change the shares."
            )
    test_groups = groups[rows["test"]] if groups is not None and "test" in rows else None
    tables = {name: data[chosen] for name, chosen in rows.items()}
    return Sets(tables, test_groups, notes=_no_target(len(data) - len(known), "Data"))


def as_connected(
    tables: dict[str, Table], target: Variable, known: Sequence[KnownRows], all_known: bool
) -> Sets:
    """Take the connected tables as the sets, without held-out rows that were trained on.

    `known` are the rows that the connected models trained on, and `all_known` says that there is
    no other training. Data alone then serves as the test set if it is new to every model.
    """
    sets = Sets({})
    if "train" in tables:
        if all_known and list(tables) == ["train"] and not seen_rows(known, tables["train"]).any():
            sets.notes.append("No model trained on Data, so it serves as the test set.")
            tables = {"test": tables["train"]}
        else:
            known = [*known, KnownRows.of(tables["train"], target)]
    for name, table in tables.items():
        title = TITLES[name] if sets.tables or len(tables) > 1 else "The data"
        actual, strange = observed(table, target, title)
        usable = ~np.isnan(actual)
        if not usable.any():
            raise InputError(f"{title} has no values of '{target.name}' to score on. Add them.")
        sets.warnings.extend(strange)
        sets.notes.extend([] if strange else _no_target(int((~usable).sum()), title))
        if name != "train" and (seen := usable & seen_rows(known, table)).any():
            usable &= ~seen
            sets.warnings.append(
                f"{title} shares {counted(int(seen.sum()), 'row')} with the training rows; "
                + ("those are left out." if usable.any() else "it is ignored. Connect other rows.")
            )
        if usable.any():
            sets.tables[name] = table[usable]
    if not sets.tables:
        raise InputError(" ".join(sets.warnings))
    return sets


def _no_target(count: int, title: str) -> list[str]:
    return [f"{title} has {counted(count, 'row')} without a target, left out."] if count else []
