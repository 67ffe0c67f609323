"""What any version saved opens here, with the results that it had then."""

import ast
import json
import pickle
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from Orange.data import Table

from orangecontrib.ensemblelab.bridge.estimators import FORMAT_VERSION
from tests.fixtures.results import MODELS, numbers_of, workflow_results
from tests.robustness.rig import numbers
from tests.workflows.conftest import Inspected


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def saved(request):
    return Path(__file__).parents[1] / "fixtures" / f"version{request.param}"


def expected(saved, name):
    values = json.loads((saved / "expected.json").read_text())[name]
    return values if isinstance(values[0], str) else pytest.approx(values, rel=1e-6)


def load(saved, name):
    return pickle.loads((saved / f"{name}.pkcls").read_bytes())


def test_a_workflow_moved_with_its_data_keeps_its_settings_and_results(host, saved, tmp_path):
    path = shutil.copytree(saved, tmp_path / "moved") / "workflow.ows"
    document = ElementTree.parse(path)
    ours = (node for node in document.iter("node") if "ensemblelab" in node.get("qualified_name"))
    with Inspected(path) as workflow:
        widgets = workflow.run()
        for name, values in workflow_results(workflow).items():
            assert values == expected(saved, name), name
        for node in ours:
            text = document.find(f".//properties[@node_id='{node.get('id')}']").text
            stored, widget = ast.literal_eval(text), widgets[node.get("title")]
            kept = widget.settingsHandler.pack_data(widget)
            for name in stored.keys() - {"__version__"}:
                assert kept[name] == stored[name], name


@pytest.mark.parametrize("name", MODELS)
def test_a_saved_model_predicts_as_it_did(saved, name):
    data = Table(str(saved / "data/numbers.tab"))
    assert numbers_of(load(saved, name), data) == expected(saved, name)


def test_a_saved_scores_table_gives_the_same_test_on_new_data(rig, saved):
    widget = rig("comparator", measure="auc").connect(scores=Table(str(saved / "scores.tab")))
    pairs = widget.output("comparisons")
    for column in ("difference", "p"):
        recorded = expected(saved, f"Split Comparator/Comparisons/{column}").expected
        assert pairs.get_column(column)[0] == pytest.approx(recorded[0])


def test_a_model_from_a_newer_version_is_refused_with_the_cure(rig, saved):
    newer = load(saved, "builder")
    newer.format_version = FORMAT_VERSION + 1
    models = [pickle.loads(pickle.dumps(newer)), load(saved, "builder"), load(saved, "average")]
    for key in ("ensemble", "ranker"):
        said = rig(key).connect(data=numbers(), models=models).said
        assert "saved by a newer Ensemble Lab, in format 2" in said and "Update it" in said
