"""What `tree`, `splits` and `predict` do."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator

import pandas as pd

from gini_core.analysis.explain.arithmetic import split_lines, work_split
from gini_core.analysis.explain.leaks import leak_note, leaking_features
from gini_core.analysis.explain.node import Inspection, inspect_node, node_label
from gini_core.analysis.explain.phrases import MEASURE, class_counts
from gini_core.analysis.scoring import score
from gini_core.cli.output import note, refuse_overwriting, write
from gini_core.draw.dot import to_dot
from gini_core.errors import GiniError
from gini_core.export.loading import MOST_BYTES, from_json
from gini_core.export.python import to_python
from gini_core.export.rules import to_rules
from gini_core.export.saved import to_json
from gini_core.export.sql import to_sql
from gini_core.model.condition import describe
from gini_core.model.settings import Settings
from gini_core.model.tree import Tree
from gini_core.search.dataset import Dataset
from gini_core.search.growth import grow_tree
from gini_core.search.pruning import prune
from gini_core.table.defaults import chosen_features, guess_target, left_out
from gini_core.table.names import find_column
from gini_core.table.read import read_table
from gini_core.table.safe_text import printable
from gini_core.table.source import Source
from gini_core.table.target import cut_into_ranges, is_continuous
from gini_core.wording import counted, fixed, percent

FORMATS: dict[str, Callable[[Tree], str]] = {
    "text": to_rules,
    "json": to_json,
    "python": to_python,
    "dot": to_dot,
}


def tree(options: Namespace) -> None:
    _, grown, notes = _grow(options, options.max_depth)
    if options.format == "sql":
        text = to_sql(grown, options.table, options.dialect)
    else:
        text = FORMATS[options.format](grown)
    write(text.encode(), options.output)
    size = f"{counted(len(grown.leaves), 'leaf', 'leaves')}, depth {grown.depth}"
    note(*notes, f"{size}, {percent(grown.training_accuracy)} right on the rows it was grown on.")


def splits(options: Namespace) -> None:
    path = "" if options.node.lower() == "root" else options.node.upper()
    if path.strip("LR"):
        raise GiniError(f'"{options.node}" is not a node. Use L and R steps, such as --node LR.')
    # Nothing below the node's children bears on it, unless the tree is pruned.
    enough = options.max_depth is None and not options.alpha
    data, grown, notes = _grow(options, len(path) + 2 if enough else options.max_depth)
    if path not in grown.nodes:
        leaf = next(leaf for leaf in grown.leaves if path.startswith(leaf))
        raise GiniError(f"The tree has no node {path}: it stops at --node {leaf or 'root'}.")
    lines = _report(grown, inspect_node(data, grown, path))
    write("".join(f"{printable(line)}\n" for line in lines).encode(), options.output)
    note(*notes)


def predict(options: Namespace) -> None:
    refuse_overwriting(options.output, options.tree, options.file)
    try:
        with open(options.tree, "rb") as file:
            saved = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise GiniError(f'Cannot open "{options.tree}": {error.strerror}.') from None
    scored = score(from_json(saved), _source(options), sheet=options.sheet)
    write(scored.to_csv(), options.output)
    accuracy = "" if scored.accuracy is None else f" Accuracy: {percent(scored.accuracy)}."
    note(*scored.notes, f"Scored {counted(len(scored.frame), 'row')}.{accuracy}")


def _source(options: Namespace) -> Source:
    return sys.stdin.buffer if options.file == "-" else str(options.file)


def _grow(options: Namespace, max_depth: int | None) -> tuple[Dataset, Tree, list[str]]:
    """The notes are returned, not printed, so that a refusal is the only line."""
    refuse_overwriting(options.output, options.file)
    for pair in options.type:
        if "=" not in pair:
            raise GiniError(f'--type needs a column and a type, as in zip=category, not "{pair}".')
    types = dict(pair.rsplit("=", 1) for pair in options.type)
    table = read_table(_source(options), sheet=options.sheet, types=types)
    frame, target, notes = table.frame, options.target, list(table.notes)
    if target is None:
        target = guess_target(frame)
        notes.append(f'Guessed that the target is "{target}". Use --target to choose another.')
    target = find_column(target, list(frame.columns))
    if options.ranges is not None:
        frame[target] = cut_into_ranges(frame[target], options.ranges)
    elif is_continuous(frame[target]):
        raise GiniError(
            f'"{target}" is a measurement, and Gini impurity needs classes, such as yes and no. '
            "Cut it into ranges with --ranges 3, or choose another --target."
        )
    data = Dataset(frame, target)
    if options.features is None:
        notes += [f'Left out "{name}": it {why}.' for name, why in left_out(frame, target).items()]
    names = data.feature_names(_features(frame, target, options.features))
    grown = grow_tree(data, Settings(names, max_depth, options.min_leaf, options.criterion))
    if grown.blank_targets:
        notes.append(f"Left out {counted(grown.blank_targets, 'row')} with a blank target.")
    if telling := leaking_features(data, names):
        notes.append(leak_note(telling, target))
    return data, prune(grown, options.alpha), notes


def _features(frame: pd.DataFrame, target: str, words: list[str] | None) -> list[str]:
    if words is None:
        return list(chosen_features(frame, target, None))
    # A comma separates names, unless it is part of one.
    lists = ([word] if word in frame else map(str.strip, word.split(",")) for word in words)
    return [find_column(name, list(frame.columns)) for names in lists for name in names if name]


def _report(grown: Tree, node: Inspection) -> Iterator[str]:
    criterion = grown.settings.criterion
    counts = class_counts(grown.classes, grown.nodes[node.path].counts)
    yield from (f"{node_label(grown, node.path)} ({counts})", *node.sentences)
    if node.ranked:
        yield from ("", f"Rank  {MEASURE[criterion]:>8}  {'Cuts':>9}  Best split")
    for rank, entry in enumerate(node.ranked, 1):
        words = describe(entry.split.condition, most=6)
        yield f"{rank:>4}  {fixed(entry.impurity, 6):>8}  {entry.cuts:>9,}  {words}"
    if split := node.split:
        yield ""
        for name, left, side in (
            ("Left", True, split.left.counts),
            ("Right", False, split.right.counts),
        ):
            words = describe(split.condition, left, most=6)
            yield f"{name}: {words} ({class_counts(grown.classes, side)})"
        work = work_split([split.left.counts, split.right.counts], criterion)
        for label, line in split_lines(work, MEASURE[criterion]):
            yield f"  {label:<18}{line.text}"
