"""The shape of a saved tree, as docs/exports.md defines it. Later releases must read it.

Version 2 only added keys, so version 1 fits it too. pydantic is slow to load: import this late.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictFloat, StrictInt

from gini_core.model.column import Kind, Level
from gini_core.model.node import Stop
from gini_core.model.reading import Reading

Path = Annotated[str, Field(pattern="^[LR]*$")]
Side = Literal["left", "right"]
Rows = Annotated[StrictInt, Field(ge=0, le=2**53)]
Number = Annotated[StrictInt | StrictFloat, Field(ge=-1.7e308, le=1.7e308)]
Weight = Annotated[Number, Field(gt=0)]


class _Record(BaseModel):
    # Any limit on text makes pydantic check that it is valid Unicode.
    model_config = ConfigDict(allow_inf_nan=False, str_max_length=2**31)


@dataclass(frozen=True, kw_only=True)
class ColumnRecord(Reading):
    name: str
    type: Kind
    levels: tuple[Level, ...] = ()
    ordered: bool = False


class CostRecord(_Record):
    level: Level
    cost: Weight


class SettingsRecord(_Record):
    criterion: str
    max_depth: StrictInt | None
    min_leaf: StrictInt
    alpha: float
    costs: list[CostRecord] = []


class CutRecord(_Record):
    feature: str
    threshold: Level | None
    levels: tuple[Level | None, ...] | None
    blanks: Side | None


class ForcedRecord(_Record):
    path: Path
    cut: CutRecord | None
    above: str | None = None


class PresenceRecord(_Record):
    feature: str
    test: Literal["present"]


class ThresholdRecord(_Record):
    feature: str
    test: Literal["threshold"]
    threshold: StrictFloat | str
    blanks: Side
    met_blanks: bool


class LevelsRecord(_Record):
    feature: str
    test: Literal["levels"]
    left: list[Level | None] = Field(min_length=1)
    right: list[Level | None] = Field(min_length=1)
    others: Side


SplitRecord = PresenceRecord | ThresholdRecord | LevelsRecord


class NodeRecord(_Record):
    path: Path
    counts: tuple[Annotated[Number, Field(ge=0)], ...] = ()
    centre: Number | None = None
    sums: tuple[Number, Annotated[Number, Field(ge=0)]] | None = None
    rows: Annotated[Rows, Field(gt=0)] | None = None
    weight: Weight | None = None
    weight_squares: Weight | None = None
    split: SplitRecord | None = Field(None, discriminator="test")
    forced: bool = False
    stop: Stop | None = None


class Document(_Record):
    target: ColumnRecord
    features: list[ColumnRecord]
    settings: SettingsRecord
    forced: list[ForcedRecord]
    set_aside: dict[str, str] = {}
    blank_targets: Rows
    counts_column: str | None = None
    weights_column: str | None = None
    class_weights: tuple[Annotated[Number, Field(ge=0)], ...] | None = None
    origin: Literal["saved", "scikit-learn"] = "saved"
    left_out: dict[str, str] = {}
    nodes: list[NodeRecord] = Field(min_length=1)
