"""A study in sentences: its verdict, its caveats and its methods paragraph."""

from __future__ import annotations

from collections.abc import Sequence

from ..regressors import METHODS
from ..wording import counted, listed, number, p_text
from .cells import BASELINE
from .design import LEAKY, ORIGINAL, REDUCED, Design
from .findings import Findings
from .grid import grid_place
from .wins import Standing

LEAK_WARNING = (
    "The descriptors were selected on all rows, test rows included, so every score is too good. "
    "Choose 'Reduced' for scores that hold on new data."
)
_SELECTION = "correlation-based feature selection (Hall 1998)"
_DESCRIPTORS = {
    ORIGINAL: "All descriptors were used.",
    REDUCED: f"Descriptors were reduced by {_SELECTION} inside each training part.",
    "both": (
        f"Each algorithm ran on all descriptors, and on those kept by {_SELECTION} inside "
        "each training part."
    ),
    LEAKY: (
        f"Descriptors were reduced by {_SELECTION} on all rows before cross-validation, which "
        "makes the scores optimistic."
    ),
}


def headline(findings: Findings) -> tuple[str, str]:
    """Return the verdict, and a sentence or two of detail."""
    if len(findings.models) == 1:
        return f"Only {findings.models[0]} has complete scores, so there is nothing to compare.", ""
    standing = findings.only_standing
    return _on_one_set(findings, standing) if standing else _on_many_sets(findings)


def gaps(findings: Findings) -> list[str]:
    """Say what the ranks leave out."""
    comparison = findings.comparison
    where = f" ({findings.variant} descriptors)" if findings.variant else ""
    kinds = (("algorithm", comparison.left_out), ("data set", comparison.datasets_left_out))
    return [
        f"Scores are missing, so the ranks{where} leave out {counted(len(names), noun)}: "
        f"{listed(names)}."
        for noun, names in kinds
        if names
    ]


def protocol_paragraph(
    design: Design, datasets: Sequence[str], algorithms: Sequence[str], group: str = ""
) -> str:
    """Describe how the scores came about. `datasets` are names with their sizes."""
    parts = dict.fromkeys(part for name in algorithms for part in grid_place(name))
    titles = [f"{part}: {METHODS[part].title}" for part in parts if part in METHODS]
    sentences = [
        (
            "Following Amasyali and Ersoy's comparative review of regression ensembles, "
            f"{counted(len(algorithms), 'algorithm')} ({', '.join(algorithms)}) were compared on "
            f"{counted(len(datasets), 'data set')} (rows × descriptors): {', '.join(datasets)}."
        ),
        f"Abbreviations are {'; '.join(titles)}.",
        (
            f"Each was scored by its RMSE, averaged over {design.splits} × {design.folds}-fold "
            f"cross-validation with seed {design.seed}."
        ),
        f"Rows with one value of '{group}' stayed in one fold, in the data sets that have that "
        "column." * bool(group),
        "The target was shuffled first, as a control." * design.shuffled,
        f"Ensembles had {counted(design.members, 'member')}.",
        (
            "The parameters of built-in methods were tuned by 2-fold cross-validation inside each "
            "training part."
            if design.tune
            else "Parameters were not tuned."
        ),
        _DESCRIPTORS[design.descriptors],
    ]
    return " ".join(filter(None, sentences))


def analysis_paragraph(findings: Findings) -> str:
    """Describe the tests."""
    options, many = findings.options, len(findings.datasets) > 1
    tested = findings.wins.significant is not None
    corrected = "the corrected resampled t-test (Nadeau and Bengio 2003)"
    sentences = [
        f"Algorithms were ranked by {options.label} on each data set.",
        "Mean ranks were compared by Friedman's test in Iman and Davenport's form, and by "
        "Nemenyi's critical difference (Demšar 2006)." * many,
        f"Significant wins are by {corrected if options.corrected else 'the plain paired t-test'} "
        "on the folds, two-sided and without adjustment for the number of pairs." * tested,
        f"The best algorithm was compared with the others by {corrected}, adjusted by the "
        "studentized range." * (tested and not many),
        "Clusters use average linkage on Euclidean distances, with each data set's scores divided "
        f"by {findings.divisor}." * bool(findings.algorithm_tree),
        f"The significance level was {options.alpha:g}.",
    ]
    return " ".join(filter(None, sentences))


def _on_many_sets(findings: Findings) -> tuple[str, str]:
    comparison = findings.comparison
    best, means, contenders = comparison.best, comparison.mean_ranks, comparison.contenders
    sets = counted(len(findings.datasets), "data set")
    detail = (
        f"The best mean rank is {means.iloc[0]:.1f} among {len(means)} algorithms. Friedman's test "
        f"gives {p_text(comparison.friedman_p)}, and the critical difference is "
        f"{comparison.critical_difference:.2f}."
    )
    if len(best) == len(means):
        return f"All {len(means)} algorithms have the same mean rank over {sets}.", detail
    lead = f"{listed(best, 3)} {'ranks' if len(best) == 1 else 'rank'} best over {sets}"
    return lead + _rivalry(best, contenders, len(means)), detail + _baseline(findings, contenders)


def _on_one_set(findings: Findings, standing: Standing) -> tuple[str, str]:
    best, scores, options = standing.best, standing.scores, findings.options
    where = f"{options.label} on {findings.datasets[0]} ({number(scores.iloc[0])})"
    limit = "One data set says nothing about others: ranks across data sets need several."
    if len(best) == len(scores):
        return f"All {len(scores)} algorithms have the same {where}.", limit
    lead = f"{listed(best, 3)} {'has' if len(best) == 1 else 'have'} the best {where}"
    if standing.p.drop(best).isna().all():
        return f"{lead}.", f"Without scores per fold, no difference can be tested. {limit}"
    contenders = standing.contenders(options.alpha)
    detail = f"{_baseline(findings, contenders)} {limit}".strip()
    return lead + _rivalry(best, contenders, len(scores)), detail


def _rivalry(best: Sequence[str], contenders: Sequence[str], total: int) -> str:
    close = len(contenders) - len(best)
    if len(contenders) == total:
        return ", but no difference is significant."
    if not close:
        return ", significantly ahead of all the others."
    lead = "it" if len(best) == 1 else "them"
    return f", but {close} of the other {total - len(best)} cannot be told apart from {lead}."


def _baseline(findings: Findings, contenders: Sequence[str]) -> str:
    if BASELINE not in findings.models:
        return ""
    if BASELINE in contenders:
        return f" No algorithm is shown to beat {BASELINE}, which predicts the mean."
    return f" The best significantly beats {BASELINE}, which predicts the mean."
