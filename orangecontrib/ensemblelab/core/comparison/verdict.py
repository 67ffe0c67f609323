"""The sentences that say what the standings mean."""

from __future__ import annotations

from collections.abc import Iterator

from ..measures import measure_label
from ..wording import counted, listed, number
from .across_splits import SplitComparison
from .pairwise import ALPHA, Pairwise
from .standings import Standings

CONFIDENCE = f"{1 - ALPHA:.0%}"
_ASK_FOR_FOLDS = "To name a winner, connect scores per fold, with a column 'fold'."


def headline(standings: Standings) -> str:
    """Return the one thing to take away. Only the corrected test may call a combination better."""
    label, contenders = measure_label(standings.measure), standings.contenders
    if not contenders:
        return f"No combination has enough values of {label} to be ranked."
    best, *others = contenders
    score = f"{label} {number(standings.leading.means[best])}"
    if not others:
        return f"{best} scores {score}. There is no other combination to compare it with."
    if standings.folds is None:
        return f"In order of {label}: {listed(contenders, 6)}. {_ASK_FOR_FOLDS}"
    _, *equals = standings.as_good_as_best
    lead = _lead(standings.folds, best, others[0], standings.higher_is_better)
    if standings.beaten == others:
        rest = others[0] if len(others) == 1 else "every other combination"
        return f"{best} ({score}) is better than {rest} on new data. {lead}"
    if not equals:
        return f"{best} has the best mean ({score}), but no winner can be named. {lead}"
    tied = standings.folds.difference.at[best, others[0]] == 0
    everyone = equals == others and len(others) > 4
    alike = f"none of the other {len(others)} can" if everyone else f"{listed(equals, 4)} cannot"
    return (
        f"{best} {'shares' if tied else 'has'} the best mean ({score}), but on new data "
        f"{alike} be told from it. {'' if tied else lead}"
    ).strip()


def detail(standings: Standings) -> str:
    """Return what the best does beat, and how the two tests compare."""
    sentences = []
    if standings.beaten and standings.beaten != standings.contenders[1:]:
        sentences.append(f"It is better than {listed(standings.beaten, 3)}.")
    counts = {
        key: (int((test.pairs["p"] < ALPHA).sum()), len(test.pairs))
        for key, test in standings.tests.items()
        if test.pairs["p"].notna().any()
    }
    ways = {"new-data": "on new data", "splits": "across splits of these same rows"}
    found = [f"{differ:,} of {of:,} {ways[key]}" for key, (differ, of) in counts.items()]
    if found:
        sentences.append(f"Pairs that differ at p < {ALPHA}: {'; '.join(found)}.")
    return " ".join(sentences)


def warnings(standings: Standings) -> Iterator[str]:
    """Yield a sentence for each thing that keeps a combination from being judged."""
    label = measure_label(standings.measure)
    block = "fold" if standings.folds else "split"
    if standings.failed:
        yield f"Without scores on every {block}, {listed(standings.failed)} cannot be named best."
    if standings.values.isna().all(axis=None):
        yield f"{label} is undefined on every {block}. Use fewer folds or another measure."
    elif standings.patchy:
        yield (
            f"{label} is undefined on most {block}s for {listed(standings.patchy)}, "
            "which therefore cannot be named best."
        )
    if standings.untested:
        yield (
            f"The difference between {standings.contenders[0]} and {listed(standings.untested)} "
            "cannot be tested: it is the same on every fold, or known on fewer than two."
        )


def notes(standings: Standings) -> Iterator[str]:
    """Yield a sentence for each thing that a test had to do without."""
    label, values = measure_label(standings.measure), standings.values
    block = "fold" if standings.folds else "split"
    empty = values.isna().all()
    if empty.all():
        return
    if empty.any():
        yield (
            f"{label} is undefined on {empty.sum()} of {counted(len(empty), block)}, as it is "
            "where there are no actives or the target does not vary. Those are left out."
        )
    gaps = values.index[values.loc[:, ~empty].isna().any(axis=1)]
    if names := sorted(set(gaps) - {*standings.failed, *standings.patchy}):
        yield f"{label} is undefined on some {block}s for {listed(names)}. Those stay missing."
    if len(standings.contenders) > 1:
        yield from _split_test_notes(standings)


def _split_test_notes(standings: Standings) -> Iterator[str]:
    table = standings.splits.table
    if table.at["split", "df"] == 0:
        yield "The test across splits needs at least two splits, so it gives means only."
    elif table.at["error", "df"] == 0:
        yield "Too many values are missing for the test across splits, so it gives means only."
    elif table.at["error", "ss"] == 0:
        yield (
            "The error variance across splits is zero, as every split gives the same differences, "
            "so that test has no F, p or intervals."
        )


def _lead(test: Pairwise, best: str, second: str, higher_is_better: bool) -> str:
    lead = test.difference.at[best, second] * (1 if higher_is_better else -1)
    margin = test.margin.at[best, second]
    interval = f" ({CONFIDENCE} interval {number(lead - margin)} to {number(lead + margin)})"
    return f"Its lead over {second} is {number(lead)}{interval if margin > 0 else ''}."


def anova_summary(splits: SplitComparison) -> str:
    """Return the figures that chemmodlab prints beside the analysis of variance."""
    return (
        f"R² {number(splits.r_squared)}, coefficient of variation "
        f"{number(splits.coefficient_of_variation)}%, root MSE {number(splits.root_mse)}, "
        f"mean {number(splits.mean)}."
    )
