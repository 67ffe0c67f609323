"""Write the demo and the lessons."""

from __future__ import annotations

from collections.abc import Collection

from orangecanvas.scheme import SchemeNode

from orangecontrib.ensemblelab.core import ALGORITHMS
from orangecontrib.ensemblelab.core.comparison.methods.catalog import METHODS
from orangecontrib.ensemblelab.tutorials import FOLDER

from .canvas import Canvas

COLLECTION = "data/synthetic-drug-design"


def only(bases: Collection[str], alone: bool = False) -> dict[str, bool]:
    """Return Ensemble Benchmark's ticks for these bases: alone, or in every ensemble too."""
    return {name: (name if alone else name.split("-")[-1]) in bases for name in ALGORITHMS}


def lesson(title: str, question: str, look: str, change: str) -> Canvas:
    canvas = Canvas(f"Ensemble Lab {title}", question)
    canvas.note((-0.4, -1.4), 5.6, f"## {title[3:]}\n\n{question}")
    canvas.note((-0.4, 3.6), 2.7, f"**Look for**\n\n{look}")
    canvas.note((2.5, 3.6), 2.7, f"**Change**\n\n{change}")
    return canvas


def held_out(canvas: Canvas, path: str, row: float, title: str) -> SchemeNode:
    """Add a file and a sampler that keeps 30% of its rows back."""
    sampler = canvas.add("Data Sampler", (1, row), "Keep 30% back", sampleSizePercentage=70)
    canvas.link(canvas.file(path, (0, row), title), "Data", sampler)
    return sampler


def train_and_test(canvas: Canvas, sampler: SchemeNode, sink: SchemeNode) -> None:
    canvas.link(sampler, "Data Sample", sink, "Data")
    canvas.link(sampler, "Remaining Data", sink, "Test Data")


def demo() -> Canvas:
    canvas = Canvas("Ensemble Lab demo", "All four widgets: compare, rank, benchmark and combine.")
    canvas.note(
        (-0.4, -1.4),
        5.6,
        "## Ensemble Lab\n\nDouble-click a green widget to see its verdict. Each comparison hands"
        " its winners to Ensemble, which tests them on rows that no comparison saw.",
    )
    rows = held_out(canvas, "heart_disease.tab", 1.7, "Heart disease")
    comparator = canvas.add("Split Comparator", (3, 0.3), measure="auc")
    ranker = canvas.add(
        "Model Ranker",
        (3, 2.6),
        n_best=2,
        grid_learner="Random Forest",
        grid_rows="max_depth",
        grid_columns="descriptors",
    )
    ensemble = canvas.add("Ensemble", (4.7, 1.7), method="confidence-weighted")
    for place, name in (
        ((1, -0.1), "Logistic Regression"),
        ((0, 0.3), "Naive Bayes"),
        ((1, 0.8), "Tree"),
    ):
        canvas.link(canvas.add(name, place), "Learner", comparator)
    canvas.link(canvas.add("Random Forest", (1, 2.6), use_random_state=True), "Learner", ranker)
    for comparison in (comparator, ranker):
        canvas.link(rows, "Data Sample", comparison, "Data")
        canvas.link(comparison, "Candidates", ensemble)
    train_and_test(canvas, rows, ensemble)
    benchmark = canvas.add(
        "Ensemble Benchmark",
        (3, 3.6),
        "Ensemble Benchmark (synthetic sets)",
        folder_relative=COLLECTION,
        algorithms=only(["PLS", "SLR", "DS", "kNN"]),
    )
    winners = canvas.add("Ensemble", (4.7, 4.7), "Ensemble of regressors")
    canvas.link(benchmark, "Candidates", winners)
    diabetes = held_out(canvas, "data/diabetes.tab", 4.7, "Diabetes")
    train_and_test(canvas, diabetes, winners)
    builder = canvas.add("Ensemble Builder", (3, 5.45), ensemble="AR", base="DS", members=30)
    canvas.link(diabetes, "Data Sample", builder, "Data")
    canvas.link(builder, "Learner", winners)
    return canvas


def voting() -> Canvas:
    canvas = lesson(
        "1. Do three models beat one?",
        "Three different models vote on each patient. Is the vote right more often than they are?",
        "Open **Ensemble**. The vote makes fewer errors than the average member, as the members do"
        " not err on the same rows: see **Agreement**. In **Rows**, click a row to see the count.",
        "Try each **Method**. Then untick one member: two can tie, and the **Ties** rule starts to"
        " matter. Connect a second Tree: does a copy help?",
    )
    ensemble = canvas.add("Ensemble", (3, 1.5))
    train_and_test(canvas, held_out(canvas, "heart_disease.tab", 0, "Heart disease"), ensemble)
    for row, name in enumerate(("Logistic Regression", "Naive Bayes", "Tree"), 1):
        canvas.link(canvas.add(name, (1, row * 0.95)), "Learner", ensemble)
    canvas.link(ensemble, "Predictions", canvas.add("Data Table", (4.2, 1.5)), "Data")
    return canvas


def ranking() -> Canvas:
    canvas = lesson(
        "2. Which model is best?",
        "Nine forests and a straight line predict house prices. Which wins depends on what you"
        " count.",
        "Open **Model Ranker**. Dot Product counts how large each lead is, Borda only the order,"
        " and **List** shows that they rank the models differently. **Selected model** has the"
        " arithmetic.",
        "Untick **Complexity**: the deepest forests move to the top, and the straight line drops."
        " Is their gain in error worth over a thousand parameters? Try another **Seed**.",
    )
    ranker = canvas.add(
        "Model Ranker",
        (2.5, 1.2),
        n_best=3,
        grid_learner="Random Forest",
        grid_rows="max_depth",
        grid_columns="descriptors",
        grid_values={"max_depth": "2, 5, 12", "descriptors": "2, 5, 13"},
    )
    canvas.link(canvas.file("housing.tab", (0, 0), "Housing"), "Data", ranker)
    canvas.link(canvas.add("Random Forest", (0, 1.2), use_random_state=True), "Learner", ranker)
    canvas.link(canvas.add("Linear Regression", (0, 2.4)), "Learner", ranker)
    canvas.link(ranker, "Ranking", canvas.add("Data Table", (4, 1.2)), "Data")
    return canvas


