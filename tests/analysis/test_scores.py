import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from gini_core import Cut, GiniError, grow
from gini_core.analysis.validation.folds import assign_folds, fold_settings, grow_fold
from gini_core.analysis.validation.scores import (
    class_scores,
    confusion,
    cross_validate,
    scores_by_alpha,
)
from gini_core.analysis.validation.stability import resample_split
from gini_core.search.dataset import Dataset
from gini_core.table.samples import load_sample
from tests.oracle import messy_table


def plain_loop(frame, fold_of, **options):
    """Held-out predictions, each from a tree grown afresh on a frame without that fold."""
    predicted = pd.Series("", frame.index)
    for fold in range(5):
        tree = grow(frame[fold_of != fold], "y", frame.columns[:-1], **options)
        predicted[fold_of == fold] = tree.predict(frame[fold_of == fold])
    return predicted


def grown_folds(frame, tree, depth):
    data = Dataset(frame, tree.target.name)
    return [
        grow_fold(data, fold_settings(tree, depth), assign_folds(data) == fold) for fold in range(5)
    ]


@pytest.mark.parametrize("seed", range(3))
def test_every_depth_equals_a_plain_loop_over_the_same_folds(seed):
    frame = messy_table(seed, rows=123)
    fold_of = assign_folds(Dataset(frame, "y"), seed=seed)
    for row in cross_validate(frame, "y", max_depth=4, seed=seed).itertuples():
        right = plain_loop(frame, fold_of, max_depth=row.depth) == frame.y
        by_fold = right.groupby(fold_of).mean()
        expected = (right.mean(), by_fold.min(), by_fold.max(), by_fold.sem())
        assert (row.held_out, row.lowest, row.highest, row.standard_error) == pytest.approx(
            expected
        )


def test_every_alpha_and_the_confusion_matrix_equal_a_plain_loop():
    frame = messy_table(5, rows=150)
    tree, fold_of = grow(frame, "y", max_depth=3), assign_folds(Dataset(frame, "y"))
    folds = grown_folds(frame, tree, 6)
    for row in scores_by_alpha(folds, tree).itertuples():
        assert len(grow(frame, "y", max_depth=3, alpha=row.setting).leaves) == row.leaves
        predicted = plain_loop(frame, fold_of, max_depth=3, alpha=row.setting)
        assert row.held_out == pytest.approx((predicted == frame.y).mean())
        matrix = confusion(folds, 3, row.setting)
        assert (matrix == metrics.confusion_matrix(frame.y, predicted)).all()
        precision, recall, *_ = metrics.precision_recall_fscore_support(
            frame.y, predicted, zero_division=np.nan
        )
        np.testing.assert_allclose(
            class_scores(matrix)[["precision", "recall"]].T, [precision, recall]
        )


@pytest.mark.parametrize("seed", range(8))
def test_the_last_pruning_step_scores_as_guessing_the_majority(seed):
    frame = messy_table(seed, rows=15, classes=2)
    tree = grow(frame, "y", max_depth=3)
    steps = scores_by_alpha(grown_folds(frame, tree, 3), tree)
    assert steps.held_out.iloc[-1] == cross_validate(frame, "y", max_depth=0).held_out[0]


def test_folds_are_stratified_and_seeded():
    data = Dataset(messy_table(0, rows=103), "y")
    sizes = pd.crosstab(data.labels, assign_folds(data))
    assert (sizes.max(axis=1) - sizes.min(axis=1)).max() <= 1
    assert (assign_folds(data) == assign_folds(data)).all() and (
        assign_folds(data) != assign_folds(data, seed=1)
    ).any()


def test_shuffled_labels_do_not_beat_the_baseline():
    frame, rng = messy_table(0, rows=120, classes=2), np.random.default_rng(0)
    leads = []
    for _ in range(40):
        scores = cross_validate(frame.assign(y=rng.permutation(frame.y)), "y", max_depth=4)
        assert scores.training[4] > scores.training[0] + 0.1
        leads.append(scores.held_out[4] - scores.held_out[0])
    assert np.mean(leads) < 2 * np.std(leads) / np.sqrt(len(leads))


def test_the_simplest_depth_within_one_standard_error_is_recommended():
    scores = cross_validate(load_sample("wisconsin").frame, "diagnosis")
    best = scores.loc[scores.held_out.idxmax()]
    near = scores.depth[scores.held_out >= best.held_out - best.standard_error]
    assert scores.depth[scores.recommended].tolist() == [near.min()]


def test_tiny_tables_and_rare_classes():
    frame = pd.DataFrame({"x": range(10), "y": list("aaaaabbbbc")})
    assert cross_validate(frame, "y").held_out.max() <= 0.9
    with pytest.raises(GiniError, match="at least 5 rows"):
        cross_validate(frame.head(4), "y")


def test_folds_keep_a_forced_split_under_the_splits_it_was_made_below():
    frame = load_sample("xor").frame
    tree = grow(frame, "group", max_depth=3, forced={"L": Cut("x", 0)})
    for fold in grown_folds(frame, tree, 3):
        assert [fold.tree.nodes[path].condition.value for path in ("", "L")] == [0.32, 0]


def test_resampling_equals_growing_on_each_resample():
    frame = load_sample("tumours").frame
    data, tree = Dataset(frame, "diagnosis"), grow(frame, "diagnosis")
    stability = resample_split(data, data.rows, tree.settings, seed=3)
    rng = np.random.default_rng(3)
    for winner in stability.winners[:15]:
        drawn = frame.iloc[rng.choice(data.rows, len(data.rows))]
        assert grow(drawn, "diagnosis", max_depth=1).nodes[""].condition == winner
    assert sum(wins for _, wins in stability.wins()) == stability.resamples == 200


def test_a_feature_and_its_copy_share_their_wins():
    frame = load_sample("tumours").frame[["area_mean", "diagnosis"]]
    frame = frame.assign(copy=frame.area_mean * 2)
    data, tree = Dataset(frame, "diagnosis"), grow(frame, "diagnosis")
    assert dict(resample_split(data, data.rows, tree.settings).wins()) == {
        "area_mean": 100,
        "copy": 100,
    }
