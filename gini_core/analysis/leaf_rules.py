"""The conditions on the way to a node, merged into one phrase for each column."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from gini_core.model.column import Column
from gini_core.model.condition import Condition, Grouping, Threshold, level_words
from gini_core.model.tree import Tree

# What the phrases leave unsaid. It is said once, below a list of rules.
FOOTNOTE = (
    "A blank or a new level that no rule names goes the way that more rows went at each split."
)
_FEW_LEVELS = 6
_MIRRORED = {">": "<", "≥": "≤"}


def leaf_rule(tree: Tree, path: str) -> list[str]:
    """What the rows of a node have in common, such as `["sex is male", "3 < age ≤ 9.5"]`."""
    tree.node(path)
    reaching: dict[str, _Range | _Levels] = {}
    for condition, left in tree.steps(path):
        name = condition.column.name
        reaching[name] = _narrowed(reaching.get(name), condition, left)
    return [values.words() for values in reaching.values()]


def leaf_rules(tree: Tree) -> Iterator[tuple[str, list[str]]]:
    """Each leaf's path and `leaf_rule`, from left to right, in one walk of the tree."""
    waiting: list[tuple[str, dict[str, _Range | _Levels], dict[str, str]]] = [("", {}, {})]
    while waiting:
        path, reaching, phrases = waiting.pop()
        if path in tree.leaves:
            yield path, list(phrases.values())
            continue
        condition = tree.branches[path].condition
        name = condition.column.name
        for side in "RL":
            values = _narrowed(reaching.get(name), condition, side == "L")
            waiting.append(
                (path + side, reaching | {name: values}, phrases | {name: values.words()})
            )


def strays_go_left(condition: Condition) -> bool:
    """Where the values go that a condition does not name: blanks, or levels it never met."""
    if isinstance(condition, Grouping):
        return condition.others_left
    return isinstance(condition, Threshold) and condition.blanks_left


def named_codes(condition: Grouping) -> tuple[int, ...]:
    """The codes on the side that unseen levels do not take, which alone decide the grouping."""
    return condition.right if condition.others_left else condition.left


@dataclass(frozen=True)
class _Range:
    """The numbers or dates that reach a node."""

    column: Column
    above: Threshold | None = None
    up_to: Threshold | None = None
    present: bool = True
    blank: bool = True
    met_blanks: bool = False

    def narrowed(self, condition: Condition, left: bool) -> "_Range":
        blank = self.blank and strays_go_left(condition) == left
        if not isinstance(condition, Threshold):
            return replace(self, present=self.present and left, blank=blank)
        above, up_to = self.above, self.up_to
        if left and (up_to is None or condition.value < up_to.value):
            up_to = condition
        if not left and (above is None or condition.value > above.value):
            above = condition
        met_blanks = self.met_blanks or condition.met_blanks
        return _Range(self.column, above, up_to, self.present, blank, met_blanks)

    def words(self) -> str:
        name, low = self.column.name, self.above and self.above.bound(left=False)
        if not self.present:
            return f"{name} is blank"
        if self.up_to:
            text = f"{name} {self.up_to.bound(left=True)}"
            text = f"{low.number} {_MIRRORED[low.sign]} {text}" if low else text
        else:
            text = f"{name} {low}" if low else f"{name} is not blank"
        return f"{text} (or blank)" if self.blank and self.met_blanks else text


@dataclass(frozen=True)
class _Levels:
    """The levels that reach a node: those in `codes`, or with `all_but` every other one."""

    column: Column
    codes: frozenset[int] = frozenset()
    all_but: bool = True
    met_blanks: bool = False

    def narrowed(self, condition: Condition, left: bool) -> "_Levels":
        assert isinstance(condition, Grouping)
        named = frozenset(named_codes(condition))
        met = self.met_blanks or len(self.column.levels) in condition.left + condition.right
        if condition.others_left == left:
            codes = self.codes | named if self.all_but else self.codes - named
            return _Levels(self.column, codes, self.all_but, met)
        codes = named - self.codes if self.all_but else named & self.codes
        return _Levels(self.column, codes, all_but=False, met_blanks=met)

    def words(self) -> str:
        name, blank = self.column.name, len(self.column.levels)
        codes = self.codes
        if self.all_but:
            most_remain = blank - len(codes) > max(len(codes), _FEW_LEVELS)
            if most_remain and not self.column.ordered:
                return f"{name} is anything but {level_words(self.column, sorted(codes))}"
            codes = frozenset(range(blank + 1 if self.met_blanks else blank)) - codes
        return f"{name} is {level_words(self.column, sorted(codes)) if codes else 'a new level'}"


def _narrowed(
    so_far: _Range | _Levels | None, condition: Condition, left: bool
) -> _Range | _Levels:
    column = condition.column
    return (so_far or (_Range if column.is_float else _Levels)(column)).narrowed(condition, left)
