"""What users have stored opens for ever. Never remake the files of `stored/`: add a folder for a new format.

The long tables among the results are cut to their first rows. test_study_store.py opens the sweep, and
tests/race the replay.
"""

import tomllib
from pathlib import Path

import pandas as pd
import pytest
from running import answer, command

import boulevard

FORMAT_1 = Path(__file__).parent / "stored/format-1"
TABLES = ["trips", "segments", "turns", "lines", "stops", "halts", "collisions", "incidents", "near_misses"]


@pytest.fixture(scope="module")
def rerun(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rerun")
    answer("run", FORMAT_1 / "results/scenario.toml", "--out", folder, "--trajectories", 300)
    return folder


def holds(whole, part):
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def test_a_scenario_keeps_every_setting_and_edit(rerun):
    stored = tomllib.loads((FORMAT_1 / "results/scenario.toml").read_text())
    read = tomllib.loads((rerun / "scenario.toml").read_text())
    del stored["format"], stored["counts"], stored["demand"]["trips"]
    assert len({edit["kind"] for edit in stored["edit"]}) == 14
    assert holds(read, stored)
    assert {"007", "=walker", "rider"} <= set(boulevard.Results(rerun).trips["id"])


def test_results_open_with_their_values():
    results = boulevard.Results(FORMAT_1 / "results")
    assert results.summary["state_hash"] == "5fb0ff8508575702"
    assert results.trips.set_index("id").loc["=walker", "mode"] == "walk"
    for name in [*TABLES, "trajectories"]:
        assert len(getattr(results, name)) == len(pd.read_csv(FORMAT_1 / f"results/{name}.csv")) > 0
    assert len(results.streets) == len(results.walkways) == 3


def test_a_run_still_writes_every_column_and_figure(rerun):
    stored, written = boulevard.Results(FORMAT_1 / "results"), boulevard.Results(rerun)
    assert stored.summary.keys() <= written.summary.keys()
    for name in [*TABLES, "trajectories", "streets", "walkways"]:
        assert set(getattr(stored, name).columns) <= set(getattr(written, name).columns)


def test_a_course_can_be_raced():
    done = command("race", FORMAT_1 / "eight.course", "--laps", 1, "--headless", "--json")
    assert done.returncode == 0, done.stderr
    assert "Figure of Eight" in done.stdout
