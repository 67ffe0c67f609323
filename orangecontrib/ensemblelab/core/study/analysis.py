"""The whole analysis of a study, from its scores table."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

import pandas as pd

from .cells import split_variants
from .design import LEAKY
from .findings import Findings, Options
from .questions import answers
from .summary import LEAK_WARNING, gaps, headline
from .tables import best_table, variant_tables


@dataclass(frozen=True, eq=False)
class Analysis:
    """The findings and the answers for each version of the descriptors, one of which is `shown`."""

    variants: dict[str, Findings]
    answers: dict[str, pd.DataFrame]
    best: pd.DataFrame
    shown: Findings

    def headline(self, variant: str) -> tuple[str, str]:
        """Return the verdict and its detail, naming the descriptors if there is a choice."""
        verdict, detail = headline(self.variants[variant])
        if variant == LEAKY:
            verdict = f"With descriptors selected on all rows: {verdict}"
        elif len(self.variants) > 1:
            verdict = f"With the {variant} descriptors: {verdict}"
        return verdict, detail

    @property
    def warnings(self) -> list[str]:
        found = [sentence for findings in self.variants.values() for sentence in gaps(findings)]
        return [LEAK_WARNING, *found] if LEAKY in self.variants else found

    def tables(self, selection: Collection[str] = ()) -> dict[str, pd.DataFrame]:
        """Return every table by its title. `selection` names the models of the wins table."""
        tables = {"Best": self.best}
        for variant, findings in self.variants.items():
            own = variant_tables(findings, selection) | {"Questions": self.answers[variant]}
            suffix = f" ({variant})" if len(self.variants) > 1 else ""
            tables |= {title + suffix: table for title, table in own.items() if not table.empty}
        return tables


def analyse(scores: pd.DataFrame, options: Options | None = None) -> Analysis:
    """Return every result of the study that a scores table can support."""
    options = options or Options()
    variants = {
        variant: Findings.of(variant, part, options)
        for variant, part in split_variants(scores).items()
    }
    return Analysis(
        variants,
        {variant: answers(findings, variants) for variant, findings in variants.items()},
        best_table(variants),
        variants.get(options.variant) or next(iter(variants.values())),
    )
