"""What cross-validation and resampling found, in plain sentences."""

import pandas as pd

from gini_core.analysis.validation.folds import FOLDS
from gini_core.model.arrays import Ints
from gini_core.model.condition import level_name
from gini_core.model.tree import Tree
from gini_core.wording import counted, listed, percent

_FEW_ROWS = 50


def depth_sentences(scores: pd.DataFrame) -> list[str]:
    chosen = scores[scores["recommended"]].iloc[0]
    best = scores.iloc[int(scores["held_out"].argmax())]
    baseline = percent(scores["held_out"].iloc[0])
    if chosen["depth"] == 0:
        return [
            "No depth does clearly better than guessing.",
            f"Always guessing the majority gets {baseline} of unseen rows right, and the best "
            f"depth gets {percent(best['held_out'])}.",
        ]
    why = (
        "No other depth tried does better."
        if chosen["depth"] == best["depth"]
        else f"Depth {best['depth']} reaches {percent(best['held_out'])}, but that lead is within "
        "one standard error, so it may be luck."
    )
    return [
        f"Depth {chosen['depth']} is enough.",
        f"It gets {percent(chosen['held_out'])} of unseen rows right, against {baseline} for "
        f"always guessing the majority. {why}",
    ]


def pruning_sentences(steps: pd.DataFrame) -> list[str]:
    chosen, whole = steps[steps["recommended"]].iloc[0], steps.iloc[0]
    if chosen["leaves"] == whole["leaves"]:
        return ["Pruning does not help at this depth.", "Each smaller tree does clearly worse."]
    return [
        f"{counted(chosen['leaves'], 'leaf is', 'leaves are')} enough.",
        f"Pruned from {whole['leaves']:,} leaves, the tree gets {percent(chosen['held_out'])} of "
        f"unseen rows right, against {percent(whole['held_out'])} unpruned.",
    ]


def cautions(tree: Tree, matrix: Ints) -> list[str]:
    """Reasons to trust the held-out figures less."""
    counts, names = tree.nodes[""].counts, [level_name(name) for name in tree.classes]
    found = []
    if never := [name for name, times in zip(names, matrix.sum(axis=0), strict=True) if not times]:
        found.append(
            f"{listed(never)} {'is' if len(never) == 1 else 'are'} never predicted for an unseen "
            "row. Accuracy hides that; balanced accuracy does not."
        )
    if rare := [name for name, count in zip(names, counts, strict=True) if count < FOLDS]:
        found.append(
            f"{listed(rare)} {'has' if len(rare) == 1 else 'have'} fewer rows than there are "
            f"folds ({FOLDS}), so some folds cannot test {'it' if len(rare) == 1 else 'them'}."
        )
    if sum(counts) < _FEW_ROWS:
        found.append(
            f"With only {sum(counts)} rows, one row moves accuracy by "
            f"{100 / sum(counts):.1f} points. Take these figures as rough."
        )
    if any(node.forced for node in tree.nodes.values()):
        found.append(
            "Your forced choices, and the splits above them, were made with every row in view and "
            "are kept in every fold. These scores may therefore flatter the tree."
        )
    return found
