"""A node's explanation as lines of plain text."""

from collections.abc import Iterator, Sequence

from gini_core.analysis.explain.arithmetic import Labelled
from gini_core.analysis.explain.inspection import node_label
from gini_core.analysis.explain.phrases import rows_and_contents
from gini_core.analysis.explain.working import work_node
from gini_core.analysis.workbench import Workbench
from gini_core.model.condition import describe
from gini_core.model.tree import Tree
from gini_core.numerals import Rounding, rounding_for


def node_lines(bench: Workbench, tree: Tree, path: str) -> Iterator[str]:
    node, objective = bench.inspect(tree, path), tree.objective
    held = rows_and_contents(objective, tree.nodes[path].summary)
    yield from (f"{node_label(tree, path)} ({held})", *node.sentences)
    if node.ranked:
        write = Rounding(6) if tree.classes else rounding_for(node.impurity, digits=7)
        scores = [objective.measure, *(write(entry.impurity) for entry in node.ranked)]
        width = max(map(len, scores))
        yield from ("", f"Rank  {scores[0]:>{width}}  {'Cuts':>9}  Best split")
        for rank, entry in enumerate(node.ranked, 1):
            words = describe(entry.split.condition, most=6)
            yield f"{rank:>4}  {scores[rank]:>{width}}  {entry.cuts:>9,}  {words}"
    working = work_node(bench.data, tree, node)
    for passage in working.groups:
        yield from _passage(" ".join(passage.sentences), passage.lines)
    for label, line in working.results:
        yield from ("", label, f"  {line.text}")
    for passage in working.asides:
        yield from _passage(" ".join(passage.sentences), passage.lines)


def _passage(words: str, lines: Sequence[Labelled]) -> Iterator[str]:
    yield from ("", words, *(f"  {label}: {line.text}" for label, line in lines))
