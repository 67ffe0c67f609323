"""Each lesson's annotation makes a claim; each test asserts it."""

import itertools
import pickle

import numpy as np
import pytest
from Orange.canvas.config import Config
from orangecanvas.application.examples import workflows

from orangecontrib.ensemblelab.tutorials import FOLDER
from scripts import sample_data


def test_the_lessons_are_among_oranges_example_workflows():
    listed = {each.abspath() for each in workflows(Config())}
    ours = [str(path) for path in FOLDER.glob("*.ows")]
    assert len(ours) == 7
    assert set(ours) <= listed


def test_a_lesson_does_not_depend_on_the_settings_that_the_user_last_chose(open_workflow):
    with open_workflow(FOLDER / "2-ranking.ows") as workflow:
        workflow.widgets["Model Ranker"].test_share = 50
    with open_workflow(FOLDER / "2-ranking.ows") as workflow:
        assert workflow.widgets["Model Ranker"].test_share == 25


def test_the_sample_data_is_what_its_seeded_script_writes(tmp_path):
    sample_data.write(tmp_path)
    for name in sample_data.tables():
        assert (tmp_path / name).read_text() == (sample_data.FOLDER / name).read_text()


def test_the_vote_beats_the_average_member_and_two_members_can_tie(open_workflow):
    with open_workflow(FOLDER / "1-voting.ows") as workflow:
        ensemble = workflow.run()["Ensemble"]
        errors = ensemble.member_scores.frame.error_rate
        assert errors[0] < errors[1:].mean()
        assert not ensemble.result.panel.vote(ensemble.result.choices.rule).tied.any()
        ensemble.controls.members.tick("Tree", False)
        workflow.run()
        assert ensemble.result.panel.vote(ensemble.result.choices.rule).tied.any()


def test_the_methods_rank_differently_and_complexity_has_a_price(open_workflow):
    with open_workflow(FOLDER / "2-ranking.ows") as workflow:
        ranker = workflow.run()["Model Ranker"]
        before = ranker.result.frame.set_index("model")
        assert (before["Dot Product rank"] != before["Borda rank"]).any()
        ranker.controls.measures.tick("complexity", False)
        workflow.run()
        after = ranker.result.frame.set_index("model")
        assert "depth 12" in after.index[0]
        assert "depth 12" not in before.index[0]
        assert before.Complexity[after.index[0]] > 1000
        places = [table["Dot Product rank"]["Linear Regression"] for table in (before, after)]
        assert places[0] < places[1]


def test_only_the_test_on_new_data_finds_the_truth(open_workflow):
    with open_workflow(FOLDER / "3-significance.ows") as workflow:
        tests = workflow.run()["Split Comparator"].result.standings.tests
        different = {key: test.p < 0.05 for key, test in tests.items()}
        for a, b in itertools.combinations(different["new-data"].index, 2):
            assert different["new-data"].loc[a, b] == (("Bulk" in a) != ("Bulk" in b))
        assert different["splits"].sum().sum() > different["new-data"].sum().sum()


def test_weak_bases_rank_better_inside_their_best_ensemble(open_workflow):
    with open_workflow(FOLDER / "4-study.ows") as workflow:
        scores = workflow.run()["Ensemble Benchmark (synthetic sets)"].fitted.scores
        ranks = scores.groupby(["dataset", "model"]).rmse.mean().unstack().rank(axis=1).mean()
        for base in ("SLR", "DS"):
            assert ranks.filter(like=f"-{base}").min() < ranks[base]


@pytest.mark.parametrize(("seed", "shuffled"), [(0, False), (1, False), (2, True)])
def test_selecting_on_all_rows_finds_signal_in_noise(open_workflow, seed, shuffled):
    with open_workflow(FOLDER / "5-leakage.ows") as workflow:
        studies = [workflow.widgets[f"Selected on {rows} rows"] for rows in ("all", "training")]
        for study in studies:
            study.seed, study.shuffled = seed, shuffled
        workflow.run()
        leaky, honest = (each.fitted.scores.groupby("model").rmse.mean() for each in studies)
        assert leaky.ZeroR > leaky.PLS
        assert honest.ZeroR <= honest.PLS


def test_every_new_compound_gets_a_prediction_that_the_saved_model_repeats(open_workflow):
    with open_workflow(FOLDER / "6-spreadsheet.ows") as workflow:
        widgets = workflow.run()
        members = [each.name for each in widgets["Save Model"].data.members]
        assert members == widgets["Split Comparator"].result.standings.as_good_as_best
        predictions = workflow.sent("Ensemble", "Predictions")
        for name in ("Ensemble", "Ensemble agreement", "Ensemble outside range"):
            assert np.isfinite(predictions.get_column(name)).sum() == 20
        saved = pickle.loads(pickle.dumps(widgets["Save Model"].data))
        new = workflow.sent("Synthetic new compounds", "Data")
        assert (saved(new) == predictions.get_column("Ensemble")).all()
