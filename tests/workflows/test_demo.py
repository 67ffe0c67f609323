import numpy as np
import pytest
from Orange.classification import NaiveBayesLearner
from Orange.data import Domain, Table
from Orange.evaluation import AUC, CrossValidation
from sklearn import metrics

from orangecontrib.ensemblelab.bridge.frames import read_scores
from orangecontrib.ensemblelab.tutorials import DEMO, FOLDER

BENCHMARK = "Ensemble Benchmark (synthetic sets)"


@pytest.fixture(scope="module")
def demo(open_workflow):
    with open_workflow(DEMO) as workflow:
        workflow.run()
        yield workflow


def test_split_comparator_scores_as_oranges_own_cross_validation_does(demo):
    scores = read_scores(demo.sent("Split Comparator", "Scores"))
    assert scores.groupby("model").size().tolist() == [30, 30, 30]
    rows = demo.sent("Keep 30% back", "Data Sample")
    (expected,) = AUC(CrossValidation()(rows, [NaiveBayesLearner()]))
    assert scores.auc[scores.model == "Naive Bayes"].mean() == pytest.approx(expected, abs=0.02)
    assert len(demo.sent("Split Comparator", "ANOVA")) >= 3


def test_model_ranker_ranks_the_grid_and_sends_its_winner(demo):
    ranking = demo.sent("Model Ranker", "Ranking")
    scores = ranking.get_column("Dot Product score")
    assert len(ranking) == 9
    assert (np.diff(scores) <= 0).all()
    assert 1 <= scores[-1] < scores[0] <= 4
    assert demo.sent("Model Ranker", "Best Model").name == str(ranking[0]["model"])


def test_ensemble_combines_the_candidates_of_both_and_is_right_on_most_held_out_rows(demo):
    sent = [
        each.name
        for title in ("Split Comparator", "Model Ranker")
        for each in demo.sent(title, "Candidates")
    ]
    assert [each.name for each in demo.sent("Ensemble", "Model").members] == sent
    predictions = demo.sent("Ensemble", "Predictions")
    error = metrics.zero_one_loss(predictions.Y, predictions.get_column("Ensemble"))
    assert error < 0.25
    assert f"90 held-out rows: {error:.3f} for the ensemble" in demo.widgets["Ensemble"].verdict


def test_the_benchmark_ranks_its_algorithms_and_its_winners_predict_real_data(demo):
    scores = read_scores(demo.sent(BENCHMARK, "Scores"))
    assert len(scores) == 6 * 21 * 10
    means = scores.groupby(["dataset", "model"]).rmse.mean().unstack()
    spread = Table(str(FOLDER / "data/synthetic-drug-design/synthetic-f.tab")).Y.std()
    assert means.ZeroR["synthetic-f"] == pytest.approx(spread, rel=0.05)
    assert demo.sent(BENCHMARK, "Learner").name == means.rank(axis=1).mean().idxmin()
    predictions = demo.sent("Ensemble of regressors", "Predictions")
    assert metrics.r2_score(predictions.Y, predictions.get_column("Ensemble")) > 0.3


def test_the_demo_runs_on_real_input(open_workflow, reference, tmp_path):
    raw = Table(str(reference / "data/aid364/aid364.csv"))
    cid, outcome, *descriptors = raw.domain.attributes
    raw.transform(Domain(descriptors, outcome, [cid])).save(str(tmp_path / "aid364.tab"))
    with open_workflow(DEMO) as workflow:
        widgets = workflow.widgets
        widgets["Heart disease"].add_path(str(tmp_path / "aid364.tab"))
        widgets["Split Comparator"].splits, widgets["Split Comparator"].folds = 2, 2
        benchmark = widgets[BENCHMARK]
        benchmark.algorithms = {
            name: on and "-" not in name for name, on in benchmark.algorithms.items()
        }
        benchmark.folder_picker.choose(str(reference / "data/drug-design"))
        workflow.run()
        predictions = workflow.sent("Ensemble", "Predictions")
        assert len(predictions) == 150
        assert metrics.roc_auc_score(predictions.Y, predictions.get_column("Ensemble (1)")) > 0.5
        assert read_scores(workflow.sent(BENCHMARK, "Scores")).dataset.nunique() == 6