def significance() -> Canvas:
    canvas = lesson(
        "3. Is the difference real?",
        "In this synthetic assay, shape and charge matter equally and bulk not at all. Which test"
        " finds that out?",
        "Open **Split Comparator**. On new data, shape and charge cannot be told apart, and both"
        " beat bulk. In **All Pairs**, switch to the test across splits: it calls more pairs"
        " different, as it sees only the luck of the folds and not the luck of the rows.",
        "Raise **Splits** to 10. Across splits, ever smaller differences turn significant; on new"
        " data, little moves. Then tick **Shuffle the target** to see what chance scores.",
    )
    sets = {
        name.capitalize(): [f"{name}{i}" for i in range(1, 9)]
        for name in ("shape", "charge", "bulk")
    }
    comparator = canvas.add(
        "Split Comparator",
        (2, 1.2),
        measure="auc",
        column_sets=sets,
        methods={key: key in ("ridge", "knn") for key in METHODS},
    )
    canvas.link(
        canvas.file("data/synthetic-assay.csv", (0, 1.2), "Synthetic assay"), "Data", comparator
    )
    canvas.link(comparator, "Comparisons", canvas.add("Data Table", (4, 1.2)), "Data")
    return canvas


def study() -> Canvas:
    canvas = lesson(
        "4. Do ensembles help on drug-design data?",
        "Amasyali and Ersoy's study, on six synthetic sets with few rows and hundreds of correlated"
        " descriptors.",
        "Open **Ensemble Benchmark**. The weakest bases, a single line (SLR) and a stump (DS), rank"
        " better inside their best ensemble than alone. **Questions** goes through the paper's"
        " questions.",
        "Tick M5P, REP and SVR for all 36 algorithms. Set **Descriptors** to both. Then choose a"
        " **Folder** of your own data sets.",
    )
    benchmark = canvas.add(
        "Ensemble Benchmark",
        (1, 1.2),
        "Ensemble Benchmark (synthetic sets)",
        folder_relative=COLLECTION,
        algorithms=only(["PLS", "SLR", "DS", "kNN"]),
    )
    canvas.link(benchmark, "Ranks", canvas.add("Data Table", (3, 1.2)), "Data")
    return canvas


def leakage() -> Canvas:
    canvas = lesson(
        "5. Can you find signal in noise?",
        "These 40 synthetic rows are 600 random digits and a random target, so nothing can be"
        " predicted. Both studies select descriptors first.",
        "Open both. With descriptors selected on all rows, PLS seems to beat ZeroR, which only"
        " predicts the mean: the test rows helped to choose. Selected on each training half, PLS is"
        " no better than ZeroR, as it should be.",
        "Try another **Seed**, or tick **Shuffle the target**: the false signal comes back."
        " Then open a real data set in **File** to see how much the same leak flatters it.",
    )
    noise = canvas.file("data/synthetic-noise.tab", (0.5, 1.2), "Synthetic noise")
    for row, title, descriptors in (
        (0.4, "Selected on all rows", "reduced-on-all-rows"),
        (2, "Selected on training rows", "reduced"),
    ):
        benchmark = canvas.add(
            "Ensemble Benchmark",
            (2.5, row),
            title,
            descriptors=descriptors,
            algorithms=only(["PLS", "kNN"], alone=True),
        )
        canvas.link(noise, "Data", benchmark)
    return canvas


def spreadsheet() -> Canvas:
    canvas = lesson(
        "6. Which new compounds should we test?",
        "From a spreadsheet of synthetic compounds: compare methods, combine the good ones, and"
        " predict 20 new compounds.",
        "**Split Comparator** picks the methods that cannot be told from the best, and **Ensemble**"
        " combines them. In **Data Table** every new compound has a prediction, the members'"
        " agreement, and a count of descriptors outside the training range.",
        "Open your own spreadsheet in the first **File**, and set the role of its outcome column to"
        " *target* and of its id to *meta*. **Save Model** keeps the ensemble; Load Model and"
        " Predictions apply it another day.",
    )
    known = canvas.file("data/synthetic-assay.csv", (0, 1), "Synthetic assay")
    comparator = canvas.add("Split Comparator", (1.3, 0), measure="auc")
    ensemble = canvas.add("Ensemble", (2.7, 1), method="average-raw-propensity")
    canvas.link(known, "Data", comparator)
    canvas.link(known, "Data", ensemble)
    canvas.link(comparator, "Candidates", ensemble)
    new = canvas.file("data/synthetic-new-compounds.csv", (1.3, 2.2), "Synthetic new compounds")
    canvas.link(new, "Data", ensemble, "Test Data")
    canvas.link(ensemble, "Model", canvas.add("Save Model", (4.2, 0.2)))
    canvas.link(ensemble, "Predictions", canvas.add("Data Table", (4.2, 1.8)), "Data")
    return canvas


WORKFLOWS = (demo, voting, ranking, significance, study, leakage, spreadsheet)

if __name__ == "__main__":
    for number, build in enumerate(WORKFLOWS):
        build().save(FOLDER / f"{number}-{build.__name__}.ows")
