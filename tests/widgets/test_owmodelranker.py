import numpy as np
import pytest
from Orange import evaluation
from Orange.classification import NaiveBayesLearner
from Orange.data import Domain, StringVariable, Table
from Orange.modelling import ConstantLearner, KNNLearner, NNLearner, TreeLearner
from Orange.regression import LinearRegressionLearner
from Orange.widgets.tests.utils import simulate
from sklearn import metrics
from sklearn.feature_selection import SelectKBest, f_regression

from orangecontrib.ensemblelab.bridge.estimators import EstimatorLearner
from orangecontrib.ensemblelab.bridge.frames import frame_to_table
from orangecontrib.ensemblelab.core import make_regressor
from orangecontrib.ensemblelab.widgets.owmodelranker import OWModelRanker
from tests.core.test_ranking import EXAMPLE
from tests.stubs import Fixed, Raises, named
from tests.widgets.base import LabWidgetTest

HEART, IRIS, HOUSING = Table("heart_disease"), Table("iris"), Table("housing")


def regressors():
    return [LinearRegressionLearner(), TreeLearner(), ConstantLearner()]


class TestModelRanker(LabWidgetTest):
    widget_class = OWModelRanker

    def ranking(self):
        self.wait()
        return self.widget.result.frame.set_index("model")

    def sizes(self):
        return {name: len(trial.actual) for name, trial in self.widget.result.trials.items()}

    def test_unconnected_it_says_what_to_connect(self):
        assert "Connect learners or models with Data" in self.widget.verdict

    def test_the_worked_example_holds(self):
        self.connect(scores=frame_to_table(EXAMPLE, "example"))
        output = self.output("ranking")
        assert [str(row["model"]) for row in output] == ["C", "A", "B"]
        assert output.get_column("Dot Product score") == pytest.approx(
            [2.4554, 2.1635, 0.9571], abs=5e-5
        )
        assert output.get_column("Borda score").tolist() == [10, 10, 16]
        assert (
            self.widget.verdict
            == "C ranks first of 3 models by Dot Product; Borda puts A and C first."
        )
        self.widget.controls.measures.tick("complexity", False)
        assert self.ranking()["Borda score"].to_dict() == {"C": 6, "A": 8, "B": 10}
        assert self.widget.views.arithmetic.frame.Scaled[0] == "1.000 × √(0.750 × 1.000)"
        self.choose("verification", "ignored")
        assert self.ranking()["Borda score"].to_dict() == {"C": 7, "A": 9, "B": 8}

    def test_the_user_gives_the_direction_of_an_unknown_measure(self):
        self.connect(
            scores=frame_to_table(EXAMPLE[["model", "set"]].assign(cost=EXAMPLE.complexity), "")
        )
        assert "Say whether higher or lower is better" in self.messages("Error")
        simulate.combobox_activate_item(
            self.widget.controls.directions.combos["cost"], "Higher is better"
        )
        assert self.ranking().index[0] == "B"

    def test_scores_on_connected_sets_equal_scikit_learns(self):
        train, verify, test = HOUSING[::3], HOUSING[1::3], HOUSING[2::3]
        self.connect(data=train, verification_data=verify, test_data=test, learners=regressors())
        model, row = LinearRegressionLearner()(train), self.ranking().loc["linear regression"]
        for name, data in {"train": train, "verify": verify, "test": test}.items():
            assert row[f"Q² ({name})"] == pytest.approx(metrics.r2_score(data.Y, model(data)))
        self.choose("verification", "pooled")
        pool = Table.concatenate([train, verify])
        expected = metrics.root_mean_squared_error(pool.Y, model(pool))
        assert self.ranking().loc["linear regression", "RMSE (train)"] == pytest.approx(expected)

    def test_default_measures_follow_the_kind_of_target(self):
        self.connect(learners=[TreeLearner(max_depth=2), ConstantLearner()])
        for data, measures in [
            (HOUSING, ["rmse", "spearman", "q2"]),
            (HEART, ["sensitivity", "specificity", "mcc"]),
            (IRIS, ["youden", "mcc"]),
        ]:
            self.connect(data=data)
            assert self.widget.result.ranking.criteria.measures == [*measures, "complexity"]

    def test_data_alone_is_divided_by_the_users_shares_and_stratified(self):
        self.widget.test_share, self.widget.verify_share = 20, 10
        self.connect(data=IRIS, learners=[TreeLearner(), KNNLearner()])
        assert self.sizes() == {"train": 105, "verify": 15, "test": 30}
        assert (
            np.bincount(self.widget.result.trials["test"].actual.astype(int)).tolist() == [10] * 3
        )

    def test_rows_of_one_group_stay_in_one_set(self):
        series = [f"s{row // 10}" for row in range(len(HOUSING))]
        self.widget.group = "series"
        self.connect(
            data=HOUSING.add_column(StringVariable("series"), series), learners=regressors()
        )
        trained = self.output("best_model").original_data.get_column("series")
        assert sum(each in set(trained) for each in series) == len(trained) < len(series)

    def test_without_a_test_set_it_says_so(self):
        self.connect(data=HOUSING, models=[each(HOUSING) for each in regressors()])
        assert self.sizes() == {"train": 506}
        assert "There is no test set" in self.widget.result.detail

    def test_data_that_no_model_has_seen_is_the_test_set(self):
        self.connect(data=HOUSING[1::2], models=[each(HOUSING[::2]) for each in regressors()])
        assert self.sizes() == {"test": 253}

    def test_test_rows_that_are_training_rows_are_never_scored_as_held_out(self):
        self.connect(data=HOUSING[:300], test_data=Table("housing")[250:], learners=regressors())
        assert self.sizes() == {"train": 300, "test": 206}
        assert "Test Data shares 50 rows with the training rows" in self.messages("Warning")

    def test_complexity_is_dropped_with_a_note_when_unknown(self):
        self.connect(
            data=HOUSING, models=[Fixed(HOUSING.domain, 20, "odd"), TreeLearner()(HOUSING)]
        )
        assert "Complexity" not in self.ranking()
        assert "unknown for odd" in self.messages("Information")

    def test_a_failed_learner_is_named_and_not_ranked(self):
        self.connect(data=HOUSING, learners=[*regressors(), Raises(), NaiveBayesLearner()])
        assert len(self.ranking()) == 3
        assert "raises is not ranked. RuntimeError: no convergence" in self.messages("Warning")
        assert "'MEDV' is numeric. Use a learner for numeric targets" in self.messages("Warning")

    def test_results_of_every_sampling_are_scored_without_the_failed_learner(self):
        for sampling in (
            evaluation.CrossValidation(),
            evaluation.LeaveOneOut(),
            evaluation.ShuffleSplit(),
        ):
            results = sampling(HOUSING[:30], [*regressors()[:2], Raises()])
            results.learner_names = ["a", "a", "bad"]
            self.connect(evaluation_results=results)
            errors = self.ranking()["RMSE (test)"].sort_index()
            expected = [
                metrics.root_mean_squared_error(results.actual, each)
                for each in results.predicted[:2]
            ]
            assert errors.to_dict() == pytest.approx({"a": expected[0], "a (2)": expected[1]})
            assert "bad is not ranked" in self.messages("Warning")

    def test_the_grid_trains_a_model_per_cell_on_descriptors_chosen_from_training_rows(self):
        self.widget.grid_learner, self.widget.grid_columns = "nn", "descriptors"
        self.widget.grid_values = {"hidden_layer_sizes": "1, 3", "descriptors": "2; 5"}
        train = HOUSING[:60]
        self.connect(data=train, test_data=HOUSING[60:], learners=[NNLearner(max_iter=2)])
        sizes = self.ranking().Complexity
        assert sizes["nn (neurons 1, descriptors 2)"] == (2 + 1) * 1 + 2
        assert sizes["nn (neurons 3, descriptors 5)"] == (5 + 1) * 3 + 4
        model = self.widget.result.field.candidates["nn (neurons 3, descriptors 5)"].model
        chosen = SelectKBest(f_regression, k=5).fit(train.X, train.Y).get_support(indices=True)
        assert list(model.original_domain.attributes) == [train.domain[int(i)] for i in chosen]
        assert not self.widget.views.grid.is_empty

    def test_the_grid_varies_oranges_own_tree_and_leaves_the_learner_as_it_was(self):
        self.widget.grid_learner, self.widget.grid_values = "tree", {"max_depth": "1 2"}
        tree = TreeLearner()
        self.connect(data=HOUSING, learners=[tree])
        assert sorted(self.ranking().Complexity) == [3, 7]
        assert tree(HOUSING).depth() > 2

    def test_the_grid_offers_only_the_parameters_that_one_of_our_algorithms_has(self):
        self.widget.grid_learner = "ours"
        self.connect(data=HOUSING, learners=[EstimatorLearner(make_regressor("BG-PLS"), "ours")])
        rows = self.widget.controls.grid_rows
        offered = [rows.itemData(index) for index in range(rows.count())]
        assert offered == ["components", "members", "descriptors"]
        assert self.ranking()["RMSE (train)"].idxmin() == "ours (components 3)"

    def test_a_mistyped_grid_value_gets_the_cure(self):
        self.widget.grid_learner, self.widget.grid_values = "knn", {"n_neighbors": "1, 2.5"}
        self.connect(data=IRIS, learners=[KNNLearner()])
        assert "'2.5' does not suit Neighbours. Type whole numbers" in self.messages("Error")

    def test_a_clear_winner_is_firm_and_copies_share_first_place(self):
        self.connect(data=HOUSING, learners=[regressors()[0], regressors()[0], ConstantLearner()])
        assert self.ranking()["Comes first"].tolist() == [0.5, 0.5, 0]
        assert "optimistic" in self.widget.result.detail

    def test_candidates_are_the_best_until_the_user_selects_others(self):
        self.widget.n_best = 2
        self.connect(data=HOUSING, learners=regressors())
        order = list(self.ranking().index)
        assert [each.name for each in self.output("candidates")] == order[:2]
        assert self.output("best_model").name == order[0]
        self.widget.views.bars.clicked.emit(order[2], False)
        assert [each.name for each in self.output("candidates")] == order[2:]
        stored = self.widget.settingsHandler.pack_data(self.widget)
        self.widget = self.create_widget(OWModelRanker, stored_settings=stored)
        self.connect(data=HOUSING, learners=regressors())
        assert self.widget.views.list.selected_rows() == [2]

    def test_bad_data_gets_the_cause_and_the_cure(self):
        self.connect(data=IRIS.transform(Domain(IRIS.domain.attributes)), learners=[TreeLearner()])
        assert "Data has no target. Give one column the target role" in self.messages("Error")
        self.connect(data=frame_to_table(EXAMPLE, ""))
        assert "belongs on a Scores input" in self.messages("Error")

    def test_the_report_holds_names_as_text(self):
        self.connect(data=HOUSING, learners=[named(TreeLearner(), "<b>x</b>"), KNNLearner()])
        report = self.report()
        assert "&lt;b&gt;x&lt;/b&gt;" in report
        assert "<b>x</b>" not in report
        assert "ranked by the Dot Product method" in report
