import gzip
import io

import pytest

from gini_core.errors import GiniError
from gini_core.table import limits, samples
from gini_core.table.limits import MB, Limits, available_memory
from gini_core.table.read import read_table

DATA = b"a,b,c\n" + b"1,2,3\n" * 100


@pytest.mark.parametrize(
    ("source", "lowered", "message"),
    [
        (DATA, {"upload_bytes": 600}, "606 bytes, and the limit is 600 bytes"),
        (io.StringIO(DATA.decode()), {"upload_bytes": 600}, "limit is 600 bytes"),
        (gzip.compress(DATA), {"unpacked_bytes": 600}, "unpacks to at least 606 bytes"),
        (gzip.compress(DATA) * 2, {"unpacked_bytes": 700}, "unpacks to at least 1,212 bytes"),
        (DATA, {"cells": 299}, "300 cells .* limit is 299"),
        (DATA, {"columns": 2}, "3 columns, and the limit is 2"),
    ],
    ids=["upload", "pasted", "gzip", "two gzips", "cells", "columns"],
)
def test_a_refusal_gives_the_value_and_the_limit(source, lowered, message):
    with pytest.raises(GiniError, match=message):
        read_table(source, limits=Limits(**lowered))


def test_a_table_at_the_limits_loads():
    assert read_table(DATA, limits=Limits(606, 606, 300, 3)).frame.shape == (100, 3)


def test_a_host_can_only_lower_a_limit(monkeypatch):
    monkeypatch.setenv("GINI_MAX_CELLS", "10")
    monkeypatch.setenv("GINI_MAX_COLUMNS", "999999")
    assert (Limits.for_dashboard().cells, Limits.for_dashboard().columns) == (10, 2000)
    monkeypatch.setenv("GINI_MAX_CELLS", "lots")
    with pytest.raises(GiniError, match="GINI_MAX_CELLS"):
        Limits.default()


def test_a_table_needs_room_to_grow_a_tree(monkeypatch):
    monkeypatch.setattr(limits, "available_memory", lambda: 400 * MB)
    with pytest.raises(GiniError, match="400 MB is free"):
        Limits.for_dashboard().check_shape(1_000_000, 20)


def test_a_container_limit_counts(tmp_path):
    files = {"memory.max": "1000", "memory.current": "700", "memory.stat": "inactive_file 200"}
    for name, text in files.items():
        (tmp_path / name).write_text(text + "\n")
    assert available_memory(tmp_path) == 500
    (tmp_path / "memory.max").write_text("max\n")
    assert available_memory(tmp_path) > MB


def test_a_host_s_lower_limits_spare_the_samples(monkeypatch):
    monkeypatch.setenv("GINI_MAX_CELLS", "50")
    samples._read.cache_clear()
    assert len(samples.load_sample("iris").frame) == 150
