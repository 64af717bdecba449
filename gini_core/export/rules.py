"""A tree in words: one rule per leaf, with one condition per column."""

from gini_core.analysis.rules import FOOTNOTE, leaf_rules
from gini_core.model.condition import level_name
from gini_core.model.tree import Tree
from gini_core.table.safe_text import printable
from gini_core.wording import counted


def to_rules(tree: Tree) -> str:
    """A rule for each leaf, from left to right."""
    numbered = enumerate(leaf_rules(tree), 1)
    rules = [_rule(tree, number, path, phrases) for number, (path, phrases) in numbered]
    return "\n".join([*rules, f"{FOOTNOTE}\n"] if tree.branches else rules)


def _rule(tree: Tree, number: int, path: str, conditions: list[str]) -> str:
    counts = tree.nodes[path].counts
    rows, most = sum(counts), max(counts)
    purity = "100%" if most == rows else f"{min(most / rows, 0.999):.1%}"
    tie = ", a tie" if counts.count(most) > 1 else ""
    lines = [
        f"Rule {number}: leaf {path or 'at the root'}, {counted(rows, 'row')}, {purity} pure{tie}"
    ]
    lines += [f"  {'and ' if at else 'if  '} {words}" for at, words in enumerate(conditions)]
    outcome = f"{tree.target.name} is {level_name(tree.prediction(path))}"
    lines.append(f"  {'then' if conditions else 'always'} {outcome}")
    return "".join(f"{printable(line)}\n" for line in lines)
