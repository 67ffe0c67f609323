"""Write the sample data: seeded synthetic sets, and scikit-learn's real ones in Orange's format."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import datasets

FOLDER = Path(__file__).parents[1] / "orangecontrib/ensemblelab/tutorials/data"
SEED = 0
#: Name: rows, descriptors, and the share of the signal that is not linear.
DRUG_DESIGN = {
    "a": (30, 200, 0.0),
    "b": (36, 300, 0.2),
    "c": (44, 150, 0.5),
    "d": (52, 240, 0.1),
    "e": (60, 180, 0.3),
    "f": (70, 120, 0.6),
}


def descriptors(
    rng: np.random.Generator, factors: np.ndarray, count: int, name: str
) -> pd.DataFrame:
    """Return noisy mixtures of a few hidden factors, so that the columns are correlated."""
    loadings = rng.normal(size=(factors.shape[1], count)) ** 3
    mixed = factors @ (loadings / np.linalg.norm(loadings, axis=0))
    values = mixed + rng.normal(0, 0.5, mixed.shape)
    return pd.DataFrame(values.round(2), columns=[f"{name}{i + 1}" for i in range(count)])


def drug_design(rng: np.random.Generator, n_rows: int, width: int, bend: float) -> pd.DataFrame:
    factors = rng.normal(size=(n_rows, 8))
    line = factors[:, :3] @ [0.8, -0.5, 0.3]
    step = np.sign(factors[:, 3])
    activity = np.sqrt(1 - bend) * line + np.sqrt(bend) * step + rng.normal(0, 0.5, n_rows)
    return descriptors(rng, factors, width, "d").assign(activity=(6 + activity).round(2))


def assay(rng: np.random.Generator, n_rows: int) -> pd.DataFrame:
    """Return compounds whose shape and charge matter equally, and whose bulk does not matter."""
    factors = rng.normal(size=(3, n_rows, 3))
    names = ("shape", "charge", "bulk")
    sets = [descriptors(rng, each, 8, name) for each, name in zip(factors, names, strict=True)]
    potency = factors[0, :, 0] + factors[1, :, 0] + rng.normal(0, 0.6, n_rows)
    ids = pd.Series([f"synthetic-{row + 1:03}" for row in range(n_rows)], name="compound")
    active = pd.Series(np.where(potency > 1, "yes", "no"), name="active")
    return pd.concat([ids, *sets, active], axis=1)


def noise(rng: np.random.Generator, n_rows: int, width: int) -> pd.DataFrame:
    """Return digits and a target that have nothing to do with each other."""
    columns = [f"d{i + 1}" for i in range(width)]
    digits = pd.DataFrame(rng.integers(10, size=(n_rows, width)), columns=columns)
    return digits.assign(activity=rng.normal(6, 1, n_rows).round(2))


def real(bunch: dict, target: str) -> pd.DataFrame:
    names = bunch.get("target_names")
    values = bunch["target"] if names is None else names[bunch["target"]]
    return pd.DataFrame(bunch["data"].round(8), columns=bunch["feature_names"]).assign(
        **{target: values}
    )


def tables() -> dict[str, tuple[pd.DataFrame, str | None]]:
    """Return each file's content and target, by its path within the folder."""
    rng = np.random.default_rng(SEED)
    compounds = assay(rng, 320)
    collection = {
        f"synthetic-drug-design/synthetic-{name}.tab": (drug_design(rng, *shape), "activity")
        for name, shape in DRUG_DESIGN.items()
    }
    return {
        **collection,
        "synthetic-assay.csv": (compounds[:300], "active"),
        "synthetic-new-compounds.csv": (compounds[300:].drop(columns="active"), None),
        "synthetic-noise.tab": (noise(rng, 40, 600), "activity"),
        "diabetes.tab": (real(datasets.load_diabetes(scaled=False), "progression"), "progression"),
        "wine.tab": (real(datasets.load_wine(), "cultivar"), "cultivar"),
        "breast-cancer.tab": (real(datasets.load_breast_cancer(), "diagnosis"), "diagnosis"),
    }


def write(folder: Path) -> None:
    for name, (frame, target) in tables().items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        marked = frame.rename(columns={target: f"c#{target}"})  # Orange's mark for a target.
        marked.to_csv(
            path, sep="," if path.suffix == ".csv" else "\t", index=False, lineterminator="\n"
        )


if __name__ == "__main__":
    write(FOLDER)
