import pickle

import numpy as np
from Orange.classification import LogisticRegressionLearner
from Orange.data import Domain, Table
from Orange.evaluation import RMSE, CrossValidation
from Orange.modelling import TreeLearner
from Orange.preprocess import PreprocessorList, SelectBestFeatures
from Orange.regression import LinearRegressionLearner

from orangecontrib.ensemblelab.core import InputError, make_regressor
from orangecontrib.ensemblelab.widgets.owensemblebuilder import OWEnsembleBuilder
from tests.widgets.base import LabWidgetTest


class TestEnsembleBuilder(LabWidgetTest):
    widget_class = OWEnsembleBuilder

    def setUp(self):
        super().setUp()
        self.data = Table("housing")[::6]

    def reopen(self, **settings):
        self.widget = self.create_widget(OWEnsembleBuilder, stored_settings=settings)

    def test_without_data_it_sends_a_learner_that_orange_can_cross_validate(self):
        learner = self.output("learner")
        self.assertEqual((learner.name, self.output("model")), ("BG-PLS", None))
        self.assertLess(RMSE(CrossValidation(k=3)(self.data, [learner]))[0], self.data.Y.std())

    def test_fixed_parameters_give_the_scripted_regressor(self):
        self.reopen(ensemble="AR", base="DS", tune=False, shrinkage=0.5, members=7)
        self.connect(data=self.data)
        expected = make_regressor("AR-DS", shrinkage=0.5, members=7).fit(self.data.X, self.data.Y)
        model = pickle.loads(pickle.dumps(self.output("model")))
        np.testing.assert_allclose(model(self.data), expected.predict(self.data.X))
        self.assertIn("Shrinkage: 0.5 (fixed)", self.report())

    def test_the_controls_start_at_the_methods_defaults(self):
        for name in ("BG-M5P", "AR-REP", "RS-kNN", "RotF-SVR", "BG-PLS"):
            ensemble, base = name.split("-")
            self.reopen(ensemble=ensemble, base=base, tune=False)
            params = self.output("learner").estimator.get_params()
            self.assertEqual(params, make_regressor(name).get_params())

    def test_tuned_values_and_kept_descriptors_are_shown(self):
        self.reopen(base="kNN", reduce=True)
        self.connect(data=self.data)
        estimator = self.output("model").estimator
        self.assertEqual(
            self.widget.parameters.frame["value"].iloc[-1], str(estimator.params_["k"])
        )
        kept = [self.data.domain[int(column)].name for column in estimator.columns_]
        self.assertEqual(self.widget.kept.frame["descriptor"].tolist(), kept)
        self.assertLess(len(kept), 13)

    def test_boosting_a_connected_linear_learner_gives_least_squares(self):
        self.reopen(ensemble="AR", tune=False, members=2)
        self.connect(learner=LinearRegressionLearner(), data=self.data)
        expected = LinearRegressionLearner()(self.data)(self.data)
        np.testing.assert_allclose(self.output("model")(self.data), expected, atol=1e-5)

    def test_a_learner_for_both_kinds_of_target_can_be_the_base(self):
        self.reopen(ensemble="RotF", tune=False, members=2)
        self.connect(learner=TreeLearner(), data=self.data)
        self.assertGreater(np.corrcoef(self.output("model")(self.data), self.data.Y)[0, 1], 0.9)

    def test_a_classifier_is_refused(self):
        self.connect(learner=LogisticRegressionLearner())
        self.assertIn("cannot predict a number", self.messages("Error"))
        self.assertIsNone(self.output("learner"))

    def test_a_preprocessor_is_applied(self):
        self.connect(preprocessor=PreprocessorList([SelectBestFeatures(k=2)]), data=self.data)
        self.assertEqual(self.output("model").estimator.n_features_in_, 2)
        self.assertTrue(np.isfinite(self.output("model")(self.data)).all())

    def test_unusable_data_costs_only_the_model(self):
        self.connect(data=Table("iris"))
        self.assertIn("is categorical", self.messages("Warning"))
        self.assertIsNone(self.output("model"))
        self.assertIsNotNone(self.output("learner"))

    def test_the_model_refuses_data_that_lacks_a_descriptor(self):
        self.connect(data=self.data)
        with self.assertRaisesRegex(InputError, "CRIM"):
            self.output("model")(self.data.transform(Domain(self.data.domain.attributes[1:])))
