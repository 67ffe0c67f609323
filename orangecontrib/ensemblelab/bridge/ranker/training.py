"""The slow stage of Model Ranker: get every model's predictions for every set."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
import pandas as pd
from Orange.data import Table, Variable
from Orange.evaluation import Results

from ...core.errors import InputError
from ...core.limits import check_limit
from ...core.prediction import Prediction
from ...core.ranking.trials import Trial
from ...core.running import Execution, Failure, checked
from ...core.running.backends import attempt
from ...core.wording import counted, listed, unique_names
from ..candidates import Candidate
from ..columns import merged_variable, values_as
from ..data import check_training_data, check_values, refuse_scores, training_warnings
from ..learners import train_models
from ..models import model_target, predict, same_target
from ..roles import without_ids
from ..rows import training_rows
from .complexity import complexity
from .grid import Grid, expand
from .sets import TITLES, Partition, Sets, as_connected, divide


@dataclass(frozen=True, eq=False)
class Field:
    """The models in a ranking, with either their predictions or a ready scores table.

    `origin` is the methods paragraph's sentence on where they come from.
    """

    origin: str
    candidates: Mapping[str, Candidate]
    trials: Mapping[str, Trial] = field(default_factory=dict)
    scores: pd.DataFrame | None = None
    target: Variable | None = None
    complexity: Mapping[str, float] = field(default_factory=dict)
    grid: Grid | None = None
    warnings: Sequence[str] = ()
    notes: Sequence[str] = ()

    @property
    def verification_uses(self) -> list[str]:
        """What can be done with the verification set, if any. Pooling needs the rows."""
        if self.scores is None:
            return ["own", "pooled", "ignored"] if "verify" in self.trials else []
        return ["own", "ignored"] if "verify" in set(self.scores.get("set", ())) else []


def ranking_target(candidates: Sequence[Candidate], tables: Mapping[str, Table]) -> Variable | None:
    """Return the data's target, or else the one that most models predict, with all its classes."""
    forms = [table.domain.class_var for table in tables.values() if table.domain.class_var]
    predicted = [model_target(each.model) for each in candidates if each.model is not None]
    leading = forms[:1] or [each for each, _ in Counter(filter(None, predicted)).most_common(1)]
    if not leading:
        return None
    return merged_variable(each for each in [*leading, *predicted] if same_target(each, leading[0]))


def needs_partition(candidates: Sequence[Candidate], tables: Mapping[str, Table]) -> bool:
    """Tell whether there are only Data and learners."""
    return list(tables) == ["train"] and all(each.model is None for each in candidates)


def from_models(
    candidates: Sequence[Candidate],
    tables: Mapping[str, Table],
    shares: Partition,
    grid: tuple[str, Mapping[str, Sequence[float]]] | None,
    seed: int,
    execution: Execution,
) -> Field:
    """Train the learners, of which `grid` names one to vary, and let every model predict."""
    trains = "train" in tables and (grid or any(each.model is None for each in candidates))
    data, notes = without_ids(tables["train"]) if trains else (None, [])
    tables = {**tables, "train": data} if trains else tables
    target = _checked_target(candidates, tables)
    layout = None
    if grid is not None:
        varied = next(each for each in candidates if each.name == grid[0])
        layout, cells = expand(varied, grid[1], tables["train"].domain)
        candidates = [*cells, *(each for each in candidates if each is not varied)]
        names = unique_names(each.name for each in candidates)
        candidates = [
            replace(each, name=name) for each, name in zip(candidates, names, strict=True)
        ]
    check_limit("models to rank", len(candidates))
    divided = needs_partition(candidates, tables)
    sets = (
        divide(tables["train"], shares, seed) if divided else _connected(candidates, tables, target)
    )
    learners = [each for each in candidates if each.model is None]
    models = {each.name: each.model for each in candidates}
    if learners:
        train = sets.tables["train"]
        trained = train_models(
            [each.learner for each in learners], train, seed, execution.stage(0, 0.8)
        )
        models |= zip((each.name for each in learners), trained, strict=True)

    predictions, problems = {}, []
    for done, (name, model) in enumerate(models.items()):
        execution.checkpoint()
        execution.progress(0.8 + 0.2 * done / len(models))
        answer = (
            model if isinstance(model, Failure) else attempt(partial(_ask, sets, target), model)
        )
        if isinstance(answer, Failure):
            problems.append(f"{name} is not ranked. {answer.message}")
        else:
            predictions[name] = answer
    if not predictions:
        raise InputError(" ".join(problems[:3]))
    trials = {
        part: Trial(
            values_as(table, target),
            {name: answer[part] for name, answer in predictions.items()},
            sets.test_groups if part == "test" else None,
        )
        for part, table in sets.tables.items()
    }
    return Field(
        _origin(sets, target, shares if divided else None, seed),
        {
            each.name: replace(each, model=models[each.name])
            for each in candidates
            if each.name in predictions
        },
        trials,
        target=target,
        complexity={name: complexity(models[name]) for name in predictions},
        grid=layout,
        warnings=[*problems, *sets.warnings, *(training_warnings(data) if learners else ())],
        notes=[*notes, *sets.notes],
    )


