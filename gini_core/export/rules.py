"""A tree in words: one rule per leaf, with one condition per column."""

from dataclasses import dataclass, replace

from gini_core.export.outline import named_codes, strays_go_left
from gini_core.model.column import Column
from gini_core.model.condition import Condition, Grouping, Threshold, level_name, list_levels
from gini_core.model.threshold import format_value
from gini_core.model.tree import Tree
from gini_core.table.safe_text import printable
from gini_core.wording import counted

_FEW_LEVELS = 6


@dataclass(frozen=True)
class _Range:
    """The numbers or dates that reach a node."""

    column: Column
    above: float | None = None
    up_to: float | None = None
    present: bool = True
    blank: bool = True

    def narrowed(self, condition: Condition, left: bool) -> "_Range":
        blank = self.blank and strays_go_left(condition) == left
        if not isinstance(condition, Threshold):
            return replace(self, present=self.present and left, blank=blank)
        value = condition.value
        if left:
            up_to = value if self.up_to is None else min(value, self.up_to)
            return replace(self, up_to=up_to, blank=blank)
        above = value if self.above is None else max(value, self.above)
        return replace(self, above=above, blank=blank)

    def words(self) -> str:
        name, kind = self.column.name, self.column.kind
        low, high = (v if v is None else format_value(v, kind) for v in (self.above, self.up_to))
        if not self.present:
            return f"{name} is blank"
        if high:
            text = f"{low} < {name} ≤ {high}" if low else f"{name} ≤ {high}"
        else:
            text = f"{name} > {low}" if low else f"{name} is not blank"
        return f"{text} (or blank)" if self.blank else text


@dataclass(frozen=True)
class _Levels:
    """The levels that reach a node: those in `codes`, or with `all_but` every other one."""

    column: Column
    codes: frozenset[int] = frozenset()
    all_but: bool = True

    def narrowed(self, condition: Condition, left: bool) -> "_Levels":
        assert isinstance(condition, Grouping)
        named = frozenset(named_codes(condition))
        if condition.others_left == left:
            return replace(self, codes=self.codes | named if self.all_but else self.codes - named)
        codes = named - self.codes if self.all_but else named & self.codes
        return _Levels(self.column, codes, all_but=False)

    def words(self) -> str:
        name, levels = self.column.name, self.column.levels
        blank = len(levels)
        if not self.all_but:
            return f"{name} is {self._listed(self.codes)}"
        if blank - len(self.codes) > max(len(self.codes), _FEW_LEVELS):
            return f"{name} is anything but {self._listed(self.codes)}"
        if rest := frozenset(range(blank)) - self.codes:
            strays = "unseen" if blank in self.codes else "blank or unseen"
            return f"{name} is {self._listed(rest)} (or {strays})"
        return f"{name} is {'unseen' if blank in self.codes else 'blank (or unseen)'}"

    def _listed(self, codes: frozenset[int]) -> str:
        levels = self.column.levels
        named = [levels[code] if code < len(levels) else None for code in sorted(codes)]
        return list_levels(named) if named else "impossible"


def to_rules(tree: Tree) -> str:
    """A rule for each leaf, from left to right. Every row meets exactly one of them."""
    rules: list[str] = []
    # Each column's words travel with it, so a rule costs no more than its length.
    waiting: list[tuple[str, dict[str, tuple[_Range | _Levels, str]]]] = [("", {})]
    while waiting:
        path, known = waiting.pop()
        if path in tree.leaves:
            rules.append(_rule(tree, len(rules) + 1, path, [words for _, words in known.values()]))
            continue
        condition = tree.branches[path].condition
        column = condition.column
        anything = _Range(column) if column.is_float else _Levels(column)
        so_far = known[column.name][0] if column.name in known else anything
        for side in "RL":
            values = so_far.narrowed(condition, side == "L")
            waiting.append((path + side, {**known, column.name: (values, values.words())}))
    return "\n".join(rules)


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
