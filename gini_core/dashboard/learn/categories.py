"""Choosing among categories."""

import streamlit as st

from gini_core.dashboard import show
from gini_core.dashboard.learn.narrator import Narrator, cards, lines
from gini_core.dashboard.learn.samples import bench_of
from gini_core.draw.bars import Bar, bar_chart
from gini_core.draw.palette import ACCENT, NEUTRAL
from gini_core.explain.wording import fixed
from gini_core.lessons.examples import CAR_TYPES, cars
from gini_core.lessons.scoring import working
from gini_core.lessons.sweep import named_sides, score, sides, sweep
from gini_core.splits.cut import Cut, apply_cut
from gini_core.splits.impurity import exact_gini, exact_split_gini


def cricket(narrator: Narrator) -> None:
    bench = bench_of("cricket")
    data = bench.data
    splits = {name: sweep(data, name).best for name in bench.default_features}
    winner = min(splits, key=lambda name: score(splits[name]))
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        asked = st.segmented_control(
            "Ask about", list(splits), default="performance", required=True
        )
        show.class_key(
            [{"no": "does not play", "yes": "plays"}[str(n)] for n in data.target.levels]
        )
    for column, (name, split) in zip(st.columns(len(splits)), splits.items(), strict=True):
        with column.container(key=f"{'chosen' if name == asked else 'rival'}-{name}", gap="xsmall"):
            show.finding([name, f"· weighted Gini {fixed(score(split))}"])
            cards(named_sides(split))
    split = splits[asked]
    with st.container(horizontal=True, key="in-a-row"):
        lines(working(sides(split), list(named_sides(split))))
    narrator.know({"rows": len(data.rows), "before": exact_gini(data.counts(data.rows))})
    narrator.know({"winner": winner, "best_gini": score(splits[winner])})
    narrator.tell(
        "Winner" if asked == winner else "Loser", {"feature": asked, "gini": score(split)}
    )


def car_types(narrator: Narrator) -> None:
    data = cars()
    found = sweep(data, "car type")
    splits = {
        level: apply_cut(data, data.rows, Cut(found.name, levels=[level]), "gini")
        for level in CAR_TYPES
    }
    show.say(f"{len(data.rows)} drivers of two classes, by car type", "soft")
    cards(CAR_TYPES)
    alone = st.segmented_control(
        "On a side of its own", list(splits), default="Family", required=True
    )
    cards(named_sides(splits[alone]))
    bars = [
        Bar(
            "▸ " * (level == alone) + "  |  ".join(named_sides(split)),
            float(score(split)),
            fixed(score(split)),
            ACCENT if level == alone else NEUTRAL,
            "Weighted Gini; shorter is better",
        )
        for level, split in splits.items()
    ]
    scores = ", ".join(f"{level} alone {fixed(score(split))}" for level, split in splits.items())
    before = float(exact_gini(data.counts(data.rows)))
    show.chart(bar_chart(bars, before, f"Weighted Gini of each grouping: {scores}."), "groupings")
    narrator.know({"cuts": len(found.splits), "apart": exact_split_gini(list(CAR_TYPES.values()))})
    numbers = {"gini": score(splits[alone]), "best_gini": score(found.best)}
    narrator.tell("Best" if found.is_best(splits[alone]) else "Other", numbers)
