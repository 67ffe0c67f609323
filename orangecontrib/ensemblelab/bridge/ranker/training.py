"""The slow stage of Model Ranker: get every model's predictions for every set."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from Orange.data import Domain, Table, Variable

from ...core.errors import InputError
from ...core.limits import check_limit
from ...core.prediction import Prediction
from ...core.ranking.trials import Trial
from ...core.running import Execution, Failure, checked
from ...core.running.backends import attempt
from ...core.wording import listed
from ..candidates import Candidate, Candidates, gather
from ..columns import merged_variable, values_as
from ..data import check_training_data, check_values, refuse_scores, training_warnings
from ..learners import train_models
from ..models import model_target, predict, same_target
from ..roles import without_ids
from ..rows import training_rows
from .complexity import complexity
from .field import Field, sift
from .grid import Grid, expand
from .sets import TITLES, Partition, Sets, as_connected, divide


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
        layout, candidates = _with_grid(candidates, *grid, tables["train"].domain)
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

    predictions, problems = sift(_ask_all(models, sets, target, execution.stage(0.8, 1)))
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


def _with_grid(
    candidates: Sequence[Candidate], name: str, axes: Mapping[str, Sequence[float]], domain: Domain
) -> tuple[Grid, Candidates]:
    """Put the grid's cells in the place of the named learner."""
    layout, cells = expand(next(each for each in candidates if each.name == name), axes, domain)
    others = (each for each in candidates if each.name != name)
    return layout, gather(candidates=[Candidates([*cells, *others])])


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


def _ask_all(
    models: Mapping[str, object], sets: Sets, target: Variable, execution: Execution
) -> dict[str, dict[str, Prediction] | Failure]:
    answers: dict[str, dict[str, Prediction] | Failure] = {}
    for name, model in models.items():
        execution.checkpoint()
        execution.progress(len(answers) / len(models))
        answers[name] = (
            model if isinstance(model, Failure) else attempt(partial(_ask, sets, target), model)
        )
    return answers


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
