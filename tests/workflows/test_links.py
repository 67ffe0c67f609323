"""Our widgets among Orange's own, on the canvas."""

import numpy as np
import pytest
from sklearn import metrics

from scripts.canvas import Canvas
from scripts.workflows import held_out, train_and_test


@pytest.mark.parametrize(
    ("source", "sink", "output", "input_"),
    [
        *[
            ("File", name, "Data", "Data")
            for name in (
                "Ensemble",
                "Model Ranker",
                "Split Comparator",
                "Ensemble Benchmark",
                "Ensemble Builder",
            )
        ],
        *[
            ("Tree", name, "Learner", "Learner")
            for name in (
                "Ensemble",
                "Model Ranker",
                "Split Comparator",
                "Ensemble Benchmark",
                "Ensemble Builder",
            )
        ],
        *[
            (name, "Ensemble", "Candidates", "Candidates")
            for name in ("Model Ranker", "Split Comparator", "Ensemble Benchmark")
        ],
        ("Split Comparator", "Model Ranker", "Candidates", "Candidates"),
        ("Split Comparator", "ROC Analysis", "Evaluation Results", "Evaluation Results"),
        ("Ensemble Benchmark", "Test and Score", "Learner", "Learner"),
        ("Ensemble Benchmark", "Data Table", "Scores", "Data"),
        ("Split Comparator", "Data Table", "Scores", "Data"),
        ("Load Model", "Ensemble", "Model", "Model"),
        ("Ensemble", "Save Model", "Model", "Model"),
        ("Ensemble", "Data Table", "Predictions", "Data"),
        ("Ensemble", "Test and Score", "Learner", "Learner"),
        ("Ensemble", "Predictions", "Model", "Predictors"),
        ("Ensemble", "Split Comparator", "Learner", "Learner"),
        ("Ensemble Builder", "Ensemble", "Learner", "Learner"),
        ("Model Ranker", "Data Table", "Ranking", "Data"),
        ("Model Ranker", "Predictions", "Best Model", "Predictors"),
        ("Test and Score", "Model Ranker", "Evaluation Results", "Evaluation Results"),
    ],
)
def test_a_drag_connects_the_obvious_signals_without_a_dialog(source, sink, output, input_):
    canvas = Canvas("", "")
    nodes = canvas.add(source, (0, 0)), canvas.add(sink, (1, 0))
    if (
        sink in ("Test and Score", "Predictions", "Split Comparator", "Model Ranker")
        and source != "File"
    ):
        canvas.link(canvas.add("File", (0, 1)), "Data", nodes[1])
    first, *others = canvas.scheme.propose_links(*nodes)
    assert (first[0].name, first[1].name) == (output, input_)
    assert all(other[2] < first[2] for other in others)


@pytest.mark.parametrize("name", ["heart_disease.tab", "iris.tab", "housing.tab"])
def test_the_grids_best_five_are_combined_and_scored_on_rows_the_ranking_never_saw(
    open_workflow, tmp_path, name
):
    canvas = Canvas("", "")
    rows = held_out(canvas, name, 0, "File")
    grid = {
        "grid_learner": "Random Forest",
        "grid_rows": "max_depth",
        "grid_columns": "descriptors",
    }
    ranker = canvas.add("Model Ranker", (2, 0), grid_values={"descriptors": "2, 3, 4"}, **grid)
    ensemble = canvas.add("Ensemble", (3, 0), filter_members=False)
    canvas.link(canvas.add("Random Forest", (1, 1), use_random_state=True), "Learner", ranker)
    canvas.link(rows, "Data Sample", ranker, "Data")
    canvas.link(ranker, "Candidates", ensemble)
    canvas.link(rows, "Remaining Data", ensemble, "Test Data")
    canvas.save(tmp_path / "grid.ows")
    with open_workflow(tmp_path / "grid.ows") as workflow:
        widgets = workflow.run()
        output, scores = (
            workflow.sent("Ensemble", "Predictions"),
            widgets["Ensemble"].member_scores.frame,
        )
        ranks = widgets["Model Ranker"].result.frame.set_index("model")["Dot Product rank"]
        assert list(scores.model[1:]) == list(ranks.index[ranks <= 5])
        assert set(scores["Scored on"]) == {"held-out"}
        assert not set(output.ids) & set(widgets["Model Ranker"].data.ids)
        predicted = output.get_column("Ensemble")
        if output.domain.has_discrete_class:
            assert scores.mcc[0] == pytest.approx(metrics.matthews_corrcoef(output.Y, predicted))
            assert scores.mcc[0] > 0.3
        else:
            np.testing.assert_allclose(
                predicted, np.mean([output.get_column(each) for each in scores.model[1:]], axis=0)
            )
            assert scores.q2[0] == pytest.approx(metrics.r2_score(output.Y, predicted))
            assert scores.q2[0] > 0.5


def test_test_and_score_cross_validates_the_ensembles_learner(open_workflow, tmp_path):
    canvas = Canvas("", "")
    ensemble, tester = canvas.add("Ensemble", (1, 0)), canvas.add("Test and Score", (2, 0))
    canvas.link(canvas.file("housing.tab", (0, 2), "File"), "Data", tester)
    canvas.link(ensemble, "Learner", tester)
    for row, name in enumerate(("kNN", "Linear Regression")):
        member = canvas.add(name, (0, row))
        canvas.link(member, "Learner", ensemble)
        canvas.link(member, "Learner", tester)
    canvas.save(tmp_path / "test.ows")
    with open_workflow(tmp_path / "test.ows") as workflow:
        workflow.run()
        results = workflow.sent("Test and Score", "Evaluation Results")
        assert results.learner_names[0] == "Ensemble"
        np.testing.assert_allclose(results.predicted[0], results.predicted[1:].mean(axis=0))


def test_predictions_shows_the_voted_label_and_a_used_neural_network_is_a_member(
    open_workflow, tmp_path
):
    canvas = Canvas("", "")
    rows = held_out(canvas, "heart_disease.tab", 0, "File")
    ensemble, shown = (
        canvas.add("Ensemble", (2, 0), ties="random"),
        canvas.add("Predictions", (3, 0)),
    )
    network = canvas.add("Neural Network", (1, 1), hidden_layers_input="2", max_iterations=10)
    canvas.link(rows, "Data Sample", network, "Data")
    canvas.link(network, "Learner", ensemble)
    canvas.link(canvas.add("kNN", (1, 2)), "Learner", ensemble)
    train_and_test(canvas, rows, ensemble)
    canvas.link(rows, "Remaining Data", shown, "Data")
    canvas.link(ensemble, "Model", shown, "Predictors")
    canvas.save(tmp_path / "ties.ows")
    with open_workflow(tmp_path / "ties.ows") as workflow:
        workflow.run()
        ours = workflow.sent("Ensemble", "Predictions")
        assert (ours.get_column("Ensemble confidence") == 0.5).sum() > 5
        theirs = workflow.sent("Predictions", "Predictions").get_column("Ensemble")
        assert (theirs == ours.get_column("Ensemble")).all()