def from_results(results: Results, candidates: Sequence[Candidate]) -> Field:
    """Take the pooled predictions of Test and Score as the test set."""
    target, count = results.domain.class_var, len(results.predicted)
    if target is None or not count or not np.size(results.actual):
        raise InputError(
            "Evaluation Results are empty, or for several targets. Test on one target."
        )
    names = getattr(results, "learner_names", None) or [f"model {i + 1}" for i in range(count)]
    known = ~np.isnan(results.actual)
    predictions, problems = {}, []
    for index, name in enumerate(unique_names(names)):
        table = results.probabilities[index] if target.is_discrete else None
        answer = checked(Prediction(results.predicted[index], table).take(known), known.sum())
        if results.failed is not None and results.failed[index]:
            answer = Failure(f"It failed in Test and Score: {results.failed[index]}")
        if isinstance(answer, Failure):
            problems.append(f"{name} is not ranked. {answer.message}")
        else:
            predictions[name] = answer
    if not predictions:
        raise InputError(" ".join(problems[:3]))
    # Random sampling tests a row many times; its copies are resampled together.
    rows = np.asarray(results.row_indices, dtype=float)[known]
    return Field(
        f"The test set was the {counted(int(known.sum()), 'prediction')} of {target.name} per model"
        " that Orange's Test and Score made, pooled.",
        {each.name: each for each in candidates if each.name in predictions},
        {"test": Trial(results.actual[known], predictions, rows)},
        target=target,
        warnings=problems,
    )


def from_scores(scores: pd.DataFrame, title: str, candidates: Sequence[Candidate]) -> Field:
    """Take a tidy scores table. Connected candidates are matched to its models by name."""
    origin = f"Scores were read from the table '{title}'."
    return Field(origin, {each.name: each for each in candidates}, scores=scores)


def _checked_target(candidates: Sequence[Candidate], tables: Mapping[str, Table]) -> Variable:
    for name, table in tables.items():
        refuse_scores(table, TITLES[name])
        check_values(table, TITLES[name])
    if learners := [each.name for each in candidates if each.model is None]:
        if "train" not in tables:
            raise InputError(f"There are no rows to train {listed(learners)} on. Connect Data.")
        check_training_data(tables["train"])
    target = ranking_target(candidates, tables)
    if target is None:
        raise InputError("The data has no target. Give one column that role with Select Columns.")
    return target


def _connected(
    candidates: Sequence[Candidate], tables: Mapping[str, Table], target: Variable
) -> Sets:
    trained = {
        each.name: training_rows(each.model) for each in candidates if each.model is not None
    }
    known = {rows.keys.tobytes(): rows for group in trained.values() for rows in group or ()}
    silent = [name for name, group in trained.items() if group is None]
    all_known = not silent and len(trained) == len(candidates)
    sets = as_connected(dict(tables), target, list(known.values()), all_known)
    if silent and "test" in sets.tables:
        sets.notes.append(
            f"The training rows of {listed(silent)} are unknown: make sure that Test Data is new."
        )
    return sets


def _ask(sets: Sets, target: Variable, model: object) -> dict[str, Prediction] | Failure:
    if not same_target(own := model_target(model), target):
        return Failure(f"It predicts '{own}', and the data's target is '{target.name}'.")
    answers = {}
    for name, table in sets.tables.items():
        answer = checked(predict(model, table, target), len(table))
        if isinstance(answer, Failure):
            return answer
        answers[name] = answer
    return answers


def _origin(sets: Sets, target: Variable, shares: Partition | None, seed: int) -> str:
    sizes = listed(f"{len(table):,} {name}" for name, table in sets.tables.items())
    source = listed(dict.fromkeys(f"'{table.name}'" for table in sets.tables.values()))
    text = f"Models of {target.name} were scored on {sizes} rows from {source}"
    if shares is not None:
        text += ", divided at random" + ", stratified by class" * target.is_discrete
        text += f", with rows of one {shares.group} kept together" if shares.group else ""
    return f"{text} (seed {seed})."
