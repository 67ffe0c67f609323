"""The largest inputs that are accepted."""

from .errors import InputError

#: What is counted: its limit, and what to do about more.
LIMITS = {
    "rows": (5_000_000, "Take a sample with Data Sampler."),
    "descriptors": (100_000, "Keep fewer with Select Columns or Rank."),
    "values": (500_000_000, "Use fewer rows or fewer descriptors."),
    "models to rank": (100_000, "Rank them in parts."),
    "models to compare": (500, "Narrow them down with Model Ranker first."),
    "fits": (1_000_000, "Use fewer splits, folds, methods or data sets."),
}


def check_limit(what: str, count: int) -> None:
    """Refuse a count past its limit, before any work is done."""
    limit, cure = LIMITS[what]
    if count > limit:
        raise InputError(f"{count:,} {what} are more than the limit of {limit:,}. {cure}")


def check_size(n_rows: int, n_descriptors: int) -> None:
    """Refuse a data set that is too long, too wide or too large."""
    check_limit("rows", n_rows)
    check_limit("descriptors", n_descriptors)
    check_limit("values", n_rows * n_descriptors)
