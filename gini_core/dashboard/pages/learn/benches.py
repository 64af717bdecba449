"""The bundled tables as lessons use them, sharing Explore's remembered trees."""

from gini_core.analysis.workbench import Workbench, sample_workbench
from gini_core.table.samples import samples


def bench_of(key: str) -> Workbench:
    return sample_workbench(key, samples()[key].target, 0)
